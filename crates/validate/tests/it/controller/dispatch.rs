use kubemodel_schema::{Kind, Schema, bundled};
use kubemodel_validate::{Issue, Options, Origin, validate, validate_part};

use super::parse;

/// Validates under a schema that allows anything, so that only the controller can object.
fn under_an_open_schema(
    api_version: &str,
    kind: &str,
    spec: &str,
    options: &Options,
) -> Vec<String> {
    let schema =
        Schema::from_node(&parse("{type: object, x-kubernetes-preserve-unknown-fields: true}")[0]);
    let text =
        format!("{{apiVersion: {api_version}, kind: {kind}, metadata: {{name: a}}, spec: {spec}}}");
    let kind = Kind::new(api_version, kind, schema.unwrap());
    let issues = validate(&kind, &mut parse(&text)[0], None, options);
    assert!(
        issues
            .iter()
            .all(|issue| issue.origin == Origin::Controller)
    );
    let errors = issues.iter().filter(|issue| issue.is_error());
    let mut paths: Vec<_> = errors
        .map(|issue| format!("{} {}", issue.rule, issue.path))
        .collect();
    paths.sort();
    paths
}

fn part(family: &str, name: &str, text: &str) -> Vec<Issue> {
    let definitions = bundled::family(family).unwrap().definitions;
    let (_, schema) = definitions
        .iter()
        .find(|(id, _)| id.ends_with(&format!(".{name}")))
        .unwrap();
    validate_part(schema, &mut parse(text)[0], None, &Options::default())
}

#[test]
fn rules_go_by_group_and_kind_and_can_be_turned_off() {
    let check = |api_version, options| {
        under_an_open_schema(api_version, "Rollout", "{replicas: -1}", &options)
    };
    let all = [
        "rollout-negative-value spec.replicas",
        "rollout-pod-template spec.template",
        "rollout-selector spec.selector",
        "rollout-strategy spec.strategy",
    ];
    assert_eq!(check("argoproj.io/v1alpha1", Options::default()), all);
    assert!(check("example.com/v1alpha1", Options::default()).is_empty());
    assert!(
        check(
            "argoproj.io/v1alpha1",
            Options {
                controller_rules: false,
                ..Options::default()
            }
        )
        .is_empty()
    );
}

#[test]
fn the_webhook_repeats_what_the_vpa_crd_would_refuse() {
    let spec = "{updatePolicy: {updateMode: Never, evictAfterOOMSeconds: 0}, startupBoost: {cpu: {type: Twice}},
        resourcePolicy: {containerPolicies: [{containerName: a, mode: Half, memoryAggregationIntervalCount: 0,
        startupBoost: {cpu: {type: Quantity}}}]}}";
    let expected = [
        "vpa-container-policy spec.resourcePolicy.containerPolicies[0].mode",
        "vpa-eviction-limits spec.updatePolicy.evictAfterOOMSeconds",
        "vpa-recommender-setting spec.resourcePolicy.containerPolicies[0].memoryAggregationIntervalCount",
        "vpa-startup-boost spec.resourcePolicy.containerPolicies[0].startupBoost.cpu.quantity",
        "vpa-startup-boost spec.startupBoost.cpu.type",
        "vpa-target spec.targetRef",
        "vpa-update-mode spec.updatePolicy.updateMode",
    ];
    let found = under_an_open_schema(
        "autoscaling.k8s.io/v1",
        "VerticalPodAutoscaler",
        spec,
        &Options::default(),
    );
    assert_eq!(found, expected);
}

#[test]
fn a_multidim_autoscaler_is_held_to_its_own_crd_under_any_schema() {
    let spec = "{goals: {metrics: [{type: Pods, resource: {name: memory, target: {type: Most, averageUtilization: 101}}}]},
        constraints: {containerControlledResources: [cpu], global: {minReplicas: -1, maxReplicas: -1}}, policy: {updateMode: ''}}";
    let expected = [
        "multidim-constraints spec.constraints.containerControlledResources[0]",
        "multidim-constraints spec.constraints.global.maxReplicas",
        "multidim-constraints spec.constraints.global.minReplicas",
        "multidim-goal spec.goals.metrics[0].resource.name",
        "multidim-goal spec.goals.metrics[0].resource.target.averageUtilization",
        "multidim-goal spec.goals.metrics[0].resource.target.type",
        "multidim-goal spec.goals.metrics[0].type",
        "multidim-target spec.scaleTargetRef",
        "multidim-update-mode spec.policy.updateMode",
    ];
    let found = under_an_open_schema(
        "autoscaling.gke.io/v1beta1",
        "MultidimPodAutoscaler",
        spec,
        &Options::default(),
    );
    assert_eq!(found, expected);
}

#[test]
fn nested_types_have_their_rules() {
    for (family, name, text, path) in [
        (
            "argo-rollouts",
            "CanaryStep",
            "{setWeight: 120}",
            "setWeight",
        ),
        (
            "argo-rollouts",
            "CanaryStep",
            "{pause: {duration: soon}}",
            "pause.duration",
        ),
        (
            "argo-rollouts",
            "CanaryStrategy",
            "{steps: [{setCanaryScale: {}}]}",
            "steps[0].setCanaryScale",
        ),
        (
            "argo-rollouts",
            "RolloutExperimentStep",
            "{templates: [], duration: '5'}",
            "duration",
        ),
        (
            "argo-rollouts",
            "RolloutExperimentTemplate",
            "{name: a, specRef: new}",
            "specRef",
        ),
        (
            "autoscaler",
            "HistogramCheckpoint",
            "{totalWeight: -1}",
            "totalWeight",
        ),
        (
            "autoscaler",
            "VerticalPodAutoscalerCheckpointStatus",
            "{version: v1}",
            "version",
        ),
        (
            "autoscaler",
            "VerticalPodAutoscalerCheckpointList",
            "{items: [{}]}",
            "items[0].status.version",
        ),
        ("gke", "MetricTarget", "{type: Value}", "value"),
    ] {
        let found: Vec<_> = part(family, name, text)
            .iter()
            .map(|issue| (issue.origin, issue.path.to_string()))
            .collect();
        assert_eq!(
            found,
            [(Origin::Controller, path.to_owned())],
            "{name} {text}"
        );
    }
}

#[test]
fn a_step_on_its_own_is_not_blamed_for_routers_that_it_cannot_see() {
    for text in [
        "{setCanaryScale: {replicas: 1}}",
        "{setMirrorRoute: {name: a}}",
        "{experiment: {templates: [{name: a, specRef: canary, weight: 5}]}}",
    ] {
        assert_eq!(part("argo-rollouts", "CanaryStep", text), [], "{text}");
    }
}
