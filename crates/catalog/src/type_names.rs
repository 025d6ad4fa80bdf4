//! The names of upstream's Go types, from the files `packages/NAME.names.yaml`.

use std::io::{self, Read};

use flate2::read::DeflateDecoder;

/// Each package's name and compressed file. Only `generate` decompresses one.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/type_names.rs"));

/// The text of the names file of `package`, if it has Go types. The generator reads this format.
pub fn type_names(package: &str) -> io::Result<Option<Vec<u8>>> {
    let Some((_, compressed)) = FILES.iter().find(|(name, _)| *name == package) else {
        return Ok(None);
    };
    let mut text = Vec::new();
    DeflateDecoder::new(*compressed).read_to_end(&mut text)?;
    Ok(Some(text))
}
