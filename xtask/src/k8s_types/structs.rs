//! k8s-openapi's structs in every release, read from its sources.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use kubemodel_schema::KubernetesVersion;

use super::releases::Releases;
use crate::table::library;

/// Each struct by its path, such as `k8s::core::v1::Pod`, and then by release.
pub type Structs = BTreeMap<String, BTreeMap<u16, Struct>>;

/// One struct in one release.
pub struct Struct {
    /// For a kind, its scope and names, as the `object!` macro takes them.
    pub identity: Option<String>,
    pub has_default: bool,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub key: String,
    pub name: String,
    pub is_optional: bool,
    /// `one`, `list` or `map`.
    pub form: &'static str,
    /// The type inside the list, map or box, by a path that the kubemodel crate has.
    pub element: String,
    pub is_boxed: bool,
}

pub fn releases(versions: &BTreeMap<u16, Struct>) -> Releases {
    versions.keys().copied().collect()
}

pub fn read(sources: &Path) -> Result<Structs> {
    let mut structs = Structs::new();
    for minor in KubernetesVersion::OLDEST.minor()..=KubernetesVersion::NEWEST.minor() {
        let (folder, mut files) = (sources.join(format!("v1_{minor}")), Vec::new());
        if folder.is_dir() {
            library::read_files(&folder, &mut files)?;
        }
        for (id, source) in files {
            let steps: Vec<&str> = id.split('.').collect();
            let [.., area, version, name] = steps[..] else {
                continue;
            };
            let Some((head, body)) = source.split_once(&format!("\npub struct {name} {{\n")) else {
                continue;
            };
            if !version.starts_with("v1") && !version.starts_with("v2") {
                continue;
            }
            let lines = body.lines().take_while(|line| *line != "}");
            let fields = (lines.filter_map(|line| line.strip_prefix("    pub ")))
                .map(|line| Field::parse(line, body).with_context(|| format!("{id}: {line}")));
            let found = Struct {
                identity: identity(body),
                has_default: head.lines().last().is_some_and(|it| it.contains("Default")),
                fields: fields.collect::<Result<_>>()?,
            };
            let path = format!("k8s::{area}::{version}::{name}");
            structs.entry(path).or_default().insert(minor, found);
        }
    }
    Ok(structs)
}

fn identity(source: &str) -> Option<String> {
    let after = |start: &str| Some(source.split_once(start)?.1.split_once(';')?.0);
    let names = [
        "API_VERSION",
        "GROUP",
        "KIND",
        "VERSION",
        "URL_PATH_SEGMENT",
    ]
    .map(|name| after(&format!("const {name}: &'static str = ")));
    let [api_version, group, kind, version, plural] = names;
    let scope = match after("type Scope = crate::")? {
        "NamespaceResourceScope" => "Namespaced",
        "ClusterResourceScope" => "Cluster",
        _ => "Subresource",
    };
    let names = [api_version?, group?, version?, kind?, plural?].join(", ");
    Some(format!("{scope}({names})"))
}

impl Field {
    /// Reads `name: Option<Vec<T>>,`. The decoder in `source` has the key.
    fn parse(declaration: &str, source: &str) -> Option<Self> {
        let (name, ty) = declaration.trim_end_matches(',').split_once(": ")?;
        let (before_key, _) = source.split_once(&format!("\" => Field::Key_{name},"))?;
        let prefixes = [
            "std::string::",
            "std::vec::",
            "std::boxed::",
            "std::collections::",
        ];
        let ty = (prefixes.iter()).fold(ty.to_owned(), |ty, prefix| ty.replace(prefix, ""));
        let optional = inside(&ty, "Option<");
        let ty = optional.unwrap_or(&ty);
        let (form, element) = (inside(ty, "Vec<").map(|item| ("list", item)))
            .or_else(|| inside(ty, "BTreeMap<String, ").map(|value| ("map", value)))
            .unwrap_or(("one", inside(ty, "Box<").unwrap_or(ty)));
        Some(Self {
            key: before_key.rsplit('"').next()?.to_owned(),
            name: name.to_owned(),
            is_optional: optional.is_some(),
            form,
            element: path(element),
            is_boxed: ty.starts_with("Box<"),
        })
    }

    /// The `maybe_` and `add_` methods that it has if it `is_optional`.
    pub fn extra_setters(&self, is_optional: bool) -> String {
        let stem = self.name.trim_end_matches('_');
        let maybe = is_optional.then(|| format!("maybe maybe_{stem}"));
        let add = (self.form != "one").then(|| format!(", add add_{stem}"));
        format!("[{}{}]", maybe.unwrap_or_default(), add.unwrap_or_default())
    }
}

/// What the setter of a field with this element takes.
pub fn input(element: &str) -> &str {
    match element.rsplit("::").next() {
        Some("Quantity" | "IntOrString") => "crate::IntOrString",
        Some("ByteString") => "Vec<u8>",
        _ => element,
    }
}

fn inside<'a>(ty: &'a str, opening: &str) -> Option<&'a str> {
    ty.strip_prefix(opening)?.strip_suffix('>')
}

fn path(ty: &str) -> String {
    match ty.split("::").collect::<Vec<_>>()[..] {
        [.., "Quantity"] => "crate::k8s::Quantity".to_owned(),
        [.., "IntOrString" | "ByteString" | "RawExtension"] => {
            ty.replace("crate::", "k8s_openapi::")
        }
        [.., area, version, name] => format!("k8s::{area}::{version}::{name}"),
        _ => ty.to_owned(),
    }
}
