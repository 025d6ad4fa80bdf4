//! The commands that the README and the manual show.

use std::fs;
use std::process::Command;

use crate::folder::{Folder, Outcome};
use crate::project::sandbox::{expect, files_under};
use crate::repository;

/// A command with one of these words needs what only its reader has.
const NEEDS_MORE: [&str; 8] = [
    "add",
    "lsp",
    "--since",
    "-",
    "--cluster",
    "--go-src",
    "--old",
    "OLD/",
];

pub struct Shown {
    page: String,
    pub arguments: String,
    /// The lines below it, in which `…` stands for any others.
    pub output: String,
}

impl Shown {
    /// Whether it needs kustomize or helm.
    pub fn renders(&self) -> bool {
        self.arguments.starts_with("render ") || self.arguments.contains("--render")
    }
}

fn pages() -> Vec<(String, String)> {
    let mut files = files_under(&repository("docs"));
    files.insert(
        "README.md".into(),
        fs::read(repository("README.md")).unwrap(),
    );
    let page = |(name, text)| (format!("{name:?}"), String::from_utf8(text).unwrap());
    files.into_iter().map(page).collect()
}

/// The text of each block of code in `language`.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

fn arguments_in(line: &str) -> Option<String> {
    let prompts = ["$ ", "- ", "run: "];
    let line = line.trim_start().rsplit(" | ").next()?;
    let line = prompts
        .iter()
        .fold(line, |line, prompt| line.trim_start_matches(prompt));
    let rest = line
        .strip_prefix("kubemodel ")
        .or(line.strip_prefix("cargo run -- "))?;
    let arguments = rest.split(['#', '>', '(']).next()?;
    Some(arguments.trim().to_owned())
}

pub fn commands() -> Vec<Shown> {
    let mut found = Vec::new();
    for (page, text) in pages() {
        let scripts = ["sh", "bash", "yaml"]
            .map(|language| blocks(&text, language))
            .concat();
        let lines = scripts
            .into_iter()
            .flat_map(str::lines)
            .map(|line| (line, ""));
        let sessions = blocks(&text, "console").into_iter();
        let turns = sessions.flat_map(|session| session.split("\n$ "));
        for (line, output) in
            lines.chain(turns.map(|turn| turn.split_once('\n').unwrap_or((turn, ""))))
        {
            found.extend(arguments_in(line).map(|arguments| Shown {
                page: page.clone(),
                arguments,
                output: output.to_owned(),
            }));
        }
    }
    found
}

pub fn assert_shows(printed: &str, shown: &str) {
    if !shown.contains("…\n") {
        return assert_eq!(printed.trim_end(), shown.trim_end());
    }
    let mut rest = printed;
    for excerpt in shown.split("…\n") {
        let found = rest.split_once(excerpt);
        rest = found
            .unwrap_or_else(|| panic!("{excerpt}\nis not in\n{printed}"))
            .1;
    }
}

#[test]
fn every_command_does_what_its_page_says() {
    let mut compared = 0;
    for shown in commands() {
        let renders = shown.renders();
        let Shown {
            page,
            arguments,
            output,
        } = shown;
        let folder = Folder::with(&[]);
        folder.0.copy(&repository("examples"), "examples");
        let names_more = arguments.split(' ').any(|word| NEEDS_MORE.contains(&word));
        let needs_more = renders
            || arguments == "generate"
            || (names_more && !arguments.contains("--old examples/"));
        // The flags before `--help` are still parsed.
        let outcome = folder.run(&format!(
            "{arguments}{}",
            if needs_more { " --help" } else { "" }
        ));
        assert!(outcome.code < 2, "{page}: {arguments}: {}", outcome.err);
        if !needs_more && !output.is_empty() {
            assert_shows(&(outcome.out + &outcome.err), &output);
            compared += 1;
        }
    }
    assert!(compared >= 10, "only {compared} commands were found");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = regex::Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap();
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase();
        let is_kept = |it: &char| it.is_alphanumeric() || " -_".contains(*it);
        String::from_iter(words.chars().filter(is_kept)).replace(' ', "-")
    };
    let docs = files_under(&repository("docs")).into_keys();
    let others = ["README.md", "CONTRIBUTING.md"].map(repository);
    for page in docs.map(|it| repository("docs").join(it)).chain(others) {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = match &found[1] {
                "" => page.clone(),
                path => page.with_file_name(path),
            };
            let has_heading = |wanted: regex::Match<'_>| {
                let text = fs::read_to_string(&target).unwrap();
                let mut headings = text.lines().filter(|it| it.starts_with('#'));
                headings.any(|it| anchor(it) == wanted.as_str())
            };
            let leads_there = target.exists() && found.get(2).is_none_or(has_heading);
            assert!(leads_there, "{page:?}: {}", &found[0]);
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_walk_through_of_a_project_holds_with_the_corpus_as_mirror() {
    let page = fs::read_to_string(repository("docs/projects.md")).unwrap();
    let (sessions, program) = (blocks(&page, "console"), blocks(&page, "rust")[0]);
    let folder = Folder::with(&[("src/main.rs", program)]);
    let mirror = kubemodel_testbed::corpus()
        .join("upstream")
        .canonicalize()
        .unwrap();
    for turn in sessions[0].split("\n$ ") {
        let (line, shown) = turn.split_once('\n').unwrap_or((turn, ""));
        if let Some(arguments) = arguments_in(line) {
            let outcome = Outcome::of(folder.command(&arguments).env("KUBEMODEL_MIRROR", &mirror));
            assert_shows(&(outcome.out + &outcome.err), shown);
        }
    }

    let runtime = repository("crates/kubemodel");
    let manifest = format!(
        "package = {{ name = 'walk-through', edition = '2024' }}\nprofile.dev.debug = false\n\
         dependencies.kubemodel = {{ path = {runtime:?}, features = ['v1_34'] }}"
    );
    folder.0.write("Cargo.toml", manifest);
    folder
        .0
        .write("Cargo.lock", fs::read(repository("Cargo.lock")).unwrap());
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["run", "--quiet", "--offline"])
        .current_dir(folder.path());
    cargo.env("CARGO_TARGET_DIR", repository("target/corpus/target"));
    assert_eq!(
        expect(&mut cargo, 0, ""),
        sessions[1].replace("$ cargo run\n", "")
    );
}
