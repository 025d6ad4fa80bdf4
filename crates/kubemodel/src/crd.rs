//! Checks for a CRD of your own.
//!
//! A `CustomResourceDefinition` is a [`Model`](crate::Model), so `validate` tells whether a server
//! would accept it. [`changes`] tells whether a new version of it breaks what the old one allowed.

use std::fmt;

use kubemodel_schema::{SchemaSet, diff};
use serde::Serialize;

use crate::k8s::apiextensions::v1::CustomResourceDefinition;
use crate::model::tree;
use crate::{Error, ErrorKind};

/// One difference between two CRDs, as `kubemodel diff` lists it. See [`changes`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Change {
    /// The `apiVersion` that it is in.
    pub api_version: String,
    /// The kind that it is in.
    pub kind: String,
    /// The field, with `[]` for a list's items and `*` for a map's keys; empty for the whole kind.
    pub path: String,
    /// The stable id of this kind of change, such as `field-removed`. In JSON it is `change`.
    #[serde(rename = "change")]
    pub code: &'static str,
    /// Whether an object that was accepted may now be refused, or mean something else.
    pub breaking: bool,
    /// The change in words.
    pub message: String,
}

/// What changes from `old` to `new`. Descriptions are not compared.
///
/// ```
/// use kubemodel::k8s::apiextensions::v1::CustomResourceDefinition;
/// use kubemodel::{Model, crd};
///
/// let text = "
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
/// ";
/// let old = CustomResourceDefinition::from_yaml(text)?;
/// let new = CustomResourceDefinition::from_yaml(&text.replace("100", "60"))?;
/// assert!(crd::changes(&old, &new)?[0].breaking);
/// assert!(!crd::changes(&new, &old)?[0].breaking);
/// # Ok::<(), kubemodel::Error>(())
/// ```
pub fn changes(
    old: &CustomResourceDefinition,
    new: &CustomResourceDefinition,
) -> Result<Vec<Change>, Error> {
    let kinds = |crd| read(tree(crd)?.to_string().as_bytes());
    let changes = diff::between(&kinds(old)?, &kinds(new)?);
    let changes = changes.map_err(|error| Error::of(ErrorKind::Schema, error))?;
    let public = |change: diff::Change| Change {
        api_version: change.api_version,
        kind: change.kind,
        path: change.path,
        code: change.code,
        breaking: change.breaking,
        message: change.message,
    };
    Ok(changes.into_iter().map(public).collect())
}

/// The kinds of the CRDs in `text`, of which there must be one at least.
pub(crate) fn read(text: &[u8]) -> Result<SchemaSet, Error> {
    let set = SchemaSet::read("CRDs", text).map_err(|error| Error::of(ErrorKind::Schema, error))?;
    if set.kinds.is_empty() {
        let message = "the text holds no CustomResourceDefinition";
        return Err(Error::new(ErrorKind::Schema, message));
    }
    Ok(set)
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.api_version, self.kind)?;
        if !self.path.is_empty() {
            write!(formatter, " {}", self.path)?;
        }
        write!(formatter, ": {}", self.message)
    }
}
