//! `kubemodel lsp`.

use std::process::ExitCode;

/// Serve an editor through the Language Server Protocol, on standard input and output
#[derive(clap::Args)]
pub struct Args {
    /// Some clients add this; there is no other transport
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        Ok(ExitCode::from(u8::from(!kubemodel_lsp::serve()?)))
    }
}
