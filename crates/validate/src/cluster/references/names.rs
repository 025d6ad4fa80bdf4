//! Names that are valid themselves, and make the pods or jobs of a controller invalid.

use kubemodel_formats::names::dns_label;

use super::{Lookup, SERVICE, is_final};
use crate::field::{Field, ReadOnly};
use crate::rules::Warning;

/// The label `controller-revision-hash` has 63 characters for the name, a dash and a hash of ten.
const LONGEST_STATEFUL_SET_NAME: usize = 52;

fn unusable(name: ReadOnly<'_>) -> Field<'_> {
    name.as_warning(Warning::UNUSABLE_NAME)
        .when(is_final(name.str()))
}

pub(super) fn check_stateful_set(set: ReadOnly<'_>, lookup: Lookup<'_>) {
    let name = set.at("metadata.name");
    unusable(name).ensure(
        name.len() <= LONGEST_STATEFUL_SET_NAME,
        format_args!(
            "has {} characters, and the revision label of its pods has room for {LONGEST_STATEFUL_SET_NAME}",
            name.len()
        ),
    );
    for name in set
        .at("spec.volumeClaimTemplates")
        .each()
        .map(|it| it.at("metadata.name"))
    {
        let message = "becomes the name of a volume in its pods, so it must be a DNS label";
        unusable(name).ensure(dns_label(name.str()).is_ok(), message);
    }
    let service = set.at("spec.serviceName");
    // Later servers refuse it themselves.
    let message = "becomes the subdomain of its pods, so it must be a DNS label";
    unusable(service).ensure(set.since(33) || dns_label(service.str()).is_ok(), message);
    lookup.follow(SERVICE, service);
}

pub(super) fn check_cron_job(cron_job: ReadOnly<'_>) {
    let name = cron_job.at("metadata.name");
    let is_indexed = cron_job.at("spec.jobTemplate.spec.completionMode").str() == "Indexed";
    let message = "becomes the host name of the pods of an indexed job, so it must have no dot";
    unusable(name).ensure(!is_indexed || !name.str().contains('.'), message);
}
