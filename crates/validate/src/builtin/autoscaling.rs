//! HorizontalPodAutoscaler, in both versions.
//!
//! Matches `ValidateHorizontalPodAutoscaler` and `ValidateHorizontalPodAutoscalerUpdate` in
//! Kubernetes' `pkg/apis/autoscaling/validation`, and `SetDefaults_HorizontalPodAutoscaler` in
//! `pkg/apis/autoscaling/v2`.

use crate::features::Feature;
use crate::field::{Field, FieldMut, Names};
use kubemodel_document::{Entry, Map, Node};
use kubemodel_formats::names::{dns_label, path_segment};

use super::KindRules;
use super::gates::{Gate, gate};
use super::pod::check_container_resource;
use crate::Reason;

const DEFAULT_UTILIZATION: i64 = 80;

const METRIC_SOURCES: &[(&str, &str)] = &[
    ("Resource", "resource"),
    ("ContainerResource", "containerResource"),
    ("Pods", "pods"),
    ("Object", "object"),
    ("External", "external"),
];

const TOLERANCE: Gate = gate(
    Feature::HPAConfigurableTolerance,
    &[
        "spec.behavior.scaleUp.tolerance",
        "spec.behavior.scaleDown.tolerance",
    ],
);

pub(super) const KINDS: &[KindRules] = &[
    autoscaler("autoscaling/v1")
        .defaults(default_v1)
        .check(check_v1),
    autoscaler("autoscaling/v2")
        .defaults(defaults)
        .gates(&[TOLERANCE])
        .check(check),
];

const fn autoscaler(api_version: &'static str) -> KindRules {
    KindRules::new(api_version, "HorizontalPodAutoscaler")
        .on_create(|autoscaler| check_ratcheted(autoscaler.get("spec"), None))
        .on_update(|autoscaler, old| check_ratcheted(autoscaler.get("spec"), Some(old.get("spec"))))
}

fn default_v1(mut autoscaler: FieldMut<'_>) {
    let mut spec = autoscaler.make("spec");
    spec.default("minReplicas", 1)
        .default("targetCPUUtilizationPercentage", DEFAULT_UTILIZATION);
}

fn defaults(mut autoscaler: FieldMut<'_>) {
    let target = object([
        ("type", "Utilization".into()),
        ("averageUtilization", DEFAULT_UTILIZATION.into()),
    ]);
    let cpu = object([("name", "cpu".into()), ("target", target)]);
    let metric = object([("type", "Resource".into()), ("resource", cpu)]);
    let mut spec = autoscaler.make("spec");
    spec.default("minReplicas", 1)
        .default_if_empty("metrics", vec![metric]);
    let mut behavior = spec.at("behavior");
    behavior
        .make("scaleUp")
        .default("stabilizationWindowSeconds", 0);
    default_scaling(behavior.make("scaleUp"), &[("Pods", 4), ("Percent", 100)]);
    default_scaling(behavior.make("scaleDown"), &[("Percent", 100)]);
}

fn default_scaling(mut rules: FieldMut<'_>, policies: &[(&str, i64)]) {
    let policy = |&(kind, value): &(&str, i64)| {
        object([
            ("type", kind.into()),
            ("value", value.into()),
            ("periodSeconds", 15.into()),
        ])
    };
    rules
        .default("selectPolicy", "Max")
        .default("policies", policies.iter().map(policy).collect::<Vec<_>>());
}

fn object<const N: usize>(fields: [(&str, Node); N]) -> Node {
    Map::from_unique(fields.map(|(name, value)| Entry::new(name, value)).into()).into()
}

/// The server turns this version into the other before it judges it.
fn check_v1(autoscaler: Field<'_>) {
    check(autoscaler);
    let spec = autoscaler.get("spec");
    let converted = spec
        .get("metrics")
        .index(0)
        .at("resource.target.averageUtilization");
    spec.get("targetCPUUtilizationPercentage")
        .if_present()
        .reported_as(converted)
        .at_least(1);
}

fn check(autoscaler: Field<'_>) {
    let spec = autoscaler.get("spec");
    check_reference(spec.get("scaleTargetRef"));
    let (least, most) = (spec.get("minReplicas").int(), spec.get("maxReplicas"));
    most.ensure(most.is_present(), "is required")
        .at_least(1)
        .ensure(
            most.int() >= least,
            format_args!("must not be below `minReplicas`, which is {least}"),
        );
    let metrics = spec.get("metrics");
    metrics.each().for_each(check_metric);
    let needs_no_pod =
        |metric: Field<'_>| matches!(metric.get("type").str(), "Object" | "External");
    metrics.unless(
        least != 0 || metrics.each().any(needs_no_pod),
        Reason::Forbidden,
        "must have an Object or External metric, to scale up from no replicas",
    );
    for direction in ["behavior.scaleUp", "behavior.scaleDown"] {
        check_scaling(spec.at(direction).if_present());
    }
}

/// The rules that an object may keep breaking if it broke them `before`.
fn check_ratcheted(spec: Field<'_>, before: Option<Field<'_>>) {
    let from_zero = spec.is_on(Feature::HPAScaleToZero)
        || before.is_some_and(|before| before.get("minReplicas").int() == 0);
    spec.get("minReplicas")
        .at_least(if from_zero { 0 } else { 1 });
    if !spec.since(34) {
        return;
    }
    let target = spec.get("scaleTargetRef");
    let kept = |name| {
        before.is_some_and(|old| {
            target
                .get(name)
                .same_as(old.get("scaleTargetRef").get(name))
        })
    };
    let version = target
        .get("apiVersion")
        .when(!(kept("apiVersion") && kept("kind")));
    let has_group = version.str().find('/').is_some_and(|slash| slash > 0);
    let is_core = target.get("kind").str() == "ReplicationController";
    check_api_version(version).ensure(
        has_group || is_core,
        "must name the target's API group, as `apps/v1` does",
    );
    const VERSION: &str = "object.describedObject.apiVersion";
    let old_metrics = before
        .into_iter()
        .flat_map(|before| before.items("metrics"));
    let old_versions: Names<'_> = old_metrics.map(|metric| metric.at(VERSION).str()).collect();
    for version in spec.items("metrics").map(|metric| metric.at(VERSION)) {
        check_api_version(version.when(!old_versions.contains(version.str())));
    }
}

fn check_api_version(version: Field<'_>) -> Field<'_> {
    version.ensure(
        version.str().matches('/').count() <= 1,
        "must be `VERSION` or `GROUP/VERSION`",
    )
}

fn check_reference(reference: Field<'_>) {
    for name in ["kind", "name"] {
        reference.get(name).required().format(path_segment);
    }
}

fn check_metric(metric: Field<'_>) {
    let Some(source) = metric.variant("type", METRIC_SOURCES) else {
        return;
    };
    let target = source.get("target");
    check_target(target);
    let [value, average, utilization] =
        ["value", "averageValue", "averageUtilization"].map(|name| target.get(name));
    match source.name() {
        "resource" | "containerResource" => {
            check_resource(source);
            check_either(utilization, average);
            check_not_both(average, utilization);
            return;
        }
        "pods" => _ = average.required_present(),
        "object" => {
            check_reference(source.get("describedObject"));
            check_either(average, value);
        }
        _ => {
            check_either(average, value);
            check_not_both(value, average);
        }
    }
    source.at("metric.name").required().format(path_segment);
}

fn check_resource(source: Field<'_>) {
    let name = source.get("name").required();
    if source.name() == "containerResource" {
        check_container_resource(name);
        source.get("container").required().format(dns_label);
    }
}

fn check_either(field: Field<'_>, other: Field<'_>) {
    let message = format_args!("is required, unless `{}` is given", other.name());
    field.unless(
        field.is_present() || other.is_present(),
        Reason::Required,
        message,
    );
}

fn check_not_both(field: Field<'_>, other: Field<'_>) {
    let both = field.if_present().when(other.is_present());
    both.forbidden(format_args!("cannot be given with `{}`", other.name()));
}

fn check_target(target: Field<'_>) {
    target
        .get("type")
        .required()
        .one_of_else(Reason::Invalid, &["Utilization", "AverageValue", "Value"]);
    target.get("value").if_present().positive_quantity();
    target.get("averageValue").if_present().positive_quantity();
    target.get("averageUtilization").if_present().at_least(1);
}

fn check_scaling(rules: Field<'_>) {
    rules.get("stabilizationWindowSeconds").within(0..=3600);
    rules
        .get("selectPolicy")
        .one_of(&["Max", "Min", "Disabled"]);
    rules.get("tolerance").non_negative_quantity();
    for policy in rules.get("policies").required().each() {
        policy.get("type").one_of(&["Pods", "Percent"]);
        policy.get("value").at_least(1);
        policy.get("periodSeconds").within(1..=1800);
    }
}
