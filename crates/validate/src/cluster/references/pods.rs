//! What a pod names: images, ports, keys, claims and its service account.

use std::collections::BTreeSet;

use super::near::is_slip;
use super::{Lookup, is_final, not_found};
use crate::builtin::pod::{CONTAINER_LISTS, image_fault};
use crate::cluster::id::ObjectType;
use crate::field::ReadOnly;
use crate::messages::Quoted;
use crate::rules::Warning;

const CONFIG_MAP: ObjectType<'_> = ("", "ConfigMap");
const SECRET: ObjectType<'_> = ("", "Secret");

const PORTS: [&str; 8] = [
    "livenessProbe.httpGet.port",
    "livenessProbe.tcpSocket.port",
    "readinessProbe.httpGet.port",
    "readinessProbe.tcpSocket.port",
    "startupProbe.httpGet.port",
    "startupProbe.tcpSocket.port",
    "lifecycle.postStart.httpGet.port",
    "lifecycle.preStop.httpGet.port",
];

pub(super) fn check(spec: ReadOnly<'_>, lookup: Lookup<'_>) {
    for container in CONTAINER_LISTS.iter().flat_map(|list| spec.items(list)) {
        check_image(container.get("image"));
        check_probes(container);
        for source in container
            .items("env")
            .filter_map(|it| it.get("valueFrom").present())
        {
            for (ty, name) in [(CONFIG_MAP, "configMapKeyRef"), (SECRET, "secretKeyRef")] {
                check_keys(ty, source.get(name), "name", lookup);
            }
        }
        for source in container.items("envFrom") {
            lookup.follow(CONFIG_MAP, source.at("configMapRef.name"));
            lookup.follow(SECRET, source.at("secretRef.name"));
        }
    }
    for volume in spec.items("volumes") {
        lookup.follow(
            ("", "PersistentVolumeClaim"),
            volume.at("persistentVolumeClaim.claimName"),
        );
        check_keys(CONFIG_MAP, volume.get("configMap"), "name", lookup);
        check_keys(SECRET, volume.get("secret"), "secretName", lookup);
        for source in volume.at("projected.sources").each() {
            check_keys(CONFIG_MAP, source.get("configMap"), "name", lookup);
            check_keys(SECRET, source.get("secret"), "name", lookup);
        }
    }
    for secret in spec.items("imagePullSecrets") {
        lookup.follow(SECRET, secret.get("name"));
    }
    check_account(spec.get("serviceAccountName"), lookup);
}

pub(super) fn check_account(name: ReadOnly<'_>, lookup: Lookup<'_>) {
    if name.str() != "default" {
        lookup.follow(("", "ServiceAccount"), name);
    }
}

fn check_image(image: ReadOnly<'_>) {
    // ko builds these, and puts the image in their place.
    let is_name = is_final(image.str()) && !image.str().starts_with("ko://");
    if let Some(fault) = is_name.then(|| image_fault(image.str())).flatten() {
        let message = format_args!("{} cannot be pulled: {fault}", Quoted(image.str()));
        image.as_warning(Warning::INVALID_IMAGE).invalid(message);
    }
}

fn check_probes(container: ReadOnly<'_>) {
    let handlers = [
        "livenessProbe",
        "readinessProbe",
        "startupProbe",
        "lifecycle",
    ];
    if !handlers.iter().any(|it| container.has(it)) {
        return;
    }
    let names: BTreeSet<_> = container
        .items("ports")
        .map(|it| it.get("name").str())
        .collect();
    let is_complete = names.iter().all(|it| it.is_empty() || is_final(it));
    for port in PORTS.map(|it| container.at(it)) {
        let name = port.str();
        if is_complete && is_final(name) && name.parse::<u16>().is_err() && !names.contains(name) {
            let message = format_args!("the container has no port named {}", Quoted(name));
            let meant = kubemodel_schema::nearest(name, names.iter().copied());
            not_found(port.as_warning(Warning::UNKNOWN_PORT), message, meant);
        }
    }
}

/// `source` names an object under `name`, and a `key` or `items` in it.
fn check_keys<'a>(ty: ObjectType<'_>, source: ReadOnly<'a>, name: &'a str, lookup: Lookup<'_>) {
    let Some(forms @ [first, ..]) = source
        .present()
        .and_then(|it| lookup.follow(ty, it.get(name)))
    else {
        return;
    };
    let keys = source
        .items("items")
        .chain([source])
        .map(|it| it.get("key"));
    for key in keys.filter(|key| forms.iter().all(|it| it.lacks(key.str()))) {
        let meant = first.meant_by(key.str());
        if !source.get("optional").is_true() || meant.is_some_and(|it| is_slip(key.str(), it)) {
            let field = key
                .as_warning(Warning::MISSING_KEY)
                .see_member(&first.related("it is here"));
            let (object, key) = (Quoted(source.get(name).str()), Quoted(key.str()));
            not_found(
                field,
                format_args!("{} {object} has no key {key}", ty.1),
                meant,
            );
        }
    }
}
