//! YAML as kubectl reads it: the YAML 1.1 of libyaml, which differs from 1.2 at many edges.
//!
//! The [`Cursor`] reads tokens, and the [`Parser`] descends over them straight into the tree.

mod anchors;
mod block;
mod block_scalar;
mod characters;
mod culprits;
mod cursor;
mod flow;
mod keys;
mod node;
mod plain;
mod quoted;
pub(crate) mod scalar;
mod shortcuts;

use crate::builder::{Builder, Tree};
use crate::error::{Fault, Parsed};
use crate::{Node, Span};
use anchors::Anchors;
use block::Context;
use cursor::Cursor;
pub(crate) use shortcuts::head;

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
        .map_err(|fault| culprits::blame(text, fault))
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
            self.drop_the_rest(&root, self.cursor.rest_of_line())?;
        }
        Ok(self.builder.finish(root))
    }

    fn drop_the_rest(&mut self, root: &Node, span: Span) -> Parsed<()> {
        let message = "the document has ended, and kubectl drops everything from here";
        let hint = "check the indentation, and put `---` between documents";
        if root.as_map().is_none() {
            return Err(
                Fault::syntax(span, "more text follows the end of the document").hint(hint),
            );
        }
        self.builder.warn(span, message.into(), hint);
        Ok(())
    }
}
