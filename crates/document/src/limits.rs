//! What one document may hold. A stream may hold any number of documents.

/// The bytes of text in one document. The API server takes 3 MiB; a `List` can be far larger.
pub const MAX_BYTES: usize = 64 << 20;

/// The values in one document: scalars, lists and maps.
pub const MAX_VALUES: usize = 3_000_000;

/// How deep lists and maps may nest. Code that recurses over a tree relies on this.
pub const MAX_DEPTH: usize = 320;

/// The values that the anchors and aliases of one document may copy.
pub const MAX_ALIAS_VALUES: usize = 1_000_000;

/// The bytes of text that the anchors and aliases of one document may copy.
pub const MAX_ALIAS_BYTES: usize = 64 << 20;
