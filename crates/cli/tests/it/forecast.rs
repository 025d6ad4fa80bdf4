//! `kubemodel plan` and `kubemodel recommend`.

use std::fs;

use serde_json::json;
use snapbox::cmd::Command;

use crate::folder::Outcome;
use crate::repository;

fn command(arguments: &str) -> Command {
    let command = Command::new(env!("CARGO_BIN_EXE_kubemodel")).current_dir(repository(""));
    command
        .env_remove("CLICOLOR_FORCE")
        .args(arguments.split(' '))
}

fn run(arguments: &str, stdin: &str) -> Outcome {
    Outcome::of(command(arguments).stdin(stdin))
}

/// An example with `old` replaced by `new`.
fn edited(example: &str, old: &str, new: &str) -> String {
    let text = fs::read_to_string(repository("examples").join(example)).unwrap();
    assert!(text.contains(old), "{example} has no {old}");
    text.replacen(old, new, 1)
}

#[test]
fn colour_adds_nothing_but_colour() {
    for arguments in [
        "plan examples/rollouts examples/autoscalers",
        "recommend examples/autoscalers",
    ] {
        let output = command(arguments)
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let coloured = String::from_utf8(output.stdout).unwrap();
        assert!(coloured.contains('\x1b'));
        assert_eq!(
            anstream::adapter::strip_str(&coloured).to_string(),
            run(arguments, "").out
        );
    }
}

#[test]
fn a_plan_follows_the_workload_and_takes_another_replica_count() {
    let report = run(
        "plan examples/rollouts/search.yaml --replicas 20 --output json",
        "",
    )
    .json();
    let rollout = &report["rollouts"][0];
    assert_eq!(
        (&rollout["name"], &rollout["leastSeconds"]),
        (&json!("search"), &json!(3600))
    );
    assert_eq!(
        rollout["peakRequests"],
        json!({"cpuMillicores": 40_000, "memoryBytes": 80_u64 << 30})
    );
    let step = ["index", "canaryReplicas", "stableReplicas", "canaryWeight"]
        .map(|key| &rollout["steps"][4][key]);
    assert_eq!(step, [4, 2, 20, 60]);
}

#[test]
fn an_invalid_rollout_gets_its_plan_with_the_issues_beside_it() {
    let input = edited("rollouts/checkout.yaml", "setWeight: 90", "setWeight: 120");
    let outcome = run("plan -", &input);
    assert_eq!(outcome.code, 1);
    assert!(
        outcome.out.contains("6  setWeight 120") && outcome.out.contains("must be from 0 to 100")
    );
    let issue = &run("plan - -o json", &input).json()["rollouts"][0]["issues"][0];
    assert_eq!(
        (&issue["origin"], &issue["line"]),
        (&json!("controller"), &json!(30))
    );
}

#[test]
fn a_rollout_that_does_not_decode_costs_only_its_own_plan() {
    for weight in ["lots", "99999999999"] {
        let input = edited(
            "rollouts/checkout.yaml",
            "setWeight: 90",
            &format!("setWeight: {weight}"),
        );
        let outcome = run("plan - examples/rollouts/ledger.yaml -o json", &input);
        assert_eq!(
            (outcome.code, &outcome.json()["rollouts"][0]["name"]),
            (1, &json!("ledger"))
        );
        assert!(
            outcome
                .err
                .contains("spec.strategy.canary.steps[6].setWeight"),
            "{}",
            outcome.err
        );
    }
}

#[test]
fn names_cannot_steer_the_terminal() {
    let input = edited(
        "rollouts/checkout.yaml",
        "templateName: error-rate",
        r#"templateName: "a\e[2J\nb""#,
    );
    let output = command("plan -")
        .env("CLICOLOR_FORCE", "1")
        .stdin(input)
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("[2J") && !text.contains("\x1b[2J") && !text.contains("\nb"));
}

#[test]
fn nothing_to_work_on_and_bad_flags_are_trouble() {
    for (arguments, says) in [
        ("plan examples/autoscalers/checkout.yaml", "no Rollout"),
        ("plan examples/rollouts --replicas -1", "--replicas"),
        (
            "recommend examples/rollouts",
            "no VerticalPodAutoscalerCheckpoint",
        ),
        (
            "recommend examples/autoscalers --target-cpu-percentile 95",
            "from 0 to 1",
        ),
        (
            "recommend examples/autoscalers --confidence-interval-cpu 0s",
            "longer than nothing",
        ),
        ("recommend missing.yaml", "missing.yaml"),
    ] {
        let outcome = run(arguments, "");
        assert!(
            outcome.code == 2 && outcome.err.contains(says),
            "{arguments}: {}",
            outcome.err
        );
    }
}

#[test]
fn a_vpa_applies_in_its_own_namespace_or_if_it_has_none() {
    let memory = |input: &str| {
        let report = run("recommend - -o json", input).json();
        report["recommendations"][0]["containers"][0]["target"]["memoryBytes"]
            .as_u64()
            .unwrap()
            >> 20
    };
    let example = |old, new| edited("autoscalers/checkout.yaml", old, new);
    assert_eq!(memory(&example("  namespace: shop\n", "")), 768);
    assert_eq!(memory(&example("namespace: shop", "namespace: other")), 776);
    let original = example("768Mi", "768Mi");
    assert_eq!(
        memory(&format!("{original}---\n{original}")),
        768,
        "copies count once"
    );
    assert_eq!(
        memory(&format!("{original}---\n{}", example("768Mi", "700Mi"))),
        776,
        "rivals do not count"
    );
}

#[test]
fn each_flag_reaches_its_resource() {
    let flags = "--margin 0 --target-memory-percentile 0 --pod-recommendation-min-cpu-millicores 400 \
        --round-memory-bytes 100000000 --container-recommendation-max-allowed-cpu 0.41 --confidence-interval-cpu 240h";
    let report = run(
        &format!("recommend examples/autoscalers -o json {flags}"),
        "",
    )
    .json();
    let container = &report["recommendations"][0]["containers"][0];
    assert_eq!(
        container["target"],
        json!({"cpuMillicores": 400, "memoryBytes": 500_000_000})
    );
    assert_eq!(container["upperBound"]["cpuMillicores"], 410);
}

#[test]
fn a_checkpoint_that_would_not_load_gets_an_error_with_its_line() {
    for (old, new, says) in [
        ("version: v3", "version: v2", "stdin:29:"),
        (r#""28": 40"#, r#""176": 40"#, "is not a bucket"),
        (r#""28": 40"#, r#""28": -40"#, "must not be negative"),
    ] {
        let outcome = run(
            "recommend -",
            &edited("autoscalers/checkout.yaml", old, new),
        );
        assert_eq!((outcome.code, &*outcome.out), (1, ""));
        assert!(outcome.err.contains(says), "{}", outcome.err);
    }
}

#[test]
fn odd_histograms_and_policies_are_drawn_or_explained() {
    for (old, new, says) in [
        (r#""28": 40"#, r#""175": 4294967295"#, "1021109m"),
        (
            "totalSamplesCount: 28080",
            "totalSamplesCount: 0",
            "upper bound 100000000000000m",
        ),
        (
            "totalWeight: 189",
            "totalWeight: 0",
            "memory: no usage is saved yet",
        ),
        (
            "minAllowed: {cpu: 100m}",
            "mode: 'Off'",
            "its mode is `Off`",
        ),
        (
            "minAllowed: {cpu: 100m}",
            "controlledResources: [memory]",
            "cpu: not among",
        ),
    ] {
        let outcome = run(
            "recommend -",
            &edited("autoscalers/checkout.yaml", old, new),
        );
        assert!(
            outcome.code == 0 && outcome.out.contains(says),
            "{}{}",
            outcome.out,
            outcome.err
        );
    }
}
