use super::models::harbour_example_com::v1::Ferry;
use super::models::harbour_example_com::v1::ferry::spec::FerryBerth;
use super::models::harbour_example_com::v1::go::harbour_v1::{FerrySpec, Passage, Propulsion};
use kubemodel::Bundle;
use kubemodel::k8s::core::v1::{SecretKeySelector, Service, ServicePort, ServiceSpec};
use kubemodel::prelude::*;

pub fn objects() -> Result<Bundle, kubemodel::Error> {
    let mut bundle = Bundle::new();
    bundle.push(&morning_ferry())?;
    bundle.push(&tickets_service())?;
    Ok(bundle)
}

// The morning boat.
pub fn morning_ferry() -> Ferry {
    let ferry_spec = FerrySpec::default()
        .route(Passage::default().from("north").to("south"))
        .fuel(Propulsion::Battery)
        .stops(["island"])
        .berth(FerryBerth::default().number(2))
        .radio_key(SecretKeySelector::default().name("radio").key("channel"));
    Ferry::named("morning")
        .in_namespace("quay")
        .spec(ferry_spec)
}

pub fn tickets_service() -> Service {
    Service::named("tickets").in_namespace("quay").spec(
        ServiceSpec::default()
            .selector([("app", "tickets")])
            .ports([ServicePort::default().port(80)]),
    )
}
