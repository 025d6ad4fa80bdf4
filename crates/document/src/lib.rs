//! Internal to kubemodel: YAML and JSON as kubectl reads them, with positions.

mod node;
mod node_serde;

pub use compact_str::CompactString as Text;
pub use node::{Entry, Map, Node, Span, Value};
