//! Generates typed Kubernetes models from CRDs and OpenAPI.
//!
//! In a build script:
//!
//! ```no_run
//! use kubemodel_codegen::{Error, Generator, Language};
//!
//! fn main() -> Result<(), Error> {
//!     Generator::new(Language::Rust).source("crds").write_to_out_dir("models")?;
//!     Ok(())
//! }
//! ```
//!
//! The crate then includes the result, and depends on `kubemodel`:
//!
//! ```text
//! mod models {
//!     include!(concat!(env!("OUT_DIR"), "/models/mod.rs"));
//! }
//! ```
//!
//! A [`Generator`] reads its sources into schemas. `go` adds the names of Go types, from their source
//! or from the catalog's `type_names`. `plan` gives every place in the schemas a name and a type.
//! `rust`, `typescript` or `json_schema` turns that into the text of each file, and `output` brings
//! the folder up to date. `convert` uses the same plan to turn manifests into code.

#[doc(hidden)]
#[path = "convert/mod.rs"]
pub mod __convert;
mod error;
mod generator;
mod go;
mod json_schema;
mod output;
mod plan;
mod rust;
mod type_names;
mod typescript;

pub use error::{Error, ErrorKind};
pub use generator::{Generator, Language};
#[doc(hidden)]
pub use go::Recording as __Recording;
pub use output::Changes;
#[doc(hidden)]
pub use type_names::TypeNames as __TypeNames;
