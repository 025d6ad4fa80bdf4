//! The place of a value within an object.

use std::fmt;

use crate::{Node, Span, Text};

/// The path from an object's root to a value. It prints as the server prints it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(pub Vec<Step>);

/// One step of a [`Path`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// A field: `.name`.
    Field(Text),
    /// An item of a list: `[0]`.
    Index(usize),
    /// A key of a map: `[app]`.
    Key(Text),
}

impl Step {
    /// The name of the field or key; `None` for an item.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Field(name) | Self::Key(name) => Some(name),
            Self::Index(_) => None,
        }
    }
}

impl Path {
    /// The path to a field of the root.
    pub fn field(name: &str) -> Self {
        Self(vec![Step::Field(name.into())])
    }

    /// The path to the innermost key or value that `span` begins in, and the value there.
    pub fn to(span: Span, root: &Node) -> (Self, &Node) {
        let holds = |outer: Span| (outer.start..outer.end).contains(&span.start);
        let (mut node, mut steps) = (root, Vec::new());
        loop {
            let mut entries = node.entries().iter();
            if let Some(entry) = entries.find(|it| holds(it.key_span) || holds(it.value.span)) {
                steps.push(Step::Field(entry.key.clone()));
                node = &entry.value;
            } else if let Some(index) = node.items().iter().position(|item| holds(item.span)) {
                steps.push(Step::Index(index));
                node = &node.items()[index];
            } else {
                return (Self(steps), node);
            }
        }
    }

    /// The text of the last key or item on the path that `node` has.
    pub fn nearest_span(&self, mut node: &Node) -> Span {
        let mut span = node.span;
        for step in &self.0 {
            let next = match step {
                Step::Field(key) | Step::Key(key) => (node.as_map())
                    .and_then(|map| map.entry(key))
                    .map(|entry| (&entry.value, entry.key_span)),
                Step::Index(index) => node.items().get(*index).map(|item| (item, item.span)),
            };
            let Some(next) = next else { break };
            (node, span) = (next.0, next.1.or(span));
        }
        span
    }

    /// The value at the end of the path.
    pub fn find<'a>(&self, root: &'a Node) -> Option<&'a Node> {
        self.0.iter().try_fold(root, |node, step| match step {
            Step::Field(key) | Step::Key(key) => node.get(key),
            Step::Index(index) => node.items().get(*index),
        })
    }

    /// The same, to change.
    pub fn find_mut<'a>(&self, root: &'a mut Node) -> Option<&'a mut Node> {
        self.0.iter().try_fold(root, |node, step| match step {
            Step::Field(key) | Step::Key(key) => node.get_mut(key),
            Step::Index(index) => node.items_mut().get_mut(*index),
        })
    }

    /// The same place as a JSON pointer: `/spec/ports/0/name`.
    pub fn pointer(&self) -> String {
        let token = |step: &Step| match step {
            Step::Index(index) => format!("/{index}"),
            Step::Field(name) | Step::Key(name) => {
                format!("/{}", name.replace('~', "~0").replace('/', "~1"))
            }
        };
        self.0.iter().map(token).collect()
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            match step {
                Step::Field(name) if position == 0 => formatter.write_str(name)?,
                Step::Field(name) => write!(formatter, ".{name}")?,
                Step::Index(index) => write!(formatter, "[{index}]")?,
                Step::Key(key) => write!(formatter, "[{key}]")?,
            }
        }
        Ok(())
    }
}
