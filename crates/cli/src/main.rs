//! Generates typed Kubernetes models and validates manifests offline.

mod commands;
mod downloads;
mod forecast;
mod input_flags;
mod loader;
mod output;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Validation makes and drops many small values, and the system allocator is slow at that.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The exit code of a command that could not run. 0 and 1 are the command's own answer.
const COULD_NOT_RUN: u8 = 2;

/// Typed Kubernetes models, and the API server's verdict without a cluster.
#[derive(Parser)]
#[command(name = "kubemodel", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    Generate(Box<commands::generate::Args>),
    Convert(commands::convert::Args),
    Validate(commands::validate::Args),
    Render(commands::render::Args),
    Lsp(commands::lsp::Args),
    Rules(commands::rules::Args),
    Explain(commands::explain::Args),
    Diff(commands::diff::Args),
    Plan(commands::plan::Args),
    Recommend(Box<commands::recommend::Args>),
    Packages(commands::packages::Args),
    Init(commands::project::init::Args),
    Add(commands::project::add::Args),
    Remove(commands::project::remove::Args),
    Update(commands::project::update::Args),
    Kubeconform(commands::kubeconform::Args),
    Completions(commands::completions::Args),
}

impl Command {
    fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Generate(args) => args.run(),
            Self::Convert(args) => args.run(),
            Self::Validate(args) => args.run(),
            Self::Render(args) => args.run(),
            Self::Lsp(args) => args.run(),
            Self::Rules(args) => args.run(),
            Self::Explain(args) => args.run(),
            Self::Diff(args) => args.run(),
            Self::Plan(args) => args.run(),
            Self::Recommend(args) => args.run(),
            Self::Packages(args) => args.run(),
            Self::Init(args) => args.run(),
            Self::Add(args) => args.run(),
            Self::Remove(args) => args.run(),
            Self::Update(args) => args.run(),
            Self::Kubeconform(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}

impl Cli {
    /// Only the command that runs has its arguments defined, unless help must describe them all.
    fn from_arguments() -> Self {
        Self::try_parse().unwrap_or_else(|short| {
            let mut whole = Self::command();
            whole.build();
            whole.try_get_matches().err().unwrap_or(short).exit()
        })
    }
}

fn main() -> ExitCode {
    Cli::from_arguments().command.run().unwrap_or_else(|error| {
        output::complain(&output::causes(&error));
        ExitCode::from(COULD_NOT_RUN)
    })
}
