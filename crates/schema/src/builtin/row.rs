//! One line of a table: words in fixed places, then flags and `key=value` settings.
//!
//! Known values may hold any character, so they come last, as a JSON array.

use kubemodel_document::Text;

use crate::{KubernetesVersion, VersionRange};

const VALUES: &str = " values=";

#[derive(Clone, Copy)]
pub(super) struct Row(pub &'static str);

/// The lines of `text` that are neither blank nor comments.
pub(super) fn rows(text: &'static str) -> impl Iterator<Item = Row> {
    text.lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(Row)
}

impl Row {
    pub fn word(self, index: usize) -> &'static str {
        let mut words = self.0.split_ascii_whitespace();
        words.nth(index).unwrap_or_default()
    }

    /// All but the first word, which is a name and so could be anything.
    fn rest(self) -> impl Iterator<Item = &'static str> {
        let words = self.0.split_ascii_whitespace().skip(1);
        words.take_while(|word| !word.starts_with(VALUES.trim_start()))
    }

    pub fn has(self, flag: &str) -> bool {
        self.rest().any(|word| word == flag)
    }

    pub fn setting(self, key: &str) -> Option<&'static str> {
        self.rest()
            .find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }

    pub fn list(self, key: &str) -> Option<Vec<Text>> {
        Some(self.setting(key)?.split(',').map(Text::from).collect())
    }

    pub fn values(self) -> Option<Vec<Text>> {
        let (_, json) = self.0.split_once(VALUES)?;
        let values: Vec<String> = serde_json::from_str(json).expect("the table's values are JSON");
        Some(values.into_iter().map(Text::from).collect())
    }

    pub fn release(self, key: &str) -> Option<KubernetesVersion> {
        let minor = self.setting(key)?.strip_prefix("1.")?;
        minor.parse().ok().map(KubernetesVersion::v1)
    }

    pub fn versions(self) -> VersionRange {
        VersionRange {
            since: self.release("since"),
            removed: self.release("removed"),
        }
    }
}
