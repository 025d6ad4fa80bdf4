//! Making sure that a package gives code that works.

use anyhow::{Context, Result};
use kubemodel_codegen::{__TypeNames as TypeNames, Generator, Language};
use kubemodel_schema::SchemaSet;

use crate::corpus::workspace::{Workspace, with_everything};

/// The feature of the default release.
pub const DEFAULT_FEATURE: &str = "v1_34";

/// Generates `schemas` in both languages with the text of their names file, and compiles the Rust
/// under a version feature.
pub fn check(schemas: &SchemaSet, names: Option<&str>, feature: &str) -> Result<()> {
    let generator = |language| -> Result<Generator> {
        let generator = Generator::new(language).__schemas(schemas.clone());
        Ok(match names {
            Some(text) => generator.__type_names(TypeNames::from_yaml(text.as_bytes())?),
            None => generator,
        })
    };
    let scratch = tempfile::tempdir()?;
    let typescript = generator(Language::TypeScript)?.write(scratch.path());
    typescript.context("its TypeScript cannot be generated")?;
    let rust = Workspace::new(None, feature)?.check(&with_everything(generator(Language::Rust)?));
    rust.context("its Rust does not generate and compile")
}
