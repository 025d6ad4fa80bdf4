//! Writing or checking one output, and saying what came of it.

use std::path::{Path, PathBuf};

use kubemodel_codegen::{Changes, Generator};

use crate::output::{self, printable};

/// Writes or checks one folder and says what came of it. Returns whether it is now up to date.
pub(super) fn deliver(generator: &Generator, folder: &Path, check: bool) -> anyhow::Result<bool> {
    let changes = if check {
        generator.check(folder)?
    } else {
        generator.write(folder)?
    };
    let lines = if check {
        stale(&changes, folder)
    } else {
        Vec::new()
    };
    let summary = format!("{}: {}", folder.display(), summary(&changes, check));
    output::print(|out| {
        lines
            .iter()
            .chain([&summary])
            .try_for_each(|line| writeln!(out, "{}", printable(line)))
    })?;
    Ok(!check || changes.is_empty())
}

fn stale(changes: &Changes, folder: &Path) -> Vec<String> {
    let line = |state: &str, path: &PathBuf| format!("{state}: {}", folder.join(path).display());
    let written = changes.written().iter().map(|path| line("stale", path));
    written
        .chain(changes.removed().iter().map(|path| line("left over", path)))
        .collect()
}

fn summary(changes: &Changes, check: bool) -> String {
    let counts = [
        (changes.written().len(), "written"),
        (changes.removed().len(), "removed"),
        (changes.unchanged(), "unchanged"),
    ];
    let count = |&(count, what): &(usize, &str)| {
        format!("{count} file{} {what}", if count == 1 { "" } else { "s" })
    };
    match (changes.is_empty(), check) {
        (true, _) => "up to date".to_owned(),
        (false, true) => "out of date; run the command without --check".to_owned(),
        (false, false) => counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(count)
            .collect::<Vec<_>>()
            .join(", "),
    }
}
