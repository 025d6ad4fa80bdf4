//! CRDs, objects and source archives.

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use tar::{Builder, EntryType, Header};

/// Where the globs of the package `keda` look.
pub const CRDS: &str = "config/crd/bases";
pub const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";

/// A kind whose `spec.size` is at most `maximum`.
pub fn crd_value(kind: &str, maximum: u32) -> Value {
    let plural = format!("{}s", kind.to_lowercase());
    let size = json!({"type": "integer", "maximum": maximum});
    let rules = json!([{"rule": "self.size != 3", "message": "three is unlucky"}]);
    let spec =
        json!({"type": "object", "properties": {"size": size}, "x-kubernetes-validations": rules});
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.example.com")},
        "spec": {
            "group": "example.com",
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
        },
    })
}

pub fn crd(kind: &str, maximum: u32) -> Vec<u8> {
    crd_value(kind, maximum).to_string().into()
}

pub fn object(kind: &str, size: u32) -> String {
    format!(
        "apiVersion: example.com/v1\nkind: {kind}\nmetadata: {{name: a}}\nspec: {{size: {size}}}\n"
    )
}

/// Where the mirror has `keda@git_ref`.
pub fn archive_path(git_ref: &str) -> String {
    format!("kedacore/keda/archive/{git_ref}.tar.gz")
}

/// What `git archive` makes of `files`, whose paths are from [`CRDS`].
pub fn archive(commit: Option<&str>, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    let mut append = |kind, path: &str, content: &[u8]| {
        let mut header = Header::new_ustar();
        // Set by hand, as the library refuses `..`.
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_entry_type(kind);
        header.set_size(content.len() as u64);
        header.set_cksum();
        builder.append(&header, content).unwrap();
    };
    if let Some(commit) = commit {
        append(
            EntryType::XGlobalHeader,
            "pax_global_header",
            format!("52 comment={commit}\n").as_bytes(),
        );
    }
    append(EntryType::Symlink, &format!("keda-1/{CRDS}/link.yaml"), b"");
    for (path, content) in files {
        append(
            EntryType::Regular,
            &format!("keda-1/{CRDS}/{path}"),
            content,
        );
    }
    builder.into_inner().unwrap().finish().unwrap()
}

/// An archive with the kind `Widget`.
pub fn widget_archive(maximum: u32) -> Vec<u8> {
    archive(Some(COMMIT), &[("widget.yaml", &crd("Widget", maximum))])
}
