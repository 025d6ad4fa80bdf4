//! Writing or checking one output, and reporting the result.

use std::path::{Path, PathBuf};

use kubemodel_codegen::{Changes, Generator, Language};

use super::install;
use crate::output::{self, printable};

/// One output folder, and how to generate it.
pub(super) struct Job {
    pub generator: Generator,
    pub language: Language,
    pub folder: PathBuf,
}

impl Job {
    /// Writes or checks the folder, and prints the result. Returns whether it is now up to date.
    pub fn run(&self, check: bool) -> anyhow::Result<bool> {
        let folder = &self.folder;
        let (changes, mut lines) = if check {
            let changes = self.generator.check(folder)?;
            let lines = stale(&changes, folder);
            (changes, lines)
        } else {
            (self.generator.write(folder)?, Vec::new())
        };
        lines.push(format!(
            "{}: {}",
            folder.display(),
            summary(&changes, check)
        ));
        if self.language == Language::TypeScript && !check && !changes.is_empty() {
            lines.extend(install::advice(folder)?);
        }
        output::print(|out| {
            lines
                .iter()
                .try_for_each(|line| writeln!(out, "{}", printable(line)))
        })?;
        Ok(!check || changes.is_empty())
    }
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
