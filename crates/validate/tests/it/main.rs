//! The validator's tests. Most are data: see `fixtures`.

mod controller;
mod fixes;
mod fixtures;
mod growth;
mod rules;
mod upstream;
mod workloads;
