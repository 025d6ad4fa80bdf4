//! The project files and the index. Downloads and clusters are tested through the command line.

mod corpus;
mod edits;
mod formats;
