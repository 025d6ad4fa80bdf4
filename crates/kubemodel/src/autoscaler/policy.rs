//! What a VerticalPodAutoscaler asks for one of its containers.

use std::collections::BTreeMap;

use kubemodel_formats::quantity::Quantity;

use super::Resource;
use super::v1::{ContainerResourcePolicy, ContainerScalingMode, VerticalPodAutoscaler};
use crate::FieldError;
use crate::k8s;

impl VerticalPodAutoscaler {
    /// The policy for `container`: the first with its name, or else the last named `*`.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// let policy = PodResourcePolicy::from_yaml("containerPolicies: [{containerName: '*', mode: 'Off'}]")?;
    /// let mut autoscaler = VerticalPodAutoscaler::default();
    /// autoscaler.spec.resource_policy = Some(policy);
    /// assert_eq!(autoscaler.container_policy("web").unwrap().mode, Some(ContainerScalingMode::Off));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn container_policy(&self, container: &str) -> Option<&ContainerResourcePolicy> {
        let policies = self
            .spec
            .resource_policy
            .as_ref()?
            .container_policies
            .as_ref()?;
        let named = |name| {
            policies
                .iter()
                .filter(move |policy| policy.container_name.as_deref() == Some(name))
        };
        named(container).next().or_else(|| named("*").next_back())
    }

    /// Whether an annotation asks for `container`'s CPU in whole cores.
    pub(super) fn wants_whole_cores(&self, container: &str) -> bool {
        let key = format!("vpa-post-processor.kubernetes.io/{container}_integerCPU");
        let annotations = self.metadata.annotations.as_ref();
        annotations
            .and_then(|all| all.get(&key))
            .is_some_and(|value| value == "true")
    }
}

impl ContainerResourcePolicy {
    pub(super) fn is_off(&self) -> bool {
        self.mode == Some(ContainerScalingMode::Off)
    }

    pub(super) fn controls(&self, resource: Resource) -> bool {
        let names = self.controlled_resources.as_ref();
        names.is_none_or(|names| names.iter().any(|name| name == resource.name()))
    }

    /// `minAllowed` and `maxAllowed` as amounts, where they name `resource`.
    pub(super) fn bounds(
        &self,
        resource: Resource,
    ) -> Result<(Option<u64>, Option<u64>), FieldError> {
        let least = bound("minAllowed", self.min_allowed.as_ref(), resource)?;
        Ok((
            least,
            bound("maxAllowed", self.max_allowed.as_ref(), resource)?,
        ))
    }
}

fn bound(
    key: &str,
    list: Option<&BTreeMap<String, k8s::Quantity>>,
    resource: Resource,
) -> Result<Option<u64>, FieldError> {
    let Some(k8s::Quantity(text)) = list.and_then(|list| list.get(resource.name())) else {
        return Ok(None);
    };
    let error = |message| FieldError::new(format_args!("{key}[{}]", resource.name()), message);
    let quantity: Quantity = text
        .parse()
        .map_err(|fault| error(format!("{text:?} {fault}")))?;
    let amount = match resource {
        Resource::Cpu => quantity.milli_value(),
        Resource::Memory => quantity.value(),
    };
    match u64::try_from(amount) {
        Ok(amount) => Ok(Some(amount)),
        // Every figure is above a negative minimum, and none is below a negative maximum.
        Err(_) if key == "minAllowed" => Ok(None),
        Err(_) => Err(error("must not be negative".to_owned())),
    }
}
