//! Internal to kubemodel: what an editor offers at a place in a manifest.
//!
//! A text that is being typed seldom parses, so `outline` finds its keys and values by their layout
//! alone. A `Cursor` is a place in that outline, with the schema that applies there. Each feature is
//! one function of a [`Check`](kubemodel_workspace::Check), a text and an offset in bytes. The crate
//! knows no protocol.

mod completion;
mod cursor;
mod fixes;
mod hover;
mod names;
mod outline;
mod rollout;
mod symbols;

pub use completion::{Completion, CompletionKind, complete};
pub use fixes::{Action, QuickFix, quick_fixes};
pub use hover::hover;
pub use names::{Definition, definitions};
pub use symbols::{Symbol, symbols, workspace_symbols};
