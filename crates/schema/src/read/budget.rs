//! The limit on what one document's references may copy.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use kubemodel_document::Node;

use crate::limits::MAX_COPIED_BYTES;
use crate::{NodeError, Schema};

/// The bytes copied so far. The closures of lazy schemas share it with the reader, which builds
/// them all and fails if it has run out, so that a schema that was cut short is never used.
#[derive(Clone, Default)]
pub(super) struct CopyBudget(Arc<AtomicUsize>);

impl CopyBudget {
    pub fn spend(&self, bytes: usize) {
        self.0.fetch_add(bytes, Relaxed);
    }

    /// Pays for a copy of `schema`, unless the budget has run out.
    pub fn allows_copy_of(&self, schema: &Schema) -> bool {
        let allowed = !self.has_run_out();
        if allowed {
            self.spend(schema.own_size());
        }
        allowed
    }

    /// An error at `node` if the budget has run out.
    pub fn check(&self, node: &Node) -> Result<(), NodeError> {
        if self.has_run_out() {
            let limit = MAX_COPIED_BYTES >> 20;
            let message = format!("`$ref` and `allOf` copy more than the limit of {limit} MiB");
            return Err(NodeError::at(node, message));
        }
        Ok(())
    }

    fn has_run_out(&self) -> bool {
        self.0.load(Relaxed) > MAX_COPIED_BYTES
    }
}
