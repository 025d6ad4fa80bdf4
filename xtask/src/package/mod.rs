//! `cargo xtask package`: adds a package to the catalog, or pins it anew.

pub mod check;
mod checkout;
mod compile;
mod releases;
mod type_names;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use kubemodel_catalog::{
    Digest, GitRef, Package, Pin, RepoName, Repository, Resolved, Selection, Settings, Store,
};
use kubemodel_schema::SchemaSet;

use self::checkout::Checkout;

/// Adds a package to the catalog, or pins one of its repositories anew, from a git checkout.
///
/// It records the names of the Go types at that commit, which are added and never removed, and tries
/// the earlier releases. Nothing is written unless the CRDs read, generate and compile.
#[derive(Clone, clap::Args)]
pub struct Args {
    /// The package's name.
    name: String,
    /// A clone of the repository. Files are read from the commit, not from the work tree.
    checkout: PathBuf,
    /// The tag or branch to pin [default: the checkout's HEAD, and its tag if it has one]
    #[arg(long)]
    tag: Option<GitRef>,
    /// The repository, as OWNER/REPO [default: the package's first]
    #[arg(long)]
    repo: Option<RepoName>,
    /// A glob that finds CRD files; may be repeated [default: the repository's present ones]
    #[arg(long = "path", value_name = "GLOB")]
    paths: Vec<String>,
    /// A glob that finds the CRD files of earlier releases; may be repeated, the newest first.
    #[arg(long = "earlier-path", value_name = "GLOB")]
    earlier_paths: Vec<String>,
    /// What a user should know before adding it.
    #[arg(long)]
    note: Option<String>,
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
    #[arg(long, conflicts_with_all = ["title", "license", "note", "earlier_paths"])]
    names_only: bool,
}

/// Checks that code for some schemas, with the text of their names file, generates and compiles.
type Compile = dyn Fn(&SchemaSet, Option<&str>) -> Result<()>;

impl Args {
    pub fn run(self) -> Result<()> {
        let catalog = crate::root().join("crates/catalog/packages");
        let store = Store::new(Settings::from_env()?);
        let report = self.update(&catalog, &store, &|schemas, names| {
            compile::check(schemas, names, compile::DEFAULT_FEATURE)
        })?;
        report.iter().for_each(|line| println!("{line}"));
        Ok(())
    }

    /// Writes the package's files in the folder `catalog`, and returns the lines of a report.
    fn update(&self, catalog: &Path, store: &Store, compile: &Compile) -> Result<Vec<String>> {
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
        let mut package = self.describe(&old)?;
        let old_files = pinned_files(&package);
        let mut report = Vec::new();
        let (index, commit, schemas) = if self.names_only {
            self.keep_pin(&package, store)?
        } else {
            self.repin(&mut package, &mut report)?
        };

        let source = tempfile::tempdir()?;
        Checkout(&self.checkout).export_go(&commit, source.path())?;
        let folders = [&[source.path().to_owned()][..], &self.go_src].concat();
        let names_file = catalog.join(format!("{}.names.yaml", self.name));
        let (names, lines) = type_names::record(&names_file, &folders, &schemas)?;
        report.extend(lines);

        if pinned_files(&package) != old_files || names != fs::read_to_string(&names_file).ok() {
            let each = |(number, other): (usize, &Repository)| match number == index {
                true => Ok(schemas.clone()),
                false => load(store, &other.pin),
            };
            let all = package.repositories.iter().enumerate().map(each);
            compile(&all.collect::<Result<_>>()?, names.as_deref())
                .with_context(|| format!("{} was not pinned", self.name))?;
        }
        if let Some(names) = names {
            fs::write(names_file, names)?;
        }
        fs::write(&file, package.to_toml(&old))?;
        let (version, kinds) = (package.version(), package.kinds.len());
        report.push(format!("{} {version}: {kinds} kinds", package.name));
        Ok(report)
    }

    /// The number, commit and schemas of the repository that is meant.
    fn keep_pin(&self, package: &Package, store: &Store) -> Result<(usize, String, SchemaSet)> {
        let index = self.position(package);
        let index = index.context("the package has no such repository")?;
        let pin = &package.repositories[index].pin;
        let commit = self.commit_or(pin.commit.as_str())?;
        Ok((index, commit, load(store, pin)?))
    }

    /// Pins one repository of `package`, and gives its number, commit and schemas.
    fn repin(
        &self,
        package: &mut Package,
        report: &mut Vec<String>,
    ) -> Result<(usize, String, SchemaSet)> {
        let index = self.position(package);
        let known = index.map(|index| package.repositories.remove(index));
        let (mut repository, schemas) = self.read_checkout(known)?;
        let checkout = Checkout(&self.checkout);
        report.extend(releases::record(&checkout, &mut repository)?);
        let commit = repository.pin.commit.to_string();
        let index = index.unwrap_or(package.repositories.len());
        package.repositories.insert(index, repository);
        package.list_kinds();
        Ok((index, commit, schemas))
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
        package.note = self.note.clone().or(package.note);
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
        let (name, paths) = match (&known, &self.repo, &self.paths[..]) {
            (Some(known), _, []) => (known.pin.name.clone(), known.paths.clone()),
            (Some(known), _, paths) => (known.pin.name.clone(), paths.to_vec()),
            (None, Some(name), paths @ [_, ..]) => (name.clone(), paths.to_vec()),
            (None, ..) => bail!("a new repository needs --repo and --path"),
        };
        let checkout = Checkout(&self.checkout);
        let commit = self.commit_or("HEAD")?;
        let mut selection = Selection::new(&paths)?;
        checkout.scan(&commit, &mut selection)?;
        let found = selection.settle(&self.checkout.to_string_lossy(), &paths)?;
        let head_tag = || checkout.head_tag()?.parse().ok();
        let pin = Pin {
            name,
            git_ref: self.tag.clone().or_else(head_tag),
            commit: commit.parse()?,
            files: found.digests(),
        };
        let mut repository = Repository::new(paths, pin);
        repository.kinds = found.kinds();
        repository.earlier_paths.clone_from(&self.earlier_paths);
        if let Some(known) = known {
            repository.last_served = known.last_served;
            let kept = known.earlier_paths.into_iter();
            let kept = kept.filter(|glob| !self.earlier_paths.contains(glob));
            repository.earlier_paths.extend(kept);
        }
        Ok((repository, found.schemas()))
    }

    /// The commit of `--tag`, or else of `revision`.
    fn commit_or(&self, revision: &str) -> Result<String> {
        Checkout(&self.checkout).commit(self.tag.as_ref().map_or(revision, GitRef::as_str))
    }
}

fn pinned_files(package: &Package) -> Vec<Digest> {
    let pins = package.repositories.iter().map(|it| &it.pin);
    pins.flat_map(|pin| pin.files.values().cloned()).collect()
}

fn load(store: &Store, pin: &Pin) -> Result<SchemaSet> {
    let source = Resolved::Package(Default::default(), vec![pin.clone()]);
    Ok(store.load(&[&source])?.into_iter().collect())
}

#[cfg(test)]
mod tests;
