//! The checkout that a named path is in, and an earlier state of it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::Error;
use crate::programs::GIT;
use crate::remote::canonical_address;

/// A path that the user named, and the folder that its builds may read.
#[derive(Clone, Debug)]
pub struct Checkout {
    /// What reports call the path.
    pub name: PathBuf,
    /// Its real path.
    pub path: PathBuf,
    /// git's top folder above it, or else the path itself.
    pub top: PathBuf,
    /// The folder from which roots are named when they are paired with those of the other side.
    pub base: PathBuf,
}

/// The files of a commit, in a temporary folder.
pub struct Revision {
    _folder: TempDir,
    /// Where the checkout's top folder is in it.
    pub top: PathBuf,
}

impl Checkout {
    /// The checkout of the file or folder `named`, if that exists.
    pub fn of(named: &Path) -> Option<Self> {
        let path = named.canonicalize().ok()?;
        let folder = path.ancestors().find(|it| it.is_dir())?;
        let top = folder
            .ancestors()
            .find(|it| it.join(".git").exists())
            .unwrap_or(folder);
        Some(Self {
            name: named.to_owned(),
            top: top.to_owned(),
            base: top.to_owned(),
            path,
        })
    }

    /// The addresses of its remotes, apart from those that are only other folders.
    pub(crate) fn addresses(&self) -> Vec<String> {
        let arguments = ["config", "--local", "--get-regexp", r"^remote\..*\.url$"];
        let listed = self.git(&arguments, None).unwrap_or_default();
        let urls = listed
            .lines()
            .filter_map(|line| Some(line.split_once(' ')?.1));
        urls.filter(|url| url.contains(':') && !url.starts_with("file:"))
            .map(canonical_address)
            .collect()
    }

    /// The files as they were at `revision`. Nothing in the checkout changes.
    pub fn at(&self, revision: &str) -> Result<Revision, Error> {
        let failed = |error| Error::Run(GIT.name, error);
        let folder = TempDir::with_prefix("kubemodel-").map_err(failed)?;
        let real = folder.path().canonicalize().map_err(failed)?;
        let (top, index) = (real.join("old"), real.join("index"));
        std::fs::create_dir(&top).map_err(failed)?;
        let tree = format!("{revision}^{{tree}}");
        let tree = self.git(
            &[
                "rev-parse",
                "--verify",
                "--quiet",
                "--end-of-options",
                &tree,
            ],
            None,
        );
        let tree = tree.map_err(|error| match error {
            Error::Revision(said) if said.is_empty() => Error::Revision(format!(
                "there is no revision {revision:?}; a shallow clone must fetch it first"
            )),
            other => other,
        })?;
        let plain = [
            "-c",
            "core.sparseCheckout=false",
            "-c",
            "core.splitIndex=false",
        ];
        self.git(
            &[&plain[..], &["read-tree", tree.trim()]].concat(),
            Some(&index),
        )?;
        let prefix = format!("--prefix={}/", top.display());
        self.git(&["checkout-index", "--all", &prefix], Some(&index))?;
        Ok(Revision {
            _folder: folder,
            top,
        })
    }

    fn git(&self, arguments: &[impl AsRef<OsStr>], index: Option<&Path>) -> Result<String, Error> {
        let mut git = Command::new(GIT.name);
        git.arg("-C").arg(&self.top).args(arguments);
        git.envs(index.map(|index| ("GIT_INDEX_FILE", index)));
        let output = git.output().map_err(|error| GIT.failed_to_start(error))?;
        match output.status.success() {
            true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
            false => Err(Error::Revision(
                String::from_utf8_lossy(&output.stderr).trim().into(),
            )),
        }
    }
}
