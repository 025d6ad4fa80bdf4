//! Probes and lifecycle hooks.
//!
//! Matches `validateProbe`, `validateLifecycle` and `validateHandler` in Kubernetes'
//! `pkg/apis/core/validation`.

use crate::features::Feature;
use kubemodel_formats::names::http_header_name;

use kubemodel_schema::builtin;

use crate::Reason;
use crate::field::Field;

/// The fields of a container that only one which keeps running may have.
pub(super) const HOOK_FIELDS: [&str; 4] = [
    "livenessProbe",
    "readinessProbe",
    "startupProbe",
    "lifecycle",
];
pub(super) const PROBES: [&str; 3] = ["livenessProbe", "readinessProbe", "startupProbe"];
pub(super) const HOOKS: [&str; 2] = ["lifecycle.postStart", "lifecycle.preStop"];

pub(super) fn check_probes_and_hooks(container: Field<'_>, spec: Field<'_>) {
    if !HOOK_FIELDS.iter().any(|name| container.has(name)) {
        return;
    }
    for probe in PROBES
        .into_iter()
        .filter_map(|name| container.get(name).present())
    {
        check_action(probe, &["exec", "httpGet", "tcpSocket", "grpc"], spec);
        check_timing(probe);
    }
    for hook in HOOKS
        .into_iter()
        .filter_map(|name| container.at(name).present())
    {
        check_action(hook, &["exec", "httpGet", "tcpSocket", "sleep"], spec);
    }
    check_stop_signal(container.at("lifecycle.stopSignal").if_present(), spec);
}

fn check_stop_signal(signal: Field<'_>, spec: Field<'_>) {
    let signal = signal.when(signal.is_on(Feature::ContainerStopSignals));
    let signal = signal.unless(
        spec.has("os"),
        Reason::Forbidden,
        "needs the pod's `os.name`",
    );
    if !signal.passed() {
        return;
    }
    let lifecycle = builtin::definition("io.k8s.api.core.v1.Lifecycle");
    let known = lifecycle.iter().filter_map(|it| it.child("stopSignal"));
    let known: Vec<_> = known
        .flat_map(|it| &it.known_values)
        .map(|it| it.as_str())
        .collect();
    match spec.at("os.name").str() {
        "windows" => signal.one_of(&["SIGKILL", "SIGTERM"]),
        "linux" => signal.one_of(&known),
        _ => signal,
    };
}

fn check_timing(probe: Field<'_>) {
    for name in [
        "initialDelaySeconds",
        "timeoutSeconds",
        "periodSeconds",
        "failureThreshold",
    ] {
        probe.get(name).non_negative();
    }
    let successes = probe.get("successThreshold");
    let grace = probe.get("terminationGracePeriodSeconds").if_present();
    if probe.name() == "readinessProbe" {
        successes.non_negative();
        grace.invalid("is not for a readiness probe, which never stops the container");
    } else {
        successes.ensure(
            successes.int() == 1,
            "must be 1, except in a readiness probe",
        );
        grace.at_least(1);
    }
}

fn check_action<'a>(holder: Field<'a>, actions: &[&'a str], spec: Field<'_>) {
    let Some(action) = holder.choice(actions) else {
        return;
    };
    match action.name() {
        "exec" => {
            action.get("command").required();
        }
        "httpGet" => check_request(action),
        "sleep" => check_sleep(action, spec),
        _ => {
            action.get("port").port_or_name();
        }
    }
}

fn check_request(request: Field<'_>) {
    request.get("port").port_or_name();
    request.get("scheme").one_of(&["HTTP", "HTTPS"]);
    let headers = request.get("httpHeaders");
    for header in headers.each() {
        header
            .get("name")
            .reported_as(headers)
            .format(http_header_name);
    }
}

fn check_sleep(sleep: Field<'_>, spec: Field<'_>) {
    let seconds = sleep.get("seconds").reported_as(sleep);
    let grace = spec.get("terminationGracePeriodSeconds").int();
    seconds
        .at_least(
            if sleep.is_relaxed_by(Feature::PodLifecycleSleepActionAllowZero) {
                0
            } else {
                1
            },
        )
        .ensure(
            seconds.int() <= grace,
            format_args!(
                "must not last longer than terminationGracePeriodSeconds, which is {grace}"
            ),
        );
}
