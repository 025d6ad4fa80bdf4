//! LimitRange.
//!
//! Matches `ValidateLimitRange` in Kubernetes' `pkg/apis/core/validation`, and
//! `SetDefaults_LimitRangeItem` in `pkg/apis/core/v1`.

use std::collections::BTreeMap;

use kubemodel_document::{Map, Node};
use kubemodel_formats::names::qualified_name;
use kubemodel_formats::quantity::Quantity;

use crate::Reason;
use crate::builtin::pod::{
    can_overcommit, check_container_resource_name, check_resource_name, round_resources,
};
use crate::field::{Field, FieldMut, Names, Seen};

const LISTS: [&str; 5] = [
    "min",
    "max",
    "default",
    "defaultRequest",
    "maxLimitRequestRatio",
];

pub(super) fn defaults(mut range: FieldMut<'_>) {
    for mut limit in range.items("spec.limits") {
        if limit.str("type") == "Container" {
            fill(&mut limit, "default", "max");
            fill(&mut limit, "defaultRequest", "default");
            fill(&mut limit, "defaultRequest", "min");
        }
        for list in LISTS {
            round_resources(limit.at(list));
        }
    }
}

/// Copies the resources that `list` lacks from `source`, with their places in the text.
fn fill(limit: &mut FieldMut<'_>, list: &str, source: &str) {
    let entries = |name| limit.get(name).map_or(&[][..], Node::entries);
    let own: Names<'_> = entries(list).iter().map(|entry| &*entry.key).collect();
    let copied = entries(source)
        .iter()
        .filter(|entry| !own.contains(&*entry.key));
    let all: Vec<_> = entries(list).iter().chain(copied).cloned().collect();
    if !all.is_empty() {
        limit.set(list, Map::from_unique(all));
    }
}

pub(super) fn check(range: Field<'_>) {
    let mut types = Seen::new();
    for limit in range.at("spec.limits").each() {
        let kind = limit.get("type").format(qualified_name);
        kind.when(!kind.str().contains('/')).one_of_else(
            Reason::Invalid,
            &["Container", "Pod", "PersistentVolumeClaim"],
        );
        kind.unique_in(&mut types);
        check_type(limit, kind.str());
        for amounts in by_resource(limit, kind.str()).into_values() {
            check_amounts(amounts);
        }
    }
}

fn check_type(limit: Field<'_>, kind: &str) {
    if kind == "Pod" {
        for name in ["default", "defaultRequest"] {
            limit
                .get(name)
                .if_set()
                .forbidden("is not for `type: Pod`: defaults are given to containers");
        }
    }
    let bounds_storage = limit.get("min").has("storage") || limit.get("max").has("storage");
    if kind == "PersistentVolumeClaim" && !bounds_storage {
        limit
            .get("limits")
            .missing("`type: PersistentVolumeClaim` needs `storage` in `min` or `max`");
    }
}

/// The entry of each resource in each of [`LISTS`]. Each name is checked where it first appears.
fn by_resource<'a>(limit: Field<'a>, kind: &str) -> BTreeMap<&'a str, [Option<Field<'a>>; 5]> {
    let mut resources = BTreeMap::new();
    for (index, list) in LISTS.into_iter().enumerate() {
        for (name, amount) in limit.get(list).entries() {
            let amounts = resources.entry(name).or_insert_with(|| {
                match kind {
                    "Container" | "Pod" => check_container_resource_name(amount),
                    _ => check_resource_name(amount),
                };
                [None; 5]
            });
            amounts[index] = Some(amount);
        }
    }
    resources
}

fn check_amounts([min, max, default, request, ratio]: [Option<Field<'_>>; 5]) {
    // Defaults that were copied from crossed bounds would only repeat the error.
    let is_ordered = check_bounds(min, None, ("max", max))
        && check_bounds(default, min, ("max", max))
        && check_bounds(request, min, ("max", max))
        && check_bounds(request, None, ("default", default));
    if let (true, Some(request), Some(default)) = (is_ordered, request, default) {
        let message = "must equal `default`, as this resource cannot be overcommitted";
        request.ensure(
            can_overcommit(request.name()) || request.quantity() == default.quantity(),
            message,
        );
    }
    if let Some(ratio) = ratio {
        check_ratio(ratio.when(is_ordered), amount(min).zip(amount(max)));
    }
}

fn amount(field: Option<Field<'_>>) -> Option<Quantity> {
    field?.quantity()
}

/// Says whether `field`, if it is given, lies between the bounds that are.
fn check_bounds(
    field: Option<Field<'_>>,
    min: Option<Field<'_>>,
    (name, max): (&str, Option<Field<'_>>),
) -> bool {
    let (Some(field), Some(value)) = (field, amount(field)) else {
        return true;
    };
    let (least, most) = (amount(min).unwrap_or(value), amount(max).unwrap_or(value));
    field
        .ensure(
            value >= least,
            format_args!("{value} is below `min`, which is {least}"),
        )
        .ensure(
            value <= most,
            format_args!("{value} is above `{name}`, which is {most}"),
        )
        .passed()
}

fn check_ratio(field: Field<'_>, bounds: Option<(Quantity, Quantity)>) {
    let ratio = field.quantity().unwrap_or_default();
    let field = field.ensure(ratio >= Quantity::from(1), "must be at least 1");
    if let Some((min, max)) = bounds {
        let thousandths = |amount: Quantity| (amount.to_f64() * 1000.0).round();
        let widest = thousandths(max) / thousandths(min);
        let message =
            format_args!("must not be above `max` divided by `min`, which is {widest:.2}");
        field
            .when(thousandths(ratio) / 1000.0 > widest)
            .invalid(message);
    }
}
