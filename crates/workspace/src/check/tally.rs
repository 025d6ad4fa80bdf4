//! What is settled for each verdict in the order of the report: known findings, repeats and the counts.

use std::collections::HashSet;

use kubemodel_check::{Resource, Summary, fingerprint};

use super::known::Known;

pub(super) struct Tally {
    pub summary: Summary,
    known: Option<Known>,
    /// The findings so far, if several roots may have the same.
    seen: Option<HashSet<u64>>,
}

impl Tally {
    pub fn new(known: Option<Known>, has_roots: bool) -> Self {
        Self {
            summary: Summary::default(),
            known,
            seen: has_roots.then(HashSet::new),
        }
    }

    pub fn add(&mut self, resource: &mut Resource) {
        if let Some(known) = &mut self.known {
            known.remove_from(resource);
        }
        if let Some(seen) = &mut self.seen {
            for finding in &mut resource.findings {
                let place = (&finding.place.file.name, finding.place.start);
                // Where the line is not known, the field tells two findings apart.
                let field = (finding.place.start == finding.place.end).then_some(&finding.path);
                finding.is_repeat =
                    !seen.insert(fingerprint((place, field, finding.rule, &finding.message)));
            }
        }
        self.summary.count(resource);
    }
}
