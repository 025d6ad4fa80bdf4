//! The trait that every model has.

use kubemodel_document::{Node, to_node, to_yaml};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::__v1::{Input, Subject};
use crate::{Error, Value, decode};
#[cfg(feature = "validate")]
use crate::{Invalid, Issue, Validator, verdict};

/// A type with a schema: a generated one, a bundled one, or one of k8s-openapi's kinds.
///
/// Only kubemodel and the code that it generates implement this trait.
pub trait Model: Serialize + DeserializeOwned {
    /// Reads one YAML document, as kubectl would.
    ///
    /// Unlike serde, it fails on anything that decoding would drop or invent, such as a misspelt
    /// field of a `Deployment`. Generated types keep such a field, for `validate` to report.
    fn from_yaml(text: &str) -> Result<Self, Error> {
        Self::__decode(Input::of(&decode::only_document(text)?))
    }

    /// Reads one JSON object, as strictly as [`from_yaml`](Self::from_yaml).
    fn from_json(text: &str) -> Result<Self, Error> {
        decode::check_json(text)?;
        Self::from_yaml(text)
    }

    /// Reads an untyped value, as strictly as [`from_yaml`](Self::from_yaml).
    fn from_value(value: &Value) -> Result<Self, Error> {
        Self::__decode(Input::bare(&tree(value)?))
    }

    /// Writes one YAML document, which kubectl reads as it would read the JSON.
    fn to_yaml(&self) -> Result<String, Error> {
        to_yaml(self).map_err(Error::new)
    }

    /// Writes JSON on one line.
    fn to_json(&self) -> Result<String, Error> {
        serde_json::to_string(self).map_err(Error::new)
    }

    /// Gives the API server's verdict on creating this, and the controller's where it is known.
    ///
    /// It answers for the Kubernetes release of the version feature; a [`Validator`] takes another.
    /// A nested type is judged by the rules at its own place and below.
    #[cfg(feature = "validate")]
    fn validate(&self) -> Result<(), Invalid> {
        Validator::new().validate(self)
    }

    /// Gives the verdict on replacing `old` with this: immutable fields must not change, and an
    /// invalid value that has not changed passes.
    #[cfg(feature = "validate")]
    fn validate_update(&self, old: &Self) -> Result<(), Invalid> {
        Validator::new().validate_update(self, old)
    }

    /// Everything that [`validate`](Self::validate) finds, with the warnings about a valid value.
    #[cfg(feature = "validate")]
    fn issues(&self) -> Vec<Issue> {
        Validator::new().issues(self)
    }

    /// Fills in the defaults, as the server would before storing this.
    #[cfg(feature = "validate")]
    fn apply_defaults(&mut self) -> Result<(), Error> {
        let defaulted =
            verdict::defaulted(self.__subject(), tree(self)?, &Validator::new().options)?;
        *self = decode::leniently(Input::bare(&defaulted))?;
        Ok(())
    }

    #[doc(hidden)]
    fn __subject(&self) -> Subject<'_>;

    #[doc(hidden)]
    fn __decode(input: Input<'_>) -> Result<Self, Error> {
        decode::exactly(input)
    }
}

pub(crate) fn tree(value: &impl Serialize) -> Result<Node, Error> {
    to_node(value).map_err(Error::new)
}
