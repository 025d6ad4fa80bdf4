//! A canary step as an enum.

use super::v1alpha1::{
    CanaryStep, PluginStep, RolloutAnalysis, RolloutExperimentStep, RolloutPause, SetCanaryScale,
    SetHeaderRoute, SetMirrorRoute,
};

/// One thing that a [`CanaryStep`] does.
///
/// ```
/// use kubemodel::argo_rollouts::Action;
/// use kubemodel::argo_rollouts::v1alpha1::CanaryStep;
///
/// let step = CanaryStep::default().set_weight(20);
/// assert!(matches!(step.action(), Some(Action::SetWeight(20))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action<'a> {
    /// Waits for a time, or for a promotion.
    Pause(&'a RolloutPause),
    /// Sizes the canary apart from its traffic.
    SetCanaryScale(&'a SetCanaryScale),
    /// Gives the canary this share of the traffic.
    SetWeight(i32),
    /// Runs an experiment.
    Experiment(&'a RolloutExperimentStep),
    /// Runs an analysis.
    Analysis(&'a RolloutAnalysis),
    /// Routes requests to the canary by their headers.
    SetHeaderRoute(&'a SetHeaderRoute),
    /// Copies requests to the canary.
    SetMirrorRoute(&'a SetMirrorRoute),
    /// Runs a step plugin.
    Plugin(&'a PluginStep),
}

impl CanaryStep {
    /// What the step does; `None` if it is empty. Of several things, this is the one that the
    /// controller waits for.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::argo_rollouts::{*, v1alpha1::*};
    /// let step = CanaryStep::from_yaml("pause: {}")?;
    /// assert!(matches!(step.action(), Some(Action::Pause(_))));
    /// assert_eq!(CanaryStep::default().action(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn action(&self) -> Option<Action<'_>> {
        self.actions().next()
    }

    /// Everything that the step does, [`action`](Self::action) first.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::argo_rollouts::{*, v1alpha1::*};
    /// let step = CanaryStep::from_yaml("{setWeight: 20, setCanaryScale: {replicas: 1}}")?;
    /// assert_eq!(step.actions().count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn actions(&self) -> impl Iterator<Item = Action<'_>> {
        let all = [
            self.pause.as_ref().map(Action::Pause),
            self.set_canary_scale.as_ref().map(Action::SetCanaryScale),
            self.set_weight.map(Action::SetWeight),
            self.experiment.as_ref().map(Action::Experiment),
            self.analysis.as_ref().map(Action::Analysis),
            self.set_header_route.as_ref().map(Action::SetHeaderRoute),
            self.set_mirror_route.as_ref().map(Action::SetMirrorRoute),
            self.plugin.as_ref().map(Action::Plugin),
        ];
        all.into_iter().flatten()
    }
}
