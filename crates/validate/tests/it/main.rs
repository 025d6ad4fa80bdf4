//! The validator's tests. Most are data: see `fixtures`.

mod controller;
mod fixtures;
mod workloads;
