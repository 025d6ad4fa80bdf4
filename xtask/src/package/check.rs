//! `cargo xtask check-packages`.

use anyhow::{Result, ensure};
use kubemodel_catalog::{Package, Pin, RepoPath, Settings, Store};
use kubemodel_schema::KindNames;

use super::{compile, load};

/// Check that each pinned file downloads, has its hash, and declares the kinds that are listed
///
/// The files come from KUBEMODEL_MIRROR, or else from GitHub, and never from the cache.
#[derive(clap::Args)]
pub struct Args {
    /// The packages to check; all of both tiers by default
    packages: Vec<String>,
    /// Also generate each package in both languages, and compile its Rust
    #[arg(long)]
    compile: bool,
    /// The version feature to compile with
    #[arg(long, default_value = compile::DEFAULT_FEATURE, requires = "compile")]
    feature: String,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let packages: Result<Vec<_>, _> = match &self.packages[..] {
            [] => Package::all().collect(),
            names => names.iter().map(|name| Package::named(name)).collect(),
        };
        let packages = packages?;
        let mut failed = Vec::new();
        for package in &packages {
            if let Err(error) = self.check(package) {
                println!("{}: FAILED: {error:#}", package.name);
                failed.push(package.name.as_str());
            }
        }
        let failed = failed.join(" ");
        ensure!(failed.is_empty(), "these packages failed: {failed}");
        println!("all {} packages passed", packages.len());
        Ok(())
    }

    fn check(&self, package: &Package) -> Result<()> {
        let cache = tempfile::tempdir()?;
        let store = Store::new(Settings {
            cache: cache.path().into(),
            ..Settings::from_env()?
        });
        let pins = || package.repositories.iter().map(|it| &it.pin);
        for pin in pins() {
            for path in pin.files.keys() {
                check_file(&store, package, pin, path)?;
            }
        }
        if self.compile {
            let schemas = pins().map(|pin| load(&store, pin));
            let names = kubemodel_catalog::type_names(&package.name)?;
            let names = names.map(String::from_utf8).transpose()?;
            compile::check(
                &schemas.collect::<Result<_>>()?,
                names.as_deref(),
                &self.feature,
            )?;
        }
        Ok(())
    }
}

fn check_file(store: &Store, package: &Package, pin: &Pin, path: &RepoPath) -> Result<()> {
    let digest = &pin.files[path];
    let only_this_file = Pin {
        files: [(path.clone(), digest.clone())].into(),
        ..pin.clone()
    };
    let kinds = load(store, &only_this_file)?.kinds;
    let declared = Vec::from_iter(kinds.iter().map(|kind| KindNames::of(kind)));
    ensure!(
        package.kinds_in(digest) == Some(declared),
        "{}/{path} does not declare the kinds that are listed",
        pin.name
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use kubemodel_catalog::Mirror;

    use super::*;

    #[test]
    #[ignore = "needs the corpus"]
    fn every_pin_that_the_corpus_holds_matches_its_files() {
        let upstream = kubemodel_testbed::corpus().join("upstream");
        let cache = tempfile::tempdir().unwrap();
        let store = Store::new(Settings {
            mirror: Some(Mirror::new(&upstream).unwrap()),
            ..Settings::new(cache.path().into())
        });
        let mut checked = 0;
        for package in Package::all().map(Result::unwrap) {
            for pin in package.repositories.iter().map(|it| &it.pin) {
                let folder = upstream.join(format!("{}/{}", pin.name, pin.commit));
                let paths = pin.files.keys();
                for path in paths.filter(|path| folder.join(path.as_str()).exists()) {
                    check_file(&store, &package, pin, path).unwrap();
                    checked += 1;
                }
            }
        }
        assert!(checked > 1000, "{checked}");
    }
}
