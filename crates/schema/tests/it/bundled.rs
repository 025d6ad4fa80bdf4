use kubemodel_schema::{Type, bundled};

use crate::at;

#[test]
fn every_kind_of_every_family_can_be_found() {
    for name in bundled::NAMES {
        let family = bundled::family(name).unwrap();
        assert!(!family.kinds.is_empty());
        for kind in family.kinds {
            assert!(
                bundled::kind(&kind.api_version(), &kind.name).is_some(),
                "{kind}"
            );
        }
    }
}

#[test]
fn overrides_reach_any_depth_and_keep_the_definition() {
    let rollout = bundled::kind("argoproj.io/v1alpha1", "Rollout").unwrap();
    let template = at(&rollout.schema, "spec.template");
    assert_eq!(template.type_name(), "core.v1.PodTemplateSpec");
    assert_eq!(at(template, "metadata").properties.len(), 2);
    assert_eq!(at(template, "spec.volumes").ty, Type::Any);
    assert_eq!(
        at(template, "spec.containers.ports.protocol").default,
        Some("TCP".into())
    );
}
