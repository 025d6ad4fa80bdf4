//! Validation of an object together with those that it refers to.

use serde::Serialize;

use crate::model::tree;
use crate::validator::title;
use crate::{Invalid, Issue, Model, Validator};

#[cfg(feature = "argo-rollouts")]
impl crate::argo_rollouts::v1alpha1::Rollout {
    /// [`Model::validate`], and the controller's rules for what the Rollout refers to among
    /// `others`: its workload, Services, analysis templates, Ingresses and mesh objects.
    ///
    /// An object that is not there, or is there twice with differences, proves nothing.
    ///
    /// ```
    /// use kubemodel::{Untyped, argo_rollouts::v1alpha1::Rollout, prelude::*};
    ///
    /// let rollout = Rollout::from_yaml("
    /// apiVersion: argoproj.io/v1alpha1
    /// kind: Rollout
    /// metadata: {name: web}
    /// spec:
    ///   selector: {matchLabels: {app: web}}
    ///   template:
    ///     metadata: {labels: {app: web}}
    ///     spec: {containers: [{name: web, image: web}]}
    ///   strategy: {blueGreen: {activeService: web}}
    /// ")?;
    /// let service = Untyped::from_yaml("
    /// {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: shop}}}
    /// ")?;
    /// assert!(rollout.validate().is_ok());
    /// assert!(rollout.validate_among([service]).is_err()); // the Service selects other pods
    /// # Ok::<(), kubemodel::Error>(())
    /// ```
    pub fn validate_among(
        &self,
        others: impl IntoIterator<Item: Serialize>,
    ) -> Result<(), Invalid> {
        validate_among(self, others)
    }
}

#[cfg(feature = "gke")]
impl crate::gke::v1beta1::MultidimPodAutoscaler {
    /// [`Model::validate`], and the rules for the workload that it scales, if that is among `others`.
    /// It is used as `Rollout::validate_among` is.
    pub fn validate_among(
        &self,
        others: impl IntoIterator<Item: Serialize>,
    ) -> Result<(), Invalid> {
        validate_among(self, others)
    }
}

fn validate_among(
    object: &impl Model,
    others: impl IntoIterator<Item: Serialize>,
) -> Result<(), Invalid> {
    let issues = match others.into_iter().map(|other| tree(&other)).collect() {
        Ok(others) => Validator::new().judge_one(object.__subject(), tree(object), None, others),
        Err(error) => [object.issues(), vec![Issue::unjudged(&error)]].concat(),
    };
    Invalid::check(issues, || title(object))
}
