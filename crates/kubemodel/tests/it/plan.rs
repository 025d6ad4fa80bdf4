//! What a release will do.

use std::time::Duration;

use kubemodel::Model;
use kubemodel::argo_rollouts::v1alpha1::{
    CanaryStep, Metric, Rollout, RolloutExperimentStep, RolloutPause,
};
use kubemodel::argo_rollouts::{Action, Plan, Strategy, SurpriseKind, Wait};
use proptest::prelude::*;

const ROUTER: &str = "trafficRouting: {smi: {}}";

fn plan_of(spec: &str) -> Plan {
    let text = format!(
        "{{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {{}}, spec: {{{spec}}}}}"
    );
    Rollout::from_yaml(&text).unwrap().plan()
}

fn canary(replicas: impl std::fmt::Display, canary: &str) -> Plan {
    plan_of(&format!(
        "replicas: {replicas}, strategy: {{canary: {{{canary}}}}}"
    ))
}

fn pods(plan: &Plan) -> Vec<(u64, u64)> {
    plan.steps
        .iter()
        .map(|step| (step.canary_replicas, step.stable_replicas))
        .collect()
}

fn surprises(plan: &Plan) -> Vec<(Option<usize>, SurpriseKind)> {
    plan.surprises
        .iter()
        .map(|surprise| (surprise.step, surprise.kind))
        .collect()
}

#[test]
fn a_step_is_an_enum_whose_first_action_is_the_one_waited_for() {
    let step = CanaryStep::from_yaml("{plugin: {name: a}, setWeight: 5}").unwrap();
    assert_eq!(step.action(), Some(Action::SetWeight(5)));
    assert!(matches!(step.actions().last(), Some(Action::Plugin(plugin)) if plugin.name == "a"));
    assert_eq!(CanaryStep::default().action(), None);
}

#[test]
fn durations_are_durations() {
    let pause = |text| RolloutPause::from_yaml(text).unwrap().parsed_duration();
    assert_eq!(pause("{}"), Ok(None));
    assert_eq!(pause("duration: 1.5m"), Ok(Some(Duration::from_secs(90))));
    assert_eq!(
        pause("duration: -1").unwrap_err().to_string(),
        "duration: must not be negative"
    );
    assert_eq!(
        RolloutPause::from(Duration::from_secs(7)).parsed_duration(),
        pause("duration: 7")
    );
    assert_eq!(
        RolloutExperimentStep::default()
            .duration("300")
            .parsed_duration()
            .unwrap_err()
            .path(),
        "duration"
    );
    assert_eq!(
        Metric::default().interval("250ms").parsed_interval(),
        Ok(Some(Duration::from_millis(250)))
    );
}

#[test]
fn weights_become_pods_in_four_ways() {
    let steps = "steps: [{setWeight: 5}, {setWeight: 20}, {setWeight: 50}, {setWeight: 90}, {setWeight: 100}]";
    let with = |settings: &str| pods(&canary(8, &format!("{steps}, {settings}")));
    assert_eq!(with(""), [(1, 8), (2, 7), (4, 4), (8, 1), (8, 0)]);
    assert_eq!(
        with("maxSurge: 0"),
        [(1, 7), (2, 6), (4, 4), (7, 1), (8, 0)]
    );
    assert_eq!(with(ROUTER), [(1, 8), (2, 8), (4, 8), (8, 8), (8, 8)]);
    assert_eq!(
        with(&format!("{ROUTER}, dynamicStableScale: true")),
        [(1, 8), (2, 7), (4, 4), (8, 1), (8, 0)]
    );
}

#[test]
fn a_scale_outlives_later_weights_until_it_is_cancelled() {
    let steps = "steps: [{setCanaryScale: {replicas: 1, weight: 90}}, {setWeight: 50}, {setCanaryScale: {weight: 80}}, {setCanaryScale: {}}]";
    let plan = canary(10, &format!("{ROUTER}, minPodsPerReplicaSet: 2, {steps}"));
    assert_eq!(pods(&plan), [(1, 10), (1, 10), (8, 10), (5, 10)]);
    assert_eq!(
        surprises(&plan),
        [(Some(1), SurpriseKind::CanaryOverloaded)]
    );
    let dynamic = canary(
        10,
        &format!("{ROUTER}, minPodsPerReplicaSet: 2, dynamicStableScale: true, {steps}"),
    );
    assert_eq!(pods(&dynamic), [(2, 10), (2, 10), (8, 5), (5, 5)]);
}

#[test]
fn the_minimum_of_pods_is_never_above_the_replicas() {
    let plan = canary(
        2,
        &format!("{ROUTER}, minPodsPerReplicaSet: 5, steps: [{{setWeight: 10}}]"),
    );
    assert_eq!(pods(&plan), [(2, 2)]);
}

#[test]
fn the_real_share_follows_the_router_or_else_the_pods() {
    let share = |settings: &str| {
        canary(3, &format!("steps: [{{setWeight: 10}}], {settings}")).steps[0].canary_share
    };
    assert_eq!(share(ROUTER), 0.1);
    assert_eq!(
        share("trafficRouting: {nginx: {}, maxTrafficWeight: 1000}"),
        0.01
    );
    assert_eq!(share(""), 0.25);
    assert_eq!(share("trafficRouting: {plugins: {}}"), 0.25);
}

#[test]
fn surprises_are_told_at_the_step_that_brings_them() {
    use SurpriseKind::*;
    let experiment = |settings| {
        format!(
            "{{experiment: {{{settings} templates: [{{name: a, specRef: canary, weight: 60}}]}}}}"
        )
    };
    for (replicas, settings, expected) in [
        (
            2,
            "maxSurge: 0, steps: [{setWeight: 75}, {pause: {}}]".to_owned(),
            vec![(Some(0), NoCanaryPod)],
        ),
        (
            2,
            format!("{ROUTER}, steps: [{{setCanaryScale: {{replicas: 0}}}}, {{setWeight: 5}}]"),
            vec![(Some(1), NoCanaryPod)],
        ),
        (
            2,
            "steps: [{setWeight: 10}, {setWeight: 50}]".to_owned(),
            vec![(Some(0), ShareFarFromWeight)],
        ),
        (0, "steps: [{setWeight: 10}]".to_owned(), vec![]),
        (
            2,
            format!(
                "{ROUTER}, steps: [{}, {}]",
                experiment(""),
                experiment("duration: '60',")
            ),
            vec![(Some(0), EndlessExperiment), (Some(1), EndlessExperiment)],
        ),
        (
            2,
            format!(
                "{ROUTER}, steps: [{}]",
                experiment("analyses: [{name: a, templateName: a, requiredForCompletion: true}],")
            ),
            vec![],
        ),
        (
            2,
            format!(
                "{ROUTER}, steps: [{{setWeight: 50}}, {}]",
                experiment("duration: 1m,")
            ),
            vec![(Some(1), TrafficOverbooked)],
        ),
    ] {
        assert_eq!(
            surprises(&canary(replicas, &settings)),
            expected,
            "{settings}"
        );
    }
    assert_eq!(surprises(&plan_of("paused: true")), [(None, Paused)]);
}

#[test]
fn the_peak_counts_surge_overlap_and_lingering_experiments() {
    let peak = |settings: &str| canary(10, settings).peak_pods;
    assert_eq!(peak(""), 13);
    assert_eq!(peak("maxSurge: 0"), 10);
    assert_eq!(peak(ROUTER), 20);
    assert_eq!(
        peak(&format!(
            "{ROUTER}, dynamicStableScale: true, steps: [{{setWeight: 30}}, {{setWeight: 70}}]"
        )),
        14
    );
    let experiment =
        "{experiment: {duration: 1m, templates: [{name: a, specRef: canary, replicas: 2}]}}";
    assert_eq!(peak(&format!("{ROUTER}, steps: [{experiment}]")), 22);
    assert_eq!(
        peak(&format!(
            "{ROUTER}, steps: [{experiment}, {{pause: {{duration: 30}}}}]"
        )),
        20
    );
}

#[test]
fn the_least_time_is_the_sum_of_the_known_waits() {
    let plan = plan_of(
        "replicas: 4, minReadySeconds: 5, strategy: {canary: {steps: [{setWeight: 50}, {pause: {duration: 2m}},
         {pause: {}}, {analysis: {}}, {pause: {duration: soon}}, {plugin: {name: a}}]}}",
    );
    let waits: Vec<_> = plan.steps.iter().map(|step| step.wait).collect();
    let two_minutes = Wait::Time(Duration::from_secs(120));
    assert_eq!(
        waits,
        [
            Wait::Ready,
            two_minutes,
            Wait::Promotion,
            Wait::Analysis,
            Wait::Invalid,
            Wait::Plugin
        ]
    );
    assert_eq!(plan.least_time, Duration::from_secs(130));
}

#[test]
fn blue_green_previews_waits_and_switches() {
    let plan = plan_of(
        "replicas: 4, strategy: {blueGreen: {activeService: a, previewReplicaCount: 1, autoPromotionSeconds: 60,
         prePromotionAnalysis: {}, postPromotionAnalysis: {}}}",
    );
    assert_eq!(plan.strategy, Strategy::BlueGreen);
    assert_eq!(
        pods(&plan),
        [(1, 4), (1, 4), (1, 4), (4, 4), (4, 4), (4, 4)]
    );
    assert_eq!(
        plan.steps.iter().position(|step| step.canary_weight == 100),
        Some(4)
    );
    assert_eq!(
        (
            plan.peak_pods,
            plan.least_time.as_secs(),
            plan.scale_down_delay.as_secs()
        ),
        (8, 60, 30)
    );
    let manual = plan_of(
        "strategy: {blueGreen: {activeService: a, autoPromotionEnabled: false, autoPromotionSeconds: 60}}",
    );
    assert_eq!(manual.steps[1].wait, Wait::Promotion);
}

#[test]
fn requests_are_what_the_scheduler_counts() {
    let requests = |pod: &str| {
        let plan = plan_of(&format!("replicas: 2, template: {{spec: {{{pod}}}}}"));
        plan.peak_requests()
            .map(|peak| (peak.cpu_millicores, peak.memory_bytes >> 20))
    };
    let containers = "containers: [{name: a, resources: {requests: {cpu: 100m}, limits: {cpu: '4', memory: 1Mi}}}, {name: b}]";
    assert_eq!(requests(containers), Some((200, 2)));
    let starters = "initContainers: [{name: sidecar, restartPolicy: Always, resources: {requests: {cpu: 50m, memory: 1Mi}}},
        {name: once, resources: {requests: {cpu: 200m}}}]";
    assert_eq!(
        requests(&format!("{containers}, {starters}, overhead: {{cpu: 10m}}")),
        Some((520, 4))
    );
    assert_eq!(
        requests(&format!(
            "{containers}, resources: {{requests: {{cpu: '1'}}}}"
        )),
        Some((2000, 2))
    );
    assert_eq!(
        requests("containers: [{name: a, resources: {requests: {memory: 1GB}}}]"),
        None
    );
}

#[test]
fn a_rollout_is_validated_among_what_it_refers_to() {
    let rollout = Rollout::from_yaml(
        "{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: shop}, spec: {selector: {matchLabels: {app: shop}},
          template: {metadata: {labels: {app: shop}}, spec: {containers: [{name: web, image: shop}]}},
          strategy: {blueGreen: {activeService: live}}}}",
    );
    let service = |app| kubemodel::json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "live"}, "spec": {"selector": {"app": app}}});
    let rollout = rollout.unwrap();
    assert_eq!(rollout.validate_among([service("shop")]), Ok(()));
    let invalid = rollout.validate_among([service("cart")]).unwrap_err();
    assert_eq!(
        invalid.issues()[0].path(),
        "spec.strategy.blueGreen.activeService"
    );
    assert!(CanaryStep::default().set_weight(120).validate().is_err());
}

fn extreme() -> impl proptest::strategy::Strategy<Value = i32> {
    prop_oneof![Just(i32::MIN), Just(i32::MAX), -2..4, 98..102, any::<i32>()]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn no_numbers_overflow([a, b, c, d, e] in proptest::array::uniform5(extreme()), routed: bool) {
        let routing = if routed { format!("trafficRouting: {{smi: {{}}, maxTrafficWeight: {b}}},") } else { String::new() };
        let set = format!("{{name: a, specRef: a, weight: {e}, replicas: {d}}}");
        let plan = canary(a, &format!(
            "{routing} dynamicStableScale: true, maxSurge: '{d}{}%', minPodsPerReplicaSet: {e}, steps: [{{setWeight: {c}}},
             {{setCanaryScale: {{weight: {d}}}}}, {{experiment: {{templates: [{set}, {set}]}}}}, {{pause: {{duration: {e}}}}}]",
            e.unsigned_abs(),
        ));
        for step in &plan.steps {
            prop_assert!((0.0..=1.0).contains(&step.canary_share));
            prop_assert!(plan.peak_pods >= step.canary_replicas.saturating_add(step.stable_replicas));
        }
    }
}

mod corpus {
    use kubemodel::argo_rollouts::v1alpha1::RolloutPause;
    use serde_json::{Value, json};

    fn plan(replicas: &Value, canary: &Value) -> super::Plan {
        super::plan_of(&format!(
            "replicas: {replicas}, strategy: {{canary: {canary}}}"
        ))
    }

    /// Our answer; `None` for a single reconciliation, which a plan does not show.
    fn replay(kind: &str, input: &Value) -> Option<Value> {
        let (replicas, state) = (&input["replicas"], &input["state"]);
        let set_weight = json!([{"setWeight": input["weight"]}]);
        let plan = match kind {
            "basicPass" => return None,
            "routed" if state["abort"] == true => return None,
            "pause" => {
                let pause: RolloutPause = serde_json::from_value(input.clone()).unwrap();
                let seconds = pause
                    .parsed_duration()
                    .map_or(-1, |length| length.unwrap_or_default().as_secs() as i64);
                return Some(json!({"seconds": seconds}));
            }
            "split" => plan(
                replicas,
                &json!({"maxSurge": input["maxSurge"], "steps": set_weight}),
            ),
            "podsForWeight" => plan(
                replicas,
                &json!({"trafficRouting": {"maxTrafficWeight": input["maxWeight"]}, "steps": set_weight}),
            ),
            "limits" => plan(
                replicas,
                &json!({"maxSurge": input["maxSurge"], "maxUnavailable": input["maxUnavailable"]}),
            ),
            "routed" | "stepWeight" => plan(replicas, &input["canary"]),
            other => panic!("unknown kind of vector: {other}"),
        };
        let step = plan
            .steps
            .get(state["stepIndex"].as_u64().unwrap_or(0) as usize)
            .unwrap_or(&plan.end);
        Some(json!({
            "canary": step.canary_replicas, "stable": step.stable_replicas, "pods": step.canary_replicas,
            "weight": step.canary_weight, "surge": plan.max_surge, "unavailable": plan.max_unavailable,
        }))
    }

    #[test]
    #[ignore = "needs the corpus"]
    fn every_settled_vector_agrees() {
        let text = std::fs::read(kubemodel_testbed::corpus().join("vectors/canary.json")).unwrap();
        let file: Value = serde_json::from_slice(&text).unwrap();
        let mut checked = 0;
        for vector in file["vectors"].as_array().unwrap() {
            let Some(ours) = replay(vector["kind"].as_str().unwrap(), &vector["input"]) else {
                continue;
            };
            let mut expected = vector["expected"].as_object().unwrap().clone();
            expected.remove("unparsable");
            if let Some(uncapped) = expected.remove("unavailableBeforeCap") {
                expected.insert(
                    "unavailable".into(),
                    uncapped
                        .as_u64()
                        .min(vector["input"]["replicas"].as_u64())
                        .into(),
                );
            }
            for (key, value) in expected {
                assert_eq!(ours[&key], value, "{} {key}", vector["id"]);
            }
            checked += 1;
        }
        println!("{checked} vectors");
        assert!(checked >= 60, "only {checked} vectors were replayed");
    }
}
