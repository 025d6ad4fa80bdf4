//! The validator's tests. Most are data: see `fixtures`.

mod fixtures;
