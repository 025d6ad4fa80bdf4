//! Schemas made of other schemas. Those may not be read yet, so each result is lazy.

use std::collections::HashSet;

use super::budget::CopyBudget;
use crate::{Additional, ListType, Rule, Schema, SchemaRef, Type};

/// `target` with the keywords written beside a reference to it.
pub(super) fn refine(target: SchemaRef, beside: Schema, budget: CopyBudget) -> SchemaRef {
    if adds_nothing(&beside) {
        return target;
    }
    SchemaRef::lazy(move || {
        let mut schema = beside;
        if !budget.allows_copy_of(&target) {
            return schema;
        }
        inherit(&mut schema, std::slice::from_ref(&target));
        schema.definition = target.definition.clone();
        schema.description = target.description.clone();
        match (&mut schema.constraints, &target.constraints) {
            (Some(own), Some(_)) => own.all_of.push(conditions(&target)),
            (own @ None, inherited) => *own = inherited.clone(),
            (Some(_), None) => {}
        }
        schema
    })
}

pub(super) fn has_all_of(schema: &Schema) -> bool {
    let constraints = schema.constraints.as_ref();
    constraints.is_some_and(|it| !it.all_of.is_empty())
}

/// `schema` with the fields of its `allOf` branches as its own, which is how OpenAPI inherits.
pub(super) fn flatten_all_of(mut schema: Schema, budget: CopyBudget) -> SchemaRef {
    SchemaRef::lazy(move || {
        let mut branches = std::mem::take(&mut schema.constrain().all_of);
        branches.retain(|branch| budget.allows_copy_of(branch));
        inherit(&mut schema, &branches);
        schema.constrain().all_of = branches.into_iter().map(without_rules).collect();
        schema
    })
}

/// The schema that inherits a branch's rules runs them, so the branch must not.
fn without_rules(branch: SchemaRef) -> SchemaRef {
    if branch.rules.is_empty() {
        return branch;
    }
    let mut copy = Schema::clone(&branch);
    copy.rules.clear();
    copy.into()
}

fn conditions(schema: &Schema) -> SchemaRef {
    let constraints = schema.constraints.clone();
    Schema {
        constraints,
        ..Schema::default()
    }
    .into()
}

fn adds_nothing(schema: &Schema) -> bool {
    let flags = [
        schema.nullable,
        schema.atomic_map,
        schema.preserve_unknown_fields,
        schema.embedded_resource,
    ];
    !flags.contains(&true)
        && schema.format.is_none()
        && schema.default.is_none()
        && schema.properties.is_empty()
        && schema.required.is_empty()
        && matches!(schema.additional, Additional::Unstated)
        && schema.items.is_none()
        && schema.list_type == ListType::Atomic
        && schema.constraints.is_none()
        && schema.rules.is_empty()
}

/// Adds what `bases` state and `schema` does not. Where they disagree, the first wins.
fn inherit(schema: &mut Schema, bases: &[SchemaRef]) {
    let own_required = schema.required.clone();
    let mut required: HashSet<_> = own_required.iter().collect();
    // Without this, a base that is inherited along many paths would add its rules for each.
    let mut rules: HashSet<_> = schema.rules.iter().map(rule_key).collect();
    let inherited = bases.iter().flat_map(|base| &base.rules);
    let inherited = inherited.filter(|rule| rules.insert(rule_key(rule)));
    let inherited: Vec<Rule> = inherited.cloned().collect();
    drop(rules);
    schema.rules.extend(inherited);
    for base in bases {
        inherit_keywords(schema, base);
        let names = base.required.iter().filter(|&name| required.insert(name));
        schema.required.extend(names.cloned());
        schema.properties.extend(base.properties.iter().cloned());
    }
    // The sort is stable, so the first field of each name stays.
    schema.properties.sort_by(|a, b| a.name.cmp(&b.name));
    schema.properties.dedup_by(|a, b| a.name == b.name);
}

fn rule_key(rule: &Rule) -> (&str, [&Option<String>; 4], bool) {
    let texts = [
        &rule.message,
        &rule.message_expression,
        &rule.reason,
        &rule.field_path,
    ];
    (&rule.rule, texts, rule.optional_old_self)
}

fn inherit_keywords(schema: &mut Schema, base: &Schema) {
    if schema.ty == Type::Any {
        schema.ty = base.ty;
    }
    if matches!(schema.additional, Additional::Unstated) {
        schema.additional = base.additional.clone();
    }
    if schema.list_type == ListType::Atomic {
        schema.list_type = base.list_type.clone();
    }
    schema.format = schema.format.take().or_else(|| base.format.clone());
    schema.default = schema.default.take().or_else(|| base.default.clone());
    schema.items = schema.items.take().or_else(|| base.items.clone());
    schema.nullable |= base.nullable;
    schema.atomic_map |= base.atomic_map;
    schema.preserve_unknown_fields |= base.preserve_unknown_fields;
    schema.embedded_resource |= base.embedded_resource;
}
