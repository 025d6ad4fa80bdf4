//! What `kubemodel explain` says about a kind or a field, apart from how it is shown.
//!
//! [`Topic::find`] resolves a path such as `deploy.spec.replicas`. A caller that already has the
//! kind starts from [`Topic::of_kind`], and steps down with [`Topic::field`]. [`Topic::explain`]
//! then gives the facts and descriptions, and [`Topic::field_tree`] the fields at every depth.

mod explanation;
mod fields;
mod lookup;
mod topic;

pub use explanation::{Explanation, Fact, Rule};
pub use fields::{Field, Omitted, TreeField};
pub use lookup::LookupError;
pub use topic::Topic;

#[cfg(test)]
mod tests;
