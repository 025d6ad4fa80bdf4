//! One thing that a repository deploys, and how its tool applies it.

use kubemodel_document::{Node, Path};
use kubemodel_validate::Apply;

use crate::field::Origin;
use crate::{Field, Location, Mistake, Secrets, helm};

/// A kustomization, a chart, or an object of Flux or Argo CD, with what it builds.
pub struct Root {
    /// What reports call it.
    pub name: String,
    /// What it is paired by with a root of the other side.
    pub key: String,
    /// The cluster that it goes to, as far as that is known. Only roots with the same are neighbours.
    pub cluster: String,
    /// Where it is declared.
    pub location: Location,
    /// What it builds; `None` if the build failed or was not run.
    pub objects: Option<Vec<Object>>,
    /// The mistakes of the build.
    pub mistakes: Vec<Mistake>,
    /// The values that it took from Secrets.
    pub secrets: Secrets,
    /// Why its objects can be checked only in part.
    pub note: Option<&'static str>,
    /// Whether a source of its Helm values is absent, so that any field may yet be filled in.
    pub lacks_values: bool,
    /// How it is applied.
    pub deployment: Deployment,
}

/// One built object.
pub struct Object {
    /// Its root.
    pub field: Field,
    /// The mistakes in its variables.
    pub mistakes: Vec<Mistake>,
    /// Whether nothing in it will be filled in later.
    pub is_literal: bool,
    /// The values that differ from one build to the next.
    pub random: Vec<Path>,
}

/// What a root's tool does with its objects.
#[derive(Clone, Default)]
pub struct Deployment {
    /// The side on which it applies them, if that is known.
    pub apply: Option<Apply>,
    /// The namespace of those that name none.
    pub namespace: Option<String>,
    /// Whether helm applies them, which keeps no copy in an annotation.
    pub is_helm: bool,
    /// Whether it deletes and creates an object whose update is refused.
    pub(crate) recreates: bool,
    /// Whether it is known to leave what is no longer built.
    pub(crate) never_prunes: bool,
}

impl From<Field> for Object {
    fn from(field: Field) -> Self {
        Self {
            field,
            mistakes: Vec::new(),
            is_literal: false,
            random: Vec::new(),
        }
    }
}

impl Object {
    /// Its tree.
    pub fn node(&self) -> &Node {
        &self.field.document().root
    }

    /// Whether `key` is a label or an annotation with `value`, in any case.
    fn is_marked(&self, key: &str, value: &str) -> bool {
        let marks =
            ["labels", "annotations"].map(|part| self.node().str_at(&["metadata", part, key]));
        marks.into_iter().flatten().any(|text| {
            text.split(',')
                .any(|it| it.trim().eq_ignore_ascii_case(value))
        })
    }

    fn has_sync_option(&self, option: &str) -> bool {
        self.is_marked("argocd.argoproj.io/sync-options", option)
    }

    /// Whether it asks its tool to leave it once it is no longer built.
    pub fn is_never_pruned(&self) -> bool {
        self.is_marked("kustomize.toolkit.fluxcd.io/prune", "disabled")
            || self.is_marked("helm.sh/resource-policy", "keep")
            || self.has_sync_option("Prune=false")
    }
}

impl Deployment {
    /// The side on which `object` is applied, if that is known.
    pub fn apply_of(&self, object: &Object) -> Option<Apply> {
        match self.apply {
            _ if self.is_helm => self.apply,
            _ if object.has_sync_option("Replace=true") => Some(Apply::Replace),
            _ if object.has_sync_option("ServerSideApply=true") => Some(Apply::Server),
            apply => apply,
        }
    }

    /// Whether a change to `object` reaches the server as an update.
    pub fn updates(&self, object: &Object) -> bool {
        !self.recreates
            && !object.is_marked("kustomize.toolkit.fluxcd.io/ssa", "IfNotPresent")
            && !object.is_marked("kustomize.toolkit.fluxcd.io/ssa", "Ignore")
            && !object.is_marked("kustomize.toolkit.fluxcd.io/reconcile", "disabled")
    }

    /// Whether `object` may be deleted once it is no longer built. helm never deletes a chart's `crds`.
    pub fn prunes(&self, object: &Object) -> bool {
        let is_in_crds = matches!(object.field.origin(), Origin::Helm(_))
            && helm::template_of(&object.field).is_none_or(|it| !it.contains("/templates/"));
        !(self.never_prunes || object.is_never_pruned() || (self.is_helm && is_in_crds))
    }
}
