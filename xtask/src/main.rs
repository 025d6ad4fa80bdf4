//! Maintenance commands for the kubemodel repository.

mod bench;
mod corpus;
mod generated;
mod go_fields;
mod install_server;
mod k8s_types;
mod npm;
mod package;
mod process;
mod second_hand;
mod table;
mod with_server;

use std::path::Path;

use clap::Parser;

/// Maintenance commands for the kubemodel repository.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    Bench(bench::Args),
    CheckPackages(package::check::Args),
    Convert(corpus::convert::Args),
    Corpus(corpus::Args),
    /// Regenerate the bundled families' Rust from their models
    Families,
    /// Regenerate the Rust that the kubemodel crate's tests compile
    Snapshot,
    GoFields(go_fields::Args),
    InstallServer(install_server::Args),
    K8sTypes(k8s_types::Args),
    Npm(npm::Args),
    Package(package::Args),
    SecondHand(second_hand::Args),
    Table(table::Args),
    WithServer(with_server::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Bench(args) => args.run(),
        Command::CheckPackages(args) => args.run(),
        Command::Convert(args) => args.run(),
        Command::Corpus(args) => args.run(),
        Command::Families => generated::write(generated::families()),
        Command::Snapshot => generated::write(generated::snapshot()?),
        Command::GoFields(args) => args.run(),
        Command::InstallServer(args) => args.run(),
        Command::K8sTypes(args) => args.run(),
        Command::Npm(args) => args.run(),
        Command::Package(args) => args.run(),
        Command::SecondHand(args) => args.run(),
        Command::Table(args) => args.run(),
        Command::WithServer(args) => args.run(),
    }
}

/// The root of the repository.
fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}
