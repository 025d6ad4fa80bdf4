//! `cargo xtask convert`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use kubemodel_document::parse_all;
use kubemodel_testbed::corpus;
use serde_json::{Value, json};

use super::packages::{self, Case, Package};
use super::round_trip::difference;
use super::workspace::{Workspace, output};

/// Put the corpus' accepted manifests through `kubemodel convert`, then compile and run the programs
///
/// It uses the command that KUBEMODEL_BIN names, and the tarballs of `cargo xtask npm`.
#[derive(clap::Args)]
pub struct Args {
    /// The packages whose manifests to convert, `kubernetes` among them; all by default
    packages: Vec<String>,
    /// The languages to convert to
    #[arg(long, default_values = ["rust", "typescript"], value_parser = ["rust", "typescript"])]
    lang: Vec<String>,
}

/// A project in which one package's manifests are converted at a time.
struct Project {
    folder: PathBuf,
    rust: Workspace,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let project = Project::new(self.lang.iter().any(|it| it == "typescript"))?;
        let (mut total, mut failed) = (0, Vec::new());
        for package in packages::find_with_built_ins(&self.packages)? {
            let mut cases = package.accepted(&package.schemas()?)?;
            cases.retain(|case| !case.is_edited);
            total += cases.len();
            for lang in self.lang.iter().filter(|_| !cases.is_empty()) {
                match project.check(&package, &cases, lang) {
                    Ok(added) => println!(
                        "{}, {lang}: {} equal, {added} with additions",
                        package.name,
                        cases.len()
                    ),
                    Err(error) => {
                        println!("{}, {lang}: FAILED: {error:#}", package.name);
                        failed.push(format!("{} in {lang}", package.name));
                    }
                }
            }
        }
        ensure!(failed.is_empty(), "these failed: {}", failed.join(", "));
        println!("all {total} manifests came back equal");
        Ok(())
    }
}

impl Project {
    fn new(has_typescript: bool) -> Result<Self> {
        let folder = crate::root().join("target/convert");
        let rust = Workspace::new(Some(folder.clone()), "v1_34")?;
        let project = Self { folder, rust };
        if has_typescript {
            let tarballs = fs::read_dir(crate::root().join("target/npm"));
            let tarballs = tarballs.context("run `cargo xtask npm` first")?;
            let tarballs = tarballs.flatten().map(|entry| entry.path());
            fs::write(project.folder.join("package.json"), r#"{"type": "module"}"#)?;
            let mut npm = project.command("npm");
            npm.args(["install", "--offline", "--no-save", "--omit=optional"]);
            output(npm.args(tarballs.filter(|it| it.extension() == Some("tgz".as_ref()))))?;
        }
        Ok(project)
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.folder);
        command
    }

    fn kubemodel(&self, arguments: &[&str]) -> Result<String> {
        let program = env::var("KUBEMODEL_BIN").context("KUBEMODEL_BIN must name the command")?;
        let mut command = self.command(program);
        command.env("KUBEMODEL_MIRROR", corpus().join("upstream"));
        output(command.env("KUBEMODEL_CACHE", "cache").args(arguments))
    }

    /// Returns how many objects came back with [additions](remove_additions).
    fn check(&self, package: &Package, cases: &[Case], lang: &str) -> Result<usize> {
        fs::write(
            self.folder.join("kubemodel.toml"),
            project_file(package, cases, lang),
        )?;
        let documents = cases
            .iter()
            .map(|it| format!("--- # {}\n{}\n", it.origin, it.object));
        fs::write(
            self.folder.join("objects.yaml"),
            String::from_iter(documents),
        )?;
        if !package.sources.is_empty() {
            self.kubemodel(&["generate"])?;
        }
        let program = self.kubemodel(&["convert", "objects.yaml", "--program", "--lang", lang])?;
        let printed = match lang {
            "rust" => self.run_rust(&program)?,
            _ => self.run_typescript(&program)?,
        };
        let documents = parse_all(&printed)?;
        ensure!(
            documents.len() == cases.len(),
            "it printed {} objects",
            documents.len()
        );
        let (mut changes, mut with_additions) = (String::new(), 0);
        for (case, document) in cases.iter().zip(documents) {
            let mut back: Value = document.root.to_string().parse()?;
            with_additions += usize::from(remove_additions(&case.object, &mut back));
            let path = difference(&case.object, &back);
            changes.extend(path.map(|path| format!("\n    {}: {path}", case.origin)));
        }
        ensure!(changes.is_empty(), "these came back changed:{changes}");
        Ok(with_additions)
    }

    fn run_rust(&self, program: &str) -> Result<String> {
        fs::write(
            self.folder.join("src/main.rs"),
            format!("#![deny(warnings)]\n#![allow(deprecated)]\n{program}"),
        )?;
        self.rust.cargo(&["build", "--quiet"])?;
        output(&mut self.command(self.folder.join("target/debug/models")))
    }

    fn run_typescript(&self, program: &str) -> Result<String> {
        fs::write(self.folder.join("main.ts"), program)?;
        let mut tsc = self.command(crate::root().join("npm/node_modules/.bin/tsc"));
        output(tsc.args([
            "main.ts",
            "--strict",
            "--module",
            "nodenext",
            "--skipLibCheck",
        ]))?;
        output(self.command("node").arg("main.js"))
    }
}

/// A new project's settings, for the kinds that have manifests.
fn project_file(package: &Package, cases: &[Case], lang: &str) -> String {
    let source = match (package.name.as_str(), &package.sources[..]) {
        (_, []) => return "format = 1\n".to_owned(),
        ("awkward", [folder]) => format!("path = {}", Value::from(folder.to_string_lossy())),
        (name, _) => format!("package = {name:?}"),
    };
    let kinds = Value::from_iter(cases.iter().map(|case| case.object["kind"].clone()));
    let output = match lang {
        "rust" => "out = \"src/models\"\nedition = 2\nreuse-by-shape = true",
        _ => "out = \"node_modules/models\"\nname = \"models\"",
    };
    format!(
        "format = 1\n[sources]\ncrds = {{ {source} }}\n[[output]]\nlang = {lang:?}\nkinds = {kinds}\n{output}\n"
    )
}

/// Removes what `back` adds that Go reads as absent: an empty value, or the type of a nested kind.
/// Returns whether there was any.
fn remove_additions(sent: &Value, back: &mut Value) -> bool {
    let mut found = false;
    match back {
        Value::Object(fields) => fields.retain(|key, value| {
            found |= remove_additions(&sent[key], value);
            let is_empty =
                [json!(""), json!(0), json!(false), json!({}), json!([])].contains(value);
            let is_added =
                sent[key].is_null() && (is_empty || key == "apiVersion" || key == "kind");
            found |= is_added;
            !is_added
        }),
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                found |= remove_additions(&sent[index], item);
            }
        }
        _ => {}
    }
    found
}
