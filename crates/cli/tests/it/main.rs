//! The command line, run as users run it.

mod folder;
mod forecast;
mod generate;
mod help;
mod inspect;
mod kubeconform;
mod manual;
mod output_folder;
mod project;
mod released;
mod rendered;
mod validate;

/// A path from the root of the repository.
fn repository(path: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}
