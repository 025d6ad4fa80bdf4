//! The files in `packages/`, compressed in the binary. Nothing here is touched until it is asked for.

use std::io::{self, Read};

use flate2::read::DeflateDecoder;

/// The name of each first-hand package on a line, in order.
pub(crate) static NAMES: &str = include_str!(concat!(env!("OUT_DIR"), "/names.txt"));

/// One file of each package, in the order of [`NAMES`].
struct Files {
    compressed: &'static [u8],
    /// Where each starts, and then where the last ends.
    starts: &'static [u32],
}

const PACKAGES: Files = Files {
    compressed: include_bytes!(concat!(env!("OUT_DIR"), "/toml.deflate")),
    starts: include!(concat!(env!("OUT_DIR"), "/toml.rs")),
};

const TYPE_NAMES: Files = Files {
    compressed: include_bytes!(concat!(env!("OUT_DIR"), "/names.yaml.deflate")),
    starts: include!(concat!(env!("OUT_DIR"), "/names.yaml.rs")),
};

impl Files {
    fn of(&self, package: &str) -> Option<io::Result<String>> {
        let number = NAMES.lines().position(|name| name == package)?;
        let [start, end] = [number, number + 1].map(|it| self.starts[it] as usize);
        let mut decoder = DeflateDecoder::new(&self.compressed[start..end]);
        let mut text = String::new();
        (start < end).then(|| decoder.read_to_string(&mut text).map(|_| text))
    }
}

/// The text of the file of `package`, if it is a first-hand one.
pub(crate) fn package_text(package: &str) -> Option<io::Result<String>> {
    PACKAGES.of(package)
}

/// The text of the names file of `package`, if it has Go types. The generator reads this format.
pub fn type_names(package: &str) -> io::Result<Option<Vec<u8>>> {
    Ok(TYPE_NAMES.of(package).transpose()?.map(String::into_bytes))
}
