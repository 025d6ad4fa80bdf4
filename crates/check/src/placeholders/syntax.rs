//! How each tool writes a placeholder, and in which objects it fills them in.

use kubemodel_document::Node;

use crate::{Manifest, TypeMeta};

const CIPHERTEXT: &str = "ENC[";
const FLUX_SWITCH: &str = "kustomize.toolkit.fluxcd.io/substitute";
const VAULT_PATH: &str = "avp.kubernetes.io/path";
const VAULT_SWITCH: &str = "avp.kubernetes.io/ignore";

/// The forms of placeholder that count in one object.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Placeholders {
    /// Flux's `${VAR}`.
    variables: bool,
    /// SOPS's `ENC[…]`.
    pub(super) ciphertext: bool,
    /// argocd-vault-plugin's `<path:…#…>`.
    vault_paths: bool,
    /// That plugin's `<key>`, which needs a path from an annotation.
    vault_keys: bool,
}

impl Placeholders {
    /// The forms that would be filled in, if `object` had any.
    pub fn for_object(object: &Node) -> Self {
        let metadata = |part, key| object.str_at(&["metadata", part, key]);
        let flux_is_off = |part| metadata(part, FLUX_SWITCH) == Some("disabled");
        // The spellings that Go's `strconv.ParseBool` takes.
        let is_true = |text| matches!(text, "1" | "t" | "T" | "true" | "True" | "TRUE");
        let vault_paths = !metadata("annotations", VAULT_SWITCH).is_some_and(is_true);
        Self {
            variables: !flux_is_off("labels") && !flux_is_off("annotations"),
            ciphertext: object.at(&["sops", "mac"]).is_some(),
            vault_paths,
            vault_keys: vault_paths && metadata("annotations", VAULT_PATH).is_some(),
        }
    }

    /// The forms that the text of `manifest` has, if it has any.
    pub fn of(manifest: &Manifest) -> Option<Self> {
        let text = manifest.text.source.slice(manifest.root.span);
        let has_sign = memchr::memchr2(b'$', b'<', text.as_bytes()).is_some();
        if !has_sign && manifest.root.get("sops").is_none() {
            return None;
        }
        let mut found = Self::for_object(&manifest.root);
        found.variables &= has_variable(text);
        found.vault_keys &= text.contains('<');
        found.vault_paths &= text.contains("<path:");
        (found.variables || found.ciphertext || found.vault_paths || found.vault_keys)
            .then_some(found)
    }

    /// Whether any string in `node` holds a placeholder.
    pub fn occur_in(self, node: &Node) -> bool {
        node.as_str().is_some_and(|text| self.is_in(text))
            || node.items().iter().any(|item| self.occur_in(item))
            || (node.entries().iter()).any(|entry| self.occur_in(&entry.value))
    }

    /// What was not checked, for the report.
    pub fn note(self) -> &'static str {
        match (self.ciphertext, self.variables) {
            (true, _) => "its encrypted values are not checked",
            (_, true) => "its `${VAR}` values are not checked",
            _ => "its values from argocd-vault-plugin are not checked",
        }
    }

    pub(super) fn is_in(self, text: &str) -> bool {
        self.is_in_key(text)
            || (self.ciphertext && text.starts_with(CIPHERTEXT))
            || (self.vault_keys && bracketed(text).next().is_some())
            || (self.vault_paths && bracketed(text).any(is_vault_path))
    }

    /// Only Flux fills in keys.
    pub(super) fn is_in_key(self, key: &str) -> bool {
        self.variables && has_variable(key)
    }

    /// SOPS stores a comment in a list as an item, and turns it back when it decrypts.
    pub(super) fn is_comment(self, item: &Node) -> bool {
        let is_comment =
            |text: &str| text.starts_with(CIPHERTEXT) && text.ends_with(",type:comment]");
        self.ciphertext && item.as_str().is_some_and(is_comment)
    }
}

/// Whether the type of `object` is itself not known yet.
pub(crate) fn hide_the_type(object: &Node, meta: &TypeMeta) -> bool {
    let placeholders = Placeholders::for_object(object);
    let is_hidden = |text: &str| text.starts_with(CIPHERTEXT) || placeholders.is_in(text);
    is_hidden(&meta.api_version) || is_hidden(&meta.kind)
}

/// `$${VAR}` is Flux's way to write a literal `${VAR}`.
fn has_variable(text: &str) -> bool {
    let text = &text[..text.rfind('}').unwrap_or_default()];
    text.match_indices("${").any(|(at, _)| {
        let starts_a_name = |c: char| c.is_ascii_alphabetic() || c == '_';
        !text[..at].ends_with('$') && text[at + 2..].starts_with(starts_a_name)
    })
}

/// The texts between a `<` and a `>` on one line.
fn bracketed(text: &str) -> impl Iterator<Item = &str> {
    let opened = text.split('<').skip(1);
    let closed = opened.filter_map(|rest| Some(rest.split_once('>')?.0));
    closed.filter(|inside| !inside.is_empty() && !inside.contains('\n'))
}

fn is_vault_path(inside: &str) -> bool {
    let halves = inside
        .strip_prefix("path:")
        .and_then(|rest| rest.split_once('#'));
    halves.is_some_and(|(path, key)| !path.is_empty() && !key.is_empty())
}
