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
use crate::field::{Field, FieldMut, Findings, PendingIssue};
use crate::meta::{self, BareFinalizers};
use crate::{Issue, Options, Reason, controller, custom, openshift};

/// The most that the server reads of one request.
const REQUEST_BYTES: usize = 3 * 1024 * 1024;

/// Judges a create of `object`, or with `old` an update, under strict field validation.
///
/// The issues come in the order of the text. `object` is left as the server would store it.
pub fn validate(
    kind: &Kind,
    object: &mut Node,
    old: Option<Node>,
    options: &Options,
) -> Vec<Issue> {
    let findings = Findings::new(options.version);
    check_request(findings.root(object), kind);
    let decoded = read(kind, object, &findings);
    let from_decoding = findings.issue_count();
    if decoded == Decoded::Usable {
        let old = old.map(|old| stored(kind, old, options));
        if kind.provenance == Provenance::BuiltIn {
            let (rules, written) = (builtin::rules_for(kind), findings.root(object));
            (rules.warn_of_dropped)(written, old.as_ref());
            for gate in rules.gates {
                gate.warn(written, old.as_ref());
            }
        }
        meta::with_generated_name(object, |object| {
            prepare(kind, object, old.as_ref(), options);
            let old = old.as_ref().map(|old| findings.root(old));
            check_object(kind, findings.root(object), old);
        });
    }
    let mut issues = findings.into_issues(from_decoding);
    if options.controller_rules {
        controller::check_object(kind, object, &mut issues);
    }
    issues
}

/// Judges a value that is only part of an object, such as one step of a Rollout.
pub fn validate_part(
    schema: &Schema,
    value: &mut Node,
    mut old: Option<Node>,
    options: &Options,
) -> Vec<Issue> {
    let findings = Findings::new(options.version);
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
    if read(kind, object, &Findings::new(options.version)) == Decoded::Usable {
        prepare(kind, object, None, options);
    }
}

/// The same for a value that is only part of a custom resource.
pub fn apply_part_defaults(schema: &Schema, value: &mut Node) {
    let ignored = Findings::new(Options::default().version);
    decode::prune(ignored.place(value), value, schema, false);
    custom::apply_defaults(value, schema);
}

fn is_built_in(schema: &Schema) -> bool {
    let id = schema.definition.as_deref();
    id.is_some_and(|id| kubemodel_schema::builtin::definition(id).is_some())
}

fn check_request(object: Field<'_>, kind: &Kind) {
    if let Some(warning) = &kind.deprecation {
        object
            .get("apiVersion")
            .warn(Warning::DEPRECATED_API, warning);
    }
    // Only a long text is worth writing out again to be measured.
    let long =
        |node: &&Node| node.span.end.saturating_sub(node.span.start) as usize > REQUEST_BYTES / 3;
    if let Some(node) = object.node().filter(long) {
        let bytes = node.to_string().len();
        let message = format_args!("is {bytes} bytes as JSON; the server takes at most 3 MiB");
        object.unless(bytes <= REQUEST_BYTES, Reason::TooLong, message);
    }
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
        (builtin::rules_for(kind).defaults)(FieldMut::new(object, place.version()));
    }
    decoded
}

/// The old object as the server holds it. One that came from a server has been prepared already.
fn stored(kind: &Kind, mut old: Node, options: &Options) -> Node {
    let decoded = read(kind, &mut old, &Findings::new(options.version));
    if decoded == Decoded::Usable && old.at(&["metadata", "uid"]).is_none() {
        let status = old.get("status").cloned();
        prepare(kind, &mut old, None, options);
        if let (Some(status), Some(old)) = (status, old.as_map_mut()) {
            old.insert("status", status);
        }
    }
    old
}

/// Drops what the request cannot set, and adds what the server derives.
fn prepare(kind: &Kind, object: &mut Node, old: Option<&Node>, options: &Options) {
    let rules = (kind.provenance == Provenance::BuiltIn).then(|| builtin::rules_for(kind));
    let mut object = FieldMut::new(object, options.version);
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

fn check_object(kind: &Kind, object: Field<'_>, old: Option<Field<'_>>) {
    let metadata = object.get("metadata");
    if kind.provenance == Provenance::BuiltIn {
        let rules = builtin::rules_for(kind);
        if rules.is_stored {
            meta::require_name(metadata.when(rules.needs_name));
            meta::check_metadata(metadata, rules.name, rules.finalizers);
        }
        check_for_new_errors(rules.check, object, old);
        match old {
            Some(old) => (rules.on_update)(object, old),
            None => (rules.on_create)(object),
        }
    } else {
        meta::require_name(metadata);
        let name = match openshift::takes_any_name(kind) {
            true => names::path_segment,
            false => names::dns_subdomain,
        };
        meta::check_metadata(metadata, name, BareFinalizers::Discouraged);
        custom::check(object, &kind.schema, old, true);
        if let Some(paths) = &kind.scale {
            custom::check_scale(object, paths);
        }
    }
}

/// The server never refuses an update for an error that the object was stored with, be it under
/// older rules or other feature gates. Only an old object with a uid is known to have been stored.
fn check_for_new_errors(check: fn(Field<'_>), object: Field<'_>, old: Option<Field<'_>>) {
    let Some(old) = old.filter(|old| old.at("metadata.uid").is_set()) else {
        return check(object);
    };
    let stored = old.collect_issues(|| check(old));
    let stored: HashSet<_> = stored.iter().map(PendingIssue::identity).collect();
    let mut found = object.collect_issues(|| check(object));
    for issue in &mut found {
        let was_stored = stored.contains(&issue.identity());
        issue.downgrade_if(was_stored, Warning::STORED_INVALID_VALUE);
    }
    object.report_all(found);
}
