//! A Rollout's pod template, which the controller checks with Kubernetes' pod rules.
//!
//! Matches `ValidateRolloutSpec` and `removeSecurityContextPrivileged` in Argo Rollouts'
//! `pkg/apis/rollouts/validation`.

use crate::field::{FieldMut, ReadOnly};
use std::collections::HashSet;

use kubemodel_document::Node;
use kubemodel_schema::builtin;

use crate::builtin::{pod, workloads};
use crate::decode::{Decoded, decode};
use crate::rules::{ControllerError, Warning};
use crate::{Path, Reason, Step};

pub(in crate::controller) fn check_pod_template(template: ReadOnly<'_>) {
    let template = template.as_error(ControllerError::ROLLOUT_POD_TEMPLATE);
    let schema = builtin::definition("io.k8s.api.core.v1.PodTemplateSpec");
    let (Some(schema), Some(mut copy)) = (schema, template.node().cloned()) else {
        return;
    };
    let mut decoded = Decoded::Malformed;
    let mut decoding = template.collect_issues(|| decoded = decode(template, &mut copy, &schema));
    // The controller ignores fields that it does not know, such as a misspelt one in a volume.
    for issue in &mut decoding {
        issue.downgrade_if(
            issue.reason == Reason::UnknownField,
            Warning::ROLLOUT_UNKNOWN_FIELD,
        );
    }
    let mut found = Vec::new();
    if decoded == Decoded::Usable {
        pod::default_template(FieldMut::new(&mut copy, template.server()));
        remove_privileged(FieldMut::new(&mut copy, template.server()));
        found = template
            .collect_issues(|| workloads::check_replicated_template(template.with_value(&copy)));
    }
    let errors = decoding.iter().filter(|issue| issue.is_error());
    let malformed: HashSet<_> = errors.map(|issue| issue.span).collect();
    found.retain(|issue| !malformed.contains(&issue.span));
    for issue in &mut found {
        restore_metadata(issue.path_mut(), template.depth());
    }
    template.report_all(decoding.into_iter().chain(found));
}

/// The server's path for a template's labels and annotations leaves out their `metadata`.
fn restore_metadata(path: &mut Path, depth: usize) {
    if matches!(path.0.get(depth), Some(Step::Field(name)) if name == "labels" || name == "annotations")
    {
        path.0.insert(depth, Step::Field("metadata".into()));
    }
}

/// The controller cannot know whether the cluster allows privileged containers, so it hides them.
fn remove_privileged(mut template: FieldMut<'_>) {
    for containers in ["spec.containers", "spec.initContainers"] {
        for mut container in template.items(containers) {
            let mut context = container.at("securityContext");
            if context.get("privileged").and_then(Node::as_bool) == Some(true) {
                context.remove("privileged");
            }
        }
    }
}
