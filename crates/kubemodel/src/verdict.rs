//! Puts models to the judge that the command line uses.

use kubemodel_check::{self as check, TypeMeta, check_values_with};
use kubemodel_document::{Node, Position, Span};
use kubemodel_validate::{apply_defaults, apply_part_defaults};

use crate::__v1::{Input, Subject};
use crate::schemas::{known, resolve};
use crate::{Error, Issue, Validator};

/// A value to judge.
pub(crate) struct Candidate<'a> {
    pub subject: Subject<'a>,
    pub new: Result<Node, Error>,
    /// What it replaces, for an update.
    pub old: Option<Result<Node, Error>>,
    /// The text that `new` was read from.
    pub text: Option<Input<'a>>,
}

impl Validator {
    /// The issues of each candidate, with each other and `others` as neighbours.
    pub(crate) fn judge(
        &self,
        candidates: Vec<Candidate<'_>>,
        others: Vec<Node>,
    ) -> Vec<Vec<Issue>> {
        let mut values = Vec::with_capacity(candidates.len());
        let mut prepare = |candidate: Candidate<'_>| {
            let mut root = candidate.new?;
            let positions = candidate.text.map(|text| Positions::of(&mut root, text));
            values.push(check::Value {
                old: candidate.old.transpose()?,
                subject: self.subject(candidate.subject)?,
                root,
            });
            Ok(positions.unwrap_or_default())
        };
        let prepared: Vec<Result<Positions, Error>> =
            candidates.into_iter().map(&mut prepare).collect();
        let mut found =
            check_values_with(values, others, &self.registry, self.options.clone()).into_iter();
        let issues = |prepared: Result<Positions, Error>| match prepared {
            Ok(positions) => (found.next().into_iter().flatten())
                .map(|issue| {
                    let position = positions.find(issue.span);
                    Issue::found(issue, position)
                })
                .collect(),
            Err(error) => vec![Issue::unjudged(&error)],
        };
        prepared.into_iter().map(issues).collect()
    }

    /// The issues of one value that has no text.
    pub(crate) fn judge_one(
        &self,
        subject: Subject<'_>,
        new: Result<Node, Error>,
        old: Option<Result<Node, Error>>,
        others: Vec<Node>,
    ) -> Vec<Issue> {
        let text = None;
        self.judge(
            vec![Candidate {
                subject,
                new,
                old,
                text,
            }],
            others,
        )
        .concat()
    }

    pub(crate) fn defaulted(&self, subject: Subject<'_>, mut node: Node) -> Result<Node, Error> {
        match resolve(subject)? {
            check::Subject::Part(schema) => apply_part_defaults(&schema, &mut node),
            check::Subject::BuiltInPart(part) => part.apply_defaults(&mut node, &self.options),
            check::Subject::Kind(kind) => apply_defaults(&kind, &mut node, &self.options),
            _ => {
                let text = |key| node.str_at(&[key]).unwrap_or_default();
                let kind = known(text("apiVersion"), text("kind"), self.options.version)?;
                apply_defaults(&kind, &mut node, &self.options);
            }
        }
        Ok(node)
    }

    /// A CRD that was given at run time wins over the one that a type was generated from.
    fn subject(&self, subject: Subject<'_>) -> Result<check::Subject, Error> {
        Ok(match resolve(subject)? {
            check::Subject::Kind(kind) if self.kinds.iter().any(|it| it.is_version_of(&kind)) => {
                check::Subject::Claimed(TypeMeta {
                    api_version: kind.api_version().into(),
                    kind: kind.name.clone(),
                })
            }
            other => other,
        })
    }
}

/// Where the spans of a model's tree are in the text that it was read from.
#[derive(Default)]
struct Positions {
    /// Ordered by span.
    all: Vec<(Span, Span)>,
    source: Option<std::sync::Arc<kubemodel_document::Source>>,
}

impl Positions {
    /// `root` gets spans of its own, since the text's would put its issues in another order than a
    /// typed model's.
    fn of(root: &mut Node, text: Input<'_>) -> Self {
        let mut positions = Self {
            all: Vec::new(),
            source: text.source.cloned(),
        };
        root.assign_spans();
        positions.add(root, text.root);
        positions
    }

    fn add(&mut self, ours: &Node, written: &Node) {
        for (ours, written) in ours.entries().iter().zip(written.entries()) {
            self.all.push((ours.key_span, written.key_span));
            self.add(&ours.value, &written.value);
        }
        for (ours, written) in ours.items().iter().zip(written.items()) {
            self.add(ours, written);
        }
        self.all.push((ours.span, written.span));
    }

    /// An issue that marks nothing is at the start of its object.
    fn find(&self, span: Span) -> Option<Position> {
        let found = self.all.binary_search_by_key(&span, |(ours, _)| *ours);
        let (_, written) = found.map_or(self.all.last(), |index| self.all.get(index))?;
        Some(self.source.as_ref()?.position(*written))
    }
}
