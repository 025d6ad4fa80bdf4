//! Maintenance commands for the kubemodel repository.

mod install_server;
mod table;

use std::path::Path;

use clap::Parser;

/// Maintenance commands for the kubemodel repository.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    InstallServer(install_server::Args),
    Table(table::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::InstallServer(args) => args.run(),
        Command::Table(args) => args.run(),
    }
}

/// The root of the repository.
fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}
