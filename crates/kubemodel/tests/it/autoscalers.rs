//! Recommendations, and the MultidimPodAutoscaler's arithmetic.

use std::time::Duration;

use kubemodel::Model;
use kubemodel::autoscaler::v1::*;
use kubemodel::autoscaler::{Recommendation, Recommender, Resource};
use kubemodel::gke::CpuLoad;
use kubemodel::gke::v1beta1::MultidimPodAutoscaler;

/// A day of samples. CPU is half in bucket 20, which ends at 357m, and half in 36, at 1016m.
const STATUS: &str = "{version: v3, firstSampleStart: '2026-01-01T00:00:00Z', lastSampleStart: '2026-01-02T00:00:00Z',
    totalSamplesCount: 1440, cpuHistogram: {totalWeight: 8, bucketWeights: {'20': 10000, '36': 10000}}}";

fn checkpoint(container: &str) -> VerticalPodAutoscalerCheckpoint {
    let spec = VerticalPodAutoscalerCheckpointSpec::default().container_name(container);
    let status = VerticalPodAutoscalerCheckpointStatus::from_yaml(STATUS).unwrap();
    VerticalPodAutoscalerCheckpoint::default()
        .spec(spec)
        .status(status)
}

fn recommend(
    recommender: &Recommender,
    containers: &[&str],
    policies: &str,
) -> Vec<Recommendation> {
    let autoscaler = VerticalPodAutoscaler::from_yaml(&format!(
        "{{apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler,
          metadata: {{annotations: {{vpa-post-processor.kubernetes.io/web_integerCPU: 'true'}}}},
          spec: {{targetRef: {{kind: Deployment, name: a}}, resourcePolicy: {{containerPolicies: [{policies}]}}}}}}"
    ));
    let checkpoints: Vec<_> = containers.iter().map(|name| checkpoint(name)).collect();
    recommender
        .recommend(&checkpoints, Some(&autoscaler.unwrap()))
        .unwrap()
}

/// The lower bound, target and upper bound of the CPU of a container named `web`.
fn cpu(recommender: Recommender, policies: &str) -> [u64; 3] {
    let cpu = recommend(&recommender, &["web"], policies)[0].cpu.unwrap();
    [cpu.lower_bound, cpu.target, cpu.upper_bound]
}

#[test]
fn buckets_end_on_the_recommenders_very_bytes() {
    let saved = HistogramCheckpoint::from_yaml("{totalWeight: 1, bucketWeights: {'0': 1, '3': 1}}")
        .unwrap();
    let ends: Vec<_> = saved
        .load(Resource::Memory)
        .unwrap()
        .buckets()
        .map(|bucket| bucket.end)
        .collect();
    assert_eq!(ends, [10_000_000, 20_499_999, 31_524_999, 43_101_249]);
    assert_eq!(
        [0.0, 0.5, 0.51, 2.0].map(|p| saved.percentile(Resource::Memory, p).unwrap()),
        [ends[0], ends[0], ends[3], ends[3]]
    );
    assert!(
        saved
            .total_weight(1e-4)
            .load(Resource::Cpu)
            .unwrap()
            .is_empty()
    );
}

#[test]
fn each_setting_moves_its_figure() {
    let (default, resource) = (Recommender::default, Resource::Cpu);
    assert_eq!(cpu(default(), ""), [409, 1168, 2336]);
    assert_eq!(cpu(default().margin(0.0), ""), [356, 1016, 2032]);
    assert_eq!(
        cpu(default().target_percentile(resource, 0.5), ""),
        [409, 410, 2336]
    );
    assert_eq!(
        cpu(
            default()
                .lower_bound_percentile(resource, 0.6)
                .upper_bound_percentile(resource, 0.1),
            ""
        ),
        [1165, 1168, 820]
    );
    assert_eq!(
        cpu(
            default().confidence_interval(resource, Duration::from_secs(6 * 3600)),
            ""
        )[2],
        1460
    );
    assert_eq!(
        cpu(
            default()
                .pod_minimum(resource, 500)
                .round_up_to(resource, 300),
            ""
        ),
        [600, 1200, 2400]
    );
    assert_eq!(cpu(default().whole_cores(true), ""), [1000, 2000, 3000]);
}

#[test]
fn policies_cap_filter_and_remove() {
    let limited = || Recommender::default().maximum(Resource::Cpu, 1000);
    assert_eq!(
        cpu(
            limited(),
            "{containerName: '*', minAllowed: {cpu: '9'}}, {containerName: '*'}"
        ),
        [409, 1000, 1000]
    );
    let own = "{containerName: web, minAllowed: {cpu: 500m}, maxAllowed: {cpu: '2'}}, {containerName: '*', mode: 'Off'}";
    assert_eq!(cpu(limited(), own), [500, 1168, 2000]);

    let policies =
        "{containerName: b, mode: 'Off'}, {containerName: c, controlledResources: [memory]}";
    let all = recommend(&Recommender::default(), &["a", "b", "c"], policies);
    let shown: Vec<_> = all
        .iter()
        .map(|one| {
            (
                &*one.container,
                one.cpu.is_some(),
                one.memory.unwrap().target,
            )
        })
        .collect();
    assert_eq!(shown, [("a", true, 125 << 20), ("c", false, 125 << 20)]);
    let status = RecommendedContainerResources::from(all[0].clone());
    assert_eq!(
        [&status.target["cpu"].0, &status.target["memory"].0],
        ["1168m", "125Mi"]
    );
}

#[test]
fn a_checkpoint_that_would_not_load_says_where() {
    for (old, new, path) in [
        ("v3", "v2", "version"),
        ("'36'", "'176'", "cpuHistogram.bucketWeights[176]"),
        ("'20': 10000", "'20': -1", "cpuHistogram.bucketWeights[20]"),
        (
            "'20': 10000",
            "'20': 1e300",
            "cpuHistogram.bucketWeights[20]",
        ),
        (
            "totalWeight: 8",
            "totalWeight: -8",
            "cpuHistogram.totalWeight",
        ),
    ] {
        let status =
            VerticalPodAutoscalerCheckpointStatus::from_yaml(&STATUS.replace(old, new)).unwrap();
        assert_eq!(status.recommend().unwrap_err().path(), path);
    }
    let twice = Recommender::default().recommend(&[checkpoint("web"), checkpoint("web")], None);
    assert_eq!(
        twice.unwrap_err().to_string(),
        "web: has more than one checkpoint"
    );
}

#[test]
fn no_numbers_overflow() {
    for total in [0.0, f64::MIN_POSITIVE, f64::MAX] {
        for (samples, fraction) in [(i64::MIN, f64::NAN), (0, -1.0), (i64::MAX, f64::INFINITY)] {
            let histogram =
                HistogramCheckpoint::from_yaml("bucketWeights: {'0': 1, '175': 4294967295}")
                    .unwrap();
            let status = VerticalPodAutoscalerCheckpointStatus::from_yaml(
                "{version: v3, lastSampleStart: '9999-01-01T00:00:00Z'}",
            );
            let status = status
                .unwrap()
                .total_samples_count(samples)
                .memory_histogram(histogram.total_weight(total));
            let recommender = Recommender::default()
                .margin(fraction)
                .target_percentile(Resource::Memory, fraction)
                .confidence_interval(Resource::Memory, Duration::ZERO)
                .round_up_to(Resource::Cpu, u64::MAX);
            let all = recommender
                .recommend([&checkpoint("web").status(status)], None)
                .unwrap();
            assert!((250 << 20..=2 * 10_u64.pow(14)).contains(&all[0].memory.unwrap().target));
        }
    }
}

fn multidim(targets: &[&str], constraints: &str) -> MultidimPodAutoscaler {
    let metric =
        |target| format!("{{type: Resource, resource: {{name: cpu, target: {{{target}}}}}}}");
    let metrics = targets.iter().map(metric).collect::<Vec<_>>().join(", ");
    let text = format!(
        "{{apiVersion: autoscaling.gke.io/v1beta1, kind: MultidimPodAutoscaler, metadata: {{}}, spec: {{scaleTargetRef: {{}},
          goals: {{metrics: [{metrics}]}}, constraints: {{containerControlledResources: [memory], {constraints}}}}}}}"
    );
    MultidimPodAutoscaler::from_yaml(&text).unwrap()
}

#[test]
fn replicas_follow_the_load_outside_the_tolerance() {
    let at = |goals: &[&str], constraints, replicas, percent| {
        multidim(goals, constraints).replicas_for(replicas, CpuLoad::Utilization(percent))
    };
    let half = ["type: Utilization, averageUtilization: 50"];
    assert_eq!(
        [44, 45, 55, 56, 0].map(|percent| at(&half, "", 100, percent).unwrap()),
        [88, 100, 100, 113, 1]
    );
    assert_eq!(at(&half, "", 25, 28), Some(15));
    assert_eq!(at(&half, "", u64::MAX, u64::MAX), Some(u64::MAX));
    assert_eq!(
        [1, 400].map(|percent| at(
            &half,
            "global: {minReplicas: 3, maxReplicas: 9}",
            4,
            percent
        )
        .unwrap()),
        [3, 9]
    );
    assert_eq!(at(&[half[0], "averageUtilization: 25"], "", 4, 50), Some(8));
    assert_eq!(
        at(
            &[
                "averageUtilization: 0",
                "type: Value, value: 1",
                "averageValue: 1"
            ],
            "",
            4,
            50
        ),
        None
    );
    assert_eq!(
        multidim(&["averageValue: 250m"], "").replicas_for(2, CpuLoad::AverageMillicores(600)),
        Some(5)
    );
}

#[test]
fn memory_stays_within_its_constraints() {
    let autoscaler = multidim(
        &[],
        "pod: {requests: {maxAllowed: {memory: 900}}}, container: [{name: '*', requests: {minAllowed: {memory: '100'},
         maxAllowed: {memory: 0.5k}}}, {name: big}, {name: odd, requests: {minAllowed: {memory: lots}}}]",
    );
    assert_eq!(
        [1, 200, 1000].map(|wanted| autoscaler.memory_request("web", wanted).unwrap()),
        [100, 200, 500]
    );
    assert_eq!(autoscaler.memory_request("big", 1000), Ok(900));
    assert_eq!(
        autoscaler.memory_request("odd", 1).unwrap_err().path(),
        "spec.constraints.container[2].requests.minAllowed[memory]"
    );
}
