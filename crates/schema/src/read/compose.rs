//! Schemas made of other schemas. Those may not be read yet, so the work is put off until first use.

use crate::{Additional, ListType, Schema, SchemaRef, Type};

/// `target` with the keywords written beside a reference to it.
pub(super) fn refine(target: SchemaRef, beside: Schema) -> SchemaRef {
    if adds_nothing(&beside) {
        return target;
    }
    SchemaRef::lazy(move || {
        let mut schema = beside;
        inherit(&mut schema, &target);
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

/// `schema` with the fields of its `allOf` branches as its own, which is how OpenAPI inherits.
pub(super) fn flatten_all_of(mut schema: Schema) -> SchemaRef {
    if schema
        .constraints
        .as_ref()
        .is_none_or(|c| c.all_of.is_empty())
    {
        return schema.into();
    }
    SchemaRef::lazy(move || {
        for branch in std::mem::take(&mut schema.constrain().all_of) {
            inherit(&mut schema, &branch);
            let kept = Schema {
                rules: Vec::new(),
                ..Schema::clone(&branch)
            };
            schema.constrain().all_of.push(kept.into());
        }
        schema
    })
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

/// Takes from `base` the structure that `schema` leaves unsaid.
fn inherit(schema: &mut Schema, base: &Schema) {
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
    schema.rules.extend(base.rules.iter().cloned());
    for name in &base.required {
        if !schema.requires(name) {
            schema.required.push(name.clone());
        }
    }
    // The sort is stable, so that the schema's own field comes first and stays.
    schema.properties.extend(base.properties.iter().cloned());
    schema.properties.sort_by(|a, b| a.name.cmp(&b.name));
    schema.properties.dedup_by(|a, b| a.name == b.name);
}
