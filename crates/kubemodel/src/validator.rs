//! Validation with options.

use kubemodel_document::Node;
use kubemodel_schema::KubernetesVersion;
use kubemodel_validate::Options;

use crate::model::tree;
use crate::{Error, Invalid, Issue, Model, k8s, verdict};

/// Validates as [`Model`] does, for a release that is known only at run time or with other options.
///
/// ```
/// use kubemodel::k8s::core::v1::{Service, ServicePort, ServiceSpec};
/// use kubemodel::{Validator, prelude::*};
///
/// let ports = [ServicePort::default().port(80)];
/// let service = Service::named("2048").spec(ServiceSpec::default().ports(ports));
/// assert!(Validator::new().kubernetes_version("v1.34.3")?.validate(&service).is_err());
/// assert!(Validator::new().kubernetes_version("1.36")?.validate(&service).is_ok());
/// # Ok::<(), kubemodel::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Validator {
    pub(crate) options: Options,
}

impl Validator {
    /// The validator of [`Model::validate`]: for the release of the version feature, and with
    /// controllers' rules.
    pub fn new() -> Self {
        let options = Options {
            version: KubernetesVersion::v1(k8s::MINOR),
            ..Options::default()
        };
        Self { options }
    }

    /// Answers for this release, written as `1.34` or as a server gives it: `v1.34.3-gke.1`.
    pub fn kubernetes_version(mut self, version: &str) -> Result<Self, Error> {
        self.options.version = version.parse().map_err(Error::new)?;
        Ok(self)
    }

    /// Whether to add what the controllers of the bundled families would say.
    pub fn controller_rules(mut self, enabled: bool) -> Self {
        self.options.controller_rules = enabled;
        self
    }

    /// As [`Model::validate`].
    pub fn validate(&self, model: &impl Model) -> Result<(), Invalid> {
        Invalid::check(self.issues(model), || title(model))
    }

    /// As [`Model::validate_update`].
    pub fn validate_update<T: Model>(&self, model: &T, old: &T) -> Result<(), Invalid> {
        let issues = verdict::issues(
            model.__subject(),
            tree(model),
            Some(tree(old)),
            Vec::new(),
            self.options,
        );
        Invalid::check(issues, || title(model))
    }

    /// As [`Model::issues`].
    pub fn issues(&self, model: &impl Model) -> Vec<Issue> {
        verdict::issues(
            model.__subject(),
            tree(model),
            None,
            Vec::new(),
            self.options,
        )
    }
}

impl Default for Validator {
    fn default() -> Self {
        Self::new()
    }
}

/// The kind and the name, as in `Deployment shop/web`, if `model` is a whole object.
pub(crate) fn title(model: &impl Model) -> Option<String> {
    fn of(object: &Node) -> Option<String> {
        let (kind, metadata) = (object.str_at(&["kind"])?, object.get("metadata")?);
        let parts = ["namespace", "name"].map(|key| metadata.str_at(&[key]));
        let name = parts.into_iter().flatten().collect::<Vec<_>>().join("/");
        Some(format!("{kind} {name}").trim_end().to_owned())
    }
    of(&tree(model).ok()?)
}
