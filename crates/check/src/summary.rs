//! The counts of a whole check.

use crate::{Resource, Status};

/// The counts of a whole check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the first four count each `Status`")]
pub struct Summary {
    pub valid: usize,
    pub invalid: usize,
    pub skipped: usize,
    pub errors: usize,
    /// The findings that are warnings.
    pub warnings: usize,
    /// The findings that were ignored.
    pub ignored: usize,
    /// The objects that hold placeholders, or whose errors were ignored.
    pub checked_in_part: usize,
    /// The objects that were skipped because the user asked.
    pub skipped_on_request: usize,
    /// The Helm templates that were skipped.
    pub unrendered_templates: usize,
    /// The roots that were not rendered.
    pub unrendered_roots: usize,
    /// The objects with an error that a kustomization may mend.
    pub awaiting_rendering: usize,
    /// The findings that the old side had too.
    pub known: usize,
}

impl Summary {
    /// Counts one more resource.
    pub fn count(&mut self, resource: &Resource) {
        *match resource.status {
            Status::Valid => &mut self.valid,
            Status::Invalid => &mut self.invalid,
            Status::Skipped => &mut self.skipped,
            Status::Error => &mut self.errors,
        } += 1;
        let findings = resource.findings.iter();
        self.warnings += findings
            .filter(|finding| !finding.is_error() && !finding.is_repeat)
            .count();
        self.ignored += resource.ignored;
        self.checked_in_part +=
            usize::from(resource.status != Status::Skipped && resource.note.is_some());
        self.skipped_on_request += usize::from(resource.is_skipped_on_request);
        self.unrendered_templates += usize::from(resource.is_unrendered_template);
        self.unrendered_roots += usize::from(resource.is_unrendered_root);
        self.awaiting_rendering += usize::from(resource.awaits_rendering);
        self.known += resource.known;
    }

    /// The resources of every status.
    pub fn total(&self) -> usize {
        self.valid + self.invalid + self.skipped + self.errors
    }

    /// Whether the input had no manifest at all.
    pub fn is_empty(&self) -> bool {
        self.valid + self.invalid + self.errors + self.skipped_on_request + self.unrendered_roots
            == 0
    }

    /// Whether anything is invalid or could not be checked.
    pub fn has_failures(&self) -> bool {
        self.invalid + self.errors > 0
    }

    /// Whether `kubemodel validate` succeeds.
    pub fn passes(&self, deny_warnings: bool) -> bool {
        let is_denied = deny_warnings && self.warnings > 0;
        !(self.is_empty() || self.has_failures() || is_denied)
    }

    /// What was left unchecked, if that is so much that the run must not read like a success.
    pub fn caveat(&self) -> Option<String> {
        let counted = [
            (
                self.unrendered_templates,
                "Helm template was",
                "Helm templates were",
                "not checked: --render builds charts",
            ),
            (
                self.unrendered_roots,
                "root was",
                "roots were",
                "not rendered",
            ),
            (
                self.awaiting_rendering,
                "object is",
                "objects are",
                "completed by kustomize: --render checks the result",
            ),
            (self.known, "finding was", "findings were", "there before"),
        ];
        let sentence = |(count, one, many, what): (usize, _, _, _)| {
            format!("{count} {} {what}", if count == 1 { one } else { many })
        };
        let caveats: Vec<_> = counted
            .into_iter()
            .filter(|it| it.0 > 0)
            .map(sentence)
            .collect();
        match caveats.is_empty() {
            true => (self.total() == self.skipped).then(|| "nothing was checked".into()),
            false => Some(caveats.join("; ")),
        }
    }
}
