//! Projects, packages, downloads and clusters. Every run has a mirror on loopback.

mod cache;
mod corpus;
mod faults;
pub mod fixtures;
mod interruptions;
pub mod mirror;
pub mod sandbox;
mod server;
mod versions;
mod workflow;
