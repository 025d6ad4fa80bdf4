//! Internal to kubemodel: CEL as Kubernetes runs it.
//!
//! A [`Program`] is parsed once, and then runs on documents without copying them: its values
//! borrow from the tree, and take their types from the schema. An [`Environment`] checks the types
//! of an expression, as the server does before it stores one.

mod budget;
mod check;
mod error;
mod escape;
mod estimate;
mod eval;
mod library;
mod program;
mod syntax;
mod value;

pub use budget::Budget;
pub use check::{Checked, Environment, Type};
pub use error::{CompileError, EvalError};
pub use estimate::most_occurrences;
pub use library::is_semantic_version;
pub use program::{Program, Subject, check_syntax};
