//! The models of the example CRDs.

include!(concat!(env!("OUT_DIR"), "/models/mod.rs"));

/// The code in the manual is compiled and run against these models.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    struct Readme;
    #[doc = include_str!("../../../docs/rust.md")]
    struct Rust;
    #[doc = include_str!("../../../docs/names.md")]
    struct Names;
    #[doc = include_str!("../../../docs/rollouts.md")]
    struct Rollouts;
}
