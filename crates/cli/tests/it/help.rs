//! The help of every command.

use std::collections::BTreeSet;

use snapbox::assert_data_eq;

use crate::folder::{Folder, Outcome};
use crate::project::sandbox::files_under;
use crate::repository;

fn all_help() -> String {
    let folder = Folder::with(&[]);
    let help = |command: &str| {
        let line = format!("{command} --help");
        Outcome::of(folder.command(line.trim()).env("COLUMNS", "100")).out
    };
    let overview = help("");
    let listed = overview
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1);
    let names = listed
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.split(' ').nth(2));
    let pages: String = names
        .filter(|name| !["", "help"].contains(name))
        .map(|name| format!("\n==> {name}\n{}", help(name)))
        .collect();
    overview + &pages
}

/// `SNAPSHOTS=overwrite` rewrites the file.
#[test]
fn help_reads_as_reviewed() {
    assert_data_eq!(all_help(), snapbox::file!["help.txt"].raw());
}

/// Each command, each way to write a flag, and each of its possible values, one to a line.
fn flags_in(help: &str) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    let starts = regex::Regex::new(r"(?m)^  (?:(-\w), |    )(--[\w-]+)( <)?").unwrap();
    for page in help.split("\n==> ").skip(1) {
        let command = page.lines().next().unwrap();
        lines.insert(command.to_owned());
        for (flag, about) in starts.captures_iter(page).zip(starts.split(page).skip(1)) {
            let value = if flag.get(3).is_some() { " VALUE" } else { "" };
            for name in [flag.get(1), flag.get(2)].into_iter().flatten() {
                lines.insert(format!("{command} {}{value}", name.as_str()));
            }
            let about = about.split_whitespace().collect::<Vec<_>>().join(" ");
            let listed = about.split_once("[possible values: ").map(|it| it.1);
            let listed = listed.and_then(|rest| rest.split(']').next());
            for choice in listed.into_iter().flat_map(|it| it.split(", ")) {
                lines.insert(format!("{command} {} {choice}", &flag[2]));
            }
        }
    }
    lines
}

#[test]
fn every_released_flag_is_still_there() {
    let now = flags_in(&all_help());
    for (release, flags) in files_under(&repository("released/flags")) {
        let flags = String::from_utf8(flags).unwrap();
        let gone: Vec<_> = flags.lines().filter(|it| !now.contains(*it)).collect();
        assert!(
            flags.lines().count() > 100 && gone.is_empty(),
            "{release:?}: {gone:?}"
        );
    }
}
