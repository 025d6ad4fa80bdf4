//! The trait that every model has.

use kubemodel_document::{Node, to_node, to_yaml};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::__v1::{Input, Subject};
use crate::{Error, ErrorKind, Value, decode};
#[cfg(feature = "validate")]
use crate::{Invalid, Issue, Validator};

/// A type with a schema: a generated one, a bundled one, one of k8s-openapi's kinds, or one of its
/// common nested types, such as `Container`.
///
/// Only kubemodel and the code that it generates implement this trait.
///
/// ```
/// use kubemodel::{k8s::core::v1::Namespace, prelude::*};
///
/// let namespace = Namespace::from_yaml("{apiVersion: v1, kind: Namespace, metadata: {name: shop}}")?;
/// namespace.validate()?;
/// print!("{}", namespace.to_yaml()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Model: Serialize + DeserializeOwned {
    /// Reads one YAML document, as kubectl would.
    ///
    /// Unlike serde, it fails on anything that decoding would drop or invent, such as a misspelt
    /// field of a `Deployment`. Generated types keep such a field, for `validate` to report.
    ///
    /// ```
    /// # use kubemodel::{k8s::core::v1::ConfigMap, prelude::*};
    /// let settings = ConfigMap::from_yaml("{apiVersion: v1, kind: ConfigMap, data: {mode: fast}}")?;
    /// assert_eq!(settings.data.unwrap()["mode"], "fast");
    /// # Ok::<(), kubemodel::Error>(())
    /// ```
    fn from_yaml(text: &str) -> Result<Self, Error> {
        Self::__decode(Input::of(&decode::only_document(text)?))
    }

    /// Reads one JSON object, as strictly as [`from_yaml`](Self::from_yaml).
    ///
    /// ```
    /// # use kubemodel::{k8s::core::v1::ConfigMap, prelude::*};
    /// assert!(ConfigMap::from_json(r#"{"apiVersion": "v1", "kind": "ConfigMap"}"#).is_ok());
    /// assert!(ConfigMap::from_json(r#"{"apiVersion": "v1", "kind": "Secret"}"#).is_err());
    /// ```
    fn from_json(text: &str) -> Result<Self, Error> {
        decode::check_json(text)?;
        Self::from_yaml(text)
    }

    /// Reads an untyped value, as strictly as [`from_yaml`](Self::from_yaml).
    ///
    /// ```
    /// # use kubemodel::{k8s::core::v1::ConfigMap, prelude::*};
    /// let value = kubemodel::json!({"apiVersion": "v1", "kind": "ConfigMap", "immutable": true});
    /// assert_eq!(ConfigMap::from_value(&value)?.immutable, Some(true));
    /// # Ok::<(), kubemodel::Error>(())
    /// ```
    fn from_value(value: &Value) -> Result<Self, Error> {
        Self::__decode(Input::bare(&tree(value)?))
    }

    /// Writes one YAML document, which kubectl reads as it would read the JSON.
    ///
    /// ```
    /// # use kubemodel::{k8s::core::v1::ConfigMap, prelude::*};
    /// let yaml = ConfigMap::named("settings").to_yaml()?;
    /// assert_eq!(yaml, "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n");
    /// # Ok::<(), kubemodel::Error>(())
    /// ```
    fn to_yaml(&self) -> Result<String, Error> {
        to_yaml(self).map_err(|error| Error::of(ErrorKind::Write, error))
    }

    /// Writes JSON on one line.
    ///
    /// ```
    /// # use kubemodel::{k8s::core::v1::ConfigMap, prelude::*};
    /// let json = ConfigMap::named("a").to_json()?;
    /// assert_eq!(json, r#"{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"}}"#);
    /// # Ok::<(), kubemodel::Error>(())
    /// ```
    fn to_json(&self) -> Result<String, Error> {
        serde_json::to_string(self).map_err(|error| Error::of(ErrorKind::Write, error))
    }

    /// Gives the API server's verdict on creating this, and the controller's where it is known.
    ///
    /// It answers for the Kubernetes release of the version feature; a [`Validator`] takes another.
    /// A nested type is judged by the rules at its own place and below.
    ///
    /// ```
    /// # use kubemodel::{k8s::core::v1::ConfigMap, prelude::*};
    /// assert!(ConfigMap::named("settings").validate().is_ok());
    /// assert!(ConfigMap::named("my_settings").validate().is_err());
    /// ```
    #[cfg(feature = "validate")]
    fn validate(&self) -> Result<(), Invalid> {
        Validator::new().validate(self)
    }

    /// Gives the verdict on replacing `old` with this: immutable fields must not change, and an
    /// invalid value that has not changed passes.
    ///
    /// ```
    /// # use kubemodel::{k8s::core::v1::ConfigMap, prelude::*};
    /// let old = ConfigMap::named("settings").immutable(true);
    /// let new = old.clone().data([("mode", "fast")]);
    /// assert_eq!(new.validate_update(&old).unwrap_err().issues()[0].path(), "data");
    /// ```
    #[cfg(feature = "validate")]
    fn validate_update(&self, old: &Self) -> Result<(), Invalid> {
        Validator::new().validate_update(self, old)
    }

    /// Everything that [`validate`](Self::validate) finds, with the warnings about a valid value.
    ///
    /// ```
    /// # use kubemodel::{k8s::core::v1::ConfigMap, prelude::*};
    /// for issue in ConfigMap::named("settings").issues() {
    ///     eprintln!("{issue}");
    /// }
    /// ```
    #[cfg(feature = "validate")]
    fn issues(&self) -> Vec<Issue> {
        Validator::new().issues(self)
    }

    /// Fills in the defaults, as the server would before storing this.
    ///
    /// ```
    /// # use kubemodel::{k8s::core::v1::Service, prelude::*};
    /// let mut service = Service::from_yaml("{apiVersion: v1, kind: Service, spec: {ports: [{port: 80}]}}")?;
    /// service.apply_defaults()?;
    /// assert_eq!(service.spec.unwrap().type_.as_deref(), Some("ClusterIP"));
    /// # Ok::<(), kubemodel::Error>(())
    /// ```
    #[cfg(feature = "validate")]
    fn apply_defaults(&mut self) -> Result<(), Error> {
        let defaulted = Validator::new().defaulted(self.__subject(), tree(self)?)?;
        *self = decode::leniently(Input::bare(&defaulted))?;
        Ok(())
    }

    #[doc(hidden)]
    fn __subject(&self) -> Subject<'_>;

    /// The text that it was read from, if it keeps that.
    #[doc(hidden)]
    fn __text(&self) -> Option<Input<'_>> {
        None
    }

    #[doc(hidden)]
    fn __decode(input: Input<'_>) -> Result<Self, Error> {
        decode::exactly(input)
    }
}

pub(crate) fn tree(value: &(impl Serialize + ?Sized)) -> Result<Node, Error> {
    to_node(value).map_err(|error| Error::of(ErrorKind::Write, error))
}
