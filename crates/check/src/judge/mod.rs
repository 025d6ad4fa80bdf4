//! The verdict on one object of a set.

mod findings;
mod manifests;
mod second_hand;
mod update;
mod values;

use std::collections::HashSet;

use kubemodel_document::Node;
use kubemodel_schema::Kind;
use kubemodel_validate::{
    Issue, Options, Reason, check_against_neighbours, has_references, validate, validate_part,
};

use crate::{Cluster, Ignores, Neighbours, Treatment, Treatments, input_issues};
pub use manifests::History;
pub use update::Old;
pub use values::{Subject, Value, check_values, check_values_with};

/// How to judge.
#[derive(Default)]
pub struct Settings {
    /// The validator's options.
    pub options: Options,
    /// What to do with each type. A manifest of any other type is a fault of the caller's.
    pub treatments: Treatments,
    /// Whether placeholders such as `${VAR}` are plain text, as they are to kubectl.
    pub literal: bool,
    /// Whether a key that is set twice fails its document.
    pub deny_duplicate_keys: bool,
    /// The project's ignores. With `None`, ignore comments have no effect either.
    pub ignores: Option<Ignores>,
}

/// Gives the verdict on the objects of one set, in any order and on any thread.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    settings: &'a Settings,
    neighbours: &'a dyn Neighbours,
    cluster: Option<&'a Cluster<'a>>,
}

impl<'a> Judge<'a> {
    /// A judge for the set that has these `neighbours`.
    pub fn new(settings: &'a Settings, neighbours: &'a dyn Neighbours) -> Self {
        Self {
            settings,
            neighbours,
            cluster: None,
        }
    }

    /// The same judge, with admission and references among these objects if the options ask for them.
    #[must_use]
    pub fn in_cluster(self, cluster: Option<&'a Cluster<'a>>) -> Self {
        Self { cluster, ..self }
    }

    fn admission(self) -> Option<&'a kubemodel_validate::Cluster<'a>> {
        Some(
            &self
                .cluster
                .filter(|_| self.settings.options.admission)?
                .objects,
        )
    }

    /// The server's issues with an object, admission included.
    fn validate(
        self,
        kind: &Kind,
        object: &mut Node,
        old: Option<Node>,
        has_samples: bool,
    ) -> Vec<Issue> {
        let options = &self.settings.options;
        match self.admission() {
            Some(cluster) => cluster.admit(kind, object, old, options, has_samples),
            None => validate(kind, object, old, options),
        }
    }

    /// Adds the warnings of references, except on text that already has an error.
    fn check_references(self, kind: &Kind, object: &Node, issues: &mut Vec<Issue>) {
        if let Some(cluster) = self.cluster.filter(|_| self.settings.options.references) {
            let mut found = cluster.objects.check_references(kind, object);
            if !found.is_empty() {
                let wrong: HashSet<_> = issues
                    .iter()
                    .filter(|it| it.is_error())
                    .map(|it| it.span)
                    .collect();
                found.retain(|it| !wrong.contains(&it.span));
                issues.extend(found);
            }
        }
    }

    /// The issues of an object as it is written. `treatment` is `None` if it has no type.
    fn issues(
        self,
        treatment: Option<&Treatment>,
        object: &mut Node,
        old: Option<Node>,
    ) -> Vec<Issue> {
        match treatment {
            None => input_issues::without_type(object),
            Some(Treatment::Fail(failure)) => vec![input_issues::without_schema(object, failure)],
            Some(Treatment::Skip { misspelling, .. }) => (misspelling.iter())
                .map(|failure| input_issues::without_schema(object, failure))
                .map(input_issues::as_warning)
                .collect(),
            Some(Treatment::SchemaOnly(schema)) => {
                validate_part(schema, object, old, &self.settings.options)
            }
            Some(Treatment::Check(kind)) => self.issues_as(kind, object, old),
            Some(Treatment::SecondHand { kind, source }) => {
                second_hand::allow_for_age(self.issues_as(kind, object, old), source)
            }
            Some(Treatment::AllowUnknownFields(kind)) => {
                without_unknown_fields(self.issues_as(kind, object, old))
            }
        }
    }

    /// The server's and the controller's issues with an object, and with what it refers to.
    fn issues_as(self, kind: &Kind, object: &mut Node, old: Option<Node>) -> Vec<Issue> {
        let Settings {
            options, literal, ..
        } = self.settings;
        let mut issues = self.validate(kind, object, old, false);
        if options.controller_rules && has_references(object) {
            issues.extend(check_against_neighbours(object, |key| {
                let neighbour = self.neighbours.find(key)?;
                // One with values still to be filled in proves nothing.
                (*literal || !neighbour.has_placeholders()).then(|| neighbour.indexed.clone())
            }));
        }
        self.check_references(kind, object, &mut issues);
        issues
    }
}

fn without_unknown_fields(mut issues: Vec<Issue>) -> Vec<Issue> {
    issues.retain(|issue| issue.reason != Reason::UnknownField);
    issues
}
