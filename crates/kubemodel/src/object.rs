//! What kinds have beyond other models.

use k8s_openapi::Metadata;

use crate::k8s::meta::v1::{ObjectMeta, OwnerReference};
use crate::{Model, Value};

/// A model that is a whole object, with `apiVersion`, `kind` and `metadata`.
///
/// ```
/// use kubemodel::{k8s::core::v1::ConfigMap, prelude::*};
///
/// let settings = ConfigMap::named("settings")
///     .in_namespace("shop")
///     .with_labels([("app", "web"), ("tier", "front")])
///     .with_annotation("example.com/owner", "payments");
/// assert_eq!(settings.metadata.labels.unwrap()["app"], "web");
/// assert!(ConfigMap::is(&kubemodel::json!({"apiVersion": "v1", "kind": "ConfigMap"})));
/// ```
pub trait Object: Model + Metadata<Ty = ObjectMeta> {
    /// An object with this name and nothing else.
    fn named(name: impl Into<String>) -> Self
    where
        Self: Default,
    {
        let mut object = Self::default();
        object.metadata_mut().name = Some(name.into());
        object
    }

    /// Sets the namespace.
    #[must_use]
    fn in_namespace(mut self, namespace: impl Into<String>) -> Self {
        self.metadata_mut().namespace = Some(namespace.into());
        self
    }

    /// Adds a label.
    #[must_use]
    fn with_label(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        let labels = self.metadata_mut().labels.get_or_insert_default();
        labels.insert(key.into(), value.into());
        self
    }

    /// Adds labels.
    #[must_use]
    fn with_labels(
        self,
        labels: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        (labels.into_iter()).fold(self, |object, (key, value)| object.with_label(key, value))
    }

    /// Adds an annotation.
    #[must_use]
    fn with_annotation(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        let annotations = self.metadata_mut().annotations.get_or_insert_default();
        annotations.insert(key.into(), value.into());
        self
    }

    /// Adds an [owner](https://kubernetes.io/docs/concepts/overview/working-with-objects/owners-dependents/),
    /// such as kube's `controller_owner_ref` gives.
    #[must_use]
    fn with_owner(mut self, owner: OwnerReference) -> Self {
        self.metadata_mut()
            .owner_references
            .get_or_insert_default()
            .push(owner);
        self
    }

    /// Whether `value` has this kind's `apiVersion` and `kind`.
    fn is(value: &Value) -> bool {
        value["apiVersion"] == Self::API_VERSION && value["kind"] == Self::KIND
    }
}

impl<T: Model + Metadata<Ty = ObjectMeta>> Object for T {}
