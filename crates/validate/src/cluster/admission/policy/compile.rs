//! The policies of a cluster that have a binding, with their expressions compiled.

use std::collections::HashMap;

use kubemodel_cel::{Program, Variables};
use kubemodel_document::{Node, Span, Text};

use super::GROUP;
use crate::builtin::expressions::Environment;
use crate::cluster::admission::items_at;
use crate::cluster::{Cluster, Stored};
use crate::field::{Field, Findings};
use crate::pipeline::is_live;
use crate::{Issue, validate};

pub(in crate::cluster) struct Policy {
    pub(super) stored: Stored,
    /// Each with whether it, or the policy, has a copy that differs.
    pub(super) bindings: Vec<(Stored, bool)>,
    /// The resources that its rules name, or `None` if it may be about any.
    resources: Option<Vec<Text>>,
    /// A server may hold an expression that it would no longer take.
    pub(super) is_compiled: bool,
    pub(super) variables: Variables,
    pub(super) conditions: Vec<Expression>,
    pub(super) validations: Vec<Validation>,
    pub(super) annotations: Vec<Expression>,
}

pub(super) struct Expression {
    pub program: Program,
    pub span: Span,
}

pub(super) struct Validation {
    pub test: Expression,
    pub message_expression: Option<Expression>,
    pub message: String,
    /// The path in `object` below which it reads.
    pub reads: Vec<Text>,
}

impl Cluster<'_> {
    pub(in crate::cluster) fn policies(&self) -> &[Policy] {
        self.policies.get_or_init(|| {
            let mut bindings = HashMap::<_, Vec<_>>::new();
            for (binding, is_disputed) in self.accepted("ValidatingAdmissionPolicyBinding") {
                let name = binding.object.str_at(&["spec", "policyName"]);
                bindings
                    .entry(name)
                    .or_default()
                    .push((binding, is_disputed));
            }
            let bind = |(policy, is_disputed): (&Stored, bool)| {
                let own = bindings.get(&Some(policy.name()))?.iter();
                let own =
                    own.map(|(binding, differs)| ((*binding).clone(), is_disputed || *differs));
                Some(Policy::compile(self, policy, own.collect()))
            };
            self.accepted("ValidatingAdmissionPolicy")
                .into_iter()
                .filter_map(bind)
                .collect()
        })
    }

    /// The objects of a kind that the server would store, each with whether it has a copy that differs.
    fn accepted(&self, kind: &str) -> Vec<(&Stored, bool)> {
        let is_accepted = |it: &&Stored| {
            let issues = |kind| validate(kind, &mut it.object.clone(), None, &self.options);
            is_live(&it.object)
                || (it.kind.as_deref())
                    .is_some_and(|kind| !issues(kind).iter().any(Issue::is_error))
        };
        let all = self.all((GROUP, kind), "").map(|it| self.stored(it));
        all.flat_map(|forms| {
            forms
                .iter()
                .filter(is_accepted)
                .map(|it| (it, forms.len() > 1))
        })
        .collect()
    }
}

impl Policy {
    fn compile(cluster: &Cluster<'_>, stored: &Stored, bindings: Vec<(Stored, bool)>) -> Self {
        let findings = Findings::new(cluster.options.server());
        let spec = findings.root(&stored.object).get("spec");
        let mut environment = Environment::admission(spec.has("paramKind"));
        let mut variables = Variables::default();
        for variable in spec.items("variables") {
            let name = variable.get("name").str();
            if let Some(program) = environment.define(name, variable.get("expression")) {
                variables.define(name, program);
            }
        }
        let compile = |source: Field<'_>| {
            let (program, span) = (environment.program(source.if_set())?, source.span());
            Some(Expression { program, span })
        };
        let all = |list, key| {
            spec.items(list)
                .filter_map(|it| compile(it.get(key)))
                .collect()
        };
        let validation = |written: Field<'_>| {
            let source = written.get("expression");
            let words = || {
                source
                    .str()
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ")
            };
            Some(Validation {
                test: compile(source)?,
                message_expression: compile(written.get("messageExpression")),
                message: match written.get("message").str().trim() {
                    "" => format!("failed expression: {}", words()),
                    message => message.to_owned(),
                },
                reads: common_path(source.str()),
            })
        };
        let rules = items_at(
            &stored.object,
            &["spec", "matchConstraints", "resourceRules"],
        );
        let resources = rules.iter().flat_map(|it| items_at(it, &["resources"]));
        let resources = resources.filter_map(|it| it.as_str()?.split('/').next());
        Self {
            stored: stored.clone(),
            bindings,
            resources: (!rules.is_empty())
                .then(|| resources.map(|it| (it != "*").then(|| it.into())).collect())
                .flatten(),
            variables,
            conditions: all("matchConditions", "expression"),
            validations: spec.items("validations").filter_map(validation).collect(),
            annotations: all("auditAnnotations", "valueExpression"),
            is_compiled: findings.issue_count() == 0,
        }
    }

    /// A quick test of a resource's plural, which rules out most requests.
    pub(super) fn may_match(&self, plural: &str) -> bool {
        (self.resources.as_ref()).is_none_or(|all| all.iter().any(|it| it == plural))
    }

    pub(super) fn spec(&self, name: &str) -> Option<&Node> {
        self.stored.object.at(&["spec", name])
    }
}

/// The fields that every `object.a.b` in `source` starts with. Its type is no field of interest, and
/// `has(object.a)` only guards a longer path.
fn common_path(source: &str) -> Vec<Text> {
    let is_in_chain = |it: char| it.is_alphanumeric() || "_.?(".contains(it);
    let words = source.split(|it| !is_in_chain(it));
    let chains = words
        .flat_map(|it| it.split_inclusive('('))
        .filter_map(|it| it.strip_prefix("object."));
    let names = |chain: &str| {
        let names = chain.split('.').filter(|it| !it.ends_with('('));
        names
            .map(|it| Text::from(it.trim_start_matches('?')))
            .collect::<Vec<_>>()
    };
    let mut paths: Vec<_> = chains
        .filter(|it| !["kind", "apiVersion"].contains(it))
        .map(names)
        .collect();
    paths.sort();
    let is_guard = |at: usize| {
        paths
            .get(at + 1)
            .is_some_and(|next| next.starts_with(&paths[at]))
    };
    let first = (0..paths.len())
        .find(|&at| !is_guard(at))
        .map(|at| &paths[at]);
    let pairs = first
        .into_iter()
        .flatten()
        .zip(paths.last().into_iter().flatten());
    pairs
        .take_while(|(left, right)| left == right)
        .map(|it| it.0.clone())
        .collect()
}
