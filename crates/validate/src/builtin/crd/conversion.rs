//! How objects are converted between the versions of a CRD.
//!
//! Matches `validateCustomResourceConversion` in
//! `k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation`.

use kubemodel_formats::base64;

use crate::builtin::admission::{check_client, check_review_versions};
use crate::field::Field;

pub(super) fn check(conversion: Field<'_>) {
    let strategy = conversion
        .get("strategy")
        .required()
        .one_of(&["None", "Webhook"]);
    let client = conversion.at("webhook.clientConfig");
    let versions = conversion.at("webhook.conversionReviewVersions");
    if strategy.str() == "Webhook" {
        check_client(client);
        check_review_versions(versions);
    } else if strategy.passed() {
        for unused in [client.if_present(), versions.if_set()] {
            unused.forbidden("is only for the strategy `Webhook`");
        }
    }
}

/// A placeholder will do at first, but it cannot later replace a real bundle, or none.
pub(super) fn check_new_bundle(crd: Field<'_>, old: Field<'_>) {
    let path = "spec.conversion.webhook.clientConfig.caBundle";
    let bundle = crd.at(path).when(may_be_certificates(old.at(path)));
    bundle.ensure(
        may_be_certificates(bundle),
        "must hold certificates in PEM form",
    );
}

fn may_be_certificates(bundle: Field<'_>) -> bool {
    let bytes = base64::decode(bundle.str()).unwrap_or_default();
    bytes.is_empty() || String::from_utf8_lossy(&bytes).contains("-----BEGIN CERTIFICATE-----")
}
