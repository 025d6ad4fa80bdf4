//! The project files, the index and the cache. Downloads and clusters are tested through the command
//! line.

mod corpus;
mod edits;
mod formats;
mod on_demand;
mod same_kind;
