//! The validator's tests. Most are data: see `fixtures`.

mod controller;
mod fixes;
mod fixtures;
mod growth;
mod live_objects;
mod openshift;
mod rules;
mod upstream;
mod workloads;
