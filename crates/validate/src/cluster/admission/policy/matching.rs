//! Whether a policy or a binding is about a request.
//!
//! Matches `Matcher.Matches` in `k8s.io/apiserver/pkg/admission/plugin/policy/matching`.

use kubemodel_document::Node;
use kubemodel_schema::{Provenance, Scope, builtin};

use crate::cluster::admission::{NAMESPACE, Request, items_at};
use crate::field::Findings;
use crate::meta::selector_matches;

/// What only the cluster knows, as it follows "it depends on".
pub(super) type Unknown = &'static str;
type Answer = Result<bool, Unknown>;

pub(super) const OTHER_VERSION: Unknown = "the object in another API version";
pub(super) const NAMESPACE_LABELS: Unknown = "the labels of a Namespace that is not in the input";
const NAME_LABEL: &str = "kubernetes.io/metadata.name";

/// One certain no outweighs what is unknown.
fn all(answers: impl IntoIterator<Item = Answer>) -> Answer {
    let mut result = Ok(true);
    for answer in answers {
        match answer {
            Ok(false) => return answer,
            Ok(true) => {}
            Err(_) => result = result.and(answer),
        }
    }
    result
}

/// `resources` is a `MatchResources`.
pub(super) fn matches(request: Request<'_>, resources: Option<&Node>) -> Answer {
    let Some(resources) = resources else {
        return Ok(true);
    };
    let is_exact = resources.str_at(&["matchPolicy"]) == Some("Exact");
    let by_rules = match items_at(resources, &["resourceRules"]) {
        [] => Ok(true),
        rules => is_among(request, rules, is_exact),
    };
    if by_rules == Ok(false) {
        return by_rules;
    }
    let is_excluded = is_among(
        request,
        items_at(resources, &["excludeResourceRules"]),
        is_exact,
    );
    let mut objects = [request.object].into_iter().chain(request.old);
    all([
        by_rules,
        Ok(is_excluded == Ok(false)),
        Ok(objects.any(|it| selects(request, resources.get("objectSelector"), it))),
        selects_namespace(request, resources.get("namespaceSelector")),
    ])
}

fn is_among(request: Request<'_>, rules: &[Node], is_exact: bool) -> Answer {
    let kind = request.kind;
    let texts = |rule, list| items_at(rule, &[list]).iter().filter_map(Node::as_str);
    let has = |rule, list, value: &str| texts(rule, list).any(|it| it == "*" || it == value);
    let name = request.object.at(&["metadata", "name"]);
    let scope = if kind.scope == Scope::Cluster {
        "Cluster"
    } else {
        "Namespaced"
    };
    let rules = rules.iter().filter(|&rule| {
        let names = items_at(rule, &["resourceNames"]);
        has(
            rule,
            "operations",
            if request.old.is_some() {
                "UPDATE"
            } else {
                "CREATE"
            },
        ) && has(rule, "apiGroups", &kind.group)
            && (texts(rule, "resources").map(|it| it.strip_suffix("/*").unwrap_or(it)))
                .any(|it| it == "*" || it == kind.plural)
            && rule
                .str_at(&["scope"])
                .is_none_or(|it| it == "*" || it == scope)
            && (names.is_empty() || name.is_some_and(|it| names.contains(it)))
    });
    if rules
        .clone()
        .any(|rule| has(rule, "apiVersions", &kind.version))
    {
        return Ok(true);
    }
    let may_be_served = |version: &str| {
        let other = builtin::kind(&format!("{}/{version}", kind.group), &kind.name);
        kind.provenance != Provenance::BuiltIn
            || other.is_some_and(|it| it.served && it.versions.contains(request.options.version))
    };
    let mut versions = rules.flat_map(|rule| texts(rule, "apiVersions"));
    match !is_exact && versions.any(may_be_served) {
        true => Err(OTHER_VERSION),
        false => Ok(false),
    }
}

pub(super) fn selects(request: Request<'_>, selector: Option<&Node>, object: &Node) -> bool {
    selector
        .filter(|it| !it.entries().is_empty())
        .is_none_or(|selector| {
            let findings = Findings::new(request.options.server());
            selector_matches(
                findings.root(selector),
                findings.root(object).at("metadata.labels"),
            )
        })
}

pub(super) fn selects_namespace(request: Request<'_>, selector: Option<&Node>) -> Answer {
    let Some(selector) = selector.filter(|it| !it.entries().is_empty()) else {
        return Ok(true);
    };
    if request.namespace.is_empty() {
        let is_namespace = request.ty() == NAMESPACE;
        return Ok(!is_namespace || selects(request, Some(selector), request.object));
    }
    let mut answers = request
        .namespaces()
        .iter()
        .map(|it| selects(request, Some(selector), &it.object));
    match answers.next() {
        Some(first) if answers.all(|it| it == first) => Ok(first),
        Some(_) => Err("which copy of the Namespace is applied"),
        None => selects_by_name(selector, request.namespace),
    }
}

fn selects_by_name(selector: &Node, name: &str) -> Answer {
    let known = |key: &str, holds| {
        if key == NAME_LABEL {
            Ok(holds)
        } else {
            Err(NAMESPACE_LABELS)
        }
    };
    let labels = selector
        .get("matchLabels")
        .map_or(&[][..], Node::entries)
        .iter();
    let labels = labels.map(|it| known(&it.key, it.value.as_str() == Some(name)));
    let expressions = items_at(selector, &["matchExpressions"]).iter().map(|it| {
        let is_listed = items_at(it, &["values"]).contains(&name.into());
        let holds = match it.str_at(&["operator"]) {
            Some("In") => is_listed,
            Some("NotIn") => !is_listed,
            operator => operator == Some("Exists"),
        };
        known(it.str_at(&["key"]).unwrap_or_default(), holds)
    });
    all(labels.chain(expressions))
}
