//! Internal to kubemodel: CEL as Kubernetes runs it.
//!
//! 1. An [`Environment`] declares variables and their types. It parses an expression (`syntax`) and
//!    checks its types (`check`), as the server does before it stores one.
//! 2. The [`Checked`] expression gives its worst cost (`estimate`), and becomes a [`Program`].
//! 3. An [`Activation`] binds the variables to values, and runs programs (`eval`, `library`) within
//!    a [`Budget`]. The values borrow from the document, and take their types from a schema (`value`).
//!
//! The rules of a CRD see only `self` and `oldSelf`. For them, [`Program::compile`] and
//! [`Program::test`] do all of that in two calls.

mod activation;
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

pub use activation::{Activation, Arena, Binding, Variables};
pub use budget::Budget;
pub use check::{Checked, Environment, Type};
pub use error::{CompileError, EvalError};
pub use estimate::most_occurrences;
pub use library::{compare_semantic_versions, is_semantic_version};
pub use program::{Program, Subject, check_syntax};
