//! Projects, packages, downloads and clusters. Every run has a mirror on loopback.

mod corpus;
mod faults;
mod fixtures;
pub mod mirror;
pub mod sandbox;
mod server;
mod versions;
mod workflow;
