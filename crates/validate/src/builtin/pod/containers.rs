//! Regular, init and ephemeral containers.
//!
//! Matches `validateContainers`, `validateInitContainers` and `validateEphemeralContainers` in
//! Kubernetes' `pkg/apis/core/validation`.

use kubemodel_formats::names::dns_label;

use super::probes::{HOOK_FIELDS, check_probes_and_hooks};
use super::volumes::Volumes;
use super::{env, image, mounts, ports, resources, restarts, security};
use crate::field::{Field, Seen};

/// What a container may refer to in the pod around it.
pub(super) struct PodDeclarations<'a> {
    pub spec: Field<'a>,
    pub volumes: Volumes<'a>,
    /// The names in `resourceClaims`.
    pub claims: Seen<&'a str>,
}

pub(super) fn check_containers<'a>(pod: &PodDeclarations<'a>) {
    let containers = pod.spec.get("containers");
    containers
        .when(!containers.is_set())
        .missing("must have at least one container");
    let mut names = Seen::new();
    for container in containers.each() {
        check_container(container, pod, &mut names);
        check_probes_and_hooks(container, pod.spec);
        restarts::check_own_policy(container);
    }
    for container in pod.spec.items("initContainers") {
        check_container(container, pod, &mut names);
        check_init_container(container, pod.spec);
    }
    let ephemeral = pod.spec.get("ephemeralContainers");
    for container in ephemeral.each() {
        container
            .get("targetContainerName")
            .if_set()
            .declared_in(&names, "container");
    }
    for container in ephemeral.each() {
        check_container(container, pod, &mut names);
        check_ephemeral_container(container);
    }
    ports::check_across_containers(pod.spec);
}

fn check_container<'a>(container: Field<'a>, pod: &PodDeclarations<'_>, names: &mut Seen<&'a str>) {
    container
        .get("name")
        .required()
        .unique_in(names)
        .format(dns_label);
    container.get("image").required();
    container
        .get("imagePullPolicy")
        .one_of(&image::PULL_POLICIES);
    container
        .get("terminationMessagePolicy")
        .one_of(&["File", "FallbackToLogsOnError"]);
    ports::check_ports(container.get("ports"));
    env::check_env(container.get("env"), &pod.volumes);
    env::check_env_from(container.get("envFrom"));
    mounts::check_mounts(container, &pod.volumes);
    resources::check_container_resources(container.get("resources"), &pod.claims);
    restarts::check_resize_policy(container.get("resizePolicy"), pod.spec);
    security::check_container_security(container.get("securityContext"), pod.spec);
}

fn check_init_container(container: Field<'_>, spec: Field<'_>) {
    restarts::check_init_policy(container);
    let resize = container.get("resizePolicy").if_set();
    resize.ensure(resize.is_relaxed_since(33), "is not for an init container");
    if container.get("restartPolicy").str() == "Always" {
        return check_probes_and_hooks(container, spec);
    }
    for name in HOOK_FIELDS {
        let hook = container.get(name).if_present();
        hook.forbidden("is only for an init container with `restartPolicy: Always` (a sidecar)");
    }
}

fn check_ephemeral_container(container: Field<'_>) {
    const MESSAGE: &str = "is not for an ephemeral container";
    for name in HOOK_FIELDS {
        container.get(name).if_present().forbidden(MESSAGE);
    }
    for name in [
        "ports",
        "resources",
        "resizePolicy",
        "restartPolicy",
        "restartPolicyRules",
    ] {
        container.get(name).if_set().forbidden(MESSAGE);
    }
    for mount in container.items("volumeMounts") {
        mount.get("subPath").if_set().forbidden(MESSAGE);
        mount.get("subPathExpr").if_set().forbidden(MESSAGE);
    }
}
