//! Resource names and amounts, and a container's requests and limits.
//!
//! Matches `validateResourceRequirements`, `validateResourceName` and `validateOverhead` in
//! Kubernetes' `pkg/apis/core/validation`.

use std::collections::BTreeSet;

use crate::field::{ByKey, Field, FieldMut, Seen};
use crate::rules::Warning;
use kubemodel_document::{Node, Span, Value};
use kubemodel_formats::names::{dns_label, qualified_name};
use kubemodel_formats::quantity::Quantity;

use crate::messages::Quoted;
use crate::{Fix, Reason};

const CONTAINER_RESOURCES: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];
/// The resources that count objects.
const COUNTS: [&str; 9] = [
    "configmaps",
    "persistentvolumeclaims",
    "pods",
    "replicationcontrollers",
    "resourcequotas",
    "secrets",
    "services",
    "services.loadbalancers",
    "services.nodeports",
];

pub(crate) fn is_huge_pages(name: &str) -> bool {
    name.starts_with("hugepages-")
}

/// Whether Kubernetes itself defines the resource.
fn is_native(name: &str) -> bool {
    !name.contains('/') || name.contains("kubernetes.io/")
}

/// Whether a third party defines the resource, as for `nvidia.com/gpu`.
pub(crate) fn is_extended_resource(name: &str) -> bool {
    let fits_a_quota = || qualified_name(&format!("requests.{name}")).is_ok();
    !is_native(name) && !name.starts_with("requests.") && fits_a_quota()
}

/// Whether a request may be below its limit.
pub(crate) fn can_overcommit(name: &str) -> bool {
    is_native(name) && !is_huge_pages(name)
}

fn is_standard(name: &str) -> bool {
    let requested = name.strip_prefix("requests.").unwrap_or(name);
    let limited = name.strip_prefix("limits.").unwrap_or(requested);
    CONTAINER_RESOURCES.contains(&limited)
        || COUNTS.contains(&name)
        || requested == "storage"
        || is_huge_pages(requested)
}

/// Checks the key of an entry in any list of resources, and returns the key.
pub(crate) fn check_resource_name(entry: Field<'_>) -> Field<'_> {
    let name = entry.as_key().format(qualified_name);
    check_known(name, is_standard(name.str()), "a standard resource")
}

pub(crate) fn check_container_resource_name(entry: Field<'_>) -> Field<'_> {
    check_container_resource(entry.as_key())
}

/// The same for a name that is a value.
pub(crate) fn check_container_resource(name: Field<'_>) -> Field<'_> {
    let name = name.format(qualified_name);
    let text = name.str();
    let is_known = CONTAINER_RESOURCES.contains(&text) || is_huge_pages(text);
    check_known(
        name,
        is_known,
        "`cpu`, `memory`, `ephemeral-storage` or `hugepages-SIZE`",
    )
    .ensure(
        is_native(text) || is_extended_resource(text),
        "must not begin with `requests.`, and must still be a valid name with that before it",
    )
}

fn check_known<'a>(name: Field<'a>, is_known: bool, known: &str) -> Field<'a> {
    if is_known || name.str().contains('/') {
        return name;
    }
    let text = Quoted(name.str());
    let message = format_args!("{text} must be {known}, or have a domain as in `nvidia.com/gpu`");
    name.report_with_fix(
        Reason::Invalid,
        message,
        Fix::nearest(name.str(), CONTAINER_RESOURCES),
    )
}

pub(crate) fn check_resource_amount<'a>(name: &str, entry: Field<'a>) -> Field<'a> {
    let amount = entry.quantity().unwrap_or_default();
    let is_counted = || COUNTS.contains(&name) || is_extended_resource(name);
    entry
        .ensure(!amount.is_negative(), "must not be negative")
        .ensure(amount.is_whole() || !is_counted(), "must be a whole number")
}

/// Rounds each amount up to a thousandth, and spells it as the server does.
pub(crate) fn round_resources(mut list: FieldMut<'_>) {
    let Some(amounts) = list.node().and_then(Node::as_map_mut) else {
        return;
    };
    for (_, node) in amounts.iter_mut() {
        if let Some(amount) = amount_of(node) {
            node.value = Value::String(amount.rounded_to_milli().to_string().into());
        }
    }
}

pub(crate) fn amount_of(node: &Node) -> Option<Quantity> {
    node.as_str()?.trim().parse().ok()
}

pub(super) fn check_container_resources(resources: Field<'_>, claims: &Seen<&str>) {
    if resources.is_set() {
        check_requests_and_limits(resources, check_container_resource_name);
        check_claims(resources.get("claims"), claims);
    }
}

/// The server judges the overhead of a pod as if it were a container's limits.
pub(crate) fn check_overhead(overhead: Field<'_>) {
    if overhead.is_set() {
        for (name, entry) in overhead.reported_as(overhead.get("limits")).entries() {
            check_entry(name, entry, check_container_resource_name);
        }
        check_huge_pages_with_cpu_or_memory(overhead, overhead.entries());
    }
}

type NameCheck = fn(Field<'_>) -> Field<'_>;

pub(super) fn check_requests_and_limits(resources: Field<'_>, check_name: NameCheck) {
    let (requests, limits) = (resources.get("requests"), resources.get("limits"));
    for (name, limit) in limits.entries() {
        check_entry(name, limit, check_name);
    }
    let limits = limits.by_key();
    for (name, request) in requests.entries() {
        let limit = limits.key(name);
        let is_default = request.node().is_some_and(|node| node.span == Span::NONE);
        let is_copy = is_default && request.node() == limit.node();
        if !is_copy && check_entry(name, request, check_name) {
            check_within_limit(name, request.reported_as(requests), &limits);
        }
    }
    check_huge_pages_with_cpu_or_memory(
        resources,
        limits.field.entries().chain(requests.entries()),
    );
}

/// Says whether the entry is valid.
fn check_entry(name: &str, entry: Field<'_>, check_name: NameCheck) -> bool {
    let entry = check_resource_amount(name, entry.when(check_name(entry).passed()));
    let amount = entry.quantity().unwrap_or_default();
    if let Some(size) = name.strip_prefix("hugepages-") {
        let page = size
            .parse::<Quantity>()
            .ok()
            .filter(|page| page.sign() > 0 && page.is_whole());
        let fits = page.is_some_and(|page| amount.value().checked_rem(page.value()) == Some(0));
        return entry
            .ensure(
                fits,
                format_args!("must be a whole number of pages of {size}"),
            )
            .passed();
    }
    if matches!(name, "memory" | "ephemeral-storage") && !amount.is_whole() {
        let message = format_args!("{amount} is not a whole number of bytes");
        let hint = Fix::Advice("`m` is a thousandth; megabytes are `M` or `Mi`".to_owned());
        entry.as_warning(Warning::FRACTIONAL_BYTES).report_with_fix(
            Reason::Invalid,
            message,
            Some(hint),
        );
    }
    entry.passed()
}

fn check_within_limit(name: &str, request: Field<'_>, limits: &ByKey<'_>) {
    let (limit, limits) = (limits.key(name), limits.field);
    let limited = request.see(limit, "the limit is here");
    let asked = request.quantity().unwrap_or_default();
    match limit.quantity() {
        Some(most) if can_overcommit(name) => limited.ensure(
            asked <= most || most.is_negative(),
            format_args!("the request of {asked} for {name} is above its limit of {most}"),
        ),
        Some(most) => limited.ensure(
            asked == most,
            format_args!("the request of {asked} for {name} must equal its limit of {most}"),
        ),
        None => limits
            .present()
            .unwrap_or(request.reported_as(limits))
            .when(!can_overcommit(name) && !limit.is_present())
            .missing(format_args!("{name} needs a limit equal to its request")),
    };
}

fn check_huge_pages_with_cpu_or_memory<'a>(
    resources: Field<'_>,
    entries: impl Iterator<Item = (&'a str, Field<'a>)> + Clone,
) {
    let mut names = entries.map(|(name, _)| name);
    if names.clone().any(is_huge_pages) && !names.any(|name| matches!(name, "cpu" | "memory")) {
        resources.forbidden("must also have cpu or memory, as it has huge pages");
    }
}

/// A container may use a claim whole, or single requests of it, but nothing twice.
fn check_claims(claims: Field<'_>, declared: &Seen<&str>) {
    let mut used = BTreeSet::new();
    let mut first_uses = Seen::new();
    for claim in claims.each() {
        let request = claim.get("request").if_set().format(dns_label).str();
        let name = claim.get("name").required_at(claim);
        let first = first_uses.span_of(name.str());
        first_uses.insert(name.str(), name.span());
        let overlaps = request.is_empty() || used.contains(&(name.str(), ""));
        let is_new = used.insert((name.str(), request)) && (first.is_none() || !overlaps);
        name.declared_in(declared, "entry of resourceClaims")
            .repeats(first.unwrap_or(Span::NONE))
            .unless(
                is_new,
                Reason::Duplicate,
                format_args!("{} is used twice", Quoted(name.str())),
            );
    }
}
