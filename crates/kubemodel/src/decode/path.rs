//! The way to a value in a tree.

use std::fmt;

use kubemodel_document::{Node, Span, Text};
use serde_path_to_error::Segment;

#[derive(Clone, Debug, Default)]
pub(super) struct Path(pub Vec<Step>);

#[derive(Clone, Debug)]
pub(super) enum Step {
    Key(Text),
    Index(usize),
}

impl Path {
    pub fn key(key: &str) -> Self {
        Self(vec![Step::Key(key.into())])
    }

    /// The way to the key written at `span`, or to the nearest thing around it.
    pub fn to_key_at(mut node: &Node, span: Span) -> Self {
        let holds = |outer: Span| outer.start <= span.start && span.start < outer.end;
        let mut path = Self::default();
        loop {
            let entry = node
                .entries()
                .iter()
                .find(|entry| holds(entry.key_span) || holds(entry.value.span));
            if let Some(entry) = entry {
                path.0.push(Step::Key(entry.key.clone()));
                node = &entry.value;
            } else if let Some(index) = node.items().iter().position(|item| holds(item.span)) {
                path.0.push(Step::Index(index));
                node = &node.items()[index];
            } else {
                return path;
            }
        }
    }

    /// The text of the last key or item on the way that exists.
    pub fn span(&self, mut node: &Node) -> Span {
        let mut span = node.span;
        for step in &self.0 {
            let next = match step {
                Step::Key(key) => node
                    .as_map()
                    .and_then(|map| map.entry(key))
                    .map(|entry| (&entry.value, entry.key_span)),
                Step::Index(index) => node.items().get(*index).map(|item| (item, item.span)),
            };
            let Some(next) = next else { break };
            (node, span) = (next.0, next.1.or(span));
        }
        span
    }

    pub fn find<'a>(&self, root: &'a mut Node) -> Option<&'a mut Node> {
        self.0.iter().try_fold(root, |node, step| match step {
            Step::Key(key) => node.get_mut(key),
            Step::Index(index) => node.items_mut().get_mut(*index),
        })
    }
}

impl From<&serde_path_to_error::Path> for Path {
    fn from(path: &serde_path_to_error::Path) -> Self {
        let steps = path.iter().filter_map(|segment| match segment {
            Segment::Seq { index } => Some(Step::Index(*index)),
            Segment::Map { key } => Some(Step::Key(key.into())),
            _ => None,
        });
        Self(steps.collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .enumerate()
            .try_for_each(|(position, step)| match step {
                Step::Key(key) => {
                    write!(formatter, "{}{key}", if position == 0 { "" } else { "." })
                }
                Step::Index(index) => write!(formatter, "[{index}]"),
            })
    }
}
