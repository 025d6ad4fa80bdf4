//! A run reads only the kinds that it meets.

use super::fixtures::{crd, object};
use super::sandbox::Sandbox;

/// A project with the kinds Widget and Gadget, in a source each.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    for kind in ["Widget", "Gadget"] {
        let url = sandbox.mirror.serve(&format!("{kind}.yaml"), crd(kind, 5));
        sandbox.expect(&format!("add {url}"), 0, "1 kind");
        sandbox.write(&format!("{kind}.yaml"), object(kind, 3));
    }
    sandbox.mirror.take_requests();
    sandbox
}

#[test]
fn a_change_to_either_project_file_is_seen_at_once() {
    let sandbox = project();
    sandbox.write("a.yaml", object("Widget", 4));
    sandbox.expect("validate a.yaml", 0, "");
    sandbox.mirror.serve("Widget.yaml", crd("Widget", 1));
    sandbox.expect("update Widget", 0, "Updated");
    sandbox.expect("validate a.yaml", 1, "spec.size");
    sandbox.replace("kubemodel.toml", "Widget = ", "# Widget = ");
    sandbox.expect("validate a.yaml", 1, "no schema is known");
    sandbox.replace("kubemodel.lock", "format = 1", "<<<<<<< HEAD");
    sandbox.expect("validate a.yaml", 2, "merge conflict");
}

#[test]
fn the_later_source_wins_and_the_input_and_crd_win_over_the_project() {
    let sandbox = project();
    sandbox.write("a.yaml", object("Widget", 40));
    let url = sandbox.mirror.serve("later.yaml", crd("Widget", 10));
    sandbox.expect(&format!("add {url}"), 0, "");
    sandbox.expect("validate a.yaml", 1, "10");
    sandbox.write("input.json", crd("Widget", 20));
    sandbox.expect("validate a.yaml input.json", 1, "20");
    sandbox.write("named.json", crd("Widget", 30));
    sandbox.expect("validate a.yaml input.json --crd named.json", 1, "30");
}
