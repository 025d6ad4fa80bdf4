//! Job, and the job spec that a CronJob has too.
//!
//! Matches `ValidateJob` and `ValidateJobUpdate` in Kubernetes' `pkg/apis/batch/validation`, and
//! `SetDefaults_Job` in `pkg/apis/batch/v1`.

use crate::features::Feature;
use kubemodel_document::Node;
use kubemodel_formats::names::{dns_label, domain_prefixed_path};

use super::job_labels::{check_selection, generate_selector, keep_generated_labels};
use super::job_policies::{check_failure_policy, check_success_policy};
use super::{check_non_negative, inherit_labels, prepare_template, warn_of_template};
use crate::builtin::KindRules;
use crate::builtin::gates::{gate, warn_of_gate};
use crate::builtin::pod::{check_template, default_template};
use crate::field::{Field, FieldMut};
use crate::messages::Quoted;
use crate::rules::Warning;
use crate::{Fix, Reason};

pub(super) const RULES: KindRules = KindRules::new("batch/v1", "Job")
    .defaults(defaults)
    .warn_of_dropped(warn_of_gates)
    .prepare(prepare)
    .gates(&[gate(Feature::WorkloadWithJob, &["spec.scheduling"])])
    .generate(generate_selector)
    .check(check)
    .on_create(|job| check_selection(job, None))
    .on_update(check_update);

/// The server bounds what it must list, index by index, in a Job's status.
const MOST_INDEXES: i64 = 100_000;

fn defaults(mut job: FieldMut<'_>) {
    inherit_labels(&mut job);
    let mut spec = job.make("spec");
    if spec.get("parallelism").is_none() {
        spec.default("completions", 1).set("parallelism", 1);
    }
    let retries = if spec.get("backoffLimitPerIndex").is_some() {
        i32::MAX
    } else {
        6
    };
    let replacement = if spec.get("podFailurePolicy").is_some() {
        "Failed"
    } else {
        "TerminatingOrFailed"
    };
    spec.default("backoffLimit", retries)
        .default("podReplacementPolicy", replacement)
        .default("completionMode", "NonIndexed")
        .default("manualSelector", false)
        .default("suspend", false);
    default_job_spec(spec);
}

/// The defaults that a CronJob's template gets too.
pub(super) fn default_job_spec(mut spec: FieldMut<'_>) {
    for mut rule in spec.items("podFailurePolicy.rules") {
        for mut condition in rule.items("onPodConditions") {
            condition.default_if_empty("status", "True");
        }
    }
    default_template(spec.make("template"));
}

fn warn_of_gates(job: Field<'_>, old: Option<&Node>) {
    warn_of_template(job, old);
    let is_dropped = old.is_none() && !job.is_on(Feature::JobManagedBy);
    warn_of_gate(
        job.at("spec.managedBy").when(is_dropped),
        Feature::JobManagedBy,
    );
}

fn prepare(mut job: FieldMut<'_>, old: Option<&Node>) {
    match old {
        Some(old) => keep_generated_labels(&mut job, old),
        None if !job.is_on(Feature::JobManagedBy) => {
            job.at("spec").remove("managedBy");
        }
        None => {}
    }
    prepare_template(job, old);
}

fn check(job: Field<'_>) {
    let spec = job.get("spec");
    check_job_spec(spec);
    let (name, completions) = (
        job.at("metadata.name").if_set(),
        spec.get("completions").int(),
    );
    if is_indexed(spec) && completions > 0 {
        let hostname = format!("{}-{}", name.str(), completions - 1);
        if let Err(fault) = dns_label(&hostname) {
            name.invalid(format_args!(
                "makes the host name {} for a pod, which {fault}",
                Quoted(&hostname)
            ));
        }
    }
}

fn is_indexed(spec: Field<'_>) -> bool {
    spec.get("completionMode").str() == "Indexed"
}

pub(super) fn check_job_spec(spec: Field<'_>) {
    check_non_negative(
        spec,
        &[
            "parallelism",
            "completions",
            "activeDeadlineSeconds",
            "ttlSecondsAfterFinished",
        ],
    );
    check_non_negative(
        spec,
        &["backoffLimit", "backoffLimitPerIndex", "maxFailedIndexes"],
    );
    let manager = spec.get("managedBy").if_present();
    manager
        .required()
        .max_bytes(63)
        .format(domain_prefixed_path);
    check_completion(spec);
    check_failure_policy(spec);
    check_template(spec.get("template"));
    check_restart_policy(spec.at("template.spec.restartPolicy"), spec);
}

fn check_completion(spec: Field<'_>) {
    let mode = spec.get("completionMode");
    if is_indexed(spec) {
        check_indexes(spec);
        check_success_policy(spec);
    } else if !mode.is_present() || mode.one_of(&["NonIndexed", "Indexed"]).passed() {
        for name in ["backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"] {
            spec.get(name)
                .if_present()
                .invalid("needs `completionMode: Indexed`");
        }
    }
}

fn check_indexes(spec: Field<'_>) {
    let (completions, retries) = (spec.get("completions"), spec.get("backoffLimitPerIndex"));
    let failures = spec.get("maxFailedIndexes");
    completions
        .when(!completions.is_present())
        .missing("is required with `completionMode: Indexed`");
    retries
        .when(failures.is_present() && !retries.is_present())
        .missing("is required with maxFailedIndexes");
    let is_wide = completions.int() > MOST_INDEXES && spec.get("parallelism").int() > 10_000;
    spec.get("parallelism").when(is_wide && !retries.is_present()).warn(
        Warning::OVERSIZED_JOB,
        "is above 10,000 with more than 100,000 completions, which the server may fail to track",
    );
    let is_huge = completions.int() > MOST_INDEXES && retries.is_present();
    let (most, because) = match is_huge {
        true => (
            MOST_INDEXES / 10,
            "with backoffLimitPerIndex and over 100000 completions",
        ),
        false => (MOST_INDEXES, "in an indexed job"),
    };
    failures
        .when(is_huge && !failures.is_present())
        .missing(format_args!("is required {because}"));
    let [_, failures] = [spec.get("parallelism"), failures].map(|count| {
        count.ensure(
            count.int() <= most,
            format_args!("must be at most {most} {because}"),
        )
    });
    let failures = failures.if_present().when(completions.is_present());
    failures.ensure(
        failures.int() <= completions.int(),
        "must not be more than completions",
    );
}

fn check_restart_policy(policy: Field<'_>, spec: Field<'_>) {
    match policy.str() {
        "Always" => policy.missing("must be set to `Never` or `OnFailure` in a job"),
        "OnFailure" if spec.has("podFailurePolicy") => {
            policy.invalid("must be `Never` with a podFailurePolicy")
        }
        _ => policy,
    };
}

fn check_update(job: Field<'_>, old_job: Field<'_>) {
    check_selection(job, Some(old_job));
    let (spec, old) = (job.get("spec"), old_job.get("spec"));
    for name in [
        "selector",
        "completionMode",
        "podFailurePolicy",
        "successPolicy",
        "managedBy",
    ] {
        spec.get(name).immutable(old.get(name));
    }
    let (retries, completions) = (spec.get("backoffLimitPerIndex"), spec.get("completions"));
    let is_kept = |field: Field<'_>| field.node() == old.get(field.name()).node();
    retries.ensure(is_kept(retries), "cannot be changed once the job exists");
    let is_scaled = is_indexed(spec) && completions.int() == spec.get("parallelism").int();
    let message = "can change only in an indexed job, and only to equal parallelism";
    completions.ensure(is_kept(completions) || is_scaled, message);
    let template = spec.get("template");
    if let Some(change) = template.first_change_except(old.get("template"), &free_fields(old_job)) {
        let message = format_args!("{} cannot be changed once the job exists", change.path());
        let hint =
            Fix::Advice("delete the job and create it again, or give it another name".to_owned());
        change
            .reported_as(template)
            .report_with_fix(Reason::Invalid, message, Some(hint));
    }
}

/// The fields of the template that may change, as they may while the job is suspended.
fn free_fields(old: Field<'_>) -> Vec<&'static str> {
    let is_idle = match old.is_on(Feature::MutableSchedulingDirectivesForSuspendedJobs) {
        true => !old.at("status.active").is_set(),
        false => !old.at("status.startTime").is_present(),
    };
    let mut free = Vec::new();
    if old.at("spec.suspend").is_true() && is_idle {
        free.extend([
            "metadata.labels",
            "metadata.annotations",
            "spec.schedulingGates",
        ]);
        free.extend([
            "spec.nodeSelector",
            "spec.affinity.nodeAffinity",
            "spec.tolerations",
        ]);
        if old.is_on(Feature::MutablePodResourcesForSuspendedJobs) {
            free.extend(["spec.containers.resources", "spec.initContainers.resources"]);
        }
    }
    free
}
