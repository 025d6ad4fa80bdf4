//! CronJob.
//!
//! Matches `ValidateCronJobCreate` and `ValidateCronJobUpdate` in Kubernetes'
//! `pkg/apis/batch/validation`, and `SetDefaults_CronJob` in `pkg/apis/batch/v1`.

use crate::features::Feature;
use kubemodel_document::Node;
use kubemodel_formats::time::is_zone;

use super::job::{check_job_spec, default_job_spec};
use super::schedule::schedule;
use super::{check_non_negative, prepare_template, warn_of_template};
use crate::Reason;
use crate::builtin::KindRules;
use crate::builtin::gates::gate;
use crate::field::{Field, FieldMut};

pub(super) const RULES: KindRules = KindRules::new("batch/v1", "CronJob")
    .defaults(defaults)
    .warn_of_dropped(|object, old| {
        warn_of_template(object.at("spec.jobTemplate"), job_template(old))
    })
    .prepare(|mut object, old| prepare_template(object.at("spec.jobTemplate"), job_template(old)))
    .gates(&[gate(
        Feature::WorkloadWithJob,
        &["spec.jobTemplate.spec.scheduling"],
    )])
    .check(check)
    .on_create(check_new)
    .on_update(check_update);

/// A job's name may have 63 characters, and the time of the run takes 11.
const LONGEST_NAME: usize = 52;

fn job_template(cron_job: Option<&Node>) -> Option<&Node> {
    cron_job?.at(&["spec", "jobTemplate"])
}

fn defaults(mut cron_job: FieldMut<'_>) {
    let mut spec = cron_job.make("spec");
    spec.default_if_empty("concurrencyPolicy", "Allow")
        .default("suspend", false)
        .default("successfulJobsHistoryLimit", 3)
        .default("failedJobsHistoryLimit", 1);
    default_job_spec(spec.make("jobTemplate.spec"));
}

fn check(cron_job: Field<'_>) {
    let spec = cron_job.get("spec");
    spec.get("schedule").required().format(schedule);
    spec.get("concurrencyPolicy")
        .one_of(&["Allow", "Forbid", "Replace"]);
    check_non_negative(
        spec,
        &[
            "startingDeadlineSeconds",
            "successfulJobsHistoryLimit",
            "failedJobsHistoryLimit",
        ],
    );
    let job = spec.at("jobTemplate.spec");
    check_job_spec(job);
    job.get("selector")
        .if_present()
        .invalid("is generated for each job; leave it out");
    let manual = job.get("manualSelector").if_set();
    manual.report(
        Reason::NotSupported,
        "cannot be true, as each job needs a selector of its own",
    );
}

fn check_new(cron_job: Field<'_>) {
    let name = cron_job.at("metadata.name");
    let message = format_args!(
        "must be at most {LONGEST_NAME} characters long, to leave room in the names of its jobs"
    );
    name.ensure(name.len() <= LONGEST_NAME, message);
    check_zone(cron_job.at("spec.timeZone"));
    check_no_inline_zone(cron_job.at("spec.schedule"));
}

fn check_update(cron_job: Field<'_>, old: Field<'_>) {
    let zone = cron_job.at("spec.timeZone");
    check_zone(zone.when(zone.node() != old.at("spec.timeZone").node()));
    let is_inherited = old.at("spec.schedule").str().contains("TZ") && !zone.is_present();
    check_no_inline_zone(cron_job.at("spec.schedule").when(!is_inherited));
}

fn check_zone(zone: Field<'_>) {
    let message = "is no time zone: write an IANA name, such as `Europe/Paris` or `Etc/UTC`";
    // The server also finds the copies of the database that its system keeps under these folders.
    zone.if_present().format(|name| {
        let plain = name.strip_prefix("posix/").or(name.strip_prefix("right/"));
        is_zone(plain.unwrap_or(name)).then_some(()).ok_or(message)
    });
}

fn check_no_inline_zone(schedule: Field<'_>) {
    let has_zone = schedule.str().starts_with("TZ=") || schedule.str().starts_with("CRON_TZ=");
    schedule.ensure(
        !has_zone,
        "must not name a time zone; put that in spec.timeZone",
    );
}
