//! Volumes whose files the kubelet writes: from Secrets, ConfigMaps, the pod itself, or several.
//!
//! Matches `validateSecretVolumeSource`, `validateConfigMapVolumeSource`,
//! `validateDownwardAPIVolumeSource` and `validateProjectedVolumeSource` in Kubernetes'
//! `pkg/apis/core/validation`.

use kubemodel_formats::names::{dns_subdomain, domain_prefixed_path};

use crate::Reason;
use crate::builtin::pod::downward::{FILE_FIELDS, check_field_ref, check_resource_ref};
use crate::builtin::pod::paths::volume_file;
use crate::field::{Field, Seen};
use crate::messages::{Choices, Quoted};
use crate::meta::check_selector;
use crate::rules::Warning;

const CERTIFICATE_PATHS: [&str; 3] = ["credentialBundlePath", "keyPath", "certificateChainPath"];

fn check_mode(mode: Field<'_>) {
    let message = format_args!(
        "must be from 0 to 0777 in octal, which is 511, not {}",
        mode.int()
    );
    mode.ensure((0..=0o777).contains(&mode.int()), message);
}

/// A Secret or ConfigMap, named in the field `name`, and the keys chosen from it.
pub(super) fn check_keys<'a>(source: Field<'a>, name: &'a str) {
    source.get(name).required();
    check_mode(source.get("defaultMode"));
    for item in source.items("items") {
        item.get("key").required();
        item.get("path").required().format(volume_file);
        check_mode(item.get("mode"));
    }
}

/// Warns of a file that the kubelet would write at or below another.
pub(super) fn warn_of_overlaps(volume: Field<'_>) {
    let own = ["secret", "configMap", "downwardAPI"].map(|name| volume.get(name));
    let projected = volume
        .at("projected.sources")
        .each()
        .flat_map(Field::fields);
    let sources = own.into_iter().chain(projected.map(|(_, source)| source));
    let mut paths: Vec<_> = sources
        .flat_map(written_paths)
        .filter(|path| path.is_set())
        .collect();
    paths.sort_by(|left, right| left.str().split('/').cmp(right.str().split('/')));
    for (outer, inner) in paths.iter().zip(paths.iter().skip(1)) {
        let rest = inner.str().strip_prefix(outer.str().trim_end_matches('/'));
        // The server refuses a projected volume that has one path twice.
        let is_refused = volume.has("projected") && inner.str() == outer.str();
        inner
            .when(rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/')) && !is_refused)
            .see(*outer, "the other file")
            .warn(
                Warning::OVERLAPPING_PATHS,
                format_args!("overlaps with {}", Quoted(outer.str())),
            );
    }
}

pub(super) fn check_downward_volume(source: Field<'_>) {
    check_mode(source.get("defaultMode"));
    // The server leaves `items[N]` out of these paths.
    for item in source.items("items").map(|item| item.reported_as(source)) {
        item.get("path").required().format(volume_file);
        check_mode(item.get("mode"));
        match (
            item.get("fieldRef").present(),
            item.get("resourceFieldRef").present(),
        ) {
            (Some(reference), None) => check_field_ref(reference, &FILE_FIELDS),
            (None, Some(reference)) => {
                if reference.get("containerName").required().passed() {
                    check_resource_ref(reference);
                }
            }
            (Some(_), Some(_)) => {
                item.invalid("an item cannot have both `fieldRef` and `resourceFieldRef`");
            }
            (None, None) => {
                item.missing("an item needs `fieldRef` or `resourceFieldRef`");
            }
        }
    }
}

pub(super) fn check_projected(projected: Field<'_>) {
    check_mode(projected.get("defaultMode"));
    let mut paths = Seen::new();
    for entry in projected.items("sources") {
        entry.unless(
            entry.len() <= 1,
            Reason::Forbidden,
            "must have one source; begin another item with `-` for the next",
        );
        entry
            .when(entry.len() == 0)
            .warn(Warning::EMPTY_PROJECTION, "has no source");
        for (name, source) in entry.fields() {
            match name {
                "secret" | "configMap" => check_keys(source, "name"),
                "downwardAPI" => check_downward_volume(source),
                "serviceAccountToken" => check_token(source, projected),
                "clusterTrustBundle" => check_trust_bundle(source),
                "podCertificate" => check_certificate(source),
                _ => {}
            }
            for path in written_paths(source).filter(|path| path.is_set()) {
                let message = format_args!("two sources write to {}", Quoted(path.str()));
                path.reported_as(projected).unique_by(
                    path.str(),
                    &mut paths,
                    Reason::Invalid,
                    message,
                );
            }
        }
    }
}

/// The paths of a projected source that must not clash, which leaves out a token's.
fn written_paths(source: Field<'_>) -> impl Iterator<Item = Field<'_>> {
    let own: &[&str] = match source.name() {
        "clusterTrustBundle" => &["path"],
        "podCertificate" => &CERTIFICATE_PATHS,
        _ => &[],
    };
    let items = source.items("items").map(|item| item.get("path"));
    items.chain(own.iter().map(move |name| source.get(name)))
}

fn check_token(token: Field<'_>, projected: Field<'_>) {
    token.get("expirationSeconds").within(600..=1 << 32);
    let path = token.get("path").reported_as(projected.get("path"));
    path.required().format(volume_file);
}

fn check_trust_bundle(bundle: Field<'_>) {
    let (name, signer) = (bundle.get("name"), bundle.get("signerName"));
    bundle
        .when(!name.is_present() && !signer.is_present())
        .missing("needs `name` or `signerName`");
    bundle.ensure(
        !name.is_present() || !signer.is_present(),
        "cannot have both `name` and `signerName`",
    );
    // A bundle of a signer has that signer before its own name, with colons between.
    name.if_present()
        .required()
        .format(|name| dns_subdomain(name.rsplit(':').next().unwrap_or(name)));
    signer.if_present().required().format(domain_prefixed_path);
    let selector = bundle.get("labelSelector").if_present();
    check_selector(selector.ensure(
        signer.is_present(),
        "goes with `signerName`, not with `name`",
    ));
    bundle.get("path").required().format(volume_file);
}

fn check_certificate(certificate: Field<'_>) {
    const HOUR: i64 = 60 * 60;
    let signer = certificate
        .get("signerName")
        .required()
        .format(domain_prefixed_path);
    let types = [
        "RSA3072",
        "RSA4096",
        "ECDSAP256",
        "ECDSAP384",
        "ECDSAP521",
        "ED25519",
    ];
    certificate.get("keyType").one_of(&types);
    let domain = signer.str().split('/').next().unwrap_or_default();
    let is_built_in = domain == "kubernetes.io" || domain.ends_with(".kubernetes.io");
    let days = if is_built_in { 1 } else { 91 };
    certificate
        .get("maxExpirationSeconds")
        .if_present()
        .within(HOUR..=days * 24 * HOUR);
    let paths = CERTIFICATE_PATHS.map(|name| certificate.get(name).format(volume_file));
    let message = format_args!("needs {}", Choices(&CERTIFICATE_PATHS));
    certificate.unless(
        paths.iter().any(|path| path.is_set()),
        Reason::Required,
        message,
    );
}
