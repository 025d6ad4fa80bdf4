//! `kubemodel kubeconform`: kubeconform's command line and reports, on kubemodel's validator.

mod flags;
mod junit;
mod locations;
mod report;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::ensure;
use kubemodel_check::{Failure, Settings, Treatment, TypeMeta};
use kubemodel_files::{STDIN, has_extension};
use kubemodel_schema::{KubernetesVersion, Registry};
use kubemodel_validate::{Options, Rule};
use kubemodel_workspace::Check;
use kubemodel_workspace::manifests::{Input, Selection};

use crate::output;
use flags::Flags;
use locations::Locations;

/// Run a kubeconform command line, with its flags, reports and exit codes
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    /// kubeconform's flags and paths; -h lists them
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

impl Args {
    /// kubeconform exits with 1 for every sort of failure.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let passed = match Flags::from_words(self.words) {
            Ok(flags) => flags.run().unwrap_or_else(|error| {
                output::complain(&format!("{error:#}"));
                false
            }),
            Err(message) => message.print().is_ok() && !message.use_stderr(),
        };
        Ok(if passed {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }
}

impl Flags {
    fn run(mut self) -> anyhow::Result<bool> {
        if self.version {
            output::print(|out| writeln!(out, "kubemodel {}", env!("CARGO_PKG_VERSION")))?;
            return Ok(true);
        }
        if self.paths.is_empty() {
            self.paths.push(STDIN.into());
        }
        ensure!(
            !(self.paths.contains(&STDIN.into()) && io::stdin().is_terminal()),
            "name a file or folder, or pipe manifests in"
        );
        let locations = Locations::new(&self)?;
        let input = Input::read(&self.selection())?;
        let mut registry = Registry::new(self.release());
        registry.add(input.definitions());
        let treatment =
            |meta: &TypeMeta| (meta.clone(), self.treatment(meta, &locations, &registry));
        let settings = Settings {
            options: Options {
                version: self.release(),
                controller_rules: false,
                ..Options::default()
            },
            treatments: input.types().map(treatment).collect(),
            deny_duplicate_keys: self.strict,
            ..Settings::default()
        };
        let files = input.files().count();
        let check = Check::new(input, settings);
        let summary = output::print(|out| {
            let mut report = report::start(out, &self, files);
            let summary = check.run(|resource| {
                report.resource(resource)?;
                Ok(match self.exit_on_error && resource.is_failure() {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                })
            });
            if let Ok(summary) = &summary {
                report.finish(summary)?;
            }
            Ok(summary)
        })??;
        Ok(!summary.has_failures())
    }

    fn reads_stdin(&self) -> bool {
        self.paths == [Path::new(STDIN)]
    }

    fn selection(&self) -> Selection {
        let mut selection = Selection::new(&self.paths);
        let patterns = self.ignore_filename_pattern.clone();
        selection.walk.leave_out = Some(Arc::new(move |path: &Path| {
            let is_ignored = patterns
                .iter()
                .any(|pattern| pattern.is_match(&path.to_string_lossy()));
            path != Path::new(STDIN) && (is_ignored || (!has_extension(path) && path.is_file()))
        }));
        selection.walk.gitignore = false;
        selection.walk.paths_must_exist = false;
        selection.skip_other_files = false;
        if let Some(workers) = self.workers.and_then(NonZeroUsize::new) {
            selection.jobs = selection.jobs.min(workers);
        }
        selection
    }

    /// The release in the built-in table that is nearest to the one asked for.
    fn release(&self) -> KubernetesVersion {
        let minor = self
            .kubernetes_version
            .split('.')
            .nth(1)
            .and_then(|minor| minor.parse().ok());
        let asked = minor.map_or(KubernetesVersion::NEWEST, KubernetesVersion::v1);
        asked.clamp(KubernetesVersion::OLDEST, KubernetesVersion::NEWEST)
    }

    fn treatment(&self, meta: &TypeMeta, locations: &Locations, registry: &Registry) -> Treatment {
        let is_in =
            |list: &str| meta.is_among(&list.split(',').map(String::from).collect::<Vec<_>>());
        let fail = |message| {
            Treatment::Fail(Failure {
                rule: Rule::MISSING_SCHEMA,
                field: "kind",
                message,
                fix: None,
            })
        };
        if is_in(&self.skip) {
            return Treatment::skip("");
        }
        if is_in(&self.reject) {
            return fail(format!("prohibited resource kind {}", meta.kind));
        }
        match locations.find(meta, registry) {
            Ok(Some(treatment)) => treatment,
            Ok(None) if self.ignore_missing_schemas => Treatment::skip(""),
            Ok(None) => fail(format!("could not find schema for {}", meta.kind)),
            Err(error) => fail(format!("{error:#}")),
        }
    }
}
