//! Reading a commit of a git clone, without touching its work tree or its index.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use kubemodel_catalog::Selection;

/// A clone of an upstream repository.
pub struct Checkout<'a>(pub &'a Path);

impl Checkout<'_> {
    /// The full hash of the commit that `revision` names.
    pub fn commit(&self, revision: &str) -> Result<String> {
        self.text(&["rev-parse", "--verify", &format!("{revision}^{{commit}}")])
    }

    /// The tag of HEAD, if it has one.
    pub fn head_tag(&self) -> Option<String> {
        self.text(&["describe", "--tags", "--exact-match"]).ok()
    }

    /// The files of `commit` that match `globs`.
    pub fn select(&self, commit: &str, globs: &[String]) -> Result<Selection> {
        let mut selection = Selection::new(globs)?;
        for path in self.files(commit)? {
            if selection.wants(&path) {
                let content = self.run(&["cat-file", "blob", &format!("{commit}:{path}")])?;
                selection.offer(path.parse()?, content);
            }
        }
        Ok(selection)
    }

    /// Writes the Go source of `commit` into a new folder in `scratch`, and returns that folder.
    pub fn export_go(&self, commit: &str, scratch: &Path) -> Result<PathBuf> {
        let folder = scratch.join("source");
        fs::create_dir(&folder)?;
        let files = self.files(commit)?;
        if files.iter().any(|path| path.ends_with(".go")) {
            let mut git = self.command(&["restore", "--source", commit, "--"]);
            git.args([":/*.go", ":/!*_test.go"]);
            git.args(
                files
                    .iter()
                    .any(|it| it.ends_with("go.mod"))
                    .then_some(":/*go.mod"),
            );
            git.env("GIT_WORK_TREE", &folder);
            output(git.env("GIT_INDEX_FILE", scratch.join("index")))?;
        }
        Ok(folder)
    }

    /// Regular files only: GitHub serves a link as the path that it leads to.
    fn files(&self, commit: &str) -> Result<Vec<String>> {
        let listing = self.text(&["ls-tree", "-rz", "--full-tree", commit])?;
        let entries = listing.split('\0').filter_map(|it| it.split_once('\t'));
        let regular = entries.filter(|(mode, _)| mode.starts_with("100"));
        Ok(regular.map(|(_, path)| path.to_owned()).collect())
    }

    fn text(&self, args: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.run(args)?).trim().to_owned())
    }

    pub fn run(&self, args: &[&str]) -> Result<Vec<u8>> {
        output(&mut self.command(args))
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut git = Command::new("git");
        git.arg("-C").arg(self.0).args(args);
        git
    }
}

fn output(git: &mut Command) -> Result<Vec<u8>> {
    let output = git.output().context("cannot run git")?;
    let args: Vec<_> = git.get_args().map(|arg| arg.to_string_lossy()).collect();
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "git {}: {}",
        args.join(" "),
        complaint.trim()
    );
    Ok(output.stdout)
}
