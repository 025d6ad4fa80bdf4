//! ClusterTrustBundle. The certificates are not read beyond their outermost form.
//!
//! Matches `ValidateClusterTrustBundle` in Kubernetes' `pkg/apis/certificates/validation`.

use std::collections::HashSet;

use kubemodel_formats::names::dns_subdomain;

use super::certificates::{check_signer, pem_blocks};
use crate::field::Field;
use crate::messages::Quoted;

pub(super) fn check(bundle: Field<'_>) {
    let signer = bundle.at("spec.signerName");
    check_signer(signer.if_set());
    let prefix = match signer.str() {
        "" => String::new(),
        signer => format!("{}:", signer.replace('/', ":")),
    };
    let name = bundle.at("metadata.name").if_set();
    let own = name.str().strip_prefix(&prefix);
    name.ensure(
        own.is_some(),
        format_args!("must begin with {}, after its signer", Quoted(&prefix)),
    )
    .format(|_| dns_subdomain(own.unwrap_or_default()));
    let text = bundle.at("spec.trustBundle");
    let blocks: Vec<_> = pem_blocks(text.str()).collect();
    let distinct: HashSet<_> = blocks.iter().collect();
    text.max_bytes(1024 * 1024)
        .ensure(!blocks.is_empty(), "must hold at least one PEM block")
        .ensure(
            blocks
                .iter()
                .all(|(label, der)| *label == "CERTIFICATE" && der.is_some()),
            "must hold only whole PEM blocks of type CERTIFICATE",
        )
        .ensure(distinct.len() == blocks.len(), "holds a certificate twice");
}

pub(super) fn check_update(bundle: Field<'_>, old: Field<'_>) {
    bundle
        .at("spec.signerName")
        .immutable(old.at("spec.signerName"));
}
