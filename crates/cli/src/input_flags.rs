//! The flags that every command takes which reads manifests, and those that decide their verdict.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Arg;
use kubemodel_files::STDIN;
use kubemodel_schema::{FeatureGates, KubernetesVersion, RuntimeConfig};
use kubemodel_workspace::{Check, CheckOptions, SchemaOptions, Workspace};

use crate::loader::{ProjectFlags, SourceFlags};
use crate::output;

#[derive(clap::Args)]
pub struct InputFlags {
    #[command(flatten)]
    reading: ReadFlags,

    /// Check placeholders such as ${VAR} as plain text, not as values that are filled in later
    #[arg(long, switch(), help_heading = "Input")]
    literal: Option<bool>,

    /// Give the API server's verdict alone, without the rules of controllers and webhooks
    #[arg(long, switch(), help_heading = "Input")]
    no_controller_rules: Option<bool>,

    /// What the report calls standard input [default: stdin]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    stdin_name: Option<String>,

    /// The server's feature gates, as in HPAScaleToZero=true,AllBeta=false
    #[arg(long, value_name = "GATES", help_heading = "Schemas")]
    feature_gates: Vec<FeatureGates>,

    /// The APIs that the server has on or off, as in storage.k8s.io/v1beta1=true
    #[arg(long, value_name = "APIS", help_heading = "Schemas")]
    runtime_config: Vec<RuntimeConfig>,
}

#[derive(clap::Args)]
pub struct ReadFlags {
    /// Leave out of folders what matches this pattern, written as in .gitignore
    #[arg(long, value_name = "PATTERN", help_heading = "Input")]
    exclude: Vec<String>,

    /// Also read what .gitignore files leave out
    #[arg(long, switch(), help_heading = "Input")]
    no_gitignore: Option<bool>,

    /// A file, folder or address of CRDs or OpenAPI documents, or - for standard input
    #[arg(long, value_name = "PATH", help_heading = "Schemas")]
    crd: Vec<PathBuf>,

    /// The Kubernetes release to answer for [default: the cluster's, the project's, or 1.34]
    #[arg(long, value_name = "X.Y", help_heading = "Schemas")]
    kubernetes_version: Option<KubernetesVersion>,

    #[command(flatten, next_help_heading = "Schemas")]
    sources: SourceFlags,

    /// Download the packages that have the kinds which no other schema describes
    #[arg(long, help_heading = "Schemas")]
    fetch: bool,

    #[command(flatten, next_help_heading = "Schemas")]
    project: ProjectFlags,
}

#[derive(clap::Args)]
pub struct RenderFlags {
    /// Download the remote bases and charts that the cache lacks
    #[arg(long, help_heading = "Rendering")]
    fetch_remote: bool,

    /// How long one run of kustomize or helm may take [default: 120]
    #[arg(long, value_name = "SECONDS", help_heading = "Rendering")]
    render_timeout: Option<NonZeroU32>,
}

impl RenderFlags {
    pub fn options(&self) -> CheckOptions {
        CheckOptions {
            fetch_remote: self.fetch_remote,
            render_timeout: self
                .render_timeout
                .map(|it| Duration::from_secs(it.get().into())),
            ..CheckOptions::default()
        }
    }
}

/// Flags that a project can set too.
pub trait Switch {
    /// Makes this a flag with no value, which `--FLAG=false` turns off again.
    fn switch(self) -> Self;
}

impl Switch for Arg {
    fn switch(self) -> Self {
        (self.num_args(0..=1).require_equals(true))
            .default_missing_value("true")
            .value_name("BOOL")
            .hide_possible_values(true)
    }
}

impl InputFlags {
    pub fn workspace(&self) -> Result<Workspace> {
        self.reading.workspace()
    }

    /// Reads the input with these flags, and the command's `own` options.
    pub fn check(&self, workspace: &Workspace, mut own: CheckOptions) -> Result<Check> {
        (self.feature_gates.iter()).for_each(|gates| own.feature_gates.extend(gates));
        (self.runtime_config.iter()).for_each(|apis| own.runtime_config.extend(apis));
        let options = CheckOptions {
            literal: self.literal,
            controller_rules: self.no_controller_rules.map(|off| !off),
            stdin_name: self.stdin_name.clone(),
            ..own
        };
        self.reading.check(workspace, options)
    }
}

impl ReadFlags {
    /// Finds and reads the project.
    pub fn workspace(&self) -> Result<Workspace> {
        self.project.open(self.kubernetes_version)
    }

    /// Reads the input with these flags, and the command's `own` options.
    pub fn check(&self, workspace: &Workspace, own: CheckOptions) -> Result<Check> {
        let paths = own.paths.iter().chain(&own.old).chain(&self.crd);
        let readers = paths.filter(|path| path.as_os_str() == STDIN).count();
        ensure!(
            readers <= 1,
            "standard input can be read only once, and `-` is given {readers} times"
        );
        let check = workspace.check(CheckOptions {
            exclude: self.exclude.clone(),
            gitignore: self.no_gitignore.map(|off| !off),
            schemas: SchemaOptions {
                crds: self.crd.clone(),
                fetch: self.fetch,
                ..self.sources.options()
            },
            // Only the commands that have the flag take `render` from the project.
            render: own.render.or(own.only.map(|_| false)),
            ..own
        })?;
        for error in check.unreadable_old_files() {
            output::warn(&format!("{error}; what was there is checked as new"));
        }
        Ok(check)
    }
}
