//! `kubemodel validate`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{bail, ensure};
use kubemodel_catalog::Url;
use kubemodel_check::report::{Format, Verbosity};
use kubemodel_check::{OldObjects, Selection, Settings, Summary, Survey, Treatment, TypeMeta};
use kubemodel_schema::{KubernetesVersion, Missing, Registry, SchemaSet};
use kubemodel_validate::Options;

use crate::loader::{Extras, Loader, Surroundings};
use crate::{missing_kinds, output};

const EXIT_CODES: &str = "Exits with 0 if everything is valid, 1 if anything is invalid, cannot be \
read or has no schema, and 2 if the check could not run.";

/// Check manifests as the API server would, without a cluster
#[derive(clap::Args)]
#[command(after_help = EXIT_CODES)]
pub struct Args {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Check the input as an update of the objects in this file or folder
    #[arg(long, value_name = "PATH")]
    old: Vec<PathBuf>,

    /// Leave out of folders what matches this pattern, written as in .gitignore
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,

    /// Also read what .gitignore files leave out
    #[arg(long)]
    no_gitignore: bool,

    /// Check ${VAR} and SOPS values as they stand, not as values that are filled in later
    #[arg(long)]
    literal: bool,

    /// Give the API server's verdict alone, without the rules of controllers and webhooks
    #[arg(long)]
    no_controller_rules: bool,

    /// How many threads to use [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// A file, folder or address of CRDs or OpenAPI documents, or - for standard input
    #[arg(long, value_name = "PATH", help_heading = "Schemas")]
    crd: Vec<PathBuf>,

    /// The Kubernetes release to answer for [default: the cluster's, the project's, or 1.34]
    #[arg(long, value_name = "X.Y", help_heading = "Schemas")]
    kubernetes_version: Option<KubernetesVersion>,

    #[command(flatten, next_help_heading = "Schemas")]
    extras: Extras,

    /// Download the packages that have the kinds which no other schema describes
    #[arg(long, help_heading = "Schemas")]
    fetch: bool,

    #[command(flatten, next_help_heading = "Schemas")]
    surroundings: Surroundings,

    /// Skip objects of a kind that no schema describes, in place of failing them
    #[arg(long, help_heading = "Schemas")]
    ignore_missing_schemas: bool,

    /// Skip objects of these kinds, each written KIND or APIVERSION/KIND
    #[arg(
        long,
        value_name = "KINDS",
        value_delimiter = ',',
        help_heading = "Schemas"
    )]
    skip: Vec<String>,

    #[command(flatten, next_help_heading = "Report")]
    report: Report,
}

#[derive(clap::Args)]
struct Report {
    /// The form of the report
    #[arg(long, short, value_enum, value_name = "FORMAT", default_value_t)]
    output: Output,

    /// Fail if there are warnings
    #[arg(long)]
    deny_warnings: bool,

    /// Show only what fails the check
    #[arg(long, short, conflicts_with = "verbose")]
    quiet: bool,

    /// Also list what is valid, and what was skipped and why
    #[arg(long, short)]
    verbose: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Output {
    #[default]
    Text,
    Json,
    Junit,
    Tap,
    Sarif,
    Github,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let paths = self.paths.iter().chain(&self.old).chain(&self.crd);
        let readers = paths.filter(|path| path.as_os_str() == "-").count();
        ensure!(
            readers <= 1,
            "standard input can be read only once, and `-` is given {readers} times"
        );

        let mut loader = self.surroundings.loader(self.kubernetes_version)?;
        let survey = Survey::start(self.selection(&self.paths));
        let packaged = loader.read_with_project(&self.extras, &[])?;
        let named = self.named_schemas(&loader)?;
        let survey = survey()?;
        // Later ones win: the input's CRDs over a package's, and those named with --crd over both.
        let mut registry = Registry::new(loader.version());
        registry.add(packaged);
        registry.add(survey.definitions());
        registry.add(named);
        if self.fetch {
            let needed = survey.types().filter(|meta| !meta.is_among(&self.skip));
            missing_kinds::fetch(needed, &loader, &mut registry)?;
        }

        let settings = self.settings(loader.version())?;
        let treat = |meta: &TypeMeta| self.treatment(meta, &registry);
        let summary = output::print(|out| {
            let report = self.report.format().start(out)?;
            Ok(survey.check(&settings, treat, report))
        })??;
        // The process is about to end, which frees these faster than dropping them would.
        std::mem::forget((registry, survey));
        Ok(self.report.verdict(&summary))
    }

    fn selection(&self, paths: &[PathBuf]) -> Selection {
        let mut selection = Selection::new(paths);
        selection.exclude.clone_from(&self.exclude);
        selection.gitignore = !self.no_gitignore;
        selection.jobs = self.jobs.unwrap_or(selection.jobs);
        selection
    }

    fn named_schemas(&self, loader: &Loader) -> anyhow::Result<SchemaSet> {
        let mut all = SchemaSet::default();
        for path in &self.crd {
            all.extend(match path.to_str().filter(|text| Url::has_scheme(text)) {
                Some(address) => loader.read(address)?,
                None => SchemaSet::read_path(path)?,
            });
        }
        if !self.crd.is_empty() && all.kinds.is_empty() {
            bail!("what --crd names holds no CRD, and no OpenAPI document with a kind");
        }
        Ok(all)
    }

    fn settings(&self, version: KubernetesVersion) -> anyhow::Result<Settings> {
        let old = (!self.old.is_empty()).then(|| OldObjects::read(&self.selection(&self.old)));
        let old = old.transpose()?;
        for error in old.iter().flat_map(OldObjects::unreadable) {
            output::warn(&format!("{error}; what was there is checked as new"));
        }
        Ok(Settings {
            options: Options {
                version,
                controller_rules: !self.no_controller_rules,
            },
            old,
            literal: self.literal,
            ..Settings::default()
        })
    }

    fn treatment(&self, meta: &TypeMeta, registry: &Registry) -> Treatment {
        if meta.is_among(&self.skip) {
            return Treatment::Skip("--skip names its kind".into());
        }
        match registry.find(&meta.api_version, &meta.kind) {
            Ok(kind) => Treatment::Check(kind),
            Err(missing @ Missing::Unknown { .. }) if self.ignore_missing_schemas => {
                Treatment::Skip(missing.to_string())
            }
            Err(missing) => missing_kinds::treatment(missing),
        }
    }
}

impl Report {
    fn format(&self) -> Format {
        match self.output {
            Output::Text if self.verbose => Format::Text(Verbosity::Everything),
            Output::Text if self.quiet && self.deny_warnings => Format::Text(Verbosity::Findings),
            Output::Text if self.quiet => Format::Text(Verbosity::Errors),
            Output::Text => Format::Text(Verbosity::Normal),
            Output::Json => Format::Json,
            Output::Junit => Format::Junit,
            Output::Tap => Format::Tap,
            Output::Sarif => Format::Sarif,
            Output::Github => Format::Github,
        }
    }

    fn verdict(&self, summary: &Summary) -> ExitCode {
        if summary.is_empty() {
            let advice = match summary.skipped > 0 && !self.verbose {
                true => "; --verbose says what was passed over, and why",
                false => "",
            };
            output::complain(&format!("found no manifest to check{advice}"));
        } else if !summary.has_failures() && self.deny_warnings && summary.warnings > 0 {
            output::complain("there are warnings, and --deny-warnings is set");
        } else if !summary.has_failures() {
            return ExitCode::SUCCESS;
        }
        ExitCode::FAILURE
    }
}
