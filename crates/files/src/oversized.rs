//! Whether a file that is too large or too deep to parse may hold manifests.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::skip::mentions_a_type;

const BLOCK_BYTES: u64 = 64 << 10;

/// How much of a block is searched again with the next, so that no word is cut in two.
const OVERLAP_BYTES: usize = "apiVersion".len();

/// JSON is judged by its outermost keys, as a small file is. Other text is searched.
pub(crate) fn may_hold_manifests(path: &Path) -> bool {
    json_has_manifests(path).unwrap_or_else(|_| text_mentions_a_type(path).unwrap_or(true))
}

fn open(path: &Path) -> io::Result<impl Read> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(BufReader::new(
        decoder.strip_bom(true).build(File::open(path)?),
    ))
}

fn json_has_manifests(path: &Path) -> io::Result<bool> {
    for value in serde_json::Deserializer::from_reader(open(path)?).into_iter() {
        let outline: Outline = value?;
        if outline.has_api_version || outline.has_kind || outline.lists_manifests {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(crate) fn text_mentions_a_type(path: &Path) -> io::Result<bool> {
    let (mut input, mut block) = (open(path)?, Vec::new());
    while input.by_ref().take(BLOCK_BYTES).read_to_end(&mut block)? > 0 {
        if mentions_a_type(&String::from_utf8_lossy(&block)) {
            return Ok(true);
        }
        block.drain(..block.len().saturating_sub(OVERLAP_BYTES));
    }
    Ok(false)
}

/// What a JSON value has at its outermost level. Nothing else of it is kept.
#[derive(Default)]
struct Outline {
    has_api_version: bool,
    has_kind: bool,
    has_metadata: bool,
    lists_manifests: bool,
}

impl<'de> Deserialize<'de> for Outline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Outline {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object, or a list of objects")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, IgnoredAny)) = map.next_entry::<String, _>()? {
            self.has_api_version |= key == "apiVersion";
            self.has_kind |= key == "kind";
            self.has_metadata |= key == "metadata";
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element::<Self>()? {
            self.lists_manifests |= item.has_api_version && item.has_kind && item.has_metadata;
        }
        Ok(self)
    }
}
