//! Event, in the core group and in `events.k8s.io`. The server names fields as the former does.
//!
//! Matches `ValidateEventCreate` and `ValidateEventUpdate` in Kubernetes'
//! `pkg/apis/core/validation`.

use kubemodel_formats::names::{dns_label, qualified_name};
use kubemodel_formats::time::parse_micro;

use crate::Reason;
use crate::field::Field;

/// The fields of `events.k8s.io` that the core group calls something else.
const RENAMED: [(&str, &str); 6] = [
    ("regarding", "involvedObject"),
    ("note", "message"),
    ("deprecatedSource", "source"),
    ("deprecatedFirstTimestamp", "firstTimestamp"),
    ("deprecatedLastTimestamp", "lastTimestamp"),
    ("deprecatedCount", "count"),
];

fn renamed<'a>(event: Field<'a>, (name, reported): (&'a str, &'a str)) -> Field<'a> {
    event.get(name).reported_as(event.get(reported))
}

pub(super) fn check_core(event: Field<'_>) {
    check_shared(
        event,
        ["involvedObject", "message", "reportingComponent"].map(|name| event.get(name)),
    );
}

pub(super) fn check(event: Field<'_>) {
    let [subject, note, ..] = RENAMED.map(|names| renamed(event, names));
    check_shared(event, [subject, note, event.get("reportingController")]);
}

fn check_shared(event: Field<'_>, [subject, note, controller]: [Field<'_>; 3]) {
    let is_modern = event.has("eventTime");
    // Without a namespace of its own, an event goes wherever the client sends it.
    let (own, subjects) = (event.at("metadata.namespace"), subject.get("namespace"));
    let fits = match (subjects.str(), own.str()) {
        ("", "" | "default") => true,
        (subjects, "") => is_modern || dns_label(subjects).is_ok(),
        ("", own) => is_modern && own == "kube-system",
        (subjects, own) => is_modern || subjects == own,
    };
    subjects.ensure(fits, "must be the namespace of the event itself");
    if is_modern {
        controller.required().format(qualified_name);
        for name in ["reportingInstance", "action", "reason"] {
            event.get(name).required().no_longer_than(128);
        }
        note.no_longer_than(1024);
    }
}

pub(super) fn check_create(event: Field<'_>) {
    event.get("eventTime").required();
    event
        .get("type")
        .one_of_else(Reason::Invalid, &["Normal", "Warning"]);
    check_series(event.get("series"));
    for field in RENAMED[2..].iter().map(|&names| renamed(event, names)) {
        let is_given = match field.name() {
            "source" => field.fields().any(|(_, part)| part.is_set()),
            _ => field.is_set(),
        };
        field.ensure(!is_given, "is only for events made through the core group");
    }
}

pub(super) fn check_update(event: Field<'_>, old: Field<'_>) {
    check_series(
        event
            .get("series")
            .when(!event.get("series").same_as(old.get("series"))),
    );
    for names in RENAMED {
        renamed(event, names).immutable(old.get(names.0));
    }
    for name in [
        "reason",
        "type",
        "action",
        "related",
        "reportingController",
        "reportingInstance",
    ] {
        event.get(name).immutable(old.get(name));
    }
    let instant = |event: Field<'_>| {
        parse_micro(event.get("eventTime").str())
            .ok()
            .map(|time| time.since_epoch)
    };
    event
        .get("eventTime")
        .when(instant(event) != instant(old))
        .immutable(old.get("eventTime"));
}

fn check_series(series: Field<'_>) {
    series.if_present().get("count").at_least(2);
    series.if_present().get("lastObservedTime").required();
}
