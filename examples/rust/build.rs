//! Generates the models of the example CRDs.

use kubemodel_codegen::{Error, Generator, Language};

fn main() -> Result<(), Error> {
    Generator::new(Language::Rust)
        .source("../crds")
        .source("crds")
        .edition(2)
        .partial(true)
        .write_to_out_dir("models")?;
    Ok(())
}
