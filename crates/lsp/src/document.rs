//! A text, and its places as the protocol counts them: in lines, and in units of UTF-16.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use kubemodel_check::Place;
use kubemodel_document::Position;
use serde::{Deserialize, Serialize};

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(crate) struct LspPosition {
    line: usize,
    character: usize,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(crate) struct LspRange {
    pub start: LspPosition,
    pub end: LspPosition,
}

#[derive(Clone)]
pub(crate) struct Document {
    pub uri: String,
    pub version: Option<i64>,
    /// Without a byte-order mark.
    pub text: Arc<str>,
    /// Whether the client's text starts with one, and so counts it.
    has_mark: bool,
    line_starts: Arc<[usize]>,
}

impl Document {
    pub fn new(uri: String, version: Option<i64>, whole: &str) -> Self {
        let text = whole.strip_prefix(BYTE_ORDER_MARK).unwrap_or(whole);
        let later_lines = text.match_indices('\n').map(|it| it.0 + 1);
        Self {
            uri,
            version,
            has_mark: text.len() < whole.len(),
            line_starts: [0].into_iter().chain(later_lines).collect(),
            text: text.into(),
        }
    }

    /// A file that is not open. An editor drops its mark.
    pub fn read(path: &Path) -> Self {
        let text = std::fs::read_to_string(path).unwrap_or_default();
        Self::new(
            crate::uri::of_path(path),
            None,
            text.trim_start_matches(BYTE_ORDER_MARK),
        )
    }

    /// The offset after so many `units` of a line, or at its end.
    fn advance(&self, line: usize, mut units: usize, width: fn(char) -> usize) -> usize {
        let start = self
            .line_starts
            .get(line)
            .copied()
            .unwrap_or(self.text.len());
        let fits = |it: &char| {
            !matches!(it, '\r' | '\n')
                && units
                    .checked_sub(width(*it))
                    .map(|left| units = left)
                    .is_some()
        };
        start
            + self.text[start..]
                .chars()
                .take_while(fits)
                .map(char::len_utf8)
                .sum::<usize>()
    }

    pub fn offset(&self, LspPosition { line, character }: LspPosition) -> usize {
        let units = character.saturating_sub(usize::from(self.has_mark && line == 0));
        self.advance(line, units, char::len_utf16)
    }

    pub fn offset_of(&self, position: Position) -> usize {
        self.advance(
            position.line.saturating_sub(1),
            position.column.saturating_sub(1),
            |_| 1,
        )
    }

    pub fn span_of(&self, place: &Place) -> Range<usize> {
        self.offset_of(place.start)..self.offset_of(place.end.max(place.start))
    }

    pub fn range(&self, Range { start, end }: Range<usize>) -> LspRange {
        let position = |offset: usize| {
            let line = self.line_starts.partition_point(|it| *it <= offset) - 1;
            let units = self.text[self.line_starts[line]..offset]
                .encode_utf16()
                .count();
            LspPosition {
                line,
                character: units + usize::from(self.has_mark && line == 0),
            }
        };
        LspRange {
            start: position(start),
            end: position(end),
        }
    }
}
