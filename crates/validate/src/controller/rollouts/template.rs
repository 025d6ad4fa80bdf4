//! A Rollout's pod template, which the CRD hardly looks at and the controller holds to pod rules.

use kubemodel_document::Node;
use kubemodel_schema::builtin;

use crate::builtin::{Draft, pod, workloads};
use crate::decode::{Decoded, decode};
use crate::field::Field;
use crate::{Path, Reason, Severity, Step};

pub(in crate::controller) fn check_pod_template(template: Field<'_>) {
    let schema = builtin::definition("io.k8s.api.core.v1.PodTemplateSpec");
    let (Some(schema), Some(mut copy)) = (schema, template.node().cloned()) else {
        return;
    };
    let mut decoded = Decoded::Garbled;
    let mut faults = template.trial(|| decoded = decode(template, &mut copy, &schema));
    // The controller passes over fields that it does not know, such as a misspelt one in a volume.
    for fault in faults
        .iter_mut()
        .filter(|fault| fault.reason == Reason::UnknownField)
    {
        fault.severity = Severity::Warning;
    }
    let mut broken = Vec::new();
    if decoded == Decoded::Usable {
        pod::default_template(Draft::new(&mut copy, template.version()));
        disregard_privilege(Draft::new(&mut copy, template.version()));
        broken = template.trial(|| workloads::check_replicated_template(template.holding(&copy)));
    }
    broken.retain(|issue| {
        !faults
            .iter()
            .any(|fault| fault.is_error() && fault.span == issue.span)
    });
    for issue in &mut broken {
        restore_metadata(&mut issue.path, template.depth());
    }
    template.adopt(faults.into_iter().chain(broken));
}

/// The server's path for a template's labels and annotations leaves out their `metadata`.
fn restore_metadata(path: &mut Path, depth: usize) {
    if matches!(path.0.get(depth), Some(Step::Field(name)) if name == "labels" || name == "annotations")
    {
        path.0.insert(depth, Step::Field("metadata".into()));
    }
}

/// The controller cannot know whether the cluster allows privileged containers, so it hides them.
fn disregard_privilege(mut template: Draft<'_>) {
    for containers in ["spec.containers", "spec.initContainers"] {
        for mut container in template.items(containers) {
            let mut context = container.at("securityContext");
            if context.get("privileged").and_then(Node::as_bool) == Some(true) {
                context.remove("privileged");
            }
        }
    }
}
