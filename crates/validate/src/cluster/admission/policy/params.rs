//! The parameters with which a binding runs its policy.
//!
//! Matches `CollectParams` in `k8s.io/apiserver/pkg/admission/plugin/policy/generic`.

use kubemodel_document::Node;
use kubemodel_schema::Scope;

use super::Policy;
use super::matching::{Unknown, selects};
use crate::cluster::Stored;
use crate::cluster::admission::{Request, go_form};
use crate::controller::type_of;

/// Each value of `params`, or what is wrong with the binding.
type Params = Result<Vec<Node>, &'static str>;

pub(super) fn collect(
    request: Request<'_>,
    policy: &Policy,
    binding: &Stored,
) -> Result<Params, Unknown> {
    let Some((kind, reference)) = policy
        .spec("paramKind")
        .zip(binding.object.at(&["spec", "paramRef"]))
    else {
        return Ok(Ok(vec![Node::default()]));
    };
    let (cluster, ty) = (request.cluster, type_of(kind));
    let key = [ty.0.into(), ty.1.into()];
    let given = |name| reference.str_at(&[name]).filter(|it| !it.is_empty());
    let namespace = match (
        cluster.scopes.get(&key),
        given("namespace"),
        request.namespace,
    ) {
        (Some(Scope::Cluster), Some(_), _) => {
            return Ok(Err(
                "its binding gives a namespace for parameters that have none",
            ));
        }
        (Some(Scope::Namespaced), None, "") => {
            return Ok(Err(
                "its binding gives no namespace for the parameters of a cluster-scoped object",
            ));
        }
        (Some(Scope::Namespaced), given, own) => given.unwrap_or(own),
        _ => "",
    };
    let candidates: Vec<_> = match given("name") {
        Some(name) => cluster.find(ty, namespace, name).into_iter().collect(),
        None => cluster.all(ty, namespace).collect(),
    };
    let mut params = Vec::new();
    for copies in candidates {
        let [only] = cluster.stored(copies) else {
            return Err("which copy of its parameters is applied");
        };
        if selects(request, reference.get("selector"), &only.object) {
            params.push(go_form::of(
                &only.object,
                only.kind.as_deref(),
                namespace,
                request.options.version,
            ));
        }
    }
    match given("parameterNotFoundAction") {
        _ if !params.is_empty() => Ok(Ok(params)),
        _ if !cluster.listed.contains(&key) => Err("parameters that are not in the input"),
        Some("Deny") => Ok(Err("its binding finds no parameters")),
        _ => Ok(Ok(params)),
    }
}
