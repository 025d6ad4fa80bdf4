//! Applying a manifest: merging it into the stored object, and judging the result.
//!
//! `client_side` and `server_side` each give the merged tree. In it, what the manifest has keeps its
//! place in the text, and what stays from the stored object has none.

mod client_side;
mod conflicts;
mod either;
mod field_set;
mod kept;
mod last_applied;
mod managers;
mod mergeable;
mod overflow;
mod server_side;
mod shape;

use std::collections::HashSet;

use kubemodel_document::Node;
use kubemodel_schema::{Kind, Provenance};

use self::field_set::FieldSet;
use self::managers::Managers;
use self::shape::Shape;
use crate::field::{Field, FieldMut, Findings};
use crate::pipeline::{self, Stored, is_live};
use crate::rules::Warning;
use crate::{Apply, Fix, Issue, Options, Reason, Step, builtin};

const FLUX_FORCE: &str = "kustomize.toolkit.fluxcd.io/force";
const ARGO_OPTIONS: &str = "argocd.argoproj.io/sync-options";
const HOOKS: [&str; 2] = ["argocd.argoproj.io/hook", "helm.sh/hook"];

/// Stands in for the uid that the server gave the object of an earlier manifest.
const UNKNOWN_UID: &str = "00000000-0000-0000-0000-000000000000";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Client,
    Server,
}

/// What is known of the object that a manifest is applied to.
struct Existing {
    stored: Stored,
    /// The manifest that was applied last.
    previous: Option<Node>,
    /// Who owns which field, if the object is live and says so.
    managers: Option<Managers>,
}

/// One manifest on its way into the server.
struct Request<'a> {
    kind: &'a Kind,
    manifest: &'a Node,
    existing: Option<&'a Existing>,
    options: &'a Options,
}

/// The object that an apply asks the server to store, and the issues of getting there.
struct Merged {
    object: Node,
    issues: Vec<Issue>,
}

/// As [`crate::validate`], for an `object` that is applied.
pub(crate) fn validate(
    kind: &Kind,
    object: &mut Node,
    old: Option<Node>,
    options: &Options,
) -> Vec<Issue> {
    let is_built_in = kind.provenance == Provenance::BuiltIn;
    if is_recreated(object) || (is_built_in && !builtin::rules_for(kind).is_stored) {
        return pipeline::judge(kind, object, None, options);
    }
    let existing = old.map(|old| Existing::new(kind, old, options));
    let request = Request {
        kind,
        manifest: object,
        existing: existing.as_ref(),
        options,
    };
    let (mut merged, mut issues) = match options.apply {
        Apply::Client => request.verdict(Side::Client),
        Apply::Server => request.verdict(Side::Server),
        Apply::Either | Apply::Replace => request.verdict_of_either(),
    };
    let mut metadata = FieldMut::new(&mut merged, options.server());
    if metadata.str("metadata.uid") == UNKNOWN_UID {
        metadata.at("metadata").remove("uid");
    }
    *object = merged;
    issues.sort_by_key(|issue| issue.span.start);
    issues
}

/// Whether the tool that applies `object` is told to delete the old one and create it again.
pub fn is_recreated(object: &Node) -> bool {
    let value = |part, key| object.str_at(&["metadata", part, key]).unwrap_or_default();
    let is_forced = |part| value(part, FLUX_FORCE).eq_ignore_ascii_case("enabled");
    let has_option = |wanted| {
        let mut options = value("annotations", ARGO_OPTIONS).split(',');
        options.any(|option| option.trim() == wanted)
    };
    is_forced("labels")
        || is_forced("annotations")
        || (has_option("Force=true") && has_option("Replace=true"))
        || (HOOKS.iter()).any(|hook| !value("annotations", hook).is_empty())
}

impl Existing {
    fn new(kind: &Kind, mut old: Node, options: &Options) -> Self {
        let server = options.server();
        old.detach();
        let annotation = last_applied::take(&mut old);
        let managers = Managers::take(&mut old);
        let previous = match is_live(&old) {
            true => annotation,
            false => Some(old.clone()),
        };
        let mut stored = Stored::new(kind, old, server);
        if !stored.is_live {
            let mut object = FieldMut::new(&mut stored.object, server);
            object.make("metadata").set("uid", UNKNOWN_UID);
            if kind.provenance == Provenance::BuiltIn {
                (builtin::rules_for(kind).generate)(object);
            }
        }
        Self {
            managers: managers.filter(|_| stored.is_live),
            stored,
            previous,
        }
    }
}

impl Request<'_> {
    fn verdict(&self, side: Side) -> (Node, Vec<Issue>) {
        let mut merged = self.merge(side);
        let judged = self.judge(&mut merged.object);
        (merged.object, self.conclude(side, merged.issues, judged))
    }

    fn merge(&self, side: Side) -> Merged {
        let findings = Findings::new(self.options.server());
        let manifest = findings.root(self.manifest);
        require_name(manifest.get("metadata"));
        let mut object = match side {
            Side::Client => self.merge_on_client(manifest),
            Side::Server => self.merge_on_server(manifest),
        };
        let is_patch = side == Side::Server || self.existing.is_some();
        if is_patch && self.kind.provenance == Provenance::BuiltIn {
            overflow::wrap(&mut object, manifest, Shape::of(self.kind));
        }
        let issues = findings.into_issues(0);
        Merged { object, issues }
    }

    fn merge_on_client(&self, manifest: Field<'_>) -> Node {
        let merged = match self.existing {
            None => self.manifest.clone(),
            Some(Existing {
                stored, previous, ..
            }) => client_side::merge(self.kind, &stored.object, previous.as_ref(), manifest),
        };
        if self.options.records_manifest {
            last_applied::check_size(self.kind, manifest, &merged);
        }
        merged
    }

    fn merge_on_server(&self, manifest: Field<'_>) -> Node {
        let shape = Shape::of(self.kind);
        mergeable::check_manifest(self.kind, manifest);
        let merged = match self.existing {
            None => self.manifest.clone(),
            Some(existing) => {
                let mut merged = server_side::merge(&existing.stored.object, self.manifest, shape);
                self.remove_abandoned(&mut merged, existing);
                if let Some((managers, name)) = (existing.managers.as_ref()).zip(self.manager()) {
                    conflicts::check(self.kind, manifest, existing, managers, name);
                }
                merged
            }
        };
        mergeable::check_nulls(self.kind, manifest.with_value(&merged));
        merged
    }

    fn manager(&self) -> Option<&str> {
        self.options.field_manager.as_deref()
    }

    /// Removes what this manager set last time, unless it or another manager still sets it.
    fn remove_abandoned(&self, merged: &mut Node, existing: &Existing) {
        let shape = Shape::of(self.kind);
        let (last, mut owned) = match (&existing.managers, &existing.previous) {
            (Some(managers), _) => managers.split(self.manager()),
            (None, Some(previous)) if previous != self.manifest => {
                (FieldSet::of(previous, shape), FieldSet::default())
            }
            (None, _) => return,
        };
        owned.extend(FieldSet::of(self.manifest, shape));
        server_side::remove_abandoned(merged, shape, &last, Some(&owned));
    }

    fn judge(&self, merged: &mut Node) -> Vec<Issue> {
        let stored = self.existing.map(|existing| &existing.stored);
        pipeline::judge(self.kind, merged, stored, self.options)
    }

    /// Joins the issues of merging with those of the merged object.
    fn conclude(&self, side: Side, mut merging: Vec<Issue>, mut judged: Vec<Issue>) -> Vec<Issue> {
        if self.existing.is_some() && judged.iter().any(Issue::is_error) {
            // Judging has changed the merged tree, and only a refusal needs it again.
            let marked = kept::mark_written(self.manifest);
            let merged = Request {
                manifest: &marked,
                ..*self
            }
            .merge(side)
            .object;
            if side == Side::Client && self.sends_nothing(&merged) {
                (judged.iter_mut().filter(|issue| !is_in_metadata(issue)))
                    .for_each(|issue| issue.downgrade(Warning::UNCHANGED_INVALID_VALUE));
            }
            kept::explain(&mut judged, &merged, side, |object| self.judge(object));
        }
        let paths = |issues: &[Issue]| -> HashSet<_> {
            let errors = issues.iter().filter(|issue| issue.is_error());
            errors
                .map(|issue| (issue.path.pointer(), issue.reason))
                .collect()
        };
        let refused = paths(&judged);
        merging.retain(|issue| !refused.contains(&(issue.path.pointer(), issue.reason)));
        let refused = paths(&merging);
        judged.retain(|issue| !refused.contains(&(issue.path.pointer(), issue.reason)));
        merging.append(&mut judged);
        merging
    }

    /// kubectl makes no request if neither the manifest nor the custom resource would change.
    fn sends_nothing(&self, merged: &Node) -> bool {
        self.kind.provenance != Provenance::BuiltIn
            && self.existing.is_some_and(|existing| {
                existing.stored.object == *merged
                    && (existing.previous.as_ref())
                        .is_some_and(|previous| last_applied::is_record_of(previous, self.manifest))
            })
    }
}

/// No server has ever stored bad metadata, whatever the CRD was then.
fn is_in_metadata(issue: &Issue) -> bool {
    matches!(issue.path.0.first(), Some(Step::Field(name)) if name == "metadata")
}

fn require_name(metadata: Field<'_>) {
    let prefix = metadata.get("generateName").if_set().as_key();
    let advice = Fix::Advice("give the object a `name`, or create it instead".to_owned());
    prefix
        .when(!metadata.get("name").is_set())
        .reported_as(metadata.get("name"))
        .report_with_fix(
            Reason::Required,
            "is required to apply an object",
            Some(advice),
        );
}
