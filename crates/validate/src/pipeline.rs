//! The steps that an object goes through on its way into the server, in the server's order.
//!
//! Matches `BeforeCreate` and `BeforeUpdate` in `k8s.io/apiserver/pkg/registry/rest`.

use std::collections::HashSet;

use crate::rules::Warning;
use kubemodel_document::Node;
use kubemodel_formats::names;
use kubemodel_schema::{Kind, Provenance, Schema, Scope};

use crate::builtin;
use crate::decode::{self, Decoded};
use crate::features::Server;
use crate::field::{Field, FieldMut, Findings, PendingIssue};
use crate::meta::{self, BareFinalizers, NameRule};
use crate::{Apply, Issue, Options, apply, controller, custom, openshift, request};

/// An old object, as the server holds it.
pub(crate) struct Stored {
    pub object: Node,
    /// Whether it came from a server, rather than from an earlier manifest.
    pub is_live: bool,
}

/// Judges a create of `object`, or with `old` an update, under strict field validation.
///
/// The issues come in the order of the text. `object` is left as the server would store it.
pub fn validate(
    kind: &Kind,
    object: &mut Node,
    old: Option<Node>,
    options: &Options,
) -> Vec<Issue> {
    let mut issues = match (options.apply, old) {
        (Apply::Replace, old) | (Apply::Either, old @ None) => {
            let old = old.map(|old| Stored::new(kind, old, options.server()));
            judge(kind, object, old.as_ref(), options)
        }
        (_, old) => apply::validate(kind, object, old, options),
    };
    if options.controller_rules {
        controller::check_object(kind, object, &mut issues);
    }
    issues
}

/// The server's issues with a request to store `object` as it is.
pub(crate) fn judge(
    kind: &Kind,
    object: &mut Node,
    old: Option<&Stored>,
    options: &Options,
) -> Vec<Issue> {
    let server = options.server();
    let findings = match old {
        Some(_) => Findings::for_update(server, &kind.schema),
        None => Findings::new(server),
    };
    request::check(findings.root(object), kind, options);
    let decoded = read(kind, object, &findings);
    let from_decoding = findings.issue_count();
    if decoded == Decoded::Usable {
        let old_object = old.map(|old| &old.object);
        if kind.provenance == Provenance::BuiltIn {
            let (rules, written) = (builtin::rules_for(kind), findings.root(object));
            (rules.warn_of_dropped)(written, old_object);
            for gate in rules.gates {
                gate.warn(written, old_object);
            }
        }
        meta::warn_of_repeated_owners(findings.root(object).at("metadata.ownerReferences"));
        meta::with_generated_name(object, |object| {
            prepare(kind, object, old_object, server);
            let (object, before) = (
                findings.root(object),
                old_object.map(|it| findings.root(it)),
            );
            match kind.provenance {
                Provenance::BuiltIn => {
                    check_built_in(kind, object, before, old.is_some_and(|old| old.is_live));
                }
                _ => check_custom(kind, object, before),
            }
        });
    }
    findings.into_issues(from_decoding)
}

/// Judges a value that is only part of an object, such as one step of a Rollout.
pub fn validate_part(
    schema: &Schema,
    value: &mut Node,
    mut old: Option<Node>,
    options: &Options,
) -> Vec<Issue> {
    let findings = Findings::new(options.server());
    if is_built_in(schema) {
        decode::decode(findings.place(value), value, schema);
        return findings.into_issues(0);
    }
    decode::prune(findings.place(value), value, schema, false);
    custom::apply_defaults(value, schema);
    if let Some(old) = &mut old {
        apply_part_defaults(schema, old);
    }
    let old = old.as_ref().map(|old| findings.root(old));
    custom::check(findings.root(value), schema, old, false);
    let mut issues = findings.into_issues(0);
    if options.controller_rules {
        controller::check_part(schema, value, &mut issues);
    }
    issues
}

/// Makes `object` what the server would store, except for what it generates: names, ids, addresses.
pub fn apply_defaults(kind: &Kind, object: &mut Node, options: &Options) {
    if read(kind, object, &Findings::new(options.server())) == Decoded::Usable {
        prepare(kind, object, None, options.server());
    }
}

/// The same for a value that is only part of a custom resource.
pub fn apply_part_defaults(schema: &Schema, value: &mut Node) {
    let ignored = Findings::new(Options::default().server());
    decode::prune(ignored.place(value), value, schema, false);
    custom::apply_defaults(value, schema);
}

fn is_built_in(schema: &Schema) -> bool {
    let id = schema.definition.as_deref();
    id.is_some_and(|id| kubemodel_schema::builtin::definition(id).is_some())
}

/// Decodes the object and fills in its defaults.
fn read(kind: &Kind, object: &mut Node, findings: &Findings) -> Decoded {
    let place = findings.place(object);
    if openshift::serves(kind) {
        return decode::decode(place, object, &kind.schema);
    }
    if kind.provenance != Provenance::BuiltIn {
        decode::prune(place, object, &kind.schema, true);
        custom::apply_defaults(object, &kind.schema);
        return Decoded::Usable;
    }
    let decoded = decode::decode(place, object, &kind.schema);
    if decoded == Decoded::Usable {
        (builtin::rules_for(kind).defaults)(FieldMut::new(object, place.server()));
    }
    decoded
}

impl Stored {
    /// One that came from a server, as its uid shows, has been prepared already.
    pub fn new(kind: &Kind, mut object: Node, server: Server) -> Self {
        let decoded = read(kind, &mut object, &Findings::new(server));
        let is_live = is_live(&object);
        if decoded == Decoded::Usable && !is_live {
            let status = object.get("status").cloned();
            prepare(kind, &mut object, None, server);
            if let (Some(status), Some(object)) = (status, object.as_map_mut()) {
                object.insert("status", status);
            }
        }
        Self { object, is_live }
    }
}

pub(crate) fn is_live(object: &Node) -> bool {
    object
        .at(&["metadata", "uid"])
        .is_some_and(|uid| !uid.is_null())
}

/// Drops what the request cannot set, and adds what the server derives.
fn prepare(kind: &Kind, object: &mut Node, old: Option<&Node>, server: Server) {
    let rules = (kind.provenance == Provenance::BuiltIn).then(|| builtin::rules_for(kind));
    let mut object = FieldMut::new(object, server);
    meta::drop_repeated_owners(object.at("metadata.ownerReferences"));
    if kind.scope == Scope::Cluster {
        object.at("metadata").remove("namespace");
    }
    if kind.status_subresource && (old.is_some() || !rules.is_some_and(|r| r.keeps_status)) {
        object.remove("status");
        if let Some(status) = old.and_then(|old| old.get("status")) {
            object.set("status", status.detached());
        }
    }
    if let Some(rules) = rules {
        for gate in rules.gates {
            gate.apply(object.reborrow(), old);
        }
        (rules.prepare)(object, old);
    }
}

fn check_built_in(kind: &Kind, object: Field<'_>, old: Option<Field<'_>>, is_live: bool) {
    let (rules, metadata) = (builtin::rules_for(kind), object.get("metadata"));
    if rules.is_stored {
        meta::require_name(metadata.when(rules.needs_name));
        let has_name_rule =
            old.is_none() || builtin::checks_names_on_update(kind, object.version());
        meta::check_metadata(
            metadata,
            rules.name.filter(|_| has_name_rule),
            rules.finalizers,
        );
        builtin::warn_of_host_name(kind, metadata.get("name").when(old.is_none()));
        let generation = metadata.get("generation");
        if old.is_none() && generation.is_set() && !builtin::sets_generation(kind, object.version())
        {
            generation.non_negative();
        }
    }
    check_for_new_errors(rules.check, object, old.filter(|_| is_live));
    match old {
        Some(old) => (rules.on_update)(object, old),
        None => (rules.on_create)(object),
    }
}

fn check_custom(kind: &Kind, object: Field<'_>, old: Option<Field<'_>>) {
    let metadata = object.get("metadata");
    meta::require_name(metadata);
    // An old manifest with a bad name was never stored, so only its prefix is free.
    let is_update = old.is_some() && names::dns_subdomain(metadata.get("name").str()).is_ok();
    let has_name_rule = !is_update && !openshift::takes_any_name(kind);
    let name = has_name_rule.then_some(names::dns_subdomain as NameRule);
    meta::check_metadata(metadata, name, BareFinalizers::Discouraged);
    custom::check(object, &kind.schema, old, true);
    if let Some(paths) = &kind.scale {
        custom::check_scale(object, paths);
    }
}

/// The server never refuses an update for an error that the object was stored with, be it under
/// older rules or other feature gates.
fn check_for_new_errors(check: fn(Field<'_>), object: Field<'_>, live: Option<Field<'_>>) {
    let Some(old) = live else {
        return check(object);
    };
    let mut found = object.collect_issues(|| check(object));
    if found.iter().any(|issue| issue.is_error()) {
        let stored = old.collect_issues(|| check(old));
        let stored: HashSet<_> = stored.iter().map(PendingIssue::identity).collect();
        for issue in &mut found {
            let was_stored = stored.contains(&issue.identity());
            issue.downgrade_if(was_stored, Warning::STORED_INVALID_VALUE);
        }
    }
    object.report_all(found);
}
