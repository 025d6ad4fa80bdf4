//! LimitRange: its defaults, and then its bounds and ratios.
//!
//! Matches `PodMutateLimitFunc`, `PodValidateLimitFunc` and `PersistentVolumeClaimValidateLimitFunc`
//! in `k8s.io/kubernetes/plugin/pkg/admission/limitranger`.

use kubemodel_document::{Entry, Node, Text};
use kubemodel_formats::quantity::Quantity;
use kubemodel_schema::builtin;

use super::{Request, items_at};
use crate::builtin::pod::{amount_of, peak};
use crate::cluster::workloads::POD;
use crate::cluster::{Cluster, Stored, entries_at};
use crate::field::{Field, FieldMut};
use crate::messages::Quoted;
use crate::rules::ServerError;
use crate::{Issue, Related, Step, apply_defaults};

pub(super) const LIMIT_RANGE: (&str, &str) = ("", "LimitRange");
const CONTAINERS: [&str; 2] = ["containers", "initContainers"];

/// A request or a limit that a container got from a LimitRange.
pub(super) struct GivenDefault {
    container: [Step; 2],
    resource: Text,
    source: Related,
    /// Whether another LimitRange has another default. The server takes either.
    is_disputed: bool,
}

/// The request and the limit of one resource, and where to report each.
struct Amounts<'a> {
    request: (Option<Quantity>, Field<'a>),
    limit: (Option<Quantity>, Field<'a>),
}

fn ranges<'c>(cluster: &'c Cluster<'_>, namespace: &str) -> Vec<&'c [Stored]> {
    cluster
        .all(LIMIT_RANGE, namespace)
        .map(|it| cluster.stored(it))
        .collect()
}

fn limits<'r>(range: &'r Stored, ty: &'r str) -> impl Iterator<Item = &'r Node> {
    let all = items_at(&range.object, &["spec", "limits"]).iter();
    all.filter(move |it| it.str_at(&["type"]) == Some(ty))
}

/// Fills in the requests and limits that the containers of `pod`, as it is written, lack.
pub(super) fn give_defaults(
    cluster: &Cluster<'_>,
    namespace: &str,
    pod: &mut Node,
) -> Vec<GivenDefault> {
    let mut defaults = Vec::new();
    for range in ranges(cluster, namespace).into_iter().flatten() {
        for limit in limits(range, "Container") {
            // A written limit becomes the request before admission, so requests come first.
            for (list, side) in [("defaultRequest", "requests"), ("default", "limits")] {
                defaults.extend(
                    entries_at(limit, &[list])
                        .iter()
                        .map(|it| (side, it, range)),
                );
            }
        }
    }
    defaults.sort_by_key(|(side, ..)| *side == "limits");
    if !defaults.is_empty() {
        default_pod_requests(cluster, pod);
    }
    let (mut pod, mut given) = (FieldMut::new(pod, cluster.options.server()), Vec::new());
    for list in CONTAINERS {
        for (index, mut container) in pod.at("spec").items(list).enumerate() {
            for &(side, entry, range) in &defaults {
                let has = |side| {
                    container
                        .get("resources")
                        .and_then(|it| it.at(&[side, &entry.key]))
                };
                if has(side).or(has("limits")).is_some() {
                    continue;
                }
                container
                    .make("resources")
                    .make(side)
                    .set(&entry.key, entry.value.detached());
                given.push(GivenDefault {
                    container: [Step::Field(list.into()), Step::Index(index)],
                    resource: entry.key.clone(),
                    source: range.related(Some(&entry.value), "the default comes from here"),
                    is_disputed: defaults.iter().any(|(other_side, other, _)| {
                        (*other_side, &other.key) == (side, &entry.key)
                            && amount_of(&other.value) != amount_of(&entry.value)
                    }),
                });
            }
        }
    }
    given
}

/// The server works out the requests of a whole pod before its containers get any from a LimitRange.
fn default_pod_requests(cluster: &Cluster<'_>, pod: &mut Node) {
    let (Some(kind), Some(_)) = (builtin::kind("v1", "Pod"), pod.at(&["spec", "resources"])) else {
        return;
    };
    let mut defaulted = pod.clone();
    apply_defaults(&kind, &mut defaulted, &cluster.options);
    let mut pod = FieldMut::new(pod, cluster.options.server());
    for request in entries_at(&defaulted, &["spec", "resources", "requests"]) {
        pod.make("spec.resources.requests")
            .default(&request.key, request.value.clone());
    }
}

/// Points an error in a pod's resources at the defaults that had a part in it, if any did.
pub(super) fn explain(issue: &mut Issue, defaults: &[GivenDefault]) -> bool {
    let path = &issue.path.0;
    let is_about = |it: &&GivenDefault| {
        let own = if path.get(1..3) == Some(&it.container[..]) {
            3
        } else {
            1
        };
        path.get(own).and_then(Step::name) == Some("resources")
            && (issue.message.contains(&*it.resource)
                || path.last().and_then(Step::name) == Some(&it.resource))
    };
    let source = defaults.iter().rfind(is_about).filter(|_| issue.is_error());
    issue.related.extend(source.map(|it| it.source.clone()));
    source.is_some()
}

pub(super) fn check(request: Request<'_>, defaults: &[GivenDefault]) -> Vec<Issue> {
    let types: &[&str] = match request.ty() {
        POD if request.old.is_none() => &["Container", "Pod"],
        ("", "PersistentVolumeClaim") => &["PersistentVolumeClaim"],
        _ => return Vec::new(),
    };
    let mut issues = Vec::new();
    for forms in ranges(request.cluster, request.namespace) {
        let in_form = |range: &Stored| {
            request.issues(|root| {
                let spec = root.get("spec").under_rule(ServerError::LIMIT_RANGE);
                for ty in types {
                    limits(range, ty).for_each(|limit| check_limit(spec, range, limit, ty));
                }
            })
        };
        let found: Vec<_> = forms.iter().flat_map(in_form).collect();
        let subject = || format!("LimitRange {}", Quoted(forms[0].name()));
        match found.first().map(|it| it.related.first().cloned()) {
            Some(place) if forms.len() > 1 => {
                issues.extend(request.not_judged(
                    &subject(),
                    "which of its copies is applied",
                    place,
                ));
            }
            Some(place) if defaults.iter().any(|it| it.is_disputed) => {
                issues.extend(request.not_judged(
                    &subject(),
                    "which of two defaults the server takes",
                    place,
                ));
            }
            _ => issues.extend(found),
        }
    }
    issues
}

fn check_limit<'a>(spec: Field<'a>, range: &Stored, limit: &'a Node, ty: &str) {
    for list in ["min", "max", "maxLimitRequestRatio"] {
        for Entry { key, value, .. } in entries_at(limit, &[list]) {
            let Some(bound) = amount_of(value) else {
                continue;
            };
            let spec = spec.see_member(&range.related(Some(value), "the LimitRange says so here"));
            let written = |holder: Field<'a>, side| {
                let field = holder.get("resources").get(side).key(key);
                (field.quantity(), field)
            };
            let amounts = |holder| Amounts {
                request: written(holder, "requests"),
                limit: written(holder, "limits"),
            };
            let total = |side| match written(spec, side) {
                own @ (Some(_), _) if matches!(&**key, "cpu" | "memory") => own,
                _ => (
                    peak(spec.node(), side).get(key).copied(),
                    spec.get("containers"),
                ),
            };
            let all: Vec<_> = match ty {
                "Container" => CONTAINERS
                    .iter()
                    .flat_map(|it| spec.items(it))
                    .map(amounts)
                    .collect(),
                "Pod" => vec![Amounts {
                    request: total("requests"),
                    limit: total("limits"),
                }],
                // A claim has no limit, and its request is held to the maximum.
                _ if list == "maxLimitRequestRatio" => Vec::new(),
                _ => vec![Amounts {
                    limit: written(spec, "requests"),
                    ..amounts(spec)
                }],
            };
            let rule = format!(
                "LimitRange {} has a {list} of {bound} for {key} in a {ty}",
                Quoted(range.name())
            );
            all.iter().for_each(|it| it.check(list, bound, &rule));
        }
    }
}

impl Amounts<'_> {
    fn check(&self, list: &str, bound: Quantity, rule: &str) {
        let (request, limit) = (("request", self.request), ("limit", self.limit));
        let (needed, other) = if list == "max" {
            (limit, request)
        } else {
            (request, limit)
        };
        let lacks = |(name, (amount, field)): (&str, (Option<Quantity>, Field<'_>))| {
            let is_lacking = amount.is_none_or(|it| it.is_zero() && list == "maxLimitRequestRatio");
            field
                .when(is_lacking)
                .forbidden(format_args!("needs a {name}, as {rule}"));
            is_lacking
        };
        if lacks(needed) {
            return;
        }
        if list == "maxLimitRequestRatio" {
            let thousandths =
                |it: Option<Quantity>| it.unwrap_or_default().rounded_to_milli().to_f64() * 1000.0;
            let ratio = thousandths(self.limit.0).round() / thousandths(self.request.0).round();
            let is_above = !lacks(other) && ratio * 1000.0 > thousandths(Some(bound)).round();
            let message = format_args!("the limit is {ratio:.2} times the request, but {rule}");
            self.limit.1.when(is_above).forbidden(message);
            return;
        }
        for (name, (amount, field)) in [needed, other] {
            let is_beyond = |it: &Quantity| {
                if list == "min" {
                    *it < bound
                } else {
                    *it > bound
                }
            };
            if let Some(amount) = amount.map(Quantity::rounded_to_milli).filter(is_beyond) {
                let name = if field.name() == "storage" {
                    "request"
                } else {
                    name
                };
                field.forbidden(format_args!("the {name} is {amount}, but {rule}"));
                return;
            }
        }
    }
}
