//! The memory request that the constraints allow.

use kubemodel_formats::quantity::Quantity;

use super::v1beta1::{MultidimPodAutoscaler, RequestConstraints};
use crate::{FieldError, Value};

impl MultidimPodAutoscaler {
    /// The request of `container`, in bytes, if `wanted` bytes are recommended for it.
    ///
    /// It is kept within the container's own bounds, or else those of `*`. The bounds of a pod and
    /// of the whole workload are on sums, so only their maximums say anything of one container.
    ///
    /// # Errors
    /// If one of those bounds is not a quantity.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::gke::{*, v1beta1::*};
    /// let mut autoscaler = MultidimPodAutoscaler::default();
    /// autoscaler.spec.constraints = Constraints::from_yaml(
    ///     "{containerControlledResources: [memory],
    ///       container: [{name: '*', requests: {maxAllowed: {memory: 1Gi}}}]}",
    /// )?;
    /// assert_eq!(autoscaler.memory_request("web", 4 << 30)?, 1 << 30);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn memory_request(&self, container: &str, wanted: u64) -> Result<u64, FieldError> {
        let constraints = &self.spec.constraints;
        let entries = || constraints.container.iter().flatten().enumerate();
        let named = |name| entries().find(|(_, entry)| entry.name.as_deref() == Some(name));
        let mut request = wanted;
        if let Some((index, entry)) = named(container).or_else(|| named("*")) {
            let (least, most) = bounds(&format!("container[{index}]"), entry.requests.as_ref())?;
            request = request.max(least).min(most);
        }
        let (_, per_pod) = bounds(
            "pod",
            constraints
                .pod
                .as_ref()
                .and_then(|pod| pod.requests.as_ref()),
        )?;
        let (_, in_all) = bounds(
            "global",
            constraints
                .global
                .as_ref()
                .and_then(|all| all.requests.as_ref()),
        )?;
        Ok(request.min(per_pod).min(in_all))
    }
}

fn bounds(level: &str, requests: Option<&RequestConstraints>) -> Result<(u64, u64), FieldError> {
    let bound = |key: &str, list: Option<&Value>| {
        let written = list.and_then(|list| list.get("memory"));
        let path = format_args!("spec.constraints.{level}.requests.{key}[memory]");
        written
            .map(|value| {
                bytes(value)
                    .ok_or_else(|| FieldError::new(path, "must be a quantity, such as `2Gi`"))
            })
            .transpose()
    };
    let least = bound(
        "minAllowed",
        requests.and_then(|requests| requests.min_allowed.as_ref()),
    )?;
    let most = bound(
        "maxAllowed",
        requests.and_then(|requests| requests.max_allowed.as_ref()),
    )?;
    Ok((least.unwrap_or_default(), most.unwrap_or(u64::MAX)))
}

fn bytes(value: &Value) -> Option<u64> {
    let quantity: Quantity = match value {
        Value::String(text) => text.trim().parse().ok()?,
        other => other.to_string().parse().ok()?,
    };
    Some(quantity.value().try_into().unwrap_or_default())
}
