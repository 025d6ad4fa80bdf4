//! Internal to kubemodel: a folder's project, its files, and which schema wins.
//!
//! [`Workspace::open`] finds the project. [`Workspace::load`] then ranks the sources of schemas that
//! the project and the [`SchemaOptions`] name, and lists their kinds, while [`manifests`] reads the
//! input. [`Schemas::for_input`] adds the input's own CRDs, and reads the schemas of the kinds
//! that the input uses. For a kind that is still missing, [`advise`] says where to get it.
//! [`Workspace::check`] does all of that, and gives a [`Check`], which puts each object to the judge.
//!
//! Commands that need every schema of a source, such as `generate` and `diff`, call
//! [`Workspace::read`] or [`Workspace::read_project`] instead.

mod check;
pub mod descriptions;
mod error;
pub mod explain;
pub mod manifests;
mod missing;
mod repository;
mod schemas;
mod sources;
mod survey;
mod workspace;

pub use check::{Breakage, Check, CheckOptions};
pub use error::Error;
pub use missing::{advise, package_for};
pub use repository::RepositoryPaths;
pub use schemas::{InputSchemas, SchemaOptions, Schemas};
pub use sources::{package_hidden_by, remote_named};
pub use survey::{MissingType, Survey};
pub use workspace::{Observer, Options, ProjectChoice, Workspace};
