//! Validation with options.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::str::FromStr;
use std::sync::Arc;

use kubemodel_document::Node;
use kubemodel_schema::{Kind, KubernetesVersion, Registry, SchemaSet};
use kubemodel_validate::Options;
use serde::Serialize;

use crate::__v1::Subject;
use crate::model::tree;
use crate::verdict::Candidate;
use crate::{Bundle, Error, ErrorKind, Invalid, Issue, Model, k8s};

/// Validates as [`Model`] does, for a release that is known only at run time or with other options.
///
/// A clone shares the schemas and their compiled rules, and any number of threads may use one.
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
#[derive(Clone)]
#[must_use]
pub struct Validator {
    pub(crate) options: Options,
    /// The kinds of the CRDs that it was given.
    pub(crate) kinds: Shared<[Arc<Kind>]>,
    pub(crate) registry: Shared<Registry>,
}

/// How an object reaches the server, for [`Validator::apply`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Apply {
    /// As it is, by a create or a replacement.
    #[default]
    Replace,
    /// By `kubectl apply`, with its three-way merge.
    Client,
    /// By [server-side apply](https://kubernetes.io/docs/reference/using-api/server-side-apply/).
    Server,
}

/// Schemas change only by compiling their rules once, which a panic cannot leave half done.
pub(crate) struct Shared<T: ?Sized>(AssertUnwindSafe<Arc<T>>);

impl Validator {
    /// The validator of [`Model::validate`]: for the release of the version feature, and with
    /// controllers' rules.
    pub fn new() -> Self {
        let options = Options {
            version: KubernetesVersion::v1(k8s::MINOR),
            ..Options::default()
        };
        Self::with(options, Vec::new())
    }

    fn with(options: Options, kinds: Vec<Arc<Kind>>) -> Self {
        let mut registry = Registry::new(options.version);
        registry.add(SchemaSet {
            kinds: kinds.clone(),
            ..SchemaSet::default()
        });
        Self {
            options,
            kinds: Shared(AssertUnwindSafe(kinds.into())),
            registry: Shared(AssertUnwindSafe(registry.into())),
        }
    }

    /// Answers for this release, written as `1.34` or as a server gives it: `v1.34.3-gke.1`.
    pub fn kubernetes_version(mut self, version: &str) -> Result<Self, Error> {
        self.options.version = parse(version)?;
        Ok(Self::with(self.options, self.kinds.to_vec()))
    }

    /// Answers for a server with these `--feature-gates`, which add to any given earlier.
    ///
    /// ```
    /// use kubemodel::k8s::core::v1::{Service, ServicePort, ServiceSpec};
    /// use kubemodel::{Validator, prelude::*};
    ///
    /// let ports = [ServicePort::default().port(80)];
    /// let service = Service::named("2048").spec(ServiceSpec::default().ports(ports));
    /// let validator = Validator::new().kubernetes_version("1.34")?;
    /// assert!(validator.feature_gates("RelaxedServiceNameValidation=true")?.validate(&service).is_ok());
    /// # Ok::<(), kubemodel::Error>(())
    /// ```
    pub fn feature_gates(mut self, gates: &str) -> Result<Self, Error> {
        self.options.feature_gates.extend(&parse(gates)?);
        Ok(self)
    }

    /// Answers for a server with this `--runtime-config`, such as `storage.k8s.io/v1beta1=true`.
    pub fn runtime_config(mut self, apis: &str) -> Result<Self, Error> {
        self.options.runtime_config.extend(&parse(apis)?);
        Ok(self)
    }

    /// Judges objects as they are applied. The old object of an update is then the one that was
    /// applied before, or the live one.
    ///
    /// ```
    /// use kubemodel::{Apply, Validator, json};
    ///
    /// let secret = |data| json!({
    ///     "apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}, "immutable": true, "stringData": data,
    /// });
    /// let (old, new) = (secret(json!({"a": "1", "b": "2"})), secret(json!({"a": "1"})));
    /// assert!(Validator::new().validate_object_update(&new, &old).is_err());
    /// // The server has moved `b` to `data`, where an apply leaves it.
    /// assert!(Validator::new().apply(Apply::Server).validate_object_update(&new, &old).is_ok());
    /// ```
    pub fn apply(mut self, how: Apply) -> Self {
        self.options.apply = match how {
            Apply::Client => kubemodel_validate::Apply::Client,
            Apply::Server => kubemodel_validate::Apply::Server,
            Apply::Replace => kubemodel_validate::Apply::Replace,
        };
        self
    }

    /// Under [`Apply::Server`], refuses a change to a field that the old object's `managedFields`
    /// give to a manager other than `name`.
    pub fn field_manager(mut self, name: impl Into<String>) -> Self {
        self.options.field_manager = Some(name.into());
        self
    }

    /// Whether to add what the controllers of the bundled families would say.
    pub fn controller_rules(mut self, enabled: bool) -> Self {
        self.options.controller_rules = enabled;
        self
    }

    /// Whether to run the admission that the objects of a [`Bundle`](crate::Bundle) set up: the Pod
    /// Security labels of Namespaces, LimitRanges, and ValidatingAdmissionPolicies.
    pub fn admission(mut self, enabled: bool) -> Self {
        self.options.admission = enabled;
        self
    }

    /// Turns [`admission`](Self::admission) on, with this level in every namespace that is not
    /// among the objects.
    ///
    /// ```
    /// use kubemodel::{PodSecurity, Validator, json};
    ///
    /// let pod = json!({
    ///     "apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"},
    ///     "spec": {"hostPID": true, "containers": [{"name": "a", "image": "a:1"}]},
    /// });
    /// let invalid = Validator::new().pod_security(PodSecurity::Baseline).validate_object(&pod).unwrap_err();
    /// assert_eq!(invalid.issues()[0].path(), "spec.hostPID");
    /// ```
    pub fn pod_security(mut self, level: PodSecurity) -> Self {
        self.options.pod_security = Some(match level {
            PodSecurity::Privileged => kubemodel_validate::PodSecurityLevel::Privileged,
            PodSecurity::Baseline => kubemodel_validate::PodSecurityLevel::Baseline,
            PodSecurity::Restricted => kubemodel_validate::PodSecurityLevel::Restricted,
        });
        self.admission(true)
    }

    /// Whether to warn of the selectors, ports, keys and names that cannot work among the objects of a
    /// [`Bundle`](crate::Bundle).
    pub fn references(mut self, enabled: bool) -> Self {
        self.options.references = enabled;
        self
    }

    /// Judges objects by the CRDs in a YAML or JSON stream, CEL rules included. A CRD replaces an
    /// earlier one of its kind, and the one that a type was generated from.
    ///
    /// ```
    /// use kubemodel::{Validator, json};
    ///
    /// let validator = Validator::new().crds("
    /// apiVersion: apiextensions.k8s.io/v1
    /// kind: CustomResourceDefinition
    /// metadata: {name: lamps.example.com}
    /// spec:
    ///   group: example.com
    ///   scope: Cluster
    ///   names: {kind: Lamp, plural: lamps}
    ///   versions:
    ///   - name: v1
    ///     served: true
    ///     storage: true
    ///     schema:
    ///       openAPIV3Schema: {type: object, properties: {watts: {type: integer, maximum: 100}}}
    /// ")?;
    /// let lamp = json!({"apiVersion": "example.com/v1", "kind": "Lamp", "metadata": {"name": "a"}, "watts": 500});
    /// assert_eq!(validator.validate_object(&lamp).unwrap_err().issues()[0].path(), "watts");
    /// # Ok::<(), kubemodel::Error>(())
    /// ```
    pub fn crds(self, yaml_or_json: impl AsRef<[u8]>) -> Result<Self, Error> {
        let added = crate::crd::read(yaml_or_json.as_ref())?.kinds;
        let replaced: std::collections::HashSet<_> =
            added.iter().map(|it| (&it.group, &it.name)).collect();
        let kept = (self.kinds.iter()).filter(|it| !replaced.contains(&(&it.group, &it.name)));
        Ok(Self::with(
            self.options,
            kept.chain(&added).cloned().collect(),
        ))
    }

    /// As [`crds`](Self::crds), for one typed CRD, such as `crd()` of kube's `CustomResource` gives.
    pub fn crd(
        self,
        crd: &k8s::apiextensions::v1::CustomResourceDefinition,
    ) -> Result<Self, Error> {
        self.crds(tree(crd)?.to_string())
    }

    /// As [`Model::validate`].
    pub fn validate(&self, model: &impl Model) -> Result<(), Invalid> {
        Invalid::check(self.issues(model), || title(model))
    }

    /// As [`Model::validate_update`].
    pub fn validate_update<T: Model>(&self, model: &T, old: &T) -> Result<(), Invalid> {
        Invalid::check(self.model_issues(model, Some(tree(old))), || title(model))
    }

    /// As [`Model::issues`].
    pub fn issues(&self, model: &impl Model) -> Vec<Issue> {
        self.model_issues(model, None)
    }

    /// Validates anything that serializes as an object, by its `apiVersion` and `kind`: a struct
    /// that kube derives, a `DynamicObject`, or plain JSON. A kind with no schema is an error.
    pub fn validate_object(&self, object: &impl Serialize) -> Result<(), Invalid> {
        Invalid::check(self.object_issues(object), || title(object))
    }

    /// As [`validate_object`](Self::validate_object), for replacing `old`.
    pub fn validate_object_update(
        &self,
        object: &impl Serialize,
        old: &impl Serialize,
    ) -> Result<(), Invalid> {
        let issues = self.judge_one(Subject::Declared, tree(object), Some(tree(old)), Vec::new());
        Invalid::check(issues, || title(object))
    }

    /// Everything that [`validate_object`](Self::validate_object) finds, warnings included.
    pub fn object_issues(&self, object: &impl Serialize) -> Vec<Issue> {
        self.judge_one(Subject::Declared, tree(object), None, Vec::new())
    }

    /// As [`Bundle::validate`].
    pub fn validate_bundle(&self, bundle: &Bundle) -> Result<(), Invalid> {
        Invalid::check(self.bundle_issues(bundle), || Some("The bundle".to_owned()))
    }

    /// As [`Bundle::issues`].
    pub fn bundle_issues(&self, bundle: &Bundle) -> Vec<Issue> {
        let candidates = bundle.members().map(|(subject, object)| Candidate {
            subject,
            new: tree(object),
            old: None,
            text: object.__text(),
        });
        let verdicts = self.judge(candidates.collect(), Vec::new());
        let named = bundle.iter().zip(verdicts).flat_map(|(object, issues)| {
            let title = issues.first().and_then(|_| title(object));
            (issues.into_iter()).map(move |issue| issue.in_object(title.clone()))
        });
        named.collect()
    }

    fn model_issues(&self, model: &impl Model, old: Option<Result<Node, Error>>) -> Vec<Issue> {
        let candidate = Candidate {
            subject: model.__subject(),
            new: tree(model),
            old,
            text: model.__text(),
        };
        self.judge(vec![candidate], Vec::new()).concat()
    }
}

impl fmt::Debug for Validator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds: Vec<String> = self.kinds.iter().map(ToString::to_string).collect();
        let mut fields = formatter.debug_struct("Validator");
        fields
            .field("options", &self.options)
            .field("crds", &kinds)
            .finish()
    }
}

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(Arc::clone(&self.0)))
    }
}

impl<T: ?Sized> std::ops::Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl Default for Validator {
    fn default() -> Self {
        Self::new()
    }
}

fn parse<T>(text: &str) -> Result<T, Error>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static>,
{
    (text.parse()).map_err(|error| Error::of(ErrorKind::InvalidValue, error))
}

/// The kind and the name, as in `Deployment shop/web`, if `model` is a whole object.
pub(crate) fn title(model: &impl Serialize) -> Option<String> {
    fn of(object: &Node) -> Option<String> {
        let (kind, metadata) = (object.str_at(&["kind"])?, object.get("metadata")?);
        let parts = ["namespace", "name"].map(|key| metadata.str_at(&[key]));
        let name = parts.into_iter().flatten().collect::<Vec<_>>().join("/");
        Some(format!("{kind} {name}").trim_end().to_owned())
    }
    of(&tree(model).ok()?)
}

/// A level of the [Pod Security Standards](https://kubernetes.io/docs/concepts/security/pod-security-standards/).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PodSecurity {
    /// Anything is allowed.
    Privileged,
    /// The known ways to gain privileges are refused.
    Baseline,
    /// A pod must also give up what it does not need.
    Restricted,
}
