//! Whether an object is an update of an old one, and the verdict if it is.

use std::io;

use kubemodel_document::{Document, Node};
use kubemodel_schema::{Kind, Provenance};
use kubemodel_validate::{Fix, Issue, Origin, Reason, validate};

use super::object::Verdict;
use super::{Judge, placeholders};
use crate::input::Input;
use crate::survey::Pairing;

const FLUX_FORCE: &str = "kustomize.toolkit.fluxcd.io/force";
const ARGO_OPTIONS: &str = "argocd.argoproj.io/sync-options";
const HOOKS: [&str; 2] = ["argocd.argoproj.io/hook", "helm.sh/hook"];

impl Judge<'_> {
    pub(super) fn pairing(
        &self,
        input: &Input,
        kind: &Kind,
        object: &Node,
    ) -> io::Result<Pairing<'_>> {
        let Some(old) = self
            .settings
            .old
            .as_ref()
            .filter(|_| !is_created_anew(object))
        else {
            return Ok(Pairing::New);
        };
        Ok(match old.pair(self.survey, input, object)? {
            Pairing::Update(_, old) if self.was_refused(kind, &old) => Pairing::New,
            pairing => pairing,
        })
    }

    /// Judges an update of `old`, and names its `file` in the issues that a create would not have.
    pub(super) fn update(
        &self,
        kind: &Kind,
        document: &mut Document,
        file: &Input,
        old: Node,
    ) -> io::Result<Verdict> {
        let mut written = document.clone();
        let mut verdict = self.verdict(kind, document, Some(old))?;
        if verdict.issues.iter().any(Issue::is_error) {
            let anyway = self.verdict(kind, &mut written, None)?.issues;
            for issue in verdict.issues.iter_mut().filter(|it| !anyway.contains(it)) {
                let place = || Fix::Advice(format!("the old object is in {}", file.name()));
                issue.fix.get_or_insert_with(place);
            }
        }
        Ok(verdict)
    }

    /// Whether no server ever stored `old`. A custom resource may date from a looser CRD, an object
    /// with a uid comes from a server, and an unknown field may have been dropped on the way.
    fn was_refused(&self, kind: &Kind, old: &Node) -> bool {
        let refuses = |issue: &Issue| {
            issue.is_error()
                && issue.origin == Origin::Server
                && issue.reason != Reason::UnknownField
        };
        kind.provenance == Provenance::BuiltIn
            && old.at(&["metadata", "uid"]).is_none()
            && (self.settings.literal || !placeholders::are_in(old))
            && validate(kind, &mut old.clone(), None, &self.settings.options)
                .iter()
                .any(refuses)
    }
}

/// Whether the tool that applies `object` is told to delete the old one and create it again.
fn is_created_anew(object: &Node) -> bool {
    let mark = |part, key| object.str_at(&["metadata", part, key]).unwrap_or_default();
    let is_forced = |part| mark(part, FLUX_FORCE).eq_ignore_ascii_case("enabled");
    let has_option = |wanted| {
        mark("annotations", ARGO_OPTIONS)
            .split(',')
            .any(|it| it.trim() == wanted)
    };
    is_forced("labels")
        || is_forced("annotations")
        || (has_option("Force=true") && has_option("Replace=true"))
        || HOOKS
            .iter()
            .any(|hook| !mark("annotations", hook).is_empty())
}
