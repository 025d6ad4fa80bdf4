//! Pod Security: the level that a Namespace's labels set in each mode.
//!
//! Matches `PolicyToEvaluate` in `k8s.io/pod-security-admission/api`, and `Admission.ValidatePod` and
//! `Admission.ValidateNamespace` in `k8s.io/pod-security-admission/admission`.

use std::fmt;
use std::str::FromStr;

use kubemodel_document::Node;

use super::{NAMESPACE, Request, items_at, standards};
use crate::builtin::pod::CONTAINER_LISTS;
use crate::cluster::workloads::POD;
use crate::cluster::{Stored, entries_at};
use crate::field::Field;
use crate::messages::Quoted;
use crate::rules::{ServerError, Warning};
use crate::{Issue, Reason};

const PREFIX: &str = "pod-security.kubernetes.io/";
const LEVELS: [&str; 3] = ["privileged", "baseline", "restricted"];

/// Each mode, what a namespace does in it, and its rule unless it refuses.
const MODES: [(&str, &str, Option<Warning>); 3] = [
    ("enforce", "enforces", None),
    ("warn", "warns by", Some(Warning::ADMISSION_WARNING)),
    ("audit", "audits by", Some(Warning::ADMISSION_AUDIT)),
];

/// A level of the Pod Security Standards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PodSecurityLevel {
    /// Anything is allowed.
    Privileged,
    /// The known ways to gain privileges are refused.
    Baseline,
    /// A pod must also give up what it does not need.
    Restricted,
}

impl FromStr for PodSecurityLevel {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut all = [Self::Privileged, Self::Baseline, Self::Restricted].into_iter();
        all.find(|it| LEVELS[*it as usize] == text).ok_or_else(|| {
            format!("{text:?} is not a level: choose privileged, baseline or restricted")
        })
    }
}

impl fmt::Display for PodSecurityLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(LEVELS[*self as usize])
    }
}

/// The minor release in `latest` or `v1.N`.
fn parse_version(text: &str) -> Result<u32, &'static str> {
    let is_plain = |it: &&str| {
        it.bytes().all(|it| it.is_ascii_digit()) && (*it == "0" || !it.starts_with('0'))
    };
    match text.strip_prefix("v1.").filter(is_plain).map(str::parse) {
        Some(Ok(minor)) => Ok(minor),
        _ if text == "latest" => Ok(u32::MAX),
        _ => Err("must be `latest`, or a release such as `v1.34`"),
    }
}

pub(super) fn check(request: Request<'_>) -> Vec<Issue> {
    match request.ty() {
        NAMESPACE => request.issues(|root| check_labels(root, request.old)),
        POD if request
            .old
            .is_none_or(|old| images(old) != images(request.object)) =>
        {
            check_pod(request)
        }
        _ => Vec::new(),
    }
}

/// Whether the namespace of `request` may hold pods to a level.
pub(super) fn has_level(request: Request<'_>) -> bool {
    let forms = request.namespaces().iter();
    let mut labels = forms.flat_map(|it| entries_at(&it.object, &["metadata", "labels"]));
    request.options.pod_security.is_some() || labels.any(|it| it.key.starts_with(PREFIX))
}

/// No other change to a pod is judged again.
fn images(pod: &Node) -> Vec<Option<&Node>> {
    let containers = CONTAINER_LISTS
        .iter()
        .flat_map(|list| items_at(pod, &["spec", list]));
    containers.map(|it| it.get("image")).collect()
}

fn check_labels(namespace: Field<'_>, old: Option<&Node>) {
    let labels = namespace
        .at("metadata.labels")
        .under_rule(ServerError::POD_SECURITY);
    for (key, label) in labels.entries() {
        let label =
            label.when(old.and_then(|it| it.at(&["metadata", "labels", key])) != label.node());
        let is_mode = |name: &str| MODES.iter().any(|it| it.0 == name);
        match key.strip_prefix(PREFIX) {
            Some(name) if is_mode(name) => label.one_of_else(Reason::Invalid, &LEVELS),
            Some(name) if name.strip_suffix("-version").is_some_and(is_mode) => {
                label.format(parse_version)
            }
            _ => label,
        };
    }
}

fn check_pod(request: Request<'_>) -> Vec<Issue> {
    let forms = request.namespaces();
    if let (Some(level), []) = (request.options.pod_security, forms) {
        let reason = format!("at the Pod Security level {level}");
        return violations(request, level, u32::MAX, &reason);
    }
    let mut verdicts: Vec<_> = forms.iter().map(|it| check_modes(request, it)).collect();
    let messages = |issues: &[Issue]| {
        issues
            .iter()
            .map(|it| it.message.clone())
            .collect::<Vec<_>>()
    };
    if verdicts
        .iter()
        .all(|it| messages(it) == messages(&verdicts[0]))
    {
        return verdicts.pop().unwrap_or_default();
    }
    let place = verdicts.iter().flatten().flat_map(|it| &it.related).next();
    request.not_judged(
        "Pod Security",
        "which copy of the Namespace is applied",
        place.cloned(),
    )
}

fn check_modes(request: Request<'_>, namespace: &Stored) -> Vec<Issue> {
    let label = |name: &str| {
        namespace
            .object
            .at(&["metadata", "labels", &format!("{PREFIX}{name}")])
    };
    let mut issues: Vec<Issue> = Vec::new();
    for (mode, verb, warning) in MODES {
        // A label that cannot be read is an error of the Namespace.
        let Some(level) = label(mode).and_then(|it| it.as_str()?.parse().ok()) else {
            continue;
        };
        let version = label(&format!("{mode}-version")).and_then(Node::as_str);
        let minor = version
            .and_then(|it| parse_version(it).ok())
            .unwrap_or(u32::MAX);
        let reason = format!(
            "as namespace {} {verb} the level {level}",
            Quoted(request.namespace)
        );
        let mut found = violations(request, level, minor, &reason);
        found.retain(|it| issues.iter().all(|known| known.path != it.path));
        for issue in &mut found {
            issue
                .related
                .push(namespace.related(label(mode), "the level is set here"));
            warning.into_iter().for_each(|rule| issue.downgrade(rule));
        }
        issues.extend(found);
    }
    issues
}

fn violations(
    request: Request<'_>,
    level: PodSecurityLevel,
    minor: u32,
    reason: &str,
) -> Vec<Issue> {
    let minor = minor.min(request.options.version.minor().into());
    let mut issues = request.issues(|pod| {
        standards::check(pod.under_rule(ServerError::POD_SECURITY), level, minor);
    });
    issues
        .iter_mut()
        .for_each(|it| it.message += &format!(", {reason}"));
    issues
}
