//! Volumes that are made for one pod and go with it.
//!
//! Matches `validateGitRepoVolumeSource`, `validateCSIVolumeSource`,
//! `validateEphemeralVolumeSource` and `validateImageVolumeSource` in Kubernetes'
//! `pkg/apis/core/validation`.

use kubemodel_formats::names::dns_subdomain;

use crate::builtin::pod::Owner;
use crate::builtin::pod::image::PULL_POLICIES;
use crate::builtin::pod::paths::descending;
use crate::builtin::storage::check_claim_spec;
use crate::field::Field;
use crate::meta::{check_annotations, check_labels};

pub(super) fn check_empty_dir(source: Field<'_>) {
    let limit = source.get("sizeLimit");
    let is_negative = limit.quantity().is_some_and(|size| size.is_negative());
    limit.when(is_negative).forbidden("must not be negative");
}

pub(super) fn check_git_repo(source: Field<'_>) {
    source.get("repository").required();
    source.get("directory").format(descending);
}

pub(crate) fn check_csi_driver_name(name: Field<'_>) {
    name.required()
        .max_bytes(63)
        .format(|name| dns_subdomain(&name.to_lowercase()));
}

pub(super) fn check_csi(source: Field<'_>) {
    check_csi_driver_name(source.get("driver"));
    let secret = source.get("nodePublishSecretRef").if_present().get("name");
    secret
        .required()
        .reported_as(source.get("name"))
        .format(dns_subdomain);
}

pub(super) fn check_ephemeral(source: Field<'_>) {
    let template = source.get("volumeClaimTemplate").required_present();
    check_template_metadata(template.get("metadata"));
    check_claim_spec(template.get("spec"));
}

/// The metadata of a template for a claim, whose name the server chooses.
pub(crate) fn check_template_metadata(metadata: Field<'_>) {
    for (name, field) in metadata.fields() {
        match name {
            "labels" => check_labels(field),
            "annotations" => check_annotations(field),
            _ => {
                let place = metadata.get(if name == "uid" { "uID" } else { name });
                let is_given =
                    field.is_set() || field.node().is_some_and(|it| it.as_list().is_some());
                let message = "cannot be set: this metadata may have only labels and annotations";
                field.reported_as(place).when(is_given).forbidden(message);
            }
        }
    }
}

pub(super) fn check_image(source: Field<'_>, owner: Owner<'_>) {
    source
        .get("reference")
        .when(matches!(owner, Owner::Pod(_)))
        .required();
    source.get("pullPolicy").if_set().one_of(&PULL_POLICIES);
}
