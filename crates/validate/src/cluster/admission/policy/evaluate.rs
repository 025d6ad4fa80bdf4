//! Running the expressions of a policy.
//!
//! Matches `validator.Validate` in `k8s.io/apiserver/pkg/admission/plugin/policy/validating`, and
//! `CreateAdmissionRequest` in `k8s.io/apiserver/pkg/admission/plugin/cel`.

use std::fmt::Display;

use kubemodel_cel::{Activation, Arena, Binding, Budget, EvalError};
use kubemodel_document::{Entry, Map, Node, Span, Text};

use super::Policy;
use super::compile::{Expression, Validation};
use super::matching::{NAMESPACE_LABELS, Unknown};
use crate::Related;
use crate::cluster::admission::{NAMESPACE, Request, go_form};

const CONDITIONS_COST: u64 = 2_500_000;
const MOST_MESSAGE_BYTES: usize = 5 << 10;
const ABSENT_NAMESPACE: Unknown = "a Namespace that is not in the input";

pub(super) struct Denial {
    pub message: String,
    /// The path in the object that it is about.
    pub reads: Vec<Text>,
    pub source: Related,
    /// Whether the binding's actions make no difference.
    pub always_refuses: bool,
    /// What it depends on, if it is only possible.
    pub unknown: Option<Unknown>,
}

/// What all policies see of one request.
pub(super) struct Variables {
    object: Node,
    old: Node,
    request: Node,
    /// Null for a cluster-scoped object, and the name alone for a Namespace that is not known.
    namespace: Result<Node, Node>,
}

fn object_of<const N: usize>(fields: [(&str, &str); N]) -> Map {
    Map::from_unique(fields.map(|(name, value)| Entry::new(name, value)).into())
}

impl Variables {
    pub fn of(request: Request<'_>) -> Self {
        let Request {
            kind,
            object,
            namespace,
            ..
        } = request;
        let version = request.options.version;
        let seen = |object| go_form::of(object, Some(kind), namespace, version);
        let name = object.str_at(&["metadata", "name"]).unwrap_or_default();
        let mut fields = object_of([
            ("name", name),
            (
                "namespace",
                if request.ty() == NAMESPACE {
                    name
                } else {
                    namespace
                },
            ),
            (
                "operation",
                if request.old.is_some() {
                    "UPDATE"
                } else {
                    "CREATE"
                },
            ),
        ]);
        fields.retain(|_, _, value| value.as_str() != Some(""));
        let of_type = |key, value| {
            object_of([
                ("group", &kind.group),
                ("version", &kind.version),
                (key, value),
            ])
        };
        for key in ["kind", "requestKind"] {
            fields.insert(key, of_type("kind", &kind.name));
        }
        for key in ["resource", "requestResource"] {
            fields.insert(key, of_type("resource", &kind.plural));
        }
        fields.insert("dryRun", false);
        Self {
            object: seen(object),
            old: request.old.map(seen).unwrap_or_default(),
            request: fields.into(),
            namespace: match request.namespaces() {
                _ if namespace.is_empty() => Ok(Node::default()),
                [only] => Ok(go_form::of(&only.object, only.kind.as_deref(), "", version)),
                _ => Err(namespace.into()),
            },
        }
    }
}

impl Denial {
    pub fn always_refusing(self) -> Self {
        Self {
            always_refuses: true,
            ..self
        }
    }
}

impl Policy {
    /// The denials of one run, with these parameters.
    pub(super) fn evaluate(&self, seen: &Variables, params: &Node) -> Vec<Denial> {
        let fields = seen
            .request
            .entries()
            .iter()
            .map(|it| (&*it.key, Binding::Json(&it.value)));
        let request: Vec<_> = fields
            .chain([
                ("userInfo", Binding::Unknown("the user")),
                ("options", Binding::Unknown("the options of the request")),
            ])
            .collect();
        let (null, absent) = (Node::default(), Binding::Unknown(ABSENT_NAMESPACE));
        let metadata = [
            (
                "name",
                Binding::Json(seen.namespace.as_ref().err().unwrap_or(&null)),
            ),
            ("labels", Binding::Unknown(NAMESPACE_LABELS)),
            ("annotations", absent),
        ];
        let parts = [
            ("metadata", Binding::Object(&metadata)),
            ("spec", absent),
            ("status", absent),
        ];
        let namespace = seen
            .namespace
            .as_ref()
            .map_or(Binding::Object(&parts), Binding::Json);
        let mut arena = Arena::default();
        let activation = Activation::new(&mut arena)
            .bind("object", Binding::Json(&seen.object))
            .bind("oldObject", Binding::Json(&seen.old))
            .bind("params", Binding::Json(params))
            .bind("request", Binding::Object(&request))
            .bind("authorizer", Binding::Unknown("the authorizer"))
            .bind("variables", Binding::Lazy(&self.variables));

        // Conditions see no namespace.
        let mut activation = activation.bind("namespaceObject", Binding::Json(&null));
        let (mut budget, mut failure, mut unknown) =
            (Budget::with_limit(CONDITIONS_COST), None, None);
        for condition in &self.conditions {
            match activation.test(&condition.program, &mut budget) {
                Ok(true) => {}
                Ok(false) => return Vec::new(),
                Err(EvalError::Unknown(name)) => unknown = Some(name),
                Err(error) => failure = failure.or(Some(self.failure(error, Some(condition)))),
            }
        }
        let mut denials = match failure {
            Some(denial) => Vec::from_iter(denial),
            None => self.validate(&mut activation.bind("namespaceObject", namespace)),
        };
        denials
            .iter_mut()
            .for_each(|it| it.unknown = it.unknown.or(unknown));
        denials
    }

    fn validate<'a>(&'a self, activation: &mut Activation<'a>) -> Vec<Denial> {
        let (mut budget, mut results) = (Budget::new(), Vec::new());
        for validation in &self.validations {
            match activation.test(&validation.test.program, &mut budget) {
                Err(error @ EvalError::OutOfBudget) => {
                    return Vec::from_iter(self.failure(error, Some(&validation.test)));
                }
                result => results.push((validation, result)),
            }
        }
        let mut denials = Vec::new();
        for (validation, result) in results {
            let denial = match result {
                Ok(true) => None,
                Ok(false) => {
                    let message = validation.message(activation, &mut budget);
                    Some(self.denial(message, Some(&validation.test)))
                }
                Err(error) => self.on_error(error, &validation.test),
            };
            denials.extend(denial.map(|it| Denial {
                reads: validation.reads.clone(),
                ..it
            }));
        }
        let mut budget = Budget::new();
        for annotation in &self.annotations {
            match activation.string_or_null(&annotation.program, &mut budget) {
                Ok(_) | Err(EvalError::Unknown(_)) => {}
                Err(error) => denials.extend(
                    self.failure(error, Some(annotation))
                        .map(Denial::always_refusing),
                ),
            }
        }
        denials
    }

    fn on_error(&self, error: EvalError, expression: &Expression) -> Option<Denial> {
        match error {
            EvalError::Unknown(name) => Some(Denial {
                unknown: Some(name),
                ..self.denial(String::new(), Some(expression))
            }),
            error => self.failure(error, Some(expression)),
        }
    }

    /// The denial for an error, unless the policy ignores its errors.
    pub(super) fn failure(
        &self,
        cause: impl Display,
        expression: Option<&Expression>,
    ) -> Option<Denial> {
        let is_ignored = self.spec("failurePolicy").and_then(Node::as_str) == Some("Ignore");
        (!is_ignored).then(|| self.denial(format!("the policy fails: {cause}"), expression))
    }

    fn denial(&self, message: String, expression: Option<&Expression>) -> Denial {
        let mut source = self.stored.related(None, "the policy says so here");
        source.span = expression.map_or(Span::NONE, |it| it.span).or(source.span);
        Denial {
            message,
            reads: Vec::new(),
            source,
            always_refuses: false,
            unknown: None,
        }
    }
}

impl Validation {
    fn message<'a>(&'a self, activation: &mut Activation<'a>, budget: &mut Budget) -> String {
        let expression = self.message_expression.as_ref();
        let made = expression.and_then(|it| activation.string(&it.program, budget).ok());
        let is_usable =
            |it: &&str| (1..=MOST_MESSAGE_BYTES).contains(&it.len()) && !it.contains('\n');
        made.map(str::trim)
            .filter(is_usable)
            .unwrap_or(&self.message)
            .to_owned()
    }
}
