//! The arithmetic against vectors from the recommender's own tests and from live clusters.

use std::time::Duration;

use kubemodel_formats::checkpoint::BUCKETS;
use serde_json::{Value, from_value, json};

use super::arithmetic::{confidence, round_up, scale, share_of_minimum, widen, with_margin};
use super::v1::{
    HistogramCheckpoint, VerticalPodAutoscalerCheckpoint, VerticalPodAutoscalerCheckpointStatus,
};
use super::{Estimate, Histogram, Recommender, Resource};

const RESOURCES: [Resource; 2] = [Resource::Cpu, Resource::Memory];

#[test]
#[ignore = "needs the corpus"]
fn every_vector_agrees() {
    let text = std::fs::read(kubemodel_testbed::corpus().join("vectors/vpa.json")).unwrap();
    let file: Value = serde_json::from_slice(&text).unwrap();
    let mut checked = 0;
    for vector in file["vectors"].as_array().unwrap() {
        if let Some((ours, expected)) = replay(vector) {
            assert_holds(&ours, &expected, vector);
            checked += 1;
        }
    }
    println!("{checked} vectors");
    assert!(checked >= 70, "only {checked} vectors were replayed");
}

/// Every key of `expected` has the same value in `ours`.
fn assert_holds(ours: &Value, expected: &Value, vector: &Value) {
    match (expected, ours.as_f64()) {
        (Value::Object(keys), _) => keys
            .iter()
            .for_each(|(key, value)| assert_holds(&ours[key], value, vector)),
        (Value::Number(number), Some(ours)) => {
            let (expected, tolerance) = (
                number.as_f64().unwrap(),
                vector["relTol"].as_f64().unwrap_or(0.0),
            );
            assert!(
                (ours - expected).abs() <= tolerance * expected,
                "{}: {ours}, not {expected}",
                vector["id"]
            );
        }
        _ => assert_eq!(ours, expected, "{}", vector["id"]),
    }
}

/// Our answer and the expected one; `None` for the writing of checkpoints, and for bucket layouts
/// that only the recommender's tests use.
fn replay(vector: &Value) -> Option<(Value, Value)> {
    let (input, expected) = (&vector["input"], &vector["expected"]);
    let int = |key: &str| input[key].as_u64().unwrap();
    let float = |key: &str| input[key].as_f64().unwrap();
    let ours = match vector["kind"].as_str().unwrap() {
        "save" => return None,
        "buckets" => return (expected["count"] == BUCKETS).then(|| buckets(expected)),
        "percentile" => return Some(percentile(&vector["derived"], float("p"))),
        "load" => load(input),
        "loadStatus" => {
            let status: VerticalPodAutoscalerCheckpointStatus =
                from_value(input["status"].clone()).unwrap();
            json!({"error": status.recommend().is_err()})
        }
        "estimate" => json!({"amount": sampled(input).percentile(float("p"))}),
        "confidence" => {
            let interval = Duration::from_secs(int("intervalSeconds"));
            let confidence = confidence(
                int("spanSeconds") as i64 * 1_000_000_000,
                int("samples") as i64,
                interval,
            );
            let amount = widen(
                int("base"),
                confidence,
                float("multiplier"),
                float("exponent") as i32,
            );
            json!({"amount": amount, "confidence": confidence})
        }
        "margin" => json!({"amount": with_margin(int("base"), float("fraction"))}),
        "minimum" => json!({"amount": int("base").max(share_of_minimum(int("floor"), 1))}),
        "podMinimum" => {
            let share = |minimum| share_of_minimum(minimum, int("containers") as usize);
            json!({"cpu": share(int("podMinCpuMillicores")), "memory": share(int("podMinMemoryMb") << 20)})
        }
        "amount" if input["unit"] == "cores" => {
            json!({"amount": Resource::Cpu.amount(float("value"))})
        }
        "amount" => json!({"amount": Resource::Memory.amount(float("value"))}),
        "scale" => json!({"amount": scale(int("amount"), float("factor"))}),
        "roundUp" => {
            json!({"amount": round_up(int("amount"), input["multiple"].as_u64().unwrap_or(0))})
        }
        "cap" => figures(|resource| Some(cap(input, resource.name()))),
        "recommend" => recommend(input),
        other => panic!("unknown kind of vector: {other}"),
    };
    Some((ours, expected.clone()))
}

fn buckets(expected: &Value) -> (Value, Value) {
    let starts = expected["starts"].as_array().unwrap().iter();
    let ours =
        |start: &Value| Resource::Memory.bucket_start(start["bucket"].as_u64().unwrap() as usize);
    (
        starts.clone().map(ours).collect(),
        starts.map(|start| start["start"].clone()).collect(),
    )
}

/// The same weights on the real layout must stop in the same bucket.
fn percentile(derived: &Value, fraction: f64) -> (Value, Value) {
    let mut weights = vec![0.0; BUCKETS];
    for (index, weight) in derived["weights"].as_object().unwrap() {
        weights[index.parse::<usize>().unwrap()] = weight.as_f64().unwrap();
    }
    let histogram = histogram(Resource::Memory, weights);
    let expected = histogram
        .buckets()
        .find(|bucket| derived["bucket"] == bucket.index);
    (
        json!(histogram.percentile(fraction)),
        json!(expected.map_or(0, |bucket| bucket.end)),
    )
}

/// Carries a case over from the layout of the tests, which has 11 buckets and its own epsilon.
fn load(input: &Value) -> Value {
    let mut saved: HistogramCheckpoint = from_value(input["histogram"].clone()).unwrap();
    saved.total_weight = saved
        .total_weight
        .map(|total| total * 1e-4 / input["scheme"]["epsilon"].as_f64().unwrap());
    let shifted = |(key, weight): (String, Value)| match key.parse::<usize>() {
        Ok(index) => ((index + BUCKETS - 11).to_string(), weight),
        Err(_) => (key, weight),
    };
    saved.bucket_weights = saved.bucket_weights.map(|weights| {
        weights
            .as_object()
            .unwrap()
            .clone()
            .into_iter()
            .map(shifted)
            .collect()
    });
    match saved.load(Resource::Cpu) {
        Ok(histogram) => json!({"empty": histogram.is_empty()}),
        Err(_) => json!({"error": true}),
    }
}

fn sampled(input: &Value) -> Histogram {
    let resource = RESOURCES
        .into_iter()
        .find(|resource| input["resource"] == resource.name())
        .unwrap();
    let mut weights = vec![0.0; BUCKETS];
    for sample in input["samples"].as_array().unwrap() {
        let holds =
            |&index: &usize| resource.bucket_start(index) <= sample["value"].as_f64().unwrap();
        weights[(0..BUCKETS).rfind(holds).unwrap()] += sample["weight"].as_f64().unwrap();
    }
    histogram(resource, weights)
}

fn histogram(resource: Resource, weights: Vec<f64>) -> Histogram {
    Histogram {
        resource,
        total: weights.iter().sum(),
        weights,
    }
}

fn cap(input: &Value, resource: &str) -> Estimate {
    let amount = |list: &Value| list[resource].as_u64();
    let figure = |name: &str| amount(&input["recommendation"][name]).unwrap();
    let estimate = Estimate {
        target: figure("target"),
        lower_bound: figure("lowerBound"),
        upper_bound: figure("upperBound"),
        uncapped_target: figure("uncappedTarget"),
    };
    let most = amount(&input["policy"]["maxAllowed"]).or(amount(&input["globalMax"]));
    estimate.capped(
        amount(&input["policy"]["minAllowed"]).unwrap_or(0),
        most.unwrap_or(0),
    )
}

fn recommend(input: &Value) -> Value {
    let object = |kind: &str, spec: Value, status: &Value| json!({"apiVersion": "autoscaling.k8s.io/v1", "kind": kind, "metadata": {}, "spec": spec, "status": status});
    let checkpoint = |(name, status)| {
        from_value(object(
            "VerticalPodAutoscalerCheckpoint",
            json!({"containerName": name}),
            status,
        ))
        .unwrap()
    };
    let checkpoints: Vec<VerticalPodAutoscalerCheckpoint> = input["checkpoints"]
        .as_object()
        .unwrap()
        .iter()
        .map(checkpoint)
        .collect();
    let mut policies = input["containerPolicies"]
        .as_array()
        .cloned()
        .unwrap_or_default();
    for policy in &mut policies {
        for bounds in ["minAllowed", "maxAllowed"] {
            policy[bounds]["cpu"] = json!(format!("{}m", policy[bounds]["cpu"]));
        }
    }
    let spec = json!({"targetRef": {"kind": "Deployment", "name": "a"}, "resourcePolicy": {"containerPolicies": policies}});
    let autoscaler = from_value(object("VerticalPodAutoscaler", spec, &Value::Null)).unwrap();
    let minimum = input["flags"]["podMinCpuMillicores"].as_u64().unwrap_or(25);
    let recommender = Recommender::default().pod_minimum(Resource::Cpu, minimum);
    let all = recommender
        .recommend(&checkpoints, Some(&autoscaler))
        .unwrap();
    all.iter()
        .map(|one| (&one.container, figures(|resource| one.estimate(resource))))
        .collect()
}

fn figures(estimate: impl Fn(Resource) -> Option<Estimate>) -> Value {
    let mut all = json!({});
    for (name, estimate) in RESOURCES.map(|resource| (resource.name(), estimate(resource).unwrap()))
    {
        all["target"][name] = estimate.target.into();
        all["lowerBound"][name] = estimate.lower_bound.into();
        all["upperBound"][name] = estimate.upper_bound.into();
        all["uncappedTarget"][name] = estimate.uncapped_target.into();
    }
    all
}
