//! What a pod asks of the scheduler.

use kubemodel_formats::quantity::Quantity;

use crate::k8s::core::v1::{Container, PodSpec, ResourceRequirements};

/// Requested CPU and memory.
///
/// ```
/// # use kubemodel::Model;
/// # use kubemodel::argo_rollouts::{*, v1alpha1::*};
/// # use kubemodel::k8s::core::v1::PodTemplateSpec;
/// let template: PodTemplateSpec = serde_json::from_str(
///     r#"{"spec": {"containers": [
///         {"name": "web", "resources": {"requests": {"cpu": "250m", "memory": "1Ki"}}}
///     ]}}"#,
/// )?;
/// let plan = Rollout::default().plan_with_template(&template);
/// let requests: Requests = plan.pod_requests.unwrap();
/// assert_eq!((requests.cpu_millicores, requests.memory_bytes), (250, 1024));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requests {
    /// The CPU, in thousandths of a core.
    pub cpu_millicores: u64,
    /// The memory, in bytes.
    pub memory_bytes: u64,
}

impl Requests {
    /// `None` if a quantity is unreadable.
    pub(super) fn of(pod: &PodSpec) -> Option<Self> {
        Some(Self {
            cpu_millicores: total(pod, "cpu")?.milli_value().try_into().ok()?,
            memory_bytes: total(pod, "memory")?.value().try_into().ok()?,
        })
    }

    pub(super) fn times(self, pods: u64) -> Self {
        Self {
            cpu_millicores: self.cpu_millicores.saturating_mul(pods),
            memory_bytes: self.memory_bytes.saturating_mul(pods),
        }
    }
}

fn total(pod: &PodSpec, resource: &str) -> Option<Quantity> {
    let overhead = pod
        .overhead
        .as_ref()
        .and_then(|overhead| overhead.get(resource));
    let overhead = amount(overhead.map(|quantity| &*quantity.0))?;
    let whole_pod = pod.resources.as_ref();
    let of_containers = containers_total(pod, resource)?;
    // The pod's own limit stands in for its request only if no container asks for anything.
    let text = requested(whole_pod, resource)
        .or(limit(whole_pod, resource).filter(|_| of_containers.is_zero()));
    Some(
        overhead
            + if text.is_some() {
                amount(text)?
            } else {
                of_containers
            },
    )
}

/// The containers and sidecars together, or the hungriest moment of start-up if that is more.
fn containers_total(pod: &PodSpec, resource: &str) -> Option<Quantity> {
    let of = |container: &Container| {
        let resources = container.resources.as_ref();
        amount(requested(resources, resource).or(limit(resources, resource)))
    };
    let (mut sidecars, mut start_up) = (Quantity::default(), Quantity::default());
    for container in pod.init_containers.iter().flatten() {
        let running = sidecars + of(container)?;
        start_up = start_up.max(running);
        if container.restart_policy.as_deref() == Some("Always") {
            sidecars = running;
        }
    }
    let containers: Option<Quantity> = pod.containers.iter().map(of).sum();
    Some(start_up.max(sidecars + containers?))
}

fn requested<'a>(resources: Option<&'a ResourceRequirements>, resource: &str) -> Option<&'a str> {
    Some(&resources?.requests.as_ref()?.get(resource)?.0)
}

fn limit<'a>(resources: Option<&'a ResourceRequirements>, resource: &str) -> Option<&'a str> {
    Some(&resources?.limits.as_ref()?.get(resource)?.0)
}

fn amount(text: Option<&str>) -> Option<Quantity> {
    text.map_or(Some(Quantity::default()), |text| text.trim().parse().ok())
}
