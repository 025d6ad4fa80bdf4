//! The command line, run as users run it.

mod cluster;
mod convert;
mod folder;
mod forecast;
mod generate;
mod help;
mod inspect;
mod kubeconform;
mod lsp;
mod manual;
mod output_folder;
mod project;
mod released;
mod render;
mod rendered;
mod upgrade;
mod validate;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

/// Seeded values, all at once, so that one run of the command can check them all.
fn samples<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::deterministic();
    let sample = |_| strategy.new_tree(&mut runner).unwrap().current();
    (0..count).map(sample).collect()
}

/// A path from the root of the repository.
fn repository(path: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}
