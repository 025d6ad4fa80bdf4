//! How large a source of schemas may be. Each of its documents also has the limits of
//! [`kubemodel_document::limits`].

use std::io::Read;

use crate::SchemaError;

/// The bytes in one file or stream of schemas.
pub const MAX_SOURCE_BYTES: usize = 256 << 20;

/// How deep schemas may be written inside each other. Deeper than any schema in use, and shallow
/// enough for a recursive walk to fit on a thread's stack. A `$ref` starts counting again.
pub const MAX_DEPTH: usize = 128;

/// How many schemas in a row may apply to one value, through `$ref`, `allOf` and the like.
pub const MAX_CHAIN: usize = 64;

/// The bytes of schemas that `allOf` and `$ref` may copy in one document.
pub const MAX_COPIED_BYTES: usize = 256 << 20;

/// The bytes of schemas that one diff may compare again, each time with a different counterpart.
pub const MAX_RECOMPARED_BYTES: usize = 256 << 20;

/// Reads all of a file or stream called `name`, or stops with an error at [`MAX_SOURCE_BYTES`].
pub fn read_bounded(name: &str, input: impl Read) -> Result<Vec<u8>, SchemaError> {
    let mut bytes = Vec::new();
    let mut input = input.take(MAX_SOURCE_BYTES as u64);
    let mut has_more = || -> std::io::Result<bool> {
        input.read_to_end(&mut bytes)?;
        // One more byte in `bytes` would double its capacity.
        let at_limit = input.limit() == 0;
        input.set_limit(u64::from(at_limit));
        Ok(input.read_to_end(&mut Vec::new())? > 0)
    };
    if has_more().map_err(|error| SchemaError::new(name, error))? {
        let limit = MAX_SOURCE_BYTES >> 20;
        let cause = format!("is larger than the limit of {limit} MiB for a file of schemas");
        return Err(SchemaError::new(name, cause));
    }
    Ok(bytes)
}
