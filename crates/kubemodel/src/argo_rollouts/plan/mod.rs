//! What a release will do, worked out as Argo Rollouts 1.10 does it.

mod blue_green;
mod canary;
mod counts;
mod requests;
mod steps;
mod surprise;
mod timeline;

use std::time::Duration;

pub use self::requests::Requests;
pub use self::surprise::{Surprise, SurpriseKind};
use super::v1alpha1::{Rollout, RolloutSpec};
use crate::k8s::core::v1::PodTemplateSpec;

/// What an update of a [`Rollout`] will do, if every pod comes up and every analysis succeeds.
///
/// A first deployment, a full promotion and a rollback to the stable version skip the steps.
///
/// ```
/// # use kubemodel::Model;
/// # use kubemodel::argo_rollouts::{*, v1alpha1::*};
/// let spec = RolloutSpec::from_yaml(
///     "{replicas: 10, strategy: {canary: {steps: [{setWeight: 20}]}}}",
/// )?;
/// let plan = Rollout::default().spec(spec).plan();
/// assert_eq!(plan.steps.len(), 1);
/// assert_eq!(plan.end.canary_replicas, 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The kind of release.
    pub strategy: Strategy,
    /// The pods that run before and after it.
    pub replicas: u64,
    /// The weight that stands for all the traffic.
    pub max_weight: i32,
    /// For a canary without a router, how many pods may run beyond `replicas`.
    pub max_surge: Option<u64>,
    /// For a canary without a router, how many pods may be unavailable.
    pub max_unavailable: Option<u64>,
    /// A canary's steps, one for one, or the phases of a blue-green release.
    pub steps: Vec<PlannedStep>,
    /// The state once the steps are done and the old pods are gone.
    pub end: PlannedStep,
    /// How long the old pods stay after they have lost their traffic.
    pub scale_down_delay: Duration,
    /// The templates of the analysis that runs beside the steps.
    pub background_analysis: Vec<String>,
    /// The most pods at any moment, between steps too. Pods that are shutting down do not count.
    pub peak_pods: u64,
    /// What one pod requests, if its template is known.
    pub pod_requests: Option<Requests>,
    /// The sum of the waits whose length is known: pauses, experiments and `minReadySeconds`.
    pub least_time: Duration,
    /// What the author may not expect.
    pub surprises: Vec<Surprise>,
}

/// The kinds of release.
///
/// ```
/// # use kubemodel::Model;
/// # use kubemodel::argo_rollouts::{*, v1alpha1::*};
/// let spec = RolloutSpec::from_yaml(
///     "strategy: {blueGreen: {activeService: shop}}",
/// )?;
/// let plan = Rollout::default().spec(spec).plan();
/// assert_eq!(plan.strategy, Strategy::BlueGreen);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// A canary without a router, whose traffic follows its pods.
    Canary,
    /// A canary with `trafficRouting`.
    RoutedCanary,
    /// Blue-green.
    BlueGreen,
    /// The Rollout names no strategy, which its controller refuses.
    Missing,
}

/// One step of a [`Plan`], once its pods are available. In a blue-green release, the canary is
/// the new version.
///
/// ```
/// # use kubemodel::Model;
/// # use kubemodel::argo_rollouts::{*, v1alpha1::*};
/// let spec = RolloutSpec::from_yaml(
///     "{replicas: 10, strategy: {canary: {steps: [{setWeight: 20}]}}}",
/// )?;
/// let plan = Rollout::default().spec(spec).plan();
/// let step = &plan.steps[0];
/// assert_eq!((step.canary_replicas, step.stable_replicas), (2, 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlannedStep {
    /// What the step does, in a few words for people.
    pub summary: String,
    /// The pods of the new version.
    pub canary_replicas: u64,
    /// The pods of the old version.
    pub stable_replicas: u64,
    /// The pods of the step's experiment, which come on top.
    pub experiment_replicas: u64,
    /// The traffic that the steps ask for the canary, out of [`Plan::max_weight`].
    pub canary_weight: i32,
    /// The traffic that the canary really gets, from 0 to 1.
    pub canary_share: f64,
    /// The traffic that a router gives to the experiment's pods, from 0 to 1.
    pub experiment_share: f64,
    /// What ends the step.
    pub wait: Wait,
}

/// What a step waits for.
///
/// ```
/// # use kubemodel::Model;
/// # use kubemodel::argo_rollouts::{*, v1alpha1::*};
/// let spec = RolloutSpec::from_yaml(
///     "strategy: {canary: {steps: [{pause: {}}]}}",
/// )?;
/// let plan = Rollout::default().spec(spec).plan();
/// assert_eq!(plan.steps[0].wait, Wait::Promotion);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wait {
    /// Nothing but its pods and routes.
    #[default]
    Ready,
    /// This much time.
    Time(Duration),
    /// A promotion: a manual gate.
    Promotion,
    /// The verdict of an analysis.
    Analysis,
    /// A step plugin.
    Plugin,
    /// Someone ending its experiment, which never ends by itself.
    Termination,
    /// A duration that the controller refuses.
    Invalid,
}

impl Plan {
    /// What [`peak_pods`](Self::peak_pods) request, if both versions request the same.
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
    /// let spec = RolloutSpec::from_yaml("{replicas: 4, strategy: {blueGreen: {activeService: shop}}}")?;
    /// let plan = Rollout::default().spec(spec).plan_with_template(&template);
    /// assert_eq!(plan.peak_pods, 8);
    /// assert_eq!(plan.peak_requests().unwrap().cpu_millicores, 2000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn peak_requests(&self) -> Option<Requests> {
        self.pod_requests
            .map(|requests| requests.times(self.peak_pods))
    }

    /// A release that does nothing yet.
    fn new(strategy: Strategy, spec: &RolloutSpec) -> Self {
        let replicas = count(spec.replicas.unwrap_or(1));
        Self {
            strategy,
            replicas,
            max_weight: 100,
            max_surge: None,
            max_unavailable: None,
            steps: Vec::new(),
            end: PlannedStep {
                summary: "done".to_owned(),
                canary_replicas: replicas,
                canary_weight: 100,
                canary_share: 1.0,
                ..PlannedStep::default()
            },
            scale_down_delay: Duration::ZERO,
            background_analysis: Vec::new(),
            peak_pods: replicas,
            pod_requests: None,
            least_time: Duration::ZERO,
            surprises: Vec::new(),
        }
    }
}

impl Rollout {
    /// What an update will do, step by step. Any Rollout has a plan, a valid one or not.
    ///
    /// With `workloadRef` the requests are unknown: see [`Rollout::plan_with_template`].
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::argo_rollouts::{*, v1alpha1::*};
    /// let spec = RolloutSpec::from_yaml(
    ///     "strategy: {canary: {steps: [{pause: {duration: 10m}}, {pause: {duration: 1h}}]}}",
    /// )?;
    /// let plan = Rollout::default().spec(spec).plan();
    /// assert_eq!(plan.least_time.as_secs(), 70 * 60);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plan(&self) -> Plan {
        let own = self.spec.template.as_ref();
        plan(&self.spec, own.filter(|_| self.spec.workload_ref.is_none()))
    }

    /// The same, given the pod template of the workload that `workloadRef` names.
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
    /// assert_eq!(plan.pod_requests.unwrap().cpu_millicores, 250);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plan_with_template(&self, template: &PodTemplateSpec) -> Plan {
        plan(&self.spec, Some(template))
    }
}

fn plan(spec: &RolloutSpec, template: Option<&PodTemplateSpec>) -> Plan {
    let strategies = spec.strategy.as_ref();
    let mut plan = match strategies.map(|both| (&both.canary, &both.blue_green)) {
        Some((Some(canary), _)) => canary::plan(spec, canary),
        Some((None, Some(blue_green))) => blue_green::plan(spec, blue_green),
        _ => Plan::new(Strategy::Missing, spec),
    };
    plan.pod_requests = template.and_then(|template| Requests::of(template.spec.as_ref()?));
    if spec.paused == Some(true) {
        plan.surprises.insert(0, surprise::paused());
    }
    plan
}

/// A count from a manifest, in which a negative one can only mean none.
fn count(written: i32) -> u64 {
    written.try_into().unwrap_or_default()
}

/// How long pods stay after they are done with, where the default is 30 seconds.
fn scale_down_delay(seconds: Option<i32>) -> Duration {
    Duration::from_secs(count(seconds.unwrap_or(30)))
}
