//! Internal to kubemodel: Kubernetes' string formats, read as the API server reads them.
//!
//! Each module takes a string, and gives its value or a [`Fault`] that says in words what is wrong.
//! It knows nothing of objects or paths: the validator puts the fault after the field's name.
//!
//! The server is written in Go, so "valid" means "Go's parser takes it", quirks included.

pub mod argo;
pub mod base64;
pub mod checkpoint;
pub mod duration;
mod email;
mod fault;
pub mod ip;
pub mod names;
pub mod openapi;
pub mod quantity;
pub mod regex;
mod scan;
pub mod time;
pub mod url;

pub use fault::Fault;
