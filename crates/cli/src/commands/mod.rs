//! The subcommands. Each is an `Args` with `run(self) -> anyhow::Result<ExitCode>`.

pub mod completions;
pub mod convert;
pub mod diff;
pub mod explain;
pub mod generate;
pub mod kubeconform;
pub mod lsp;
pub mod packages;
pub mod plan;
pub mod project;
pub mod recommend;
pub mod render;
pub mod rules;
pub mod validate;
