//! What users have read and rely on: the help of every command, and the README's first screen.

use snapbox::assert_data_eq;

use crate::folder::{Folder, Outcome};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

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

#[test]
fn the_readmes_commands_do_what_it_says() {
    let readme = std::fs::read_to_string(format!("{ROOT}/README.md")).unwrap();
    let folder = Folder::with(&[]);
    let run = |line: &str| Outcome::of(folder.command(line).current_dir(ROOT));

    let first = readme
        .lines()
        .find_map(|line| line.strip_prefix("cargo run -- "))
        .unwrap();
    let (command, _) = first.split_once(" --out ").unwrap();
    let out = folder.path().join("models");
    assert_eq!(run(&format!("{command} --out {}", out.display())).code, 0);
    assert!(out.join("mod.rs").exists());

    let (_, session) = readme.split_once("```console\n$ kubemodel ").unwrap();
    let (command, shown) = session
        .split("```")
        .next()
        .unwrap()
        .split_once('\n')
        .unwrap();
    let printed = run(command).out;
    for excerpt in shown.split("…\n") {
        assert!(printed.contains(excerpt), "{excerpt}\nis not in\n{printed}");
    }
}
