//! IngressClass.
//!
//! Matches `ValidateIngressClass` in Kubernetes' `pkg/apis/networking/validation`.

use kubemodel_formats::names::{dns_label, domain_prefixed_path};

use super::ingress::check_object_reference;
use crate::Reason;
use crate::field::Field;

pub(super) fn check(class: Field<'_>) {
    class
        .at("spec.controller")
        .required()
        .max_bytes(250)
        .format(domain_prefixed_path);
    let parameters = class.at("spec.parameters").if_present();
    check_object_reference(parameters);
    let namespace = parameters.get("namespace");
    match parameters
        .get("scope")
        .one_of(&["Cluster", "Namespace"])
        .str()
    {
        "Cluster" => namespace.if_present().forbidden("needs `scope: Namespace`"),
        "Namespace" => namespace
            .unless(
                namespace.is_present(),
                Reason::Required,
                "is required with `scope: Namespace`",
            )
            .format(dns_label),
        _ => namespace,
    };
}
