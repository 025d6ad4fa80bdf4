//! A suggested fix, in words and as an edit.

use kubemodel_document::read_all;
use kubemodel_schema::nearest;

/// A suggested fix. Reports word it as a hint, and an editor can apply it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fix {
    /// The marked key or value should be this string.
    Replace(String),
    /// Quote the marked value, which was read as this and not as a string: "a boolean".
    Quote(&'static str),
    /// Words only: there is no edit that is sure to be right.
    Advice(String),
}

impl Fix {
    /// The nearest of `names` to `written`, if one is near enough to be what was meant.
    pub fn nearest<'n>(written: &str, names: impl IntoIterator<Item = &'n str>) -> Option<Self> {
        nearest(written, names).map(|name| Self::Replace(name.to_owned()))
    }

    /// The fix in words. `written` is the marked text, where it is known and may be shown.
    pub fn hint(&self, written: Option<&str>) -> String {
        match (self, written) {
            (Self::Replace(name), _) => format!("did you mean `{name}`?"),
            (Self::Quote(read_as), Some(text)) => format!("`{text}` is {read_as} here: quote it"),
            (Self::Quote(read_as), None) => format!("the value is {read_as} here: quote it"),
            (Self::Advice(advice), _) => advice.clone(),
        }
    }

    /// The YAML or JSON to write instead of `written`, the marked text.
    ///
    /// It keeps the quotes that were there, and adds them where YAML would read another value.
    /// There is none for advice, or for an alias, an anchor, a tag or a block scalar.
    ///
    /// ```
    /// # use kubemodel_validate::Fix;
    /// let fix = |name: &str| Fix::Replace(name.to_owned());
    /// assert_eq!(fix("Always").replacement("always").unwrap(), "Always");
    /// assert_eq!(fix("Off").replacement("Of").unwrap(), r#""Off""#);
    /// ```
    pub fn replacement(&self, written: &str) -> Option<String> {
        if written.is_empty() || written.starts_with(['*', '&', '!', '|', '>']) {
            return None;
        }
        match self {
            Self::Replace(text) if !is_plain_string(text) => double_quoted(text),
            Self::Replace(text) => Some(match written.chars().next() {
                Some(quote @ ('"' | '\'')) => format!("{quote}{text}{quote}"),
                _ => text.clone(),
            }),
            Self::Quote(_) => double_quoted(written),
            Self::Advice(_) => None,
        }
    }
}

fn double_quoted(text: &str) -> Option<String> {
    serde_json::to_string(text).ok()
}

/// Whether `text` needs no escape, and is read as that string even without quotes.
fn is_plain_string(text: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./".contains(letter);
    let is_read_back = || {
        let documents = read_all(format!("key: {text}").as_bytes()).unwrap_or_default();
        (documents.iter()).any(|document| document.root.str_at(&["key"]) == Some(text))
    };
    text.chars().all(is_plain) && is_read_back()
}
