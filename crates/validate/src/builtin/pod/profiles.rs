//! Seccomp and AppArmor profiles, as fields and as the annotations that came before them.
//!
//! Matches `validateSeccompProfileField`, `ValidateAppArmorProfileField`,
//! `validateSeccompAnnotationsAndFields` and `validateAppArmorAnnotationsAndFieldsMatchOnCreate` in
//! Kubernetes' `pkg/apis/core/validation`, and `applyAppArmorVersionSkew` in
//! `pkg/registry/core/pod`.

use crate::field::{Field, FieldMut, MapIndex, Names};
use crate::rules::Warning;
use kubemodel_document::{Entry, Map, Node};

use super::paths::descending;
use super::{CONTAINER_LISTS, all_containers};
use crate::Reason;
use crate::messages::Quoted;

const SECCOMP_POD: &str = "seccomp.security.alpha.kubernetes.io/pod";
/// These two are followed by the name of a container.
const SECCOMP_CONTAINER: &str = "container.seccomp.security.alpha.kubernetes.io/";
pub(super) const APPARMOR_CONTAINER: &str = "container.apparmor.security.beta.kubernetes.io/";

const TYPES: [&str; 3] = ["RuntimeDefault", "Localhost", "Unconfined"];
const UNKNOWN_PROFILE: &str = "must be `runtime/default`, `unconfined` or `localhost/NAME`";
const LONGEST_APPARMOR_NAME: usize = 4095;

/// The profiles of one security context.
pub(super) fn check_profiles(context: Field<'_>) {
    if let Some(file) = check_type(context.get("seccompProfile")) {
        file.required_present().format(descending);
    }
    if let Some(name) = check_type(context.get("appArmorProfile")) {
        let is_trim = name.str().trim() == name.str();
        name.required()
            .ensure(is_trim, "must not begin or end with a space")
            .max_bytes(LONGEST_APPARMOR_NAME);
    }
}

/// Returns `localhostProfile` if the profile's type calls for it.
fn check_type(profile: Field<'_>) -> Option<Field<'_>> {
    let name = profile.present()?.get("localhostProfile");
    let ty = profile.get("type").required().one_of(&TYPES);
    if ty.str() == "Localhost" {
        return Some(name);
    }
    name.if_present()
        .when(ty.passed())
        .invalid("is only for `type: Localhost`");
    None
}

/// The `type` and `localhostProfile` that an annotation's value stands for.
fn meaning(annotation: &str) -> Option<(&'static str, Option<&str>)> {
    match annotation {
        "unconfined" => Some(("Unconfined", None)),
        "runtime/default" => Some(("RuntimeDefault", None)),
        _ => Some(("Localhost", Some(annotation.strip_prefix("localhost/")?))),
    }
}

fn seccomp_meaning(annotation: &str) -> Option<(&'static str, Option<&str>)> {
    meaning(if annotation == "docker/default" {
        "runtime/default"
    } else {
        annotation
    })
}

pub(super) fn is_seccomp_annotation(key: &str) -> bool {
    key == SECCOMP_POD || key.starts_with(SECCOMP_CONTAINER)
}

pub(super) fn check_seccomp_annotation(annotation: Field<'_>) {
    annotation.format(|value| {
        let (_, file) = seccomp_meaning(value).ok_or(UNKNOWN_PROFILE)?;
        file.map_or(Ok(()), descending)
    });
}

pub(super) fn check_apparmor_annotation(annotation: Field<'_>, containers: &Names<'_>) {
    annotation
        .if_set()
        .format(|value| meaning(value).ok_or(UNKNOWN_PROFILE));
    let container = &annotation.name()[APPARMOR_CONTAINER.len()..];
    let message = format_args!("there is no container named {}", Quoted(container));
    annotation
        .as_key()
        .ensure(containers.contains(container), message);
}

/// Where both an annotation and a field choose a profile, they must choose the same.
pub(super) fn check_annotations_agree(annotations: Field<'_>, spec: Field<'_>) {
    if !annotations.is_set() {
        return;
    }
    let annotations = annotations.by_key();
    check_seccomp_agrees(annotations.key(SECCOMP_POD), spec);
    let pods = spec.at("securityContext.appArmorProfile");
    let has_apparmor = spec.at("os.name").str() != "windows";
    for container in all_containers(spec) {
        let name = container.get("name").str();
        check_seccomp_agrees(
            annotations.key(&format!("{SECCOMP_CONTAINER}{name}")),
            container,
        );
        let key = format!("{APPARMOR_CONTAINER}{name}");
        if let Some(annotation) = annotations.key(&key).present().filter(|_| has_apparmor) {
            let own = container.at("securityContext.appArmorProfile");
            let profile = own.present().unwrap_or(pods.reported_as(own));
            check_agrees(profile, annotation, meaning(annotation.str()));
            // A Pod has been given the field by now.
            annotation
                .as_key()
                .when(!profile.is_present() && meaning(annotation.str()).is_some())
                .warn(
                    Warning::DEPRECATED_FIELD,
                    "is deprecated: use `securityContext.appArmorProfile`",
                );
        }
    }
}

fn check_seccomp_agrees(annotation: Field<'_>, holder: Field<'_>) {
    let profile = holder.at("securityContext.seccompProfile");
    if annotation.is_present() {
        let without_field = annotation.as_key().when(!profile.is_present());
        without_field.warn(
            Warning::SECCOMP_ANNOTATION,
            "has had no effect since Kubernetes 1.27; use securityContext.seccompProfile",
        );
        check_agrees(profile, annotation, seccomp_meaning(annotation.str()));
    }
}

fn check_agrees(profile: Field<'_>, annotation: Field<'_>, meant: Option<(&str, Option<&str>)>) {
    let profile = profile.see(annotation, "the annotation is here");
    let (ty, name) = (profile.get("type"), profile.get("localhostProfile"));
    let message = format_args!(
        "disagrees with the annotation {}: {}",
        annotation.name(),
        Quoted(annotation.str())
    );
    let ty = ty.when(TYPES.contains(&ty.str())).unless(
        meant.is_some_and(|(meant, _)| meant == ty.str()),
        Reason::Forbidden,
        message,
    );
    if let Some((_, Some(meant))) = meant.filter(|_| ty.passed()) {
        name.unless(meant == name.str(), Reason::Forbidden, message);
    }
}

/// Gives each container of a Pod the AppArmor profile that an annotation chooses for it.
pub(super) fn adopt_apparmor_annotations(spec: &mut FieldMut<'_>, annotations: &Node) {
    if spec.str("os.name") == "windows" {
        return;
    }
    let pods = spec.get("securityContext.appArmorProfile").cloned();
    let annotations = MapIndex::new(Some(annotations));
    for list in CONTAINER_LISTS {
        for mut container in spec.items(list) {
            let key = format!("{APPARMOR_CONTAINER}{}", container.str("name"));
            let profile = annotations
                .get(&key)
                .and_then(Node::as_str)
                .and_then(apparmor_profile);
            if let Some(profile) = profile.filter(|profile| Some(profile) != pods.as_ref()) {
                container
                    .make("securityContext")
                    .default("appArmorProfile", profile);
            }
        }
    }
}

fn apparmor_profile(annotation: &str) -> Option<Node> {
    let (ty, name) = meaning(annotation)?;
    let mut entries = vec![Entry::new("type", ty)];
    entries.extend(name.map(|name| Entry::new("localhostProfile", name)));
    let is_valid =
        |name: &str| name.trim() == name && (1..=LONGEST_APPARMOR_NAME).contains(&name.len());
    name.is_none_or(is_valid)
        .then(|| Map::from_unique(entries).into())
}
