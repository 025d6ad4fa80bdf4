//! Putting an npm package together in a folder, and packing it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use tempfile::TempDir;

use crate::process::run;
use crate::root;

/// The version of every package.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Where packages are put together, and where their tarballs go.
pub struct Staging {
    folder: TempDir,
    out: PathBuf,
}

/// A package that is being put together.
pub struct NpmPackage<'s> {
    staging: &'s Staging,
    pub folder: PathBuf,
    /// Changes to `package.json`, as `npm pkg set` takes them.
    fields: Vec<String>,
}

impl Staging {
    pub fn new(out: &Path) -> anyhow::Result<Self> {
        Ok(Self {
            folder: TempDir::with_prefix("kubemodel-npm-")?,
            out: std::path::absolute(out)?,
        })
    }

    /// An empty package.
    pub fn package(&self, name: &str) -> anyhow::Result<NpmPackage<'_>> {
        let folder = TempDir::with_prefix_in(name, &self.folder)?.keep();
        Ok(NpmPackage {
            staging: self,
            folder,
            fields: vec![format!("version={VERSION}")],
        })
    }

    /// A package that starts as a copy of `npm/packages/NAME`, under our own licences.
    pub fn copy_of(&self, name: &str) -> anyhow::Result<NpmPackage<'_>> {
        let mut package = self.package(name)?;
        package.copy_files(&root().join("npm/packages").join(name), "")?;
        package.add_own_licences()?;
        Ok(package)
    }
}

impl NpmPackage<'_> {
    /// Sets a field of `package.json`. Dots in `key` lead into objects.
    pub fn set(&mut self, key: &str, value: &str) {
        self.fields.push(format!("{key}={value}"));
    }

    /// Depends on another of our packages. Every later release of it will do, so that a project
    /// ends up with one copy.
    pub fn depend_on(&mut self, name: &str) {
        self.set(&format!("dependencies.{name}"), &format!(">={VERSION}"));
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let file = self.folder.join(path);
        fs::create_dir_all(file.parent().unwrap_or(&self.folder))?;
        fs::write(&file, content).with_context(|| format!("cannot write {}", file.display()))
    }

    pub fn copy(&self, from: &Path, path: &str) -> anyhow::Result<()> {
        let content = fs::read(from).with_context(|| format!("cannot read {}", from.display()))?;
        self.write(path, content)
    }

    /// Copies the files of the folder `from`, putting `prefix` before each name.
    pub fn copy_files(&self, from: &Path, prefix: &str) -> anyhow::Result<()> {
        for entry in fs::read_dir(from)? {
            let entry = entry?;
            let path = format!("{prefix}{}", entry.file_name().display());
            self.copy(&entry.path(), &path)?;
        }
        Ok(())
    }

    pub fn add_own_licences(&mut self) -> anyhow::Result<()> {
        self.set("license", env!("CARGO_PKG_LICENSE"));
        for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
            self.copy(&root().join(name), name)?;
        }
        Ok(())
    }

    pub fn pack(self) -> anyhow::Result<()> {
        // npm keeps the order of the keys, which decides what the exports map means.
        run(npm(&self.folder).args(["pkg", "set"]).args(&self.fields))?;
        let pack = ["pack", "--loglevel=warn", "--pack-destination"];
        run(npm(&self.folder).args(pack).arg(&self.staging.out))?;
        Ok(fs::remove_dir_all(&self.folder)?)
    }
}

pub fn npm(folder: &Path) -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(folder);
    npm
}
