//! The plan's names as Rust identifiers.

use kubemodel_document::Text;

use crate::plan::words::{distinct, pascal_without_acronyms, split};

/// The variant that keeps a value that the schema does not list.
pub(super) const UNLISTED: &str = "Unlisted";

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate",
    "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl",
    "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref",
    "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// Methods that a setter of the same name would hide. To add one would rename users' fields.
const METHODS: &[&str] = &[
    "apply_defaults",
    "clone",
    "default",
    "from_json",
    "from_yaml",
    "into",
    "is",
    "named",
    "to_json",
    "to_yaml",
    "validate",
    "validate_update",
];

/// Modules that generated code refers to, or makes.
const MODULES: &[&str] = &["kubemodel", "prelude", "std"];

/// The name of a field and of its setter.
pub(crate) fn field(name: &str) -> String {
    escaped(name, METHODS)
}

pub(crate) fn module(name: &str) -> String {
    escaped(name, MODULES)
}

/// No name in the plan begins or ends with an underscore, so this makes no two alike.
fn escaped(name: &str, reserved: &[&str]) -> String {
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("_{name}")
    } else if KEYWORDS.contains(&name) || reserved.contains(&name) {
        format!("{name}_")
    } else {
        name.to_owned()
    }
}

/// A variant for each value of an enum.
pub(crate) fn variants(values: &[Text]) -> Vec<String> {
    let values: Vec<&str> = values.iter().map(Text::as_str).collect();
    distinct(&values, &[UNLISTED], "", variant)
}

pub(crate) fn variant(value: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut name = String::new();
    for word in split(value) {
        if word.starts_with(is_digit) && name.is_empty() {
            name.push('V');
        } else if word.starts_with(is_digit) && name.ends_with(is_digit) {
            name.push('_');
        }
        name.push_str(&pascal_without_acronyms(&word));
    }
    if name == "Self" {
        "Self_".to_owned()
    } else {
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_has_a_variant_of_its_own() {
        let values = [
            "replace", "Replace", "REPLACE", "1.2", "", "Self", "unlisted", "TCP", "=~",
        ];
        assert_eq!(
            variants(&values.map(Text::from)).join(" "),
            "Replace ReplacePascal ReplaceUpper V1_2 Empty Self_ UnlistedLower Tcp EqualTilde"
        );
    }
}
