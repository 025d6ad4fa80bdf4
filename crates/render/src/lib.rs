//! Internal to kubemodel: finds what a repository deploys, builds it, and traces a built field to
//! its source.
//!
//! [`Renderer::render`] looks for roots among the files that it is given: kustomizations, charts, and
//! the objects of Flux and Argo CD. Each is built into a [`Root`], whose objects may be roots in turn.
//!
//! The repository is not trusted, and kustomize and helm follow any path or address. So neither
//! sees the repository: each runs in a temporary folder that holds copies of the files that we
//! have followed ourselves.
//!
//! Every value is a [`Field`], which knows how its document came to be. [`Field::locate`] follows that
//! back to a [`Location`] in a file. [`Completions`] uses the same reading of kustomizations, and runs
//! nothing.

mod argo;
mod builder;
mod checkout;
mod completions;
mod field;
mod files;
mod flux;
mod helm;
mod kustomize;
mod location;
mod mistake;
mod programs;
mod remote;
mod root;
mod roots;
mod secrets;

pub use checkout::{Checkout, Revision};
pub use completions::Completions;
pub use field::Field;
pub use location::{Location, Mark};
pub use mistake::{Error, Mistake};
pub use programs::Builds;
pub use root::{Object, Root};
pub use roots::{Options, Renderer, Rendering};
pub use secrets::Secrets;
