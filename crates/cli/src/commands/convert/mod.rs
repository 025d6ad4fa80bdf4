//! `kubemodel convert`.

mod input;

use std::io::Write;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Result, ensure};
use kubemodel_codegen::__convert::{Converted, Output, Target, convert};
use kubemodel_codegen::Language;
use kubemodel_schema::KubernetesVersion;
use kubemodel_workspace::Workspace;

use super::generate::generator_of;
use crate::loader::ProjectFlags;
use crate::output;

/// Turn manifests into Rust or TypeScript
///
/// Prints a module. Custom kinds use the models that the project generates in that language. Exits
/// with 1, and prints no code, if the types cannot hold something.
#[derive(clap::Args)]
pub struct Args {
    /// Files or folders of manifests, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The language to write
    #[arg(long, value_enum, default_value_t = Lang::Rust)]
    lang: Lang,
    /// Print a whole program, which prints the objects as YAML
    #[arg(long)]
    program: bool,
    /// The Rust module or npm package that has the project's models [default: from its output]
    #[arg(long, value_name = "NAME")]
    models: Option<String>,
    /// The release whose built-in kinds apply [default: the project's, or 1.34]
    #[arg(long, value_name = "X.Y")]
    kubernetes_version: Option<KubernetesVersion>,
    #[command(flatten)]
    project_flags: ProjectFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Lang {
    Rust,
    Typescript,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let workspace = self.project_flags.open(self.kubernetes_version)?;
        let (manifests, mut problems) = input::read(&self.paths)?;
        ensure!(
            manifests.len() + problems.len() > 0,
            "there is no object to convert"
        );
        let language = if self.lang == Lang::Rust {
            Language::Rust
        } else {
            Language::TypeScript
        };
        let secrets = manifests.iter().filter_map(input::warning_about_secret);
        let secrets: Vec<String> = secrets.collect();
        let target = Target {
            language,
            release: workspace.version(),
            outputs: self.outputs(&workspace, language)?,
            is_program: self.program,
        };
        match convert(manifests, &target)? {
            Ok(converted) if problems.is_empty() => {
                secrets.iter().for_each(|warning| output::warn(warning));
                return self.print(converted, &target);
            }
            Ok(_) => {}
            Err(more) => problems.extend(more.iter().map(ToString::to_string)),
        }
        problems
            .iter()
            .for_each(|problem| output::complain(problem));
        Ok(ExitCode::FAILURE)
    }

    fn outputs(&self, workspace: &Workspace, language: Language) -> Result<Vec<Output>> {
        let Some(project) = workspace
            .project()
            .filter(|it| !it.manifest().sources.is_empty())
        else {
            return Ok(Vec::new());
        };
        workspace.complete_lock()?;
        let mut outputs = Vec::new();
        for output in project
            .manifest()
            .outputs
            .iter()
            .filter(|it| it.lang.name() == language.name())
        {
            let location = self.models.clone().unwrap_or_else(|| match self.lang {
                Lang::Rust => module_path(&output.out),
                Lang::Typescript => output.name.clone().unwrap_or_else(|| "models".to_owned()),
            });
            let is_name = |c: char| c.is_ascii_alphanumeric() || "_:".contains(c);
            ensure!(
                self.lang != Lang::Rust || location.chars().all(is_name),
                "{location:?} is not the path of a Rust module: name the models' module with --models"
            );
            let generator = generator_of(workspace, project, output)?;
            outputs.push(Output {
                generator,
                location,
            });
        }
        Ok(outputs)
    }

    fn print(&self, Converted { mut code, needs }: Converted, target: &Target) -> Result<ExitCode> {
        let needs = Vec::from_iter(needs).join(", ");
        if self.lang == Lang::Rust {
            // A program is a crate of its own, and has to declare the module.
            let uses = |it: &&str| self.program && code.contains(&format!("use crate::{it}::"));
            let modules = target
                .outputs
                .iter()
                .filter_map(|it| it.location.strip_prefix("crate::"));
            let modules = modules.filter(|it| !it.contains(':')).filter(uses);
            let modules: std::collections::BTreeSet<_> =
                modules.map(|it| format!("mod {it};\n\n")).collect();
            code = String::from_iter(modules) + &code;
            match rustfmt(&code) {
                Ok(formatted) => code = formatted,
                Err(error) => output::warn(&format!(
                    "the code is not laid out as rustfmt would: {error}"
                )),
            }
            output::note(&format!(
                "the code needs these features of the kubemodel crate: {needs}"
            ));
        } else {
            output::note(&format!("the code needs these npm packages: {needs}"));
        }
        output::print(|out| out.write_all(code.as_bytes()))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// `crate::models` for the folder `src/models`.
fn module_path(folder: &Path) -> String {
    let steps: Vec<_> = folder
        .components()
        .filter(|it| matches!(it, Component::Normal(_)))
        .collect();
    let after_src = steps
        .iter()
        .rposition(|it| it.as_os_str() == "src")
        .map(|at| at + 1);
    let modules = &steps[after_src.unwrap_or(steps.len().saturating_sub(1))..];
    let names = modules
        .iter()
        .map(|it| format!("::{}", it.as_os_str().display()));
    names.fold("crate".to_owned(), |path, name| path + &name)
}

fn rustfmt(code: &str) -> Result<String> {
    let mut command = Command::new("rustfmt");
    command.args(["--edition", "2024"]);
    let mut child = (command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn())
    .map_err(|error| anyhow::anyhow!("cannot run it: {error}"))?;
    // It reads all of its input before it writes, so neither side waits for the other.
    child
        .stdin
        .take()
        .map_or(Ok(()), |mut input| input.write_all(code.as_bytes()))?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "it ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
