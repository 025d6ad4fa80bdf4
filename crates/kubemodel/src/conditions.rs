//! The [conditions] in a status.
//!
//! These functions take Kubernetes' own `Condition`, and any other type that serializes with `type`,
//! `status` and `lastTransitionTime`, such as a `DeploymentCondition` or a CRD's own.
//!
//! ```
//! use kubemodel::conditions;
//!
//! let mut all = Vec::new();
//! conditions::set(&mut all, conditions::new("Ready", false, "Pending", "no pod is running"))?;
//! let changed = conditions::set(&mut all, conditions::new("Ready", true, "Running", ""))?;
//! assert!(changed && conditions::is_true(&all, "Ready"));
//! assert_eq!(conditions::find(&all, "Ready").unwrap().reason, "Running");
//! # Ok::<(), kubemodel::Error>(())
//! ```
//!
//! [conditions]: https://github.com/kubernetes/community/blob/master/contributors/devel/sig-architecture/api-conventions.md#typical-status-properties

use k8s_openapi::jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::k8s::meta::v1::{Condition, Time};
use crate::{DateTime, Error, ErrorKind, Value};

const TIME: &str = "lastTransitionTime";

/// A condition that is `True` or `False` as of now.
pub fn new(
    type_: impl Into<String>,
    is_true: bool,
    reason: impl Into<String>,
    message: impl Into<String>,
) -> Condition {
    Condition {
        type_: type_.into(),
        status: if is_true { "True" } else { "False" }.to_owned(),
        reason: reason.into(),
        message: message.into(),
        observed_generation: None,
        last_transition_time: Time(Timestamp::now()),
    }
}

/// Adds `condition`, or replaces the one of its type, and returns whether anything changed.
///
/// As with `SetStatusCondition` in Go, the transition time stays unless the status changes. A
/// condition that has no time gets the present.
pub fn set<C: Serialize + DeserializeOwned>(
    conditions: &mut Vec<C>,
    condition: C,
) -> Result<bool, Error> {
    let mut new = json(&condition)?;
    let Some(type_) = new["type"].as_str() else {
        return Err(Error::new(
            ErrorKind::MissingField,
            "a condition needs a `type`",
        ));
    };
    let index = conditions.iter().position(|it| has(it, "type", type_));
    let old = index.map_or(Ok(Value::Null), |index| json(&conditions[index]))?;
    let has_time = |it: &Value| it[TIME].as_str().is_some_and(|time| !time.is_empty());
    if old["status"] == new["status"] && has_time(&old) {
        new[TIME] = old[TIME].clone();
    } else if !has_time(&new) {
        new[TIME] = DateTime::now().as_str().into();
    }
    let condition =
        C::deserialize(new).map_err(|error| Error::of(ErrorKind::InvalidValue, error))?;
    let is_changed = json(&condition)? != old;
    match index {
        Some(index) => conditions[index] = condition,
        None => conditions.push(condition),
    }
    Ok(is_changed)
}

/// The condition of this type.
pub fn find<'a, C: Serialize>(conditions: &'a [C], type_: &str) -> Option<&'a C> {
    conditions.iter().find(|it| has(it, "type", type_))
}

/// Whether the condition of this type is there, and is `True`.
pub fn is_true<C: Serialize>(conditions: &[C], type_: &str) -> bool {
    find(conditions, type_).is_some_and(|it| has(it, "status", "True"))
}

/// The schema of a list of `Condition`s, for `#[schemars(schema_with = "…")]` in a CRD that kube
/// derives. It is keyed by `type`, so that several field managers can each own their conditions.
#[cfg(feature = "schemars")]
pub fn schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({
        "type": "array",
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": ["type"],
        "items": {
            "type": "object",
            "required": [TIME, "message", "reason", "status", "type"],
            "properties": {
                TIME: {"type": "string", "format": "date-time"},
                "message": {"type": "string"},
                "observedGeneration": {"type": "integer", "format": "int64", "minimum": 0},
                "reason": {"type": "string", "minLength": 1},
                "status": {"type": "string", "enum": ["True", "False", "Unknown"]},
                "type": {"type": "string"},
            },
        },
    })
}

fn json(condition: &impl Serialize) -> Result<Value, Error> {
    serde_json::to_value(condition).map_err(|error| Error::of(ErrorKind::Write, error))
}

fn has(condition: &impl Serialize, key: &str, value: &str) -> bool {
    json(condition).is_ok_and(|condition| condition[key] == value)
}
