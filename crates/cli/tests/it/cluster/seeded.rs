//! Seeded pods and LimitRanges.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

/// Fields of a pod, with the values to try. `C` stands for any container, and `S` for any security context.
fn security_edits() -> Vec<(&'static str, Value)> {
    let profiles = json!([{"type": "Unconfined"}, {"type": "RuntimeDefault"}, {"type": "Localhost", "localhostProfile": "a"}, null]);
    let annotations = json!(["unconfined", "runtime/default", "localhost/a"]);
    let sysctls = [
        "kernel.msgmax",
        "net.ipv4.tcp_syncookies",
        "net.ipv4.ip_local_reserved_ports",
        "net.ipv4.tcp_fin_timeout",
        "net.ipv4.tcp_rmem",
        "net.ipv4.tcp_notsent_lowat",
    ];
    let volumes = [
        json!({"hostPath": {"path": "/a"}}),
        json!({"nfs": {"server": "a", "path": "/a"}}),
        json!({"emptyDir": {}}),
        json!({"csi": {"driver": "a.b"}}),
        json!({}),
    ];
    let named = |mut volume: Value| {
        volume["name"] = json!("data");
        json!([volume])
    };
    vec![
        ("spec hostNetwork", json!([true, false])),
        ("spec hostPID", json!([true])),
        ("spec hostIPC", json!([true])),
        ("spec hostUsers", json!([false])),
        ("spec os", json!([{"name": "linux"}])),
        ("spec volumes", volumes.map(named).into()),
        (
            "spec securityContext sysctls",
            sysctls.map(|it| json!([{"name": it, "value": "1"}])).into(),
        ),
        (
            "metadata annotations seccomp.security.alpha.kubernetes.io/pod",
            annotations.clone(),
        ),
        (
            "metadata annotations container.seccomp.security.alpha.kubernetes.io/main",
            annotations.clone(),
        ),
        (
            "metadata annotations container.apparmor.security.beta.kubernetes.io/main",
            annotations,
        ),
        ("S seccompProfile", profiles.clone()),
        ("S appArmorProfile", profiles),
        ("S runAsNonRoot", json!([true, false, null])),
        ("S runAsUser", json!([0, 1000])),
        (
            "S seLinuxOptions",
            json!([{"type": "container_t"}, {"type": "container_engine_t"}, {"type": "spc_t"}, {"user": "a"}, {"role": "a"}, {"level": "s0"}]),
        ),
        ("C securityContext", json!([null, {"privileged": true}])),
        (
            "C securityContext allowPrivilegeEscalation",
            json!([true, null]),
        ),
        (
            "C securityContext procMount",
            json!(["Default", "Unmasked"]),
        ),
        (
            "C securityContext capabilities add",
            json!([["CHOWN"], ["NET_BIND_SERVICE"], ["SYS_TIME"]]),
        ),
        (
            "C securityContext capabilities drop",
            json!([["all"], ["KILL", "ALL"], null]),
        ),
        (
            "C ports",
            json!([[{"containerPort": 80}], [{"containerPort": 80, "hostPort": 80}]]),
        ),
        (
            "spec containers 0 livenessProbe",
            json!([{"tcpSocket": {"port": 80, "host": "a"}}, {"httpGet": {"port": 80}}]),
        ),
        (
            "spec containers 0 lifecycle",
            json!([{"preStop": {"httpGet": {"port": 80, "host": "a"}}}]),
        ),
    ]
}

fn set(object: &mut Value, path: &str, value: Value) {
    *path
        .split(' ')
        .fold(object, |parent, key| match key.parse::<usize>() {
            Ok(index) => &mut parent[index],
            Err(_) => &mut parent[key],
        }) = value;
}

fn pod(containers: [Value; 3], mut spec: Value) -> Value {
    let mut all =
        ["main", "side", "init"]
            .into_iter()
            .zip(containers)
            .map(|(name, mut container)| {
                (container["name"], container["image"]) = (json!(name), json!("a:1"));
                container
            });
    spec["containers"] = all.by_ref().take(2).collect();
    spec["initContainers"] = all.collect();
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {}, "spec": spec})
}

/// A pod that `restricted` allows, or one for Windows, with a few edits.
pub fn pod_with_privileges() -> impl Strategy<Value = Value> {
    let holders = select(
        &[
            "spec containers 0",
            "spec containers 1",
            "spec initContainers 0",
        ][..],
    );
    let edit = (
        select(security_edits()),
        any::<prop::sample::Index>(),
        holders,
        any::<bool>(),
    );
    (prop::collection::vec(edit, 0..4), prop::bool::weighted(0.1)).prop_map(|(edits, is_windows)| {
        let context = json!({"securityContext": {"allowPrivilegeEscalation": false, "capabilities": {"drop": ["ALL"]}}});
        let mut pod = match is_windows {
            true => pod([(); 3].map(|()| json!({})), json!({"os": {"name": "windows"}, "securityContext": {"runAsNonRoot": true}})),
            false => pod([(); 3].map(|()| context.clone()), json!({"securityContext": {"runAsNonRoot": true, "seccompProfile": {"type": "RuntimeDefault"}}})),
        };
        for ((path, values), index, container, is_of_pod) in edits {
            let path = match path.split_once(' ').unwrap() {
                ("S", rest) if is_of_pod => format!("spec securityContext {rest}"),
                ("S", rest) => format!("{container} securityContext {rest}"),
                ("C", rest) => format!("{container} {rest}"),
                _ => path.to_owned(),
            };
            set(&mut pod, &path, index.get(values.as_array().unwrap()).clone());
        }
        pod
    })
}

/// Amounts of CPU and memory from these steps of a scale, each of which may be absent.
fn amounts(steps: std::ops::Range<usize>, chance: f64) -> impl Strategy<Value = Value> {
    const CPU: [&str; 8] = ["0", "50m", "100m", "0.25", "500m", "1", "2", "5"];
    const MEMORY: [&str; 8] = ["0", "64M", "64Mi", "128Mi", "0.5Gi", "1Gi", "2G", "5Gi"];
    let amount = |scale: &'static [&'static str]| {
        prop::option::weighted(chance, select(&scale[steps.clone()]))
    };
    (amount(&CPU), amount(&MEMORY)).prop_map(|(cpu, memory)| {
        let given = [("cpu", cpu), ("memory", memory)].into_iter();
        given
            .filter_map(|(name, amount)| Some((name, amount?)))
            .collect()
    })
}

/// A pod or a claim with some requests and limits.
pub fn object_with_resources() -> impl Strategy<Value = Value> {
    let resources = || {
        (amounts(0..6, 0.4), amounts(3..8, 0.4))
            .prop_map(|it| json!({"requests": it.0, "limits": it.1}))
    };
    let container = || resources().prop_map(|it| json!({"resources": it}));
    let of_pod = prop::option::weighted(0.15, amounts(6..8, 0.7));
    let pods = (
        [container(), container(), container()],
        any::<bool>(),
        of_pod,
    )
        .prop_map(|(mut containers, is_sidecar, limits)| {
            containers[2]["restartPolicy"] = is_sidecar.then_some("Always").into();
            pod(
                containers,
                json!({"resources": limits.map(|it| json!({"limits": it}))}),
            )
        });
    let claims = select(&["1Mi", "1G", "1Gi", "10Gi", "11Gi"][..]).prop_map(|size| {
        let spec =
            json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}});
        json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {}, "spec": spec})
    });
    prop_oneof![12 => pods, 1 => claims]
}

/// The `limits` of a LimitRange.
pub fn limits() -> impl Strategy<Value = Value> {
    let ratio = || {
        prop::option::weighted(0.2, select(&["2", "2500m", "10"][..]))
            .prop_map(|it| it.map(|it| json!({"cpu": it})))
    };
    let container = (
        amounts(1..3, 0.3),
        amounts(2..4, 0.5),
        amounts(3..6, 0.5),
        amounts(6..8, 0.4),
        ratio(),
    );
    (container, amounts(1..5, 0.2), amounts(7..8, 0.3), ratio()).prop_map(|(it, min, max, ratio)| {
        json!([
            {"type": "Container", "min": it.0, "defaultRequest": it.1, "default": it.2, "max": it.3, "maxLimitRequestRatio": it.4},
            {"type": "Pod", "min": min, "max": max, "maxLimitRequestRatio": ratio},
            {"type": "PersistentVolumeClaim", "min": {"storage": "1Gi"}, "max": {"storage": "10Gi"}},
        ])
    })
}
