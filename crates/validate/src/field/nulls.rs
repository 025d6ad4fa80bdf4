//! Decoding drops a key that is null, but an issue about that field belongs on its line.

use kubemodel_document::Span;

use super::{Field, Findings};
use crate::Path;

impl Field<'_> {
    /// Remembers where this field is written, before it is dropped.
    pub fn note_null(self) {
        self.findings()
            .nulls
            .borrow_mut()
            .insert(self.path(), self.key_span);
    }
}

impl Findings {
    /// The key of a dropped null at `path` or above it.
    pub(super) fn null_on(&self, path: &Path) -> Option<Span> {
        let nulls = self.nulls.borrow();
        let mut depths = (1..=path.0.len()).filter(|_| !nulls.is_empty());
        depths.find_map(|depth| nulls.get(&Path(path.0[..depth].to_vec())).copied())
    }
}
