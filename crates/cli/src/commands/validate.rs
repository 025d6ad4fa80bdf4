//! `kubemodel validate`.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use kubemodel_check::Summary;
use kubemodel_report::{Format, Options, Verbosity};
use kubemodel_validate::{Apply, PodSecurityLevel};
use kubemodel_workspace::{Check, CheckOptions, RepositoryPaths};

use crate::input_flags::{InputFlags, RenderFlags, Switch};
use crate::output;

const EXIT_CODES: &str = "Exits with 0 if everything is valid, 1 if anything is invalid, cannot be \
read or has no schema, and 2 if the check could not run.";

/// Check manifests as the API server would, without a cluster
#[derive(clap::Args)]
#[command(after_help = EXIT_CODES)]
pub struct Args {
    /// Files, folders, or - for standard input [default: the project's `paths`]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Check the input as an update of the objects in this file or folder
    #[arg(long, value_name = "PATH")]
    old: Vec<PathBuf>,

    /// Check the input as an update of its files at this git revision
    #[arg(long, value_name = "REV", conflicts_with = "old")]
    since: Option<String>,

    /// Leave out the findings that the old side has too
    #[arg(long)]
    new_only: bool,

    /// How objects are sent: by kubectl apply, by server-side apply, or as they are [default: by either apply]
    #[arg(long, value_enum, value_name = "HOW")]
    apply: Option<How>,

    /// Who applies on the server's side, to find conflicts with the old object's managedFields
    #[arg(long, value_name = "NAME")]
    field_manager: Option<String>,

    /// How many threads to use [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Build the kustomizations, charts, and objects of Flux and Argo CD, and check the result
    #[arg(long, switch(), help_heading = "Rendering")]
    render: Option<bool>,

    #[command(flatten)]
    rendering: RenderFlags,

    /// Run Pod Security, LimitRanges and admission policies, from the input or from --cluster
    #[arg(
        long,
        switch(),
        overrides_with = "no_admission",
        help_heading = "Among other objects"
    )]
    admission: Option<bool>,

    /// Leave admission out, which --render turns on
    #[arg(long, help_heading = "Among other objects")]
    no_admission: bool,

    /// Enforce privileged, baseline or restricted in the namespaces that are not in the input
    #[arg(long, value_name = "LEVEL", help_heading = "Among other objects")]
    pod_security: Option<PodSecurityLevel>,

    /// Warn of selectors, ports, keys and names that cannot work
    #[arg(
        long,
        switch(),
        overrides_with = "no_references",
        help_heading = "Among other objects"
    )]
    references: Option<bool>,

    /// Leave those warnings out, which --render turns on
    #[arg(long, help_heading = "Among other objects")]
    no_references: bool,

    #[command(flatten)]
    input: InputFlags,

    /// Skip objects of a kind that no schema describes, instead of failing them
    #[arg(long, switch(), help_heading = "Schemas")]
    ignore_missing_schemas: Option<bool>,

    /// Skip objects of these kinds, each written KIND or APIVERSION/KIND
    #[arg(
        long,
        value_name = "KINDS",
        value_delimiter = ',',
        help_heading = "Schemas"
    )]
    skip: Vec<String>,

    #[command(flatten, next_help_heading = "Report")]
    report: ReportFlags,
}

#[derive(clap::Args)]
struct ReportFlags {
    /// The form of the report
    #[arg(long, short, value_enum, value_name = "FORMAT", default_value_t)]
    output: Output,

    /// Fail if there are warnings
    #[arg(long, switch())]
    deny_warnings: Option<bool>,

    /// Show only what fails the check
    #[arg(long, short, conflicts_with = "verbose")]
    quiet: bool,

    /// Also list what is valid, and what was skipped and why
    #[arg(long, short)]
    verbose: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum How {
    Client,
    Server,
    Replace,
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
        let workspace = self.input.workspace()?;
        let options = CheckOptions {
            paths: self.paths,
            old: self.old,
            since: self.since,
            new_only: self.new_only,
            render: self.render,
            admission: self.admission.or(self.no_admission.then_some(false)),
            pod_security: self.pod_security,
            references: self.references.or(self.no_references.then_some(false)),
            apply: self.apply.map(|how| match how {
                How::Client => Apply::Client,
                How::Server => Apply::Server,
                How::Replace => Apply::Replace,
            }),
            field_manager: self.field_manager,
            jobs: self.jobs,
            skip: self.skip,
            ignore_missing_schemas: self.ignore_missing_schemas,
            ..self.rendering.options()
        };
        let check = self.input.check(&workspace, options)?;
        let of_project = || workspace.project()?.manifest().validate.deny_warnings;
        let deny_warnings = (self.report.deny_warnings.or_else(of_project)).unwrap_or(false);
        let assumptions = check
            .rendering()
            .filter(|_| self.report.verbose)
            .map(|it| &it.assumptions);
        assumptions
            .into_iter()
            .flatten()
            .for_each(|it| output::note(it));
        let summary = check.before_exit(|check| self.report.write(check, deny_warnings))?;
        self.report.explain_outcome(&summary, deny_warnings);
        Ok(ExitCode::from(u8::from(!summary.passes(deny_warnings))))
    }
}

impl ReportFlags {
    fn format(&self) -> Format {
        match self.output {
            Output::Text if self.verbose => Format::Text(Verbosity::Verbose),
            Output::Text if self.quiet => Format::Text(Verbosity::Quiet),
            Output::Text => Format::Text(Verbosity::Normal),
            Output::Json => Format::Json,
            Output::Junit => Format::Junit,
            Output::Tap => Format::Tap,
            Output::Sarif => Format::Sarif,
            Output::Github => Format::Github,
        }
    }

    fn write(&self, check: &Check, deny_warnings: bool) -> anyhow::Result<Summary> {
        let paths = RepositoryPaths::default();
        let options = Options {
            deny_warnings,
            file_path: &|file| paths.file(file),
            template_path: &|file, template| paths.template(file, template),
        };
        Ok(output::print(|out| {
            let mut report = self.format().start(out, options)?;
            let summary =
                check.run(|resource| report.resource(resource).map(ControlFlow::Continue));
            if let Ok(summary) = &summary {
                report.finish(summary)?;
            }
            Ok(summary)
        })??)
    }

    /// Says on standard error what the report itself does not make plain.
    fn explain_outcome(&self, summary: &Summary, deny_warnings: bool) {
        let has_counts = matches!(
            self.format(),
            Format::Text(Verbosity::Normal | Verbosity::Verbose) | Format::Github
        );
        if summary.is_empty() {
            let advice = match summary.skipped > 0 && !self.verbose {
                true => "; --verbose says what was skipped, and why",
                false => "",
            };
            output::complain(&format!("found no manifest to check{advice}"));
        } else if !summary.has_failures() && !summary.passes(deny_warnings) {
            output::complain("there are warnings, and --deny-warnings is set");
        } else if let Some(caveat) = summary.caveat().filter(|_| !has_counts) {
            output::warn(&caveat);
        }
    }
}
