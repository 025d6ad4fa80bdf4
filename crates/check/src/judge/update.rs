//! Whether a manifest is an update of an old one, and the verdict if it is.

use std::collections::HashSet;

use kubemodel_document::Node;
use kubemodel_schema::{Kind, Provenance};
use kubemodel_validate::{Issue, Origin, Path, Reason, Rule, is_recreated, validate};

use super::Judge;
use super::manifests::Verdict;
use crate::placeholders::Placeholders;
use crate::{Finding, Manifest, Place, RelatedPlace, input_issues};

/// What an object was before the change.
#[derive(Default)]
pub enum Old {
    /// It did not exist.
    #[default]
    Absent,
    /// It was this.
    Found(Manifest),
    /// Several old objects could be meant.
    Ambiguous,
}

/// The old object of a refused update, and the issues that a create would have had as well.
pub(super) struct RefusedUpdate {
    old: Place,
    also_on_create: HashSet<(Rule, Path)>,
}

impl Judge<'_> {
    pub(super) fn create_or_update(
        self,
        kind: &Kind,
        manifest: &mut Manifest,
        old: Old,
    ) -> (Verdict, Option<RefusedUpdate>) {
        match old {
            Old::Found(old)
                if !is_recreated(&manifest.root) && !self.was_refused(kind, &old.root) =>
            {
                self.update(kind, manifest, old)
            }
            Old::Ambiguous if !is_recreated(&manifest.root) => {
                let warning = input_issues::ambiguous_old_object(&manifest.root);
                let mut verdict = self.verdict(kind, manifest, None);
                verdict.issues.push(warning);
                (verdict, None)
            }
            _ => (self.verdict(kind, manifest, None), None),
        }
    }

    fn update(
        self,
        kind: &Kind,
        manifest: &mut Manifest,
        old: Manifest,
    ) -> (Verdict, Option<RefusedUpdate>) {
        let mut written = manifest.clone();
        let place = Place::at(old.file(), old.position());
        let verdict = self.verdict(kind, manifest, Some(old.root));
        let refused = verdict.issues.iter().any(Issue::is_error).then(|| {
            let on_create = self.verdict(kind, &mut written, None).issues.into_iter();
            RefusedUpdate {
                old: place,
                also_on_create: on_create.map(|issue| (issue.rule, issue.path)).collect(),
            }
        });
        (verdict, refused)
    }

    /// Whether no server ever stored `old`. A custom resource may date from a looser CRD, an object
    /// with a uid comes from a server, and an unknown field may have been dropped on the way.
    fn was_refused(self, kind: &Kind, old: &Node) -> bool {
        let refuses = |issue: &Issue| {
            issue.is_error()
                && issue.origin == Origin::Server
                && issue.reason != Reason::UnknownField
        };
        kind.provenance == Provenance::BuiltIn
            && old.at(&["metadata", "uid"]).is_none()
            && (self.settings.literal || !Placeholders::for_object(old).occur_in(old))
            && validate(kind, &mut old.clone(), None, &self.settings.options)
                .iter()
                .any(refuses)
    }
}

impl RefusedUpdate {
    /// Points the findings that a create would not have had at the old object.
    pub fn explain(self, findings: &mut [Finding]) {
        for finding in findings.iter_mut().filter(|it| it.origin != Origin::Input) {
            if !(self.also_on_create).contains(&(finding.rule, finding.path.clone())) {
                finding.related.push(RelatedPlace {
                    label: "the old object",
                    place: self.old.clone(),
                });
            }
        }
    }
}
