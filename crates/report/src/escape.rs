//! Text from the input, made harmless to whatever shows the report.

use std::borrow::Cow;

/// Whether a terminal, an editor or a parser would act on this character rather than show it.
pub(crate) fn is_active(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// CI runners obey `##[command]` and `##vso[command]` wherever in a line they stand.
pub(crate) fn starts_a_command(text: &str) -> bool {
    text.starts_with("##[") || text.starts_with("##vso[")
}

/// `text` on one line, with every character that could steer a terminal or a CI runner spelt out.
pub fn plain(text: &str) -> Cow<'_, str> {
    if !text.contains(is_active) && !text.contains("##") {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        if is_active(character) {
            safe.extend(character.escape_default());
        } else if starts_a_command(&text[at..]) {
            safe.push_str("#\\");
        } else {
            safe.push(character);
        }
    }
    safe.into()
}

/// Like [`plain`], for text that starts its line, where GitHub's runner obeys `::command::`.
pub fn at_line_start(text: &str) -> Cow<'_, str> {
    match plain(text) {
        safe if safe.trim_start().starts_with("::") => format!("\\{safe}").into(),
        safe => safe,
    }
}

/// `text` for an XML attribute or element.
pub fn xml(text: &str) -> String {
    let text = plain(text).replace('&', "&amp;").replace('"', "&quot;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}

/// `text` for the description of a TAP test, in which `#` would start a directive.
pub fn tap(text: &str) -> String {
    plain(text).replace('\\', "\\\\").replace('#', "\\#")
}
