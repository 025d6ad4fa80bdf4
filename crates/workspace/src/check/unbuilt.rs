//! What kustomizations mean for an object that is judged as it is written.

use kubemodel_check::{Finding, Resource, Status};
use kubemodel_render::Completions;

use super::Check;
use super::built::add_mistake;
use crate::manifests::InputFile;

impl Check {
    /// `resource` without the errors that a kustomization may mend, and with a warning if none lists it.
    pub(super) fn as_unbuilt(&self, file: &InputFile, mut resource: Resource) -> Resource {
        let (path, kustomizations) = (&file.found.path, &self.input.kustomization_files);
        let is_at_stake = |it: &Finding| it.is_error() || it.rule.is_about_cluster();
        let is_judged = matches!(resource.status, Status::Valid | Status::Invalid);
        if let Some(completions) = self.completions.as_ref().filter(|_| {
            is_judged && resource.findings.iter().any(is_at_stake) && !kustomizations.is_empty()
        }) {
            let completions =
                completions.get_or_init(|| Completions::new(&self.checkouts, kustomizations));
            let (start, count) = (resource.position, resource.findings.len());
            resource
                .findings
                .retain(|it| !is_at_stake(it) || !completions.may_mend(path, start, it));
            if resource.findings.len() < count {
                // Under `--render`, its root is already listed as failed or not rendered.
                resource.awaits_rendering = self.built.is_none();
                resource.note = Some("a kustomization completes it".into());
                resource = resource.settle();
            }
        }
        let unlisted = self
            .built
            .as_ref()
            .and_then(|built| built.new.unlisted.get(path));
        match unlisted
            .filter(|it| it.location.start().1.line == resource.position.line)
            .zip(self.settings.ignores.as_ref())
        {
            Some((mistake, ignores)) => add_mistake(resource, mistake, ignores),
            None => resource,
        }
    }
}
