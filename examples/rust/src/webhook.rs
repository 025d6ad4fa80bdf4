//! The handler of a validating webhook for Sites. Any HTTPS server can call it.

use kube::core::DynamicObject;
use kube::core::admission::{AdmissionRequest, AdmissionResponse};
use kubemodel::Validator;
use kubemodel::k8s::core::v1::Container;
use kubemodel::prelude::*;

use crate::site::Site;

/// Refuses a Site that breaks the CRDs of `validator`, or whose container no pod could have.
pub fn review(
    validator: &Validator,
    request: &AdmissionRequest<DynamicObject>,
) -> AdmissionResponse {
    let response = AdmissionResponse::from(request);
    let Some(object) = &request.object else {
        return response;
    };
    match check(validator, object, request.old_object.as_ref()) {
        Ok(()) => response,
        Err(error) => response.deny(error),
    }
}

fn check(
    validator: &Validator,
    object: &DynamicObject,
    old: Option<&DynamicObject>,
) -> Result<(), Box<dyn std::error::Error>> {
    match old {
        Some(old) => validator.validate_object_update(object, old)?,
        None => validator.validate_object(object)?,
    }
    let site: Site = object.clone().try_parse()?;
    let container = Container::default().name("web").image(site.spec.image);
    Ok(validator.validate(&container)?)
}
