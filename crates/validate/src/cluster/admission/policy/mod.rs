//! ValidatingAdmissionPolicy, through its bindings.
//!
//! Matches `dispatcher.Dispatch` in `k8s.io/apiserver/pkg/admission/plugin/policy/validating`.

mod compile;
mod evaluate;
mod matching;
mod params;

use std::cell::OnceCell;

use kubemodel_document::Node;

pub(in crate::cluster) use self::compile::Policy;
use self::evaluate::{Denial, Variables};
use self::matching::{OTHER_VERSION, Unknown};
use super::{Request, items_at};
use crate::Issue;
use crate::cluster::Stored;
use crate::rules::{ServerError, Warning};

const GROUP: &str = "admissionregistration.k8s.io";

/// Whether a policy may be about the pods in the namespace of `request`.
pub(super) fn may_match_pods(request: Request<'_>) -> bool {
    let may_select = |resources: Option<&Node>| {
        let selector = resources.and_then(|it| it.get("namespaceSelector"));
        matching::selects_namespace(request, selector) != Ok(false)
    };
    let policies = request.cluster.policies().iter();
    policies
        .filter(|it| it.may_match("pods") && may_select(it.spec("matchConstraints")))
        .flat_map(|it| &it.bindings)
        .any(|(binding, _)| may_select(binding.object.at(&["spec", "matchResources"])))
}

pub(super) fn check(request: Request<'_>) -> Vec<Issue> {
    // No policy may stand in the way of mending a policy, or of a review of access.
    let is_exempt = match &*request.kind.group {
        GROUP => request.kind.name.contains("AdmissionPolicy"),
        group => matches!(group, "authentication.k8s.io" | "authorization.k8s.io"),
    };
    let (variables, mut issues) = (OnceCell::new(), Vec::new());
    let policies = request.cluster.policies().iter();
    for policy in policies.filter(|it| !is_exempt && it.may_match(&request.kind.plural)) {
        let by_policy = matching::matches(request, policy.spec("matchConstraints"));
        for (binding, is_disputed) in policy.bindings.iter().filter(|_| by_policy != Ok(false)) {
            let by_binding =
                matching::matches(request, binding.object.at(&["spec", "matchResources"]));
            if by_binding == Ok(false) {
                continue;
            }
            let unknown = by_policy.and(by_binding).err();
            let unknown = unknown
                .or(is_disputed.then_some("which of its copies is applied"))
                .or(request
                    .has_samples
                    .then_some("values that are filled in later"));
            let variables = variables.get_or_init(|| Variables::of(request));
            let bound = Bound {
                request,
                policy,
                binding,
            };
            issues.extend(bound.issues(variables, unknown));
        }
    }
    issues.dedup();
    issues
}

/// A policy, a binding of it, and a request that they may match.
#[derive(Clone, Copy)]
struct Bound<'a> {
    request: Request<'a>,
    policy: &'a Policy,
    binding: &'a Stored,
}

impl Bound<'_> {
    /// What is `unknown` matters only if the policy would deny the object.
    fn issues(self, variables: &Variables, unknown: Option<Unknown>) -> Vec<Issue> {
        let subject = || format!("policy {:?}", self.policy.stored.name());
        let (denials, unknown) = match (self.denials(variables), unknown) {
            (_, Some(OTHER_VERSION)) => (Vec::new(), unknown),
            (Ok(denials), Some(_)) if !denials.is_empty() => (Vec::new(), unknown),
            (Ok(denials), _) => {
                let undecided = denials.iter().find_map(|it| it.unknown);
                (denials, undecided)
            }
            (Err(unknown), _) => (Vec::new(), Some(unknown)),
        };
        let certain = denials.iter().filter(|it| it.unknown.is_none());
        let mut issues: Vec<_> = certain.flat_map(|it| self.report(&subject(), it)).collect();
        if let Some(unknown) = unknown {
            let place = self.policy.stored.related(None, "the policy is here");
            issues.extend(self.request.not_judged(&subject(), unknown, Some(place)));
        }
        issues
    }

    fn denials(self, variables: &Variables) -> Result<Vec<Denial>, Unknown> {
        if !self.policy.is_compiled {
            return Err("an expression that this release of Kubernetes does not compile");
        }
        Ok(
            match params::collect(self.request, self.policy, self.binding)? {
                Ok(all) => all
                    .iter()
                    .flat_map(|it| self.policy.evaluate(variables, it))
                    .collect(),
                Err(fault) => Vec::from_iter(
                    self.policy
                        .failure(fault, None)
                        .map(Denial::always_refusing),
                ),
            },
        )
    }

    fn report(self, subject: &str, denial: &Denial) -> Vec<Issue> {
        let actions = items_at(&self.binding.object, &["spec", "validationActions"]);
        let has = |action| actions.iter().any(|it| it.as_str() == Some(action));
        let mut issues = self.request.issues(|root| {
            let root = root.under_rule(ServerError::ADMISSION_POLICY);
            let mut field = root;
            for name in &denial.reads {
                field = field.get(name);
                if field.node().and_then(Node::as_map).is_none() {
                    break;
                }
            }
            if field.depth() == 0 {
                field = root.at("metadata.name").reported_as(root);
            }
            let (field, verb) = if has("Deny") || denial.always_refuses {
                (field, "denies it")
            } else if has("Warn") {
                (field.as_warning(Warning::ADMISSION_WARNING), "warns")
            } else {
                (field.as_warning(Warning::ADMISSION_AUDIT), "audits it")
            };
            field.forbidden(format_args!("{subject} {verb}: {}", denial.message));
        });
        issues
            .iter_mut()
            .for_each(|it| it.related.push(denial.source.clone()));
        issues
    }
}
