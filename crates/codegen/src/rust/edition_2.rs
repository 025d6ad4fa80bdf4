//! What edition 2 adds to a struct: more setters, a constructor for each choice of a `oneOf`, and
//! the traits of schemars and kube.

use std::collections::HashSet;

use kubemodel_schema::{Kind, Provenance, Schema};

use super::code::Code;
use super::member::Member;

/// Writes the methods beside the setters. A field's own setter wins a clash of names.
pub(super) fn methods(code: &mut Code, name: &str, schema: &Schema, members: &[Member]) {
    let mut taken: HashSet<String> = members.iter().map(|it| it.ident.clone()).collect();
    let mut rows = Vec::new();
    let mut add = |what: &str, members: &[&Member]| {
        let names: Vec<&str> = members.iter().map(|it| it.field.name.as_str()).collect();
        let method = format!("{what}_{}", names.join("_and_"));
        let parameters: Vec<String> = members.iter().map(|it| it.signature()).collect();
        if taken.insert(method.clone()) {
            rows.push(format!("{what} {method}({}),", parameters.join(", ")));
        }
    };
    for choice in choices(schema) {
        let is_chosen = |it: &&Member| choice.requires(&it.field.property.name);
        let chosen: Vec<&Member> = members.iter().filter(is_chosen).collect();
        if !chosen.is_empty() && chosen.len() == choice.required.len() {
            add("new", &chosen);
        }
    }
    for member in members {
        if member.is_option() {
            add("maybe", &[member]);
        }
        if !member.input.starts_with("one(") {
            add("add", &[member]);
        }
    }
    if !rows.is_empty() {
        code.gap();
        code.block("kubemodel::__v2::methods!", |code| {
            code.line(format_args!("{name};"));
            rows.iter().for_each(|row| code.line(row));
        });
    }
}

/// The branches of its `oneOf`, and of those directly in its `allOf`.
fn choices(schema: &Schema) -> impl Iterator<Item = &Schema> {
    let parts = schema.constraints.iter().flat_map(|it| &it.all_of);
    let holders = [schema].into_iter().chain(parts.map(|part| &**part));
    holders
        .flat_map(|it| &it.constraints)
        .flat_map(|it| &it.one_of)
        .map(|it| &**it)
}

/// Writes kube's traits for a custom kind.
pub(super) fn custom_resource(code: &mut Code, name: &str, kind: &Kind, members: &[Member]) {
    if kind.provenance == Provenance::BuiltIn {
        return;
    }
    let member = |key: &str| {
        members
            .iter()
            .find(|it| it.field.property.name == key && it.ident == key)
    };
    let mut names = vec![format!("{:?}", format!("{}.{}", kind.plural, kind.group))];
    names.extend(
        kind.short_names
            .iter()
            .map(|it| format!("{:?}", it.as_str())),
    );
    code.gap();
    code.block("kubemodel::__v2::custom_resource!", |code| {
        code.line(format_args!("{name}({});", names.join(", ")));
        if let Some(spec) = member("spec") {
            code.line(format_args!("spec: {};", spec.ty));
        }
        if let Some(status) = member("status").filter(|it| it.is_option()) {
            code.line(format_args!("status: {};", status.value_ty));
        }
    });
}
