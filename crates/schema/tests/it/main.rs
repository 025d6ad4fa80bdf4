//! Tests of the schemas through the crate's interface.

mod models;
