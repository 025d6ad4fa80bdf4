//! `cargo xtask families`.

use kubemodel_codegen::Generator;
use kubemodel_schema::bundled;

/// Regenerate the bundled families' Rust from their models
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        for family in bundled::NAMES {
            let changes = Generator::__family(family).write(folder(family))?;
            println!(
                "{family}: {} written, {} removed",
                changes.written().len(),
                changes.removed().len()
            );
        }
        Ok(())
    }
}

fn folder(family: &str) -> std::path::PathBuf {
    crate::root()
        .join("crates/kubemodel/src")
        .join(family.replace('-', "_"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checked_in_code_is_fresh() {
        for family in bundled::NAMES {
            let changes = Generator::__family(family).check(folder(family)).unwrap();
            assert!(
                changes.is_empty(),
                "run `cargo xtask families`: {changes:?}"
            );
        }
    }
}
