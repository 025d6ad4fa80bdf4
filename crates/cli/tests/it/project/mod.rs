//! Projects, packages, downloads and clusters. Every run has a mirror on loopback.

mod cache;
mod clusters;
mod corpus;
mod faults;
pub mod fixtures;
mod hosts;
mod init;
mod interruptions;
pub mod mirror;
pub mod sandbox;
mod second_hand;
mod server;
mod sources;
mod versions;
mod workflow;
