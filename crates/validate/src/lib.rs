//! Internal to kubemodel: the API server's verdict on one object.

mod field;
mod issue;
mod options;
mod path;
mod words;

pub use issue::{Hint, Issue, Origin, Reason, Severity};
pub use options::Options;
pub use path::{Path, Step};
