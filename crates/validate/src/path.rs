//! The place of a value within an object.

use std::fmt;

use kubemodel_document::Text;

/// The way from an object's root to a value. It prints as the server prints it.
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

impl Path {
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
