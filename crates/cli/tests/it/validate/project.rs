//! The `[validate]` table of `kubemodel.toml`.

use super::{config_map, issues, statuses};
use crate::folder::{Folder, Outcome};

fn project(table: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder
        .0
        .write("kubemodel.toml", format!("format = 1\n{table}"));
    folder
}

fn run_in(folder: &Folder, below: &str, line: &str) -> Outcome {
    Outcome::of(folder.command(line).current_dir(folder.path().join(below)))
}

#[test]
fn the_table_sets_options_and_a_flag_overrides_it() {
    let (odd, later) = (config_map("a", "on: v"), config_map("'${NAME}'", "k: v"));
    let unknown = "{apiVersion: example.com/v1, kind: Widget}";
    for (table, text, flag, with_table, with_flag) in [
        ("deny-warnings = true", &*odd, "--deny-warnings=false", 1, 0),
        ("literal = true", &later, "--literal=false", 1, 0),
        (
            "ignore-missing-schemas = true",
            unknown,
            "--ignore-missing-schemas=false",
            0,
            1,
        ),
        ("skip = ['Widget']", unknown, "--no-project", 0, 1),
    ] {
        let folder = project(&format!("[validate]\n{table}"), &[("a.yaml", text)]);
        assert_eq!(folder.run("validate a.yaml").code, with_table, "{table}");
        assert_eq!(
            folder.run(&format!("validate a.yaml {flag}")).code,
            with_flag,
            "{table}"
        );
    }
}

#[test]
fn paths_and_patterns_start_at_the_project_wherever_the_command_runs() {
    let (good, bad) = (config_map("a", "k: v"), config_map("a", "k: 1"));
    let folder = project(
        "[validate]\npaths = ['apps']\nexclude = ['/apps/old', '*.draft.yaml']",
        &[
            ("apps/a.yaml", &good),
            ("apps/b.draft.yaml", &bad),
            ("apps/old/c.yaml", &bad),
            ("notes/d.yaml", &bad),
        ],
    );
    for (below, line, expected) in [
        ("", "validate", "apps/a.yaml valid"),
        ("notes", "validate", "../apps/a.yaml valid"),
        ("apps", "validate .", "a.yaml valid"),
        ("apps", "validate b.draft.yaml", "b.draft.yaml invalid"),
        ("apps", "validate old", "old/c.yaml invalid"),
    ] {
        let outcome = run_in(&folder, below, &format!("{line} -o json"));
        assert_eq!(statuses(&outcome), [expected], "{line} in {below}");
    }
    assert_eq!(Folder::with(&[]).run("validate").code, 2);
}

#[test]
fn an_ignore_is_counted_and_is_unused_only_if_all_its_files_were_read() {
    let (odd, good) = (config_map("a", "on: v"), config_map("a", "k: v"));
    let table = "[[validate.ignore]]\nrules = ['non-string-key']\nfiles = ['old/']\n";
    let files = [
        ("old/a.yaml", &*odd),
        ("old/b.yaml", &good),
        ("new/c.yaml", &odd),
    ];
    let folder = project(table, &files);
    let whole = run_in(&folder, "new", "validate ..");
    assert!(
        whole
            .out
            .ends_with("✓ 3 valid, 1 warning, 1 finding ignored\n"),
        "{}",
        whole.out
    );
    assert_eq!(folder.run("validate old/b.yaml --deny-warnings").code, 0);
    assert_eq!(folder.pipe(&good, "validate - --deny-warnings").code, 0);

    folder.0.write("old/a.yaml", &good);
    let stale = folder.run("validate old --deny-warnings -o json");
    assert_eq!(
        (stale.code, issues(&stale)),
        (1, vec!["3 warning ".to_owned()])
    );
    assert_eq!(stale.json()["resources"][2]["file"], "kubemodel.toml");
    assert_eq!(folder.run("kubeconform old").code, 0);
}

#[test]
fn a_mistake_in_the_table_is_named_at_its_line() {
    for (table, expected) in [
        (
            "[validate]\ncluster = true",
            "3:1: a project cannot turn on a connection",
        ),
        (
            "[validate]\nfetch = true",
            "3:1: a project cannot turn on a connection",
        ),
        (
            "[validate]\ncrd = ['http://127.0.0.1:9/a.yaml']",
            "3:8: a project cannot turn on",
        ),
        (
            "[validate]\nno-gitignore = true",
            "write `gitignore = false`",
        ),
        ("[validate]\nliteral = 'yes'", "3:11: "),
        ("[validate]\nexlude = []", "3:1: unknown field `exlude`"),
        ("[validate.ignore]\nrules = []", "with two brackets"),
        (
            "[[validate.ignore]]\nrules = []",
            "3:9: name at least one rule",
        ),
    ] {
        let outcome = project(table, &[]).run("validate .");
        assert!(
            outcome.code == 2 && outcome.err.contains(expected),
            "{table}: {}",
            outcome.err
        );
    }
}

#[test]
fn rules_lists_and_explains_the_ids() {
    let folder = Folder::with(&[]);
    assert!(
        folder
            .run("rules")
            .out
            .lines()
            .any(|line| line.starts_with("duplicate-key "))
    );
    assert!(
        folder
            .run("rules duplicate-key")
            .out
            .contains("\n    env: ")
    );
    assert_eq!(
        folder.run("rules syntax -o json").json()["rules"][0]["id"],
        "syntax"
    );
    let misspelt = folder.run("rules duplicate-kye");
    assert!(misspelt.code == 2 && misspelt.err.contains("did you mean `duplicate-key`?"));
}
