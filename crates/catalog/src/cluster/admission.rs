//! The objects of a running cluster that decide what its admission does.

use std::collections::BTreeSet;

use kubemodel_document::{Node, parse_all};
use kubemodel_schema::split_api_version;
use serde::Deserialize;

use super::{AnyError, Api, connect, describe};
use crate::Error;

const POLICIES: &str = "admissionregistration.k8s.io/v1";

/// The Namespaces, LimitRanges, policies, bindings and parameters of a cluster.
#[derive(Debug, Default)]
pub struct AdmissionObjects {
    /// The objects, each with its `apiVersion` and `kind`.
    pub objects: Vec<Node>,
    /// The group and kind of each list that was read whole.
    pub kinds: Vec<(String, String)>,
    /// What could not be read, in sentences for the user.
    pub warnings: Vec<String>,
}

#[derive(Deserialize)]
struct Discovery {
    resources: Vec<Resource>,
}

#[derive(Deserialize)]
struct Resource {
    name: String,
    kind: String,
}

impl AdmissionObjects {
    /// Reads them from the cluster that [`Cluster::read`](super::Cluster::read) would. Admission cannot be
    /// judged without the first four kinds, so not to be allowed to list one is an error.
    pub fn read(context: Option<&str>) -> Result<Self, Error> {
        connect(context, async |api| {
            let mut found = Self::default();
            for (api_version, kind) in [
                ("v1", "Namespace"),
                ("v1", "LimitRange"),
                (POLICIES, "ValidatingAdmissionPolicy"),
                (POLICIES, "ValidatingAdmissionPolicyBinding"),
            ] {
                found.list(api, api_version, kind).await?;
            }
            let param_kind = |policy: &Node| {
                let text = |key| Some(policy.str_at(&["spec", "paramKind", key])?.to_owned());
                text("apiVersion").zip(text("kind"))
            };
            let kinds: BTreeSet<_> = found.objects.iter().filter_map(param_kind).collect();
            for (api_version, kind) in kinds.iter().filter(|it| it.1 != "Secret") {
                if let Err(error) = found.list(api, api_version, kind).await {
                    let cause = describe(&*error);
                    found.warnings.push(format!(
                        "the parameters of kind {kind} are left out: {cause}"
                    ));
                }
            }
            Ok(found)
        })
    }

    async fn list(&mut self, api: &Api, api_version: &str, kind: &str) -> Result<(), AnyError> {
        let group = split_api_version(api_version).0;
        let base = format!(
            "/{}/{api_version}",
            if group.is_empty() { "api" } else { "apis" }
        );
        let resources = api.json::<Discovery>(&base).await?.resources;
        let resource = resources
            .iter()
            .find(|it| it.kind == kind && !it.name.contains('/'));
        let path = format!(
            "{base}/{}",
            resource.ok_or(format!("it does not serve {kind}"))?.name
        );
        let mut objects = Vec::new();
        api.each_page(&path, |text| {
            let pages = parse_all(text)?;
            objects.extend(
                pages
                    .iter()
                    .filter_map(|it| it.root.get("items"))
                    .flat_map(Node::items)
                    .cloned(),
            );
            Ok(())
        })
        .await?;
        for object in objects.iter_mut().filter_map(Node::as_map_mut) {
            object.insert("apiVersion", api_version);
            object.insert("kind", kind);
            object
                .get_mut("metadata")
                .and_then(Node::as_map_mut)
                .map(|it| it.remove("managedFields"));
        }
        self.objects.extend(objects);
        self.kinds.push((group.into(), kind.into()));
        Ok(())
    }
}
