//! YAML as kubectl reads it: the YAML 1.1 of libyaml, which differs from 1.2 in many edge cases.
//!
//! The [`Cursor`] reads tokens, and the [`Parser`] builds the tree from them by recursive descent.

mod anchors;
mod block;
mod block_scalar;
mod characters;
mod cursor;
mod fast_paths;
mod flow;
mod keys;
mod likely_cause;
mod node;
mod plain;
mod quoted;
pub(crate) mod scalar;
mod words;

use crate::builder::{Builder, Tree};
use crate::error::{ParseError, Parsed};
use crate::{Node, Span, Warning, WarningCause};
use anchors::Anchors;
use block::Context;
use cursor::Cursor;
pub(crate) use fast_paths::head;

struct Parser<'a> {
    cursor: Cursor<'a>,
    builder: Builder,
    anchors: Anchors<'a>,
}

/// Reads the first document of `text`.
pub(crate) fn parse(text: &str) -> Parsed<Tree> {
    characters::check(text)?;
    let parser = Parser {
        cursor: Cursor::new(text),
        builder: Builder::default(),
        anchors: Anchors::default(),
    };
    parser
        .document()
        .map_err(|error| likely_cause::refine(text, error))
}

impl Parser<'_> {
    fn document(mut self) -> Parsed<Tree> {
        self.cursor.skip_to_block_token(true)?;
        let started = self.cursor.take_marker("---");
        let root = self.block_node(Context::root(!started))?;
        self.cursor.skip_to_block_token(false)?;
        if self.cursor.take_marker("...") {
            self.cursor.skip_to_flow_token();
        }
        if !self.cursor.is_at_end() {
            self.trailing_text(&root, self.cursor.rest_of_line())?;
        }
        Ok(self.builder.finish(root))
    }

    fn trailing_text(&mut self, root: &Node, span: Span) -> Parsed<()> {
        if root.as_map().is_none() {
            let error = ParseError::syntax(span, "more text follows the end of the document");
            return Err(error.hint("check the indentation, and put `---` between documents"));
        }
        let message = "the document has ended, and kubectl drops everything from here";
        let warning = Warning::new(span, WarningCause::TextAfterDocument, message);
        self.builder.warn(warning);
        Ok(())
    }
}
