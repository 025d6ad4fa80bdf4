//! The packages of generated models.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use kubemodel_catalog::{Package, Settings, Store};
use kubemodel_schema::{KubernetesVersion, bundled};

use super::licences;
use super::package::{NpmPackage, Staging};
use crate::process::run;

/// Packages of the catalog whose npm package holds another's kinds too, as kubernetes-models' does.
const ALSO_HOLDS: [(&str, &str); 1] = [("gke", "config-connector")];

const BUILT_INS: &str = "@kubemodel/kubernetes";

/// Generates packages with the command at `program`, and packs them.
pub struct Models<'a> {
    staging: &'a Staging,
    program: &'a Path,
}

impl<'a> Models<'a> {
    pub fn new(staging: &'a Staging, program: &'a Path) -> Self {
        Self { staging, program }
    }

    /// Packs `@kubemodel/kubernetes` and `@kubemodel/apimachinery`.
    pub fn pack_built_in_kinds(&self) -> anyhow::Result<()> {
        // Types from any CRD refer to these, so they need the newest fields.
        let release = KubernetesVersion::NEWEST;
        let mut package = self.generate("kubernetes", &[format!("kubernetes@{release}")])?;
        describe(&mut package, "kubernetes", &format!("Kubernetes {release}"))?;
        licences::add_for_kubernetes(&mut package)?;

        let mut thin = self.staging.copy_of("apimachinery")?;
        thin.depend_on(BUILT_INS);
        reexport(&thin, &package.folder.join("apimachinery"), "")?;
        thin.pack()?;
        package.pack()
    }

    /// Packs the bundled kinds of a family alone.
    pub fn pack_family(&self, name: &str) -> anyhow::Result<()> {
        let mut package = self.generate(name, &[name.to_owned()])?;
        describe(&mut package, name, &format!("the bundled kinds of {name}"))?;
        package.add_own_licences()?;
        package.pack()?;
        println!("  has only the bundled kinds; `cargo xtask npm {name}` downloads the others");
        Ok(())
    }

    pub fn pack_catalog_package(&self, main: &Package) -> anyhow::Result<()> {
        let name = main.name.as_str();
        let mut upstream = vec![main.clone()];
        for (_, other) in ALSO_HOLDS.iter().filter(|(holder, _)| *holder == name) {
            upstream.push(Package::named(other)?);
        }
        // Of two sources with one kind, the later wins, and a family wins over packages.
        let flag = |package: &Package| format!("--package={}", package.name);
        let mut sources: Vec<_> = upstream.iter().rev().map(flag).collect();
        if bundled::NAMES.contains(&name) {
            sources.push(name.to_owned());
        }
        let mut package = self.generate(name, &sources)?;
        let title = |package: &Package| format!("{} {}", package.title, package.version());
        let titles: Vec<_> = upstream.iter().map(title).collect();
        describe(&mut package, name, &titles.join(" and "))?;
        let store = Store::new(Settings::from_env()?);
        licences::add_for_catalog(&mut package, &upstream, &store)?;
        package.pack()
    }

    fn generate(&self, name: &str, sources: &[String]) -> anyhow::Result<NpmPackage<'a>> {
        let package = self.staging.package(name)?;
        run(Command::new(self.program)
            .args(["generate", "--no-project", "--lang=typescript"])
            .args(sources)
            .arg(format!("--name=@kubemodel/{name}"))
            .arg("--out")
            .arg(&package.folder)
            .stdout(Stdio::null()))?;
        Ok(package)
    }
}

fn describe(package: &mut NpmPackage<'_>, name: &str, subject: &str) -> anyhow::Result<()> {
    let description = format!("Typed models of {subject}, with kube-apiserver's verdict offline");
    package.set("description", &description);
    let readme = format!(
        "# @kubemodel/{name}\n\n{description}.\n\n\
         Import a kind from `@kubemodel/{name}/GROUP/VERSION/Kind`, and call `validate()` on an\n\
         instance. The manual is `docs/typescript.md` in kubemodel's repository.\n"
    );
    package.write("README.md", readme)
}

/// Gives `thin` a module for `folder`, which is at `path` in apimachinery, and for all below it.
fn reexport(thin: &NpmPackage<'_>, folder: &Path, path: &str) -> anyhow::Result<()> {
    reexport_module(thin, path)?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            reexport(thin, &entry.path(), &format!("{path}/{name}"))?;
        } else if let Some(module) = name.strip_suffix(".d.ts").filter(|it| *it != "index") {
            reexport_module(thin, &format!("{path}/{module}"))?;
        }
    }
    Ok(())
}

fn reexport_module(thin: &NpmPackage<'_>, path: &str) -> anyhow::Result<()> {
    let file = path.strip_prefix('/').unwrap_or("index");
    let source = format!("\"{BUILT_INS}/apimachinery{path}\"");
    for extension in ["js", "d.ts"] {
        let text = format!("export * from {source};\n");
        thin.write(&format!("{file}.{extension}"), text)?;
    }
    let text = format!("module.exports = require({source});\n");
    thin.write(&format!("{file}.cjs"), text)
}
