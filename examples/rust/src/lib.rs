//! The models of the example CRDs, and a CRD of the controller's own with its webhook.

pub mod site;
pub mod webhook;

include!(concat!(env!("OUT_DIR"), "/models/mod.rs"));

/// The code in the manual is compiled and run against these models.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    struct Readme;
    #[doc = include_str!("../../../docs/rust.md")]
    struct Rust;
    #[doc = include_str!("../../../docs/rust-generator.md")]
    struct Generator;
    #[doc = include_str!("../../../docs/operators.md")]
    struct Operators;
    #[doc = include_str!("../../../docs/names.md")]
    struct Names;
    #[doc = include_str!("../../../docs/rollouts.md")]
    struct Rollouts;
}
