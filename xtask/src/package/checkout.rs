//! Reading a commit of a git clone, without touching its work tree or its index.

use std::fs;
use std::io::{BufRead, Cursor, Read, Seek, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use kubemodel_catalog::{RepoPath, Selection};

/// A clone of an upstream repository.
pub struct Checkout<'a>(pub &'a Path);

struct File {
    path: String,
    object: String,
}

impl Checkout<'_> {
    /// The full hash of the commit that `revision` names.
    pub fn commit(&self, revision: &str) -> Result<String> {
        self.text(&["rev-parse", "--verify", &format!("{revision}^{{commit}}")])
    }

    /// The tag of HEAD, if it has one.
    pub fn head_tag(&self) -> Option<String> {
        self.text(&["describe", "--tags", "--exact-match"]).ok()
    }

    /// Its tags and branches, each with the time of its commit in seconds.
    pub fn refs(&self) -> Result<Vec<(String, i64)>> {
        // Only one of the two dates is set: the first for an annotated tag.
        let format = "--format=%(refname:strip=2) %(*committerdate:unix)%(committerdate:unix)";
        let listing = self.text(&["for-each-ref", format, "refs/tags", "refs/heads"])?;
        let refs = listing.lines().filter_map(|line| line.split_once(' '));
        let dated = refs.filter_map(|(name, time)| Some((name.to_owned(), time.parse().ok()?)));
        Ok(dated.collect())
    }

    /// Offers `selection` the files of `commit` that it wants.
    pub fn scan(&self, commit: &str, selection: &mut Selection) -> Result<()> {
        let mut paths = self.files(commit)?;
        paths.retain(|file| selection.wants(&file.path));
        self.read(paths, |path, content| {
            let content = content.with_context(|| format!("the clone lacks {path}"))?;
            selection.offer(path.parse()?, content);
            Ok(())
        })
    }

    /// Writes the Go source of `commit` into `folder`, as far as the clone has it.
    pub fn export_go(&self, commit: &str, folder: &Path) -> Result<()> {
        let mut files = self.files(commit)?;
        files.retain(|File { path, .. }| {
            (path.ends_with(".go") && !path.ends_with("_test.go")) || path.ends_with("go.mod")
        });
        self.read(files, |path, content| {
            if let (Some(content), Ok(path)) = (content, path.parse::<RepoPath>()) {
                let file = folder.join(path.as_str());
                fs::create_dir_all(file.parent().unwrap_or(folder))?;
                fs::write(file, content)?;
            }
            Ok(())
        })
    }

    /// Regular files only: GitHub serves a link as the path that it leads to.
    fn files(&self, commit: &str) -> Result<Vec<File>> {
        let listing = self.text(&["ls-tree", "-rz", "--full-tree", commit])?;
        let entries = listing.split('\0').filter_map(|it| it.split_once('\t'));
        let regular = entries.filter(|(about, _)| about.starts_with("100"));
        let file = |(about, path): (&str, &str)| File {
            path: path.to_owned(),
            object: about.rsplit(' ').next().unwrap_or_default().to_owned(),
        };
        Ok(regular.map(file).collect())
    }

    /// Gives `take` the path and content of each file; no content if a partial clone lacks it.
    fn read(
        &self,
        files: Vec<File>,
        mut take: impl FnMut(&str, Option<Vec<u8>>) -> Result<()>,
    ) -> Result<()> {
        let mut objects = tempfile::tempfile()?;
        for file in &files {
            writeln!(objects, "{}", file.object)?;
        }
        objects.rewind()?;
        let mut git = self.command(&["cat-file", "--batch"]);
        let mut answers = Cursor::new(output(git.stdin(objects))?);
        for file in files {
            // `OBJECT blob SIZE`, then the content and a line end; or `OBJECT missing`.
            let mut header = String::new();
            answers.read_line(&mut header)?;
            let mut content = None;
            if let Some(size) = header.split_whitespace().nth(2) {
                answers.read_exact(content.insert(vec![0; size.parse()?]))?;
                answers.consume(1);
            }
            take(&file.path, content)?;
        }
        Ok(())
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
