//! CEL rules: their form, their types, and the most that they could cost.
//!
//! Matches `ValidateCustomResourceDefinitionOpenAPISchema` in
//! `k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation`, and `Compile` in
//! `k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel`.

use kubemodel_cel::{Checked, Environment, Type, most_occurrences};
use kubemodel_schema::{Additional, ListType, Schema};

use super::{RULES, properties, subschema};
use crate::custom::field_path;
use crate::field::Field;

/// The server's limits on the estimated cost of one expression, and of all in a schema.
const EXPRESSION_COST: u64 = 10_000_000;
const SCHEMA_COST: u64 = 100_000_000;

const REASONS: &[&str] = &[
    "FieldValueDuplicate",
    "FieldValueForbidden",
    "FieldValueInvalid",
    "FieldValueRequired",
];
const BOUND_IT: &str =
    "give `maxItems`, `maxProperties` or `maxLength` to what it reads and to the lists around it";

/// Where a schema is in the tree.
#[derive(Clone, Copy)]
struct Position {
    is_root: bool,
    /// How many values one object can have here, if all that is above has a limit.
    count: Option<u64>,
    /// Why a value here has no old value.
    uncorrelated_in: Option<&'static str>,
}

/// What can be checked without reading the schema.
pub(super) fn check_form(rules: Field<'_>) -> Field<'_> {
    let breaks_line = |text: &str| text.trim().contains(['\n', '\r']);
    let has_text = |field: Field<'_>| !field.str().trim().is_empty();
    for entry in rules.each() {
        let (rule, message) = (entry.get("rule"), entry.get("message"));
        rule.when(!has_text(rule)).missing("is required");
        message
            .if_set()
            .ensure(has_text(message), "must not be blank")
            .ensure(!breaks_line(message.str()), "must be one line");
        message
            .when(breaks_line(rule.str()) && !message.is_set())
            .missing("is required for a rule of several lines");
        let expression = entry.get("messageExpression").if_set();
        expression
            .when(!has_text(expression))
            .missing("must not be blank");
        entry.get("reason").if_present().one_of(REASONS);
    }
    rules
}

pub(super) fn check(root: Field<'_>, schema: &Schema) {
    let cost = walk(
        root,
        schema,
        Position {
            is_root: true,
            count: Some(1),
            uncorrelated_in: None,
        },
    );
    let message = format_args!(
        "its rules together could cost {cost}, over the server's limit of {SCHEMA_COST}"
    );
    root.when(cost > SCHEMA_COST).forbidden(message);
}

/// Checks the rules at and below a schema, and gives the cost of those that are not too costly alone.
fn walk(field: Field<'_>, schema: &Schema, position: Position) -> u64 {
    let own = field
        .items(RULES)
        .map(|entry| check_rule(entry, schema, position))
        .sum::<u64>();
    let each = Position {
        is_root: false,
        count: times(position.count, most_children(schema)),
        ..position
    };
    let unpaired = |applies: bool, why| Position {
        uncorrelated_in: position.uncorrelated_in.or(applies.then_some(why)),
        ..each
    };
    let in_object = unpaired(schema.atomic_map, "an atomic object");
    let in_list = unpaired(
        !matches!(schema.list_type, ListType::Map(_)),
        "a list that is not a map list",
    );
    let fields =
        properties(field).map(|(name, child)| (Some(child), schema.child(name), in_object));
    let children = fields.chain([
        (subschema(field, "items"), schema.items.as_deref(), in_list),
        (
            subschema(field, "additionalProperties"),
            schema.values(),
            each,
        ),
    ]);
    own + children
        .filter_map(|(child, schema, position)| Some(walk(child?, schema?, position)))
        .sum::<u64>()
}

fn times(left: Option<u64>, right: Option<u64>) -> Option<u64> {
    Some(left?.saturating_mul(right?))
}

fn most_children(schema: &Schema) -> Option<u64> {
    let limits = schema.constraints.as_deref();
    match (schema.ty, &schema.additional) {
        (kubemodel_schema::Type::Array, _) => limits?.max_items,
        (_, Additional::Unstated) => Some(1),
        _ => limits?.max_properties,
    }
}

fn check_rule(entry: Field<'_>, schema: &Schema, position: Position) -> u64 {
    let (rule, optional) = (entry.get("rule"), entry.get("optionalOldSelf"));
    let path = entry.get("fieldPath");
    if let Err(why) = field_path(path.str(), schema) {
        path.invalid(format_args!("is not the path of a field: {why}"));
    }
    let Some(environment) = Environment::for_rule(schema, position.is_root, optional.is_true())
    else {
        rule.invalid("is not allowed on a value whose type, or whose items' type, is not stated");
        return 0;
    };
    let environment = environment.of_release(entry.version());
    let Some(checked) = compile(rule, &environment, &Type::BOOL) else {
        return 0;
    };
    let is_transition = checked.uses("oldSelf");
    optional
        .if_present()
        .ensure(is_transition, "is only for a rule that uses `oldSelf`");
    if let Some(container) = position.uncorrelated_in.filter(|_| is_transition) {
        rule.invalid(format_args!(
            "cannot use `oldSelf` inside {container}, where values have no old counterpart"
        ));
    }
    let count = position.count.unwrap_or_else(|| most_occurrences(schema));
    let rule_cost = check_cost(rule, checked.worst_cost().saturating_mul(count));
    let expression = entry.get("messageExpression");
    let message = expression
        .is_set()
        .then(|| compile(expression, &environment, &Type::STRING))
        .flatten();
    rule_cost + message.map_or(0, |message| check_cost(expression, message.worst_cost()))
}

fn compile<'s>(
    source: Field<'_>,
    environment: &Environment<'s>,
    wanted: &Type<'s>,
) -> Option<Checked<'s>> {
    let compiled = environment.compile(source.str());
    let checked = compiled
        .map_err(|error| source.invalid(format_args!("does not compile: {error}")))
        .ok()?;
    let message = format_args!(
        "must give a {wanted}, but its type is `{}`",
        checked.result()
    );
    source
        .ensure(checked.gives(wanted), message)
        .passed()
        .then_some(checked)
}

fn check_cost(expression: Field<'_>, cost: u64) -> u64 {
    if cost <= EXPRESSION_COST {
        return cost;
    }
    let excess = match cost as f64 / EXPRESSION_COST as f64 {
        ..100.0 => format!("{cost}, over the server's limit of {EXPRESSION_COST}"),
        _ => "over 100 times the server's limit".into(),
    };
    expression.forbidden(format_args!("could cost {excess}: {BOUND_IT}"));
    0
}
