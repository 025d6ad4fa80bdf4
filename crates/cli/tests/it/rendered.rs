//! What Helm and kustomize print, through standard input.

use std::process::Command;

use crate::folder::{Folder, Outcome};

fn validate_output_of(line: &str) -> Outcome {
    let mut words = line.split(' ');
    let rendered = Command::new(words.next().unwrap())
        .args(words)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rendered"))
        .output()
        .unwrap_or_else(|error| panic!("{line}: {error}"));
    assert!(rendered.status.success(), "{rendered:?}");
    Folder::with(&[]).pipe(&String::from_utf8(rendered.stdout).unwrap(), "validate -")
}

#[test]
#[ignore = "needs helm"]
fn a_chart_is_judged_with_its_values() {
    let good = validate_output_of("helm template shop chart");
    assert!(
        good.code == 0 && good.out.contains("2 valid"),
        "{}",
        good.out
    );

    let bad = validate_output_of("helm template shop chart --set portName=storefront-public");
    assert_eq!(bad.code, 1);
    assert!(
        bad.out.contains("containers[0].ports[0].name"),
        "{}",
        bad.out
    );
    assert!(
        bad.out.contains("shop/templates/deployment.yaml"),
        "{}",
        bad.out
    );
}

#[test]
#[ignore = "needs kustomize"]
fn an_overlay_can_break_a_valid_base() {
    let base = validate_output_of("kustomize build base");
    assert!(
        base.code == 0 && base.out.contains("2 valid"),
        "{}",
        base.out
    );

    let overlay = validate_output_of("kustomize build overlay");
    assert_eq!(overlay.code, 1);
    assert!(
        overlay.out.contains("metadata.name") && overlay.out.contains("52"),
        "{}",
        overlay.out
    );
}
