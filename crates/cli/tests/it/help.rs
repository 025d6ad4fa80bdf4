//! The help of every command.

use snapbox::assert_data_eq;

use crate::folder::{Folder, Outcome};

/// A flag may be added to this file, and never taken away. `SNAPSHOTS=overwrite` rewrites it.
#[test]
fn help_is_as_promised() {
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
    assert_data_eq!(overview + &pages, snapbox::file!["help.txt"].raw());
}
