//! `name` and `generateName`.
//!
//! Matches `ValidateObjectMetaAccessor` in `k8s.io/apimachinery/pkg/api/validation`, and
//! `simpleNameGenerator.GenerateName` in `k8s.io/apiserver/pkg/storage/names`.

use kubemodel_document::Node;
use kubemodel_formats::names::{path_segment, prefix_of};

use super::NameRule;
use crate::field::Field;

/// Stands in for the five random characters, which are lower-case letters and digits.
pub(crate) const RANDOM_SUFFIX: &str = "x7k2p";
const LONGEST_PREFIX: usize = 63 - RANDOM_SUFFIX.len();

/// Runs `check` on the object with the name that the server would make for it, if it needs one.
pub(crate) fn with_generated_name(object: &mut Node, check: impl FnOnce(&mut Node)) {
    let generated = object.get("metadata").and_then(generated_name);
    let Some(name) = generated else {
        return check(object);
    };
    if let Some(metadata) = object.get_mut("metadata").and_then(Node::as_map_mut) {
        metadata.insert("name", name);
    }
    check(object);
    if let Some(metadata) = object.get_mut("metadata").and_then(Node::as_map_mut) {
        metadata.remove("name");
    }
}

fn generated_name(metadata: &Node) -> Option<Node> {
    if metadata
        .str_at(&["name"])
        .is_some_and(|name| !name.is_empty())
    {
        return None;
    }
    let written = metadata.get("generateName")?;
    let prefix = written.as_str().filter(|prefix| !prefix.is_empty())?;
    let kept = &prefix[..prefix.floor_char_boundary(LONGEST_PREFIX)];
    Some(Node {
        span: written.span,
        ..format!("{kept}{RANDOM_SUFFIX}").into()
    })
}

/// Whether the name is the one that [`with_generated_name`] made up.
pub(crate) fn is_generated(metadata: Field<'_>) -> bool {
    metadata.get("generateName").is_set() && metadata.get("name").str().ends_with(RANDOM_SUFFIX)
}

pub(super) fn check_names(metadata: Field<'_>, rule: Option<NameRule>) {
    let (name, prefix) = (metadata.get("name"), metadata.get("generateName"));
    // `.` and `..` are no names anywhere, but may begin one where the kind has no rule.
    let is_checked = prefix.is_set() && (rule.is_some() || !matches!(prefix.str(), "." | ".."));
    let rule = rule.unwrap_or(path_segment);
    let checked = prefix
        .when(is_checked)
        .format(|prefix| prefix_of(prefix, rule));
    let is_reported = is_generated(metadata) && is_checked && !checked.passed();
    name.if_set().when(!is_reported).format(rule);
}
