//! What admission will say of the pods and claims that a controller makes from a workload's templates.

use kubemodel_document::{Map, Node};
use kubemodel_schema::builtin;

use super::{Request, items_at, limit_range, pod_security, policy};
use crate::cluster::workloads::Workload;
use crate::field::FieldMut;
use crate::rules::Warning;
use crate::{Issue, Step, apply_defaults, validate};

/// `known` are the issues of the workload itself, which a policy for both need not repeat.
pub(super) fn admit_pods(request: Request<'_>, known: &[Issue]) -> Vec<Issue> {
    let Some(workload) = Workload::of(request.ty()) else {
        return Vec::new();
    };
    let field = |name: &&str| Step::Field((*name).into());
    let mut issues = Vec::new();
    let template = request.object.at(workload.template);
    if let Some(template) = template.filter(|it| it.get("spec").is_some() && matters(request)) {
        let path = workload.template.iter().map(field).collect();
        issues.extend(admit(request, workload, "Pod", template, path));
    }
    let claims = ["spec", "volumeClaimTemplates"];
    for (index, claim) in items_at(request.object, &claims).iter().enumerate() {
        let path = claims
            .iter()
            .map(field)
            .chain([Step::Index(index)])
            .collect();
        issues.extend(admit(
            request,
            workload,
            "PersistentVolumeClaim",
            claim,
            path,
        ));
    }
    issues.retain(|it| it.related.is_empty() || known.iter().all(|own| own.related != it.related));
    issues
}

/// Most namespaces have no admission, and there a copy of the template would be wasted.
fn matters(request: Request<'_>) -> bool {
    let ranges = request
        .cluster
        .objects(limit_range::LIMIT_RANGE, request.namespace);
    ranges.is_some() || pod_security::has_level(request) || policy::may_match_pods(request)
}

fn admit(
    request: Request<'_>,
    workload: &Workload,
    kind: &str,
    template: &Node,
    path: Vec<Step>,
) -> Vec<Issue> {
    let Some(kind) = builtin::kind("v1", kind) else {
        return Vec::new();
    };
    let mut object = instance(request, workload, &kind.name, template);
    let defaults = limit_range::give_defaults(request.cluster, request.namespace, &mut object);
    let mut issues = Vec::new();
    if defaults.is_empty() {
        apply_defaults(&kind, &mut object, request.options);
    } else {
        issues = validate(&kind, &mut object, None, request.options);
        issues.retain_mut(|it| limit_range::explain(it, &defaults));
    }
    let request = Request {
        kind: &kind,
        object: &object,
        old: None,
        ..request
    };
    issues.extend(request.admit(&defaults));
    for issue in &mut issues {
        issue.path.0.splice(..0, path.iter().cloned());
        if issue.is_error() {
            issue.message += &format!(", so no {} can be created", kind.name);
            issue.downgrade(Warning::PODS_REFUSED);
        }
    }
    issues
}

/// The object that the controller sends.
fn instance(request: Request<'_>, workload: &Workload, kind: &str, template: &Node) -> Node {
    let name = request
        .object
        .str_at(&["metadata", "name"])
        .unwrap_or("workload");
    let mut owner = Map::default();
    owner.insert("apiVersion", workload.owner.0);
    owner.insert("kind", workload.owner.1);
    owner.insert("name", name);
    owner.insert("uid", "00000000-0000-0000-0000-000000000000");
    owner.insert("controller", true);
    let mut object = template.clone();
    let mut root = FieldMut::new(&mut object, request.options.server());
    root.set("apiVersion", "v1").set("kind", kind);
    root.make("metadata")
        .set("name", format!("{name}-0"))
        .set("namespace", request.namespace)
        .set("ownerReferences", vec![Node::from(owner)]);
    object
}
