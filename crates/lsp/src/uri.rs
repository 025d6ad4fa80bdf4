//! Files as the protocol names them.

use std::path::{Path, PathBuf};

use kubemodel_files::normalize;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

pub(crate) fn to_path(uri: &str) -> Option<PathBuf> {
    let path = percent_decode_str(uri.strip_prefix("file://")?)
        .decode_utf8()
        .ok()?;
    // A drive letter comes after a slash.
    let path = path
        .strip_prefix('/')
        .filter(|_| cfg!(windows))
        .unwrap_or(&path);
    Some(real(Path::new(path)))
}

/// One spelling for each file, as the current folder has its links resolved.
pub(crate) fn real(path: &Path) -> PathBuf {
    let path = normalize(path);
    let folder = path
        .parent()
        .and_then(|it| it.canonicalize().ok())
        .filter(|_| cfg!(unix));
    folder
        .zip(path.file_name())
        .map_or(path.clone(), |(folder, name)| folder.join(name))
}

pub(crate) fn of_path(path: &Path) -> String {
    let path = path
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    format!(
        "file:///{}",
        utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)
    )
}
