//! A crate outside the workspace that holds one package's generated code at a time.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use kubemodel_codegen::{__TypeNames as TypeNames, Generator, Language};
use kubemodel_schema::SchemaSet;
use serde_json::Value;

use super::packages::Case;

/// Each module of generated code, and whether it reuses built-in types. The one that does is as a
/// new project has it, with the partial form; the other is of the first edition.
pub const MODULES: [(&str, bool); 2] = [("own", false), ("reused", true)];

const FEATURES: &str = r#""partial", "kube", "schemars", "argo-rollouts", "autoscaler", "gke""#;

const LIBRARY: &str = "//! Generated models.
#![deny(warnings, missing_docs)]

/// With types of their own.
pub mod own;
/// With k8s-openapi's types.
pub mod reused;
";

/// Answers each line of a file with what came of decoding, writing and validating it. `KINDS`
/// lists only the kinds that have objects: a decoder for each of hundreds takes minutes to compile.
const PROGRAM: &str = r#"use kubemodel::{Object, Origin, Value, json};

type Answer = fn(&str, &Value) -> Option<Value>;

#[allow(dead_code)]
fn answer<T: Object>(line: &str, object: &Value) -> Option<Value> {
    let model = match T::is(object).then(|| T::from_json(line))? {
        Ok(model) => model,
        Err(error) => return Some(json!({"error": error.to_string(), "path": error.path()})),
    };
    let mut issues = model.issues();
    issues.retain(|issue| issue.is_error() && issue.origin() != Origin::Controller);
    Some(match issues.first() {
        Some(issue) => json!({"error": format!("invalid: {issue}")}),
        None => json!({"written": model.to_json().unwrap()}),
    })
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    for line in std::fs::read_to_string(&arguments[2]).unwrap().lines() {
        let object: Value = line.parse().unwrap();
        let mut kinds = KINDS.iter().filter(|kind| kind.0 == arguments[1]);
        println!("{}", kinds.find_map(|kind| kind.1(line, &object)).unwrap());
    }
}

#[rustfmt::skip]
const KINDS: &[(&str, Answer)] = &[
"#;

pub struct Workspace(PathBuf);

impl Workspace {
    /// The crate in `folder`, or else in target/corpus, with one version feature and all optional ones.
    pub fn new(folder: Option<PathBuf>, version: &str) -> Result<Self> {
        let folder = folder.unwrap_or_else(|| crate::root().join("target/corpus"));
        let runtime = Value::from(crate::root().join("crates/kubemodel").to_string_lossy());
        let manifest = format!(
            "[package]\nname = \"models\"\nedition = \"2024\"\n\n[workspace]\n\n\
             [dependencies]\nkubemodel = {{ path = {runtime}, features = [{version:?}, {FEATURES}] }}\n\n\
             [profile.dev]\ndebug = false\nincremental = false\n"
        );
        fs::create_dir_all(folder.join("src"))?;
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::copy(crate::root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
        Ok(Self(std::path::absolute(folder)?))
    }

    /// Generates all of `set` with the type names of `package`, and a program for the kinds of `cases`.
    pub(super) fn generate(&self, package: &str, set: &SchemaSet, cases: &[Case]) -> Result<()> {
        let mut program = PROGRAM.to_owned();
        let has_cases = |path: &&str| {
            let mut steps = path.rsplit("::");
            let (kind, version) = (steps.next(), steps.next());
            cases.iter().any(|Case { object, .. }| {
                let api_version = object["apiVersion"].as_str().unwrap_or_default();
                // The type of a kind that is written in lower case has a capital.
                let is_named = object["kind"]
                    .as_str()
                    .zip(kind)
                    .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
                is_named && api_version.rsplit('/').next() == version
            })
        };
        let mut generator = Generator::new(Language::Rust).__schemas(set.clone());
        if let Some(text) = kubemodel_catalog::type_names(package)? {
            generator = generator.__type_names(TypeNames::from_yaml(&text)?);
        }
        for (module, reuse) in MODULES {
            let folder = self.0.join("src").join(module);
            let generator = generator.clone().reuse(reuse);
            (if reuse {
                with_everything(generator)
            } else {
                generator
            })
            .write(&folder)?;
            let any_object = fs::read_to_string(folder.join("mod.rs"))?;
            let paths = any_object
                .lines()
                .filter_map(|line| line.split_once("(Box<")?.1.strip_suffix(">),"));
            for path in paths.filter(has_cases) {
                program += &format!("    ({module:?}, answer::<models::{module}::{path}>),\n");
            }
        }
        fs::write(self.0.join("src/lib.rs"), LIBRARY)?;
        Ok(fs::write(self.0.join("src/main.rs"), program + "];\n")?)
    }

    /// Checks that what `generator` writes compiles without a warning.
    pub fn check(&self, generator: &Generator) -> Result<()> {
        generator.write(self.0.join("src/checked"))?;
        let library = "#![deny(warnings)]\npub mod checked;\n";
        fs::write(self.0.join("src/lib.rs"), library)?;
        self.cargo(&["check", "--quiet", "--lib"])
    }

    pub fn cargo(&self, arguments: &[&str]) -> Result<()> {
        let target = self.0.join("target");
        let mut cargo = crate::process::cargo();
        cargo.args(arguments).current_dir(&self.0);
        output(
            cargo
                .env("CARGO_TARGET_DIR", &target)
                .env("CARGO_BUILD_BUILD_DIR", &target),
        )
        .with_context(|| format!("cargo {}", arguments.join(" ")))
        .map(drop)
    }

    /// The program's answer to each case.
    pub(super) fn run(&self, module: &str, cases: &[Case]) -> Result<Vec<Value>> {
        let input = self.0.join("objects.jsonl");
        fs::write(
            &input,
            cases
                .iter()
                .map(|case| format!("{}\n", case.object))
                .collect::<String>(),
        )?;
        let answers = output(
            Command::new(self.0.join("target/debug/models"))
                .arg(module)
                .arg(input),
        )?;
        ensure!(
            answers.lines().count() == cases.len(),
            "some objects got no answer"
        );
        Ok(answers
            .lines()
            .map(serde_json::from_str)
            .collect::<Result<_, _>>()?)
    }
}

/// `generator` with the options that add the most code.
pub fn with_everything(generator: Generator) -> Generator {
    generator.edition(2).reuse_by_shape(true).partial(true)
}

pub(super) fn output(command: &mut Command) -> Result<String> {
    const LINES_SHOWN: usize = 60;
    let output = command.output()?;
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let shown: Vec<&str> = stderr
        .lines()
        .chain(stdout.lines())
        .take(LINES_SHOWN)
        .collect();
    ensure!(
        output.status.success(),
        "{}\n{}",
        output.status,
        shown.join("\n")
    );
    Ok(stdout.into_owned())
}
