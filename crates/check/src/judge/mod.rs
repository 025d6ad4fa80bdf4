//! The verdict on one object of a set.

mod findings;
mod manifests;
mod second_hand;
mod update;
mod values;

use kubemodel_document::Node;
use kubemodel_schema::Kind;
use kubemodel_validate::{
    Issue, Options, Reason, check_against_neighbours, has_references, validate, validate_part,
};

use crate::{Ignores, Neighbours, Treatment, Treatments, input_issues};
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
}

impl<'a> Judge<'a> {
    /// A judge for the set that has these `neighbours`.
    pub fn new(settings: &'a Settings, neighbours: &'a dyn Neighbours) -> Self {
        Self {
            settings,
            neighbours,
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
        let mut issues = validate(kind, object, old, options);
        if options.controller_rules && has_references(object) {
            issues.extend(check_against_neighbours(object, |key| {
                let neighbour = self.neighbours.find(key)?;
                // One with values still to be filled in proves nothing.
                (*literal || !neighbour.has_placeholders()).then(|| neighbour.indexed.clone())
            }));
        }
        issues
    }
}

fn without_unknown_fields(mut issues: Vec<Issue>) -> Vec<Issue> {
    issues.retain(|issue| issue.reason != Reason::UnknownField);
    issues
}
