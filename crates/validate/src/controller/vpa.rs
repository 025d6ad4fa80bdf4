//! The admission webhook of the Vertical Pod Autoscaler 1.7.
//!
//! A field behind one of its feature gates gets a warning, since the gate may be on. A value that
//! would be refused with the gate on as well is an error.
//!
//! Matches `validateVPASpec`, `validateVPASpecUpdatePolicy`, `validateVPASpecResourcePolicy` and
//! `validateVPASpecStartupBoost` in the Vertical Pod Autoscaler's
//! `pkg/admission-controller/resource/vpa`.

use kubemodel_formats::quantity::Quantity;

use super::{Check, checkpoint};
use crate::Reason;
use crate::field::{Field, ReadOnly};
use crate::rules::{ControllerError, Warning};

pub(super) const CHECKS: &[(&str, Check)] = &[
    ("VerticalPodAutoscaler", |autoscaler| {
        check_spec(autoscaler.get("spec"))
    }),
    ("VerticalPodAutoscalerSpec", check_spec),
    ("PodUpdatePolicy", check_update_policy),
    ("PodResourcePolicy", check_resource_policy),
    ("ContainerResourcePolicy", check_container_policy),
    ("StartupBoost", check_boost),
    ("VerticalPodAutoscalerCheckpoint", |saved| {
        checkpoint::check_status(saved.get("status"))
    }),
    (
        "VerticalPodAutoscalerCheckpointStatus",
        checkpoint::check_status,
    ),
    ("HistogramCheckpoint", checkpoint::check_histogram),
];

const PER_VPA_CONFIG: &str = "PerVPAConfig";

fn check_spec(spec: ReadOnly<'_>) {
    spec.get("targetRef")
        .as_error(ControllerError::VPA_TARGET)
        .required_present();
    check_update_policy(spec.get("updatePolicy").if_present());
    check_resource_policy(spec.get("resourcePolicy"));
    check_boost(spec.get("startupBoost").if_present());
    let recommenders = spec
        .get("recommenders")
        .as_error(ControllerError::VPA_RECOMMENDERS);
    recommenders.unless(
        recommenders.len() <= 1,
        Reason::TooMany,
        "must name at most one recommender",
    );
}

fn check_update_policy(policy: ReadOnly<'_>) {
    let mode = policy
        .get("updateMode")
        .as_error(ControllerError::VPA_UPDATE_MODE);
    let mode = mode
        .unless(
            mode.is_present(),
            Reason::Required,
            "is required whenever `updatePolicy` is given",
        )
        .one_of(&[
            "Off",
            "Initial",
            "Recreate",
            "InPlaceOrRecreate",
            "InPlace",
            "Auto",
        ]);
    needs_gate(mode.when(mode.str() == "InPlace"), "InPlace");
    let deprecated =
        "`Auto` is deprecated: write `Recreate`, which is the same, or `InPlaceOrRecreate`";
    mode.when(mode.str() == "Auto")
        .warn(Warning::VPA_AUTO_MODE, deprecated);
    let policy = policy.as_error(ControllerError::VPA_EVICTION_LIMITS);
    policy.get("minReplicas").if_present().at_least(1);
    needs_gate(
        policy.get("evictAfterOOMSeconds").if_present().at_least(1),
        PER_VPA_CONFIG,
    );
}

fn check_resource_policy(policy: ReadOnly<'_>) {
    policy
        .items("containerPolicies")
        .for_each(check_container_policy);
}

fn check_container_policy(policy: ReadOnly<'_>) {
    let settings = policy.as_error(ControllerError::VPA_CONTAINER_POLICY);
    settings.get("containerName").required();
    let mode = settings.get("mode").if_present().one_of(&["Auto", "Off"]);
    let values = settings.get("controlledValues");
    let contradictory = mode.str() == "Off" && values.str() == "RequestsAndLimits";
    values
        .when(contradictory)
        .forbidden("cannot be `RequestsAndLimits` when `mode` is `Off`");
    for resource in policy.items("controlledResources") {
        resource
            .as_warning(Warning::VPA_CONTROLLED_RESOURCE)
            .one_of(&["cpu", "memory"]);
    }
    check_bounds(policy.as_error(ControllerError::VPA_RESOURCE_BOUNDS));
    check_tuning(policy.as_error(ControllerError::VPA_RECOMMENDER_SETTING));
    check_boost(policy.get("startupBoost").if_present());
}

fn check_bounds(policy: Field<'_>) {
    for bounds in [policy.get("minAllowed"), policy.get("maxAllowed")] {
        whole_millicores(bounds.key("cpu").if_present());
        bounds
            .key("memory")
            .if_present()
            .quantity_where(Quantity::is_whole, "must be a whole number of bytes");
    }
    policy.bounds_in_order();
}

fn check_tuning(policy: Field<'_>) {
    let field = |name| policy.get(name).if_present();
    for setting in [
        field("oomBumpUpRatio")
            .quantity_where(|ratio| ratio.milli_value() >= 1000, "must be at least 1"),
        field("oomMinBumpUp").quantity_where(|bump| !bump.is_negative(), "must not be negative"),
        field("memoryAggregationIntervalSeconds").at_least(1),
        field("memoryAggregationIntervalCount").at_least(1),
    ] {
        needs_gate(setting, PER_VPA_CONFIG);
    }
}

fn check_boost(boost: ReadOnly<'_>) {
    let boost = boost.as_error(ControllerError::VPA_STARTUP_BOOST);
    needs_gate(boost, "CPUStartupBoost");
    let cpu = boost.get("cpu").if_present();
    match cpu
        .get("type")
        .required()
        .one_of(&["Factor", "Quantity"])
        .str()
    {
        "Factor" => _ = cpu.get("factor").required_present().at_least(1),
        "Quantity" => whole_millicores(cpu.get("quantity").required_present()),
        _ => {}
    }
}

fn whole_millicores(cpu: Field<'_>) {
    cpu.quantity_where(
        |cpu| cpu.rounded_to_milli() == cpu,
        "must be a whole number of millicores",
    );
}

fn needs_gate(field: Field<'_>, gate: &str) {
    let message = format_args!(
        "is refused unless the webhook runs with the feature gate `{gate}`, which is off by default"
    );
    field
        .as_warning(Warning::VPA_FEATURE_GATE)
        .forbidden(message);
}
