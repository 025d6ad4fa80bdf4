//! Validation of an object together with those that it refers to.

use kubemodel_validate::{Neighbours, check_references};
use serde::Serialize;

use crate::model::tree;
use crate::validator::title;
use crate::{Error, Invalid, Issue, Model};

#[cfg(feature = "argo-rollouts")]
impl crate::argo_rollouts::v1alpha1::Rollout {
    /// [`Model::validate`], and the controller's rules for what the Rollout refers to among
    /// `others`: its workload, Services, analysis templates, Ingresses and mesh objects.
    ///
    /// An object that is not there, or is there twice, proves nothing.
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
    let across = || -> Result<_, Error> {
        let neighbours: Neighbours = others
            .into_iter()
            .map(|other| tree(&other))
            .collect::<Result<_, _>>()?;
        Ok(check_references(&tree(object)?, |key| neighbours.find(key)))
    };
    let mut issues = object.issues();
    match across() {
        Ok(found) => issues.extend(found.into_iter().map(Issue::found)),
        Err(error) => issues.push(Issue::unjudged(&error)),
    }
    Invalid::check(issues, || title(object))
}
