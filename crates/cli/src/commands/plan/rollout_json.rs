//! A Rollout's plan as JSON.

use kubemodel::argo_rollouts::{
    Plan, PlannedStep, Requests, Strategy, Surprise, SurpriseKind, Wait,
};
use serde_json::{Value, json};

pub fn fields(plan: &Plan) -> Value {
    let strategy = match plan.strategy {
        Strategy::Canary | Strategy::RoutedCanary => Some("canary"),
        Strategy::BlueGreen => Some("blueGreen"),
        _ => None,
    };
    json!({
        "strategy": strategy,
        "trafficRouting": plan.strategy == Strategy::RoutedCanary,
        "replicas": plan.replicas,
        "maxWeight": plan.max_weight,
        "maxSurge": plan.max_surge,
        "maxUnavailable": plan.max_unavailable,
        "steps": plan.steps.iter().enumerate().map(step).collect::<Value>(),
        "end": step((plan.steps.len(), &plan.end)),
        "backgroundAnalysis": plan.background_analysis,
        "peakPods": plan.peak_pods,
        "podRequests": plan.pod_requests.map(requests),
        "peakRequests": plan.peak_requests().map(requests),
        "leastSeconds": plan.least_time.as_secs(),
        "scaleDownDelaySeconds": plan.scale_down_delay.as_secs(),
        "warnings": plan.surprises.iter().map(warning).collect::<Value>(),
    })
}

fn step((index, step): (usize, &PlannedStep)) -> Value {
    let (waits_for, seconds) = match step.wait {
        Wait::Time(length) => ("time", Some(length.as_secs())),
        Wait::Promotion => ("promotion", None),
        Wait::Analysis => ("analysis", None),
        Wait::Plugin => ("plugin", None),
        Wait::Termination => ("termination", None),
        Wait::Invalid => ("invalid", None),
        _ => ("ready", None),
    };
    json!({
        "index": index,
        "summary": step.summary,
        "canaryReplicas": step.canary_replicas,
        "stableReplicas": step.stable_replicas,
        "experimentReplicas": step.experiment_replicas,
        "canaryWeight": step.canary_weight,
        "canaryShare": step.canary_share,
        "experimentShare": step.experiment_share,
        "waitsFor": waits_for,
        "waitSeconds": seconds,
    })
}

fn requests(requests: Requests) -> Value {
    json!({"cpuMillicores": requests.cpu_millicores, "memoryBytes": requests.memory_bytes})
}

fn warning(surprise: &Surprise) -> Value {
    let kind = match surprise.kind {
        SurpriseKind::NoCanaryPod => "noCanaryPod",
        SurpriseKind::ShareFarFromWeight => "shareFarFromWeight",
        SurpriseKind::CanaryOverloaded => "canaryOverloaded",
        SurpriseKind::EndlessExperiment => "endlessExperiment",
        SurpriseKind::TrafficOverbooked => "trafficOverbooked",
        SurpriseKind::Paused => "paused",
        _ => "other",
    };
    json!({"kind": kind, "step": surprise.step, "message": surprise.message})
}
