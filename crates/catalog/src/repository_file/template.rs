//! CRDs that are Helm templates only for their labels, or to be left out on request.

/// `content` without the lines that have template actions, unless one could change a `spec`.
pub(super) fn without_actions(content: &[u8]) -> Option<String> {
    let mut plain = String::new();
    let mut in_spec = false;
    for line in str::from_utf8(content).ok()?.split_inclusive('\n') {
        if line.starts_with(|c: char| c.is_ascii_alphabetic()) || line.starts_with("---") {
            in_spec = line.starts_with("spec:");
        }
        let text = line.trim();
        if in_spec && text.starts_with("{{") {
            // Nothing was opened within the `spec`, so an `end` closes a block around all of it.
            if text.trim_matches(['{', '}', '-', ' ']) != "end" {
                return None;
            }
        } else if in_spec || !text.contains("{{") {
            plain += line;
        }
    }
    Some(plain)
}
