//! `cargo xtask package`: adds a package to the catalog, or pins it anew.

mod checkout;
mod type_names;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use kubemodel_catalog::{GitRef, Package, Pin, RepoName, Repository, Resolved, Settings, Store};
use kubemodel_schema::SchemaSet;

use self::checkout::Checkout;

/// Adds a package to the catalog, or pins one of its repositories anew, from a git checkout.
///
/// It also records the names of the Go types at that commit. Names are added and never removed.
#[derive(Clone, clap::Args)]
pub struct Args {
    /// The package's name.
    name: String,
    /// A clone of the repository. Files are read from the commit, not from the work tree.
    checkout: PathBuf,
    /// The tag to pin [default: the checkout's HEAD, and its tag if it has one]
    #[arg(long)]
    tag: Option<GitRef>,
    /// The repository, as OWNER/REPO [default: the package's first]
    #[arg(long)]
    repo: Option<RepoName>,
    /// A glob that finds CRD files; may be repeated [default: the repository's present ones]
    #[arg(long = "path", value_name = "GLOB")]
    paths: Vec<String>,
    /// What the makers call it; needed for a new package.
    #[arg(long)]
    title: Option<String>,
    /// The licence of the CRDs, as an SPDX expression; needed for a new package.
    #[arg(long)]
    license: Option<String>,
    /// A folder with another Go module that has some of the types; may be repeated.
    #[arg(long, value_name = "DIR")]
    go_src: Vec<PathBuf>,
    /// Keep the pin, and only record names: from the pinned commit, or from --tag.
    #[arg(long, conflicts_with_all = ["title", "license"])]
    names_only: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let catalog = crate::root().join("crates/catalog/packages");
        let report = self.update(&catalog, &Store::new(Settings::from_env()?))?;
        report.iter().for_each(|line| println!("{line}"));
        Ok(())
    }

    /// Writes the package's files in the folder `catalog`, and returns the lines of a report.
    fn update(&self, catalog: &Path, store: &Store) -> Result<Vec<String>> {
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        ensure!(
            self.name.chars().all(is_plain),
            "a name is lower-case letters, digits and dashes"
        );
        let file = catalog.join(format!("{}.toml", self.name));
        let old = if file.exists() {
            fs::read_to_string(&file)?
        } else {
            String::new()
        };
        let (package, commit, schemas) = if self.names_only {
            self.keep_pin(&old, store)?
        } else {
            self.repin(&old, store)?
        };
        let scratch = tempfile::tempdir()?;
        let source = Checkout(&self.checkout).export_go(&commit, scratch.path())?;
        let folders = [&[source][..], &self.go_src].concat();
        let names_file = catalog.join(format!("{}.names.yaml", self.name));
        let mut report = type_names::record(&names_file, &folders, &schemas)?;
        fs::write(&file, package.to_toml(&old))?;
        let (version, kinds) = (package.version(), package.kinds.len());
        report.push(format!("{} {version}: {kinds} kinds", package.name));
        Ok(report)
    }

    /// The package whose file is `old`, and the commit and schemas of one of its repositories.
    fn keep_pin(&self, old: &str, store: &Store) -> Result<(Package, String, SchemaSet)> {
        ensure!(!old.is_empty(), "the catalog has no package {}", self.name);
        let package = Package::parse(&self.name, old)?;
        let index = self.position(&package);
        let pin = &package.repositories[index.context("the package has no such repository")?].pin;
        let commit = self.commit_or(&pin.commit.to_string())?;
        let schemas = load(store, vec![pin.clone()])?;
        Ok((package, commit, schemas))
    }

    /// The package whose file was `old` with one repository pinned, and the commit and schemas of
    /// that repository. `store` gives the others.
    fn repin(&self, old: &str, store: &Store) -> Result<(Package, String, SchemaSet)> {
        let mut package = self.describe(old)?;
        let index = self.position(&package);
        let known = index.map(|index| package.repositories.remove(index));
        let (repository, schemas) = self.read_checkout(known)?;
        let others = package.repositories.iter().map(|other| other.pin.clone());
        let others = load(store, others.collect())?;
        let kinds = schemas.kinds.iter().chain(&others.kinds);
        let kinds = kinds.map(|kind| format!("{}/{}", kind.api_version(), kind.name));
        package.kinds = kinds.collect::<BTreeSet<_>>().into_iter().collect();
        let commit = repository.pin.commit.to_string();
        let index = index.unwrap_or(package.repositories.len());
        package.repositories.insert(index, repository);
        Ok((package, commit, schemas))
    }

    fn describe(&self, old: &str) -> Result<Package> {
        let mut package = match old {
            "" => Package {
                name: self.name.clone(),
                ..Package::default()
            },
            _ => Package::parse(&self.name, old)?,
        };
        package.title = self.title.clone().unwrap_or(package.title);
        package.license = self.license.clone().unwrap_or(package.license);
        let is_described = !package.title.is_empty() && !package.license.is_empty();
        ensure!(is_described, "a new package needs --title and --license");
        Ok(package)
    }

    /// Which of the package's repositories is meant. If one is there twice, `--path` tells.
    fn position(&self, package: &Package) -> Option<usize> {
        let is_named = |it: &Repository| self.repo.as_ref().is_none_or(|name| *name == it.pin.name);
        let all = || package.repositories.iter();
        let exact = all().position(|it| is_named(it) && it.paths == self.paths);
        exact.or_else(|| all().position(is_named))
    }

    fn read_checkout(&self, known: Option<Repository>) -> Result<(Repository, SchemaSet)> {
        let (name, paths) = match (known, &self.repo, &self.paths[..]) {
            (Some(known), _, []) => (known.pin.name, known.paths),
            (Some(known), _, paths) => (known.pin.name, paths.to_vec()),
            (None, Some(name), paths @ [_, ..]) => (name.clone(), paths.to_vec()),
            (None, ..) => bail!("a new repository needs --repo and --path"),
        };
        let checkout = Checkout(&self.checkout);
        let commit = self.commit_or("HEAD")?;
        let mut selection = checkout.select(&commit, &paths)?;
        let schemas = selection.settle(&self.checkout.to_string_lossy())?;
        let head_tag = || checkout.head_tag()?.parse().ok();
        let pin = Pin {
            name,
            git_ref: self.tag.clone().or_else(head_tag),
            commit: commit.parse()?,
            files: selection.digests(),
        };
        Ok((Repository { paths, pin }, schemas))
    }

    /// The commit of `--tag`, or else of `revision`.
    fn commit_or(&self, revision: &str) -> Result<String> {
        let tag = self.tag.as_ref().map(|tag| format!("refs/tags/{tag}"));
        Checkout(&self.checkout).commit(tag.as_deref().unwrap_or(revision))
    }
}

fn load(store: &Store, pins: Vec<Pin>) -> Result<SchemaSet> {
    let sets = store.load(&[&Resolved::Package(Default::default(), pins)])?;
    Ok(sets.into_iter().collect())
}

#[cfg(test)]
mod tests;
