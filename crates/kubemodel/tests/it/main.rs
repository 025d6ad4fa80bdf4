//! The crate as programs use it.

mod autoscalers;
mod built_in;
mod bundles;
mod edition_2;
mod generated;
mod go_names;
mod own_crds;
mod partial;
mod plan;
mod released;
mod released_0_1_1;
mod server;
mod snapshot;
mod snapshot_2;
mod streams;
mod values;

use kubemodel::Model;

/// The path of each error in `model`.
fn error_paths(model: &impl Model) -> Vec<String> {
    let issues = model.issues();
    let errors = issues.iter().filter(|issue| issue.is_error());
    errors.map(|issue| issue.path().to_owned()).collect()
}
