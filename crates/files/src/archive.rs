//! Schemas in a packed chart, or in another `.tar.gz`. Nothing is unpacked to disk.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use kubemodel_document::read_all;
use kubemodel_schema::limits::MAX_SOURCE_BYTES;
use kubemodel_schema::{SchemaError, SchemaSet};

use crate::has_extension;
use crate::schemas::{error_in, read_document};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// How many charts may be packed inside each other.
const MAX_NESTING: usize = 8;

/// Reads the schemas in the content of a file called `name`, which may be compressed or an archive.
///
/// Of a chart it reads what Helm installs first: its `crds` folder, and those of its dependencies.
/// Of any other archive it reads every YAML and JSON file.
pub fn read_schema_file(name: &str, bytes: &[u8]) -> Result<SchemaSet, SchemaError> {
    if !bytes.starts_with(&GZIP_MAGIC) && !is_tar(bytes) {
        return SchemaSet::read(name, bytes);
    }
    let set = read_dependency(name, bytes)?;
    if set.kinds.is_empty() && set.definitions.is_empty() {
        let cause = "holds no CRD; if it is a chart that has them among its templates and not in \
                     `crds`, pipe the output of `helm template` to `-`";
        return Err(error_in(name, cause));
    }
    Ok(set)
}

/// As [`read_schema_file`], for an archive that need not have any schema.
pub(crate) fn read_dependency(name: &str, bytes: &[u8]) -> Result<SchemaSet, SchemaError> {
    let room = MAX_SOURCE_BYTES as u64;
    Unpacker { room }.read(name, bytes, 0)
}

struct Unpacker {
    /// How many more bytes may be unpacked, from an archive and from those inside it together.
    room: u64,
}

impl Unpacker {
    fn read(&mut self, name: &str, bytes: &[u8], depth: usize) -> Result<SchemaSet, SchemaError> {
        if depth > MAX_NESTING {
            let cause = format!("is packed inside more than {MAX_NESTING} other charts");
            return Err(error_in(name, cause));
        }
        let unreadable = |error| error_in(name, format!("cannot be unpacked: {error}"));
        let unpacked = self.decompress(bytes).map_err(unreadable)?;
        if !is_tar(&unpacked) {
            return SchemaSet::read(name, &unpacked);
        }
        let files = files_in(&unpacked).map_err(unreadable)?;
        let is_chart = |folder: &str| files.contains_key(&format!("{folder}/Chart.yaml"));
        let has_chart = (files.keys()).any(|path| Path::new(path).ends_with("Chart.yaml"));
        let mut sets = Vec::new();
        for (path, content) in &files {
            let name = format!("{name}/{}", path.trim_start_matches("./"));
            let is_in = |folder| path.match_indices(folder).any(|it| is_chart(&path[..it.0]));
            if path.ends_with(".tgz") && is_in("/charts/") {
                sets.push(self.read(&name, content, depth + 1)?);
            } else if has_extension(Path::new(path)) && (!has_chart || is_in("/crds/")) {
                let documents = read_all(content);
                for document in documents.map_err(|it| SchemaError::unreadable(&name, &it))? {
                    sets.extend(read_document(&name, &document)?);
                }
            }
        }
        Ok(sets.into_iter().collect())
    }

    fn decompress(&mut self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        if !bytes.starts_with(&GZIP_MAGIC) {
            return Ok(bytes.to_vec());
        }
        let mut unpacked = Vec::new();
        (MultiGzDecoder::new(bytes).take(self.room + 1)).read_to_end(&mut unpacked)?;
        let limit = MAX_SOURCE_BYTES >> 20;
        let too_large = || io::Error::other(format!("it is larger than the limit of {limit} MiB"));
        self.room = (self.room.checked_sub(unpacked.len() as u64)).ok_or_else(too_large)?;
        Ok(unpacked)
    }
}

fn is_tar(bytes: &[u8]) -> bool {
    matches!(bytes.get(257..265), Some(b"ustar\x0000" | b"ustar  \0"))
}

/// The regular files that are not hidden, each under a path that starts with `./`.
fn files_in(tar: &[u8]) -> io::Result<BTreeMap<String, &[u8]>> {
    let mut files = BTreeMap::new();
    for entry in tar::Archive::new(tar).entries()? {
        let entry = entry?;
        let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let path = format!("./{}", path.trim_start_matches("./"));
        if entry.header().entry_type().is_file() && !path.contains("/.") {
            let rest = tar.get(entry.raw_file_position() as usize..);
            let content = rest.and_then(|rest| rest.get(..usize::try_from(entry.size()).ok()?));
            files.insert(path, content.ok_or(io::ErrorKind::UnexpectedEof)?);
        }
    }
    Ok(files)
}
