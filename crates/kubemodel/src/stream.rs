//! Streams of objects of mixed kinds.

use std::sync::Arc;

use kubemodel_document::{Node, Source, parse_objects, to_yaml};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::__v1::{Input, Subject};
use crate::model::tree;
use crate::{Error, ErrorKind, Model, Object};

/// Reads every object of a YAML or JSON stream, with each `List` replaced by its items.
///
/// `T` may be one kind, a generated `AnyObject`, or [`Untyped`] for any kind at all. It is as
/// strict as [`Model::from_yaml`].
///
/// ```
/// use kubemodel::{Untyped, read_stream};
///
/// let text = "{apiVersion: v1, kind: Namespace}\n---\n{apiVersion: apps/v1, kind: Deployment}";
/// let objects: Vec<Untyped> = read_stream(text)?;
/// assert_eq!(objects[1].kind(), "Deployment");
/// # Ok::<(), kubemodel::Error>(())
/// ```
pub fn read_stream<T: Model>(text: &str) -> Result<Vec<T>, Error> {
    let documents = parse_objects(text).map_err(Error::unreadable)?;
    documents
        .iter()
        .map(|document| T::__decode(Input::of(document)))
        .collect()
}

/// Writes objects as one YAML stream, for `kubectl apply -f -`.
///
/// For objects of different types, use a [`Bundle`](crate::Bundle).
///
/// ```
/// use kubemodel::k8s::core::v1::{ConfigMap, Namespace};
/// use kubemodel::{Untyped, prelude::*, write_stream};
///
/// let objects = [Untyped::new(&Namespace::named("shop"))?, Untyped::new(&ConfigMap::named("settings"))?];
/// assert_eq!(write_stream(objects)?.split("---\n").count(), 2);
/// # Ok::<(), kubemodel::Error>(())
/// ```
pub fn write_stream(objects: impl IntoIterator<Item = impl Serialize>) -> Result<String, Error> {
    let documents = objects
        .into_iter()
        .map(|object| to_yaml(&object).map_err(|error| Error::of(ErrorKind::Write, error)));
    Ok(documents.collect::<Result<Vec<_>, _>>()?.join("---\n"))
}

/// An object of any kind, kept as it was read.
///
/// It validates if its kind is built in or bundled. For any other, give a `Validator` its CRD, or
/// [`decode`](Self::decode) it. If it was read from text, its issues have their lines.
///
/// ```
/// use kubemodel::{Untyped, k8s::core::v1::ConfigMap, prelude::*};
///
/// let object = Untyped::from_yaml("{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}")?;
/// assert_eq!((object.kind(), object.name()), ("ConfigMap", Some("settings")));
/// if object.is::<ConfigMap>() {
///     let settings: ConfigMap = object.decode()?;
///     assert!(settings.data.is_none());
/// }
/// # Ok::<(), kubemodel::Error>(())
/// ```
#[derive(Clone)]
pub struct Untyped {
    root: Node,
    source: Option<Arc<Source>>,
}

impl Untyped {
    /// The untyped form of `object`.
    pub fn new(object: &impl Model) -> Result<Self, Error> {
        Self::from_object(object)
    }

    /// The untyped form of anything that serializes as an object, such as kube's `DynamicObject`.
    pub fn from_object(object: &impl Serialize) -> Result<Self, Error> {
        Self::__decode(Input::bare(&tree(object)?))
    }

    /// The value of `apiVersion`.
    pub fn api_version(&self) -> &str {
        self.root.str_at(&["apiVersion"]).unwrap_or_default()
    }

    /// The value of `kind`.
    pub fn kind(&self) -> &str {
        self.root.str_at(&["kind"]).unwrap_or_default()
    }

    /// The value of `metadata.name`.
    pub fn name(&self) -> Option<&str> {
        self.root.str_at(&["metadata", "name"])
    }

    /// The value of `metadata.namespace`.
    pub fn namespace(&self) -> Option<&str> {
        self.root.str_at(&["metadata", "namespace"])
    }

    /// Whether it has the `apiVersion` and `kind` of `T`.
    pub fn is<T: Object>(&self) -> bool {
        self.api_version() == T::API_VERSION && self.kind() == T::KIND
    }

    /// Reads it as a `T`, as strictly as [`Model::from_yaml`]. An error has the stream's line.
    pub fn decode<T: Model>(&self) -> Result<T, Error> {
        T::__decode(self.input())
    }

    fn input(&self) -> Input<'_> {
        Input {
            source: self.source.as_ref(),
            ..Input::bare(&self.root)
        }
    }
}

impl Model for Untyped {
    fn __subject(&self) -> Subject<'_> {
        Subject::Declared
    }

    fn __text(&self) -> Option<Input<'_>> {
        Some(self.input())
    }

    fn __decode(input: Input<'_>) -> Result<Self, Error> {
        input.check_warnings()?;
        input.identity()?;
        Ok(Self {
            root: input.root.clone(),
            source: input.source.cloned(),
        })
    }
}

impl PartialEq for Untyped {
    fn eq(&self, other: &Self) -> bool {
        self.root == other.root
    }
}

impl std::fmt::Debug for Untyped {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.to_json().map_err(|_| std::fmt::Error)?)
    }
}

impl Serialize for Untyped {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.root.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Untyped {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let root = Node::deserialize(deserializer)?;
        Self::__decode(Input::bare(&root)).map_err(serde::de::Error::custom)
    }
}
