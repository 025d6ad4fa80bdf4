//! Reading a repository's source archive as it arrives. Nothing in it is ever unpacked to disk.

use std::io::{self, Read};

use flate2::read::GzDecoder;
use tar::{Archive, Entry, EntryType};

use super::Settings;
use crate::{Commit, RepoPath, Selection};

/// How many times its limit an archive may be when unpacked, and the selected files theirs.
const EXPANSION: u64 = 8;

/// Offers `selection` the files that it wants, and gives the commit that the archive names.
pub(super) fn scan(
    body: &mut dyn Read,
    selection: &mut Selection,
    settings: &Settings,
) -> io::Result<Option<Commit>> {
    let unpacked = GzDecoder::new(body).take(settings.archive_limit * EXPANSION);
    let mut archive = Archive::new(unpacked);
    let mut commit = None;
    let mut room = settings.file_limit * EXPANSION;
    for entry in archive.entries()? {
        let mut entry = entry?;
        match entry.header().entry_type() {
            EntryType::XGlobalHeader => commit = commit.or(named_commit(&mut entry)?),
            EntryType::Regular => {
                let Some(path) = wanted_path(&entry, selection)? else {
                    continue;
                };
                if entry.size() > settings.file_limit.min(room) {
                    return Err(io::Error::other(format!("{path} is over the size limit")));
                }
                let mut content = Vec::new();
                entry.read_to_end(&mut content)?;
                if selection.offer(path, content) {
                    room -= entry.size();
                }
            }
            // A link is skipped: the globs name the files that links lead to.
            _ => {}
        }
    }
    // gzip's checksum comes last.
    let mut rest = archive.into_inner();
    io::copy(&mut rest, &mut io::sink())?;
    if rest.limit() == 0 {
        return Err(io::Error::other("unpacked, it is over the size limit"));
    }
    Ok(commit)
}

/// `git archive` puts the commit in a comment at the start.
fn named_commit(entry: &mut Entry<'_, impl Read>) -> io::Result<Option<Commit>> {
    let mut records = Vec::new();
    entry.take(4096).read_to_end(&mut records)?;
    let mut records = tar::PaxExtensions::new(&records).flatten();
    let comment = records.find(|record| record.key() == Ok("comment"));
    Ok(comment.and_then(|record| record.value().ok()?.parse().ok()))
}

/// The entry's path below the archive's top folder, if a glob matches it.
fn wanted_path(
    entry: &Entry<'_, impl Read>,
    selection: &Selection,
) -> io::Result<Option<RepoPath>> {
    let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
    let below_top = path.trim_start_matches("./").split_once('/');
    let wanted = below_top.filter(|(_, path)| selection.wants(path));
    let checked = wanted.map(|(_, path)| path.parse().map_err(io::Error::other));
    checked.transpose()
}
