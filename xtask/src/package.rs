//! `cargo xtask package`: adds a package to the catalog, or pins it anew.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use kubemodel_catalog::{GitRef, Package, Pin, RepoName, Repository, Selection, Settings, Store};
use kubemodel_schema::SchemaSet;

/// Adds a package to the catalog, or pins one of its repositories anew, from a git checkout.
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
}

impl Args {
    pub fn run(self) -> Result<()> {
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        ensure!(
            self.name.chars().all(is_plain),
            "a name is lower-case letters, digits and dashes"
        );
        let file = crate::root().join(format!("crates/catalog/packages/{}.toml", self.name));
        let old = if file.exists() {
            fs::read_to_string(&file)?
        } else {
            String::new()
        };
        let package = self.repin(&old, &Store::new(Settings::from_env()?))?;
        fs::write(&file, package.to_toml(&old))?;
        println!(
            "{} {}: {} kinds",
            package.name,
            package.version(),
            package.kinds.len()
        );
        Ok(())
    }

    /// The package whose file was `old`, with one repository pinned. `store` gives the others.
    fn repin(&self, old: &str, store: &Store) -> Result<Package> {
        let mut package = self.describe(old)?;
        let index = self.position(&package);
        let known = index.map(|index| package.repositories.remove(index));
        let (repository, mut schemas) = self.read_checkout(known)?;
        let others = package.repositories.iter().map(|other| other.pin.clone());
        let others = kubemodel_catalog::Resolved::Package(Default::default(), others.collect());
        store
            .load(&[&others])?
            .into_iter()
            .for_each(|set| schemas.extend(set));
        let kinds = schemas
            .kinds
            .iter()
            .map(|k| format!("{}/{}", k.api_version(), k.name));
        package.kinds = kinds.collect::<BTreeSet<_>>().into_iter().collect();
        package
            .repositories
            .insert(index.unwrap_or(package.repositories.len()), repository);
        Ok(package)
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
        let revision = self
            .tag
            .as_ref()
            .map_or("HEAD".into(), |tag| format!("refs/tags/{tag}"));
        let commit =
            self.git_text(&["rev-parse", "--verify", &format!("{revision}^{{commit}}")])?;
        let mut selection = self.select(&commit, &paths)?;
        let schemas = selection.settle(&self.checkout.to_string_lossy())?;
        let head_tag = || {
            self.git_text(&["describe", "--tags", "--exact-match"])
                .ok()?
                .parse()
                .ok()
        };
        let pin = Pin {
            name,
            git_ref: self.tag.clone().or_else(head_tag),
            commit: commit.parse()?,
            files: selection.digests(),
        };
        Ok((Repository { paths, pin }, schemas))
    }

    fn select(&self, commit: &str, globs: &[String]) -> Result<Selection> {
        let mut selection = Selection::new(globs)?;
        for entry in self
            .git_text(&["ls-tree", "-rz", "--full-tree", commit])?
            .split('\0')
        {
            // Regular files only: GitHub serves a link as the path that it leads to.
            if let Some((mode, path)) = entry.split_once('\t')
                && mode.starts_with("100")
                && selection.wants(path)
            {
                let content = git(
                    &self.checkout,
                    &["cat-file", "blob", &format!("{commit}:{path}")],
                )?;
                selection.offer(path.parse()?, content);
            }
        }
        Ok(selection)
    }

    fn git_text(&self, args: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&git(&self.checkout, args)?)
            .trim()
            .to_owned())
    }
}

fn git(checkout: &Path, args: &[&str]) -> Result<Vec<u8>> {
    let output = Command::new("git")
        .arg("-C")
        .arg(checkout)
        .args(args)
        .output();
    let output = output.context("cannot run git")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "git {}: {}",
        args.join(" "),
        complaint.trim()
    );
    Ok(output.stdout)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CRD: &str = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, \
        metadata: {name: PLURAL.example.com}, spec: {group: example.com, scope: Cluster, \
        names: {kind: KIND, plural: PLURAL}, versions: [{name: v1, served: true, storage: true, \
        schema: {openAPIV3Schema: {type: object}}}]}}";

    fn release(checkout: &Path, kind: &str, tag: &str) {
        let plural = format!("{}s", kind.to_lowercase());
        let crd = CRD.replace("KIND", kind).replace("PLURAL", &plural);
        fs::write(checkout.join(format!("{plural}.yaml")), crd).unwrap();
        let commit =
            "-c user.name=test -c user.email=test@example.com commit --no-gpg-sign -m crds";
        for line in ["init", "add .", commit, &format!("tag --no-sign {tag}")] {
            git(checkout, &line.split(' ').collect::<Vec<_>>()).unwrap();
        }
    }

    #[test]
    #[ignore = "needs git"]
    fn adds_a_package_and_pins_it_anew() {
        let checkout = tempfile::tempdir().unwrap();
        fs::write(checkout.path().join("notes.yaml"), "a: 1").unwrap();
        release(checkout.path(), "Widget", "v1");
        release(checkout.path(), "Gadget", "v2");
        let store = Store::new(Settings {
            offline: true,
            ..Settings::new(checkout.path().into())
        });
        let again = Args {
            name: "widgets".into(),
            checkout: checkout.path().into(),
            tag: None,
            repo: None,
            paths: Vec::new(),
            title: None,
            license: None,
        };
        let first = Args {
            tag: "v1".parse().ok(),
            repo: "example/widgets".parse().ok(),
            paths: vec!["*.yaml".into()],
            title: Some("Widgets".into()),
            license: Some("MIT".into()),
            ..again.clone()
        };
        assert!(again.repin("", &store).is_err());
        let added = first.repin("", &store).unwrap();
        assert_eq!(
            (added.version(), added.kinds.join(" ")),
            ("v1", "example.com/v1/Widget".into())
        );
        let moved = again.repin(&added.to_toml(""), &store).unwrap();
        assert_eq!((moved.version(), &*moved.title), ("v2", "Widgets"));
        assert_eq!(
            (moved.kinds.len(), moved.repositories[0].pin.files.len()),
            (2, 2)
        );
    }
}
