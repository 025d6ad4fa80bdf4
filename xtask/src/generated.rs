//! The generated Rust that is checked in.

use std::path::PathBuf;

use kubemodel_codegen::{__TypeNames as TypeNames, Generator, Language};
use kubemodel_schema::bundled;

type Output = (Generator, PathBuf);

/// The bundled families, in the kubemodel crate.
pub fn families() -> Vec<Output> {
    let folder = |family: &str| {
        crate::root()
            .join("crates/kubemodel/src")
            .join(family.replace('-', "_"))
    };
    bundled::NAMES
        .iter()
        .map(|family| (Generator::__family(family), folder(family)))
        .collect()
}

/// What the kubemodel crate's tests compile and run.
pub fn snapshot() -> anyhow::Result<Vec<Output>> {
    let tests = crate::root().join("crates/kubemodel/tests");
    let names = TypeNames::from_yaml(&std::fs::read(tests.join("snapshot.names.yaml"))?)?;
    let generator = Generator::new(Language::Rust)
        .__type_names(names)
        .source(crate::root().join("examples/crds"))
        .source(tests.join("schemas"))
        .rename("Option.spec.prelude.source", "Upstream");
    let edition_2 = Generator::new(Language::Rust)
        .source(tests.join("listeners.yaml"))
        .edition(2)
        .partial(true)
        .reuse_by_shape(true)
        .derive("Eq")
        .derive("Hash")
        .rust_type("Listener.spec.timeout", "kubemodel::GoDuration");
    Ok(vec![
        (generator, tests.join("it/snapshot")),
        (edition_2, tests.join("it/snapshot_2")),
    ])
}

pub fn write(outputs: Vec<Output>) -> anyhow::Result<()> {
    for (generator, folder) in outputs {
        let changes = generator.write(&folder)?;
        let (written, removed) = (changes.written().len(), changes.removed().len());
        println!("{}: {written} written, {removed} removed", folder.display());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checked_in_code_is_fresh() {
        for (command, outputs) in [("families", families()), ("snapshot", snapshot().unwrap())] {
            for (generator, folder) in outputs {
                let changes = generator.check(folder).unwrap();
                assert!(
                    changes.is_empty(),
                    "run `cargo xtask {command}`: {changes:?}"
                );
            }
        }
    }
}
