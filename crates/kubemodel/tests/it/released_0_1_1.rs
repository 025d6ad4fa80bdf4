//! Code that release 0.1.1 generated and converted, and a program of that time, on today's runtime.

#[rustfmt::skip]
#[path = "../../../../released/0.1.1/rust/mod.rs"]
pub mod models;

#[rustfmt::skip]
#[path = "../../../../released/0.1.1/converted/ferries.rs"]
mod converted;

use std::collections::HashSet;

use kube::CustomResourceExt;
use kubemodel::prelude::*;
use kubemodel::{Apply, Bundle, GoDuration, PodSecurity, Validator, crd, json};
use models::harbour_example_com::v1::ferry::prefixed::*;
use models::partial::harbour_example_com::v1::ferry::prelude as partial;

use crate::error_paths;

#[test]
fn converted_code_still_builds_its_manifests() {
    let yaml = include_str!("../../../../released/0.1.1/manifests/good.yaml");
    let objects = |bundle: &Bundle| json!(bundle.iter().collect::<Vec<_>>());
    let bundle = converted::objects().unwrap();
    assert_eq!(objects(&bundle), objects(&Bundle::from_yaml(yaml).unwrap()));
    let validator = Validator::new().apply(Apply::Server).references(true);
    let validator = validator.pod_security(PodSecurity::Restricted);
    validator.validate_bundle(&bundle).unwrap();
}

#[test]
fn the_second_edition_keeps_its_methods_and_traits() {
    let spec = FerrySpec::default()
        .route(
            FerryPassage::default()
                .from("north")
                .maybe_to(Some("north")),
        )
        .fuel("Diesel".parse::<FerryPropulsion>().unwrap())
        .crossing("20m".parse::<GoDuration>().unwrap())
        .berth(FerryBerth::new_name("east"))
        .add_fares([("child", 2)])
        .draught(2.5);
    let ferry = Ferry::named("noon").spec(spec);
    assert_eq!(error_paths(&ferry), ["spec.route"]);
    assert_eq!(HashSet::from([ferry.clone(), ferry]).len(), 1);
    assert_eq!(crd::changes(&Ferry::crd(), &Ferry::crd()).unwrap(), []);
}

#[test]
fn the_partial_form_writes_only_what_is_set() {
    let spec = partial::FerrySpec::default().route(partial::Passage::default().to("south"));
    assert_eq!(json!(spec), json!({"route": {"to": "south"}}));
}
