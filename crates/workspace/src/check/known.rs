//! `--new-only`: the findings that the old side has too.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use kubemodel_check::{Finding, Resource, Status, fingerprint};
use kubemodel_render::Checkout;
use kubemodel_validate::{Origin, Step};

use super::Check;
use crate::manifests::InputError;

#[derive(Clone)]
pub(super) struct Known {
    /// How often the old side has each finding.
    counts: HashMap<u64, usize>,
    /// The paths that were named for the new side.
    named: Vec<PathBuf>,
}

fn names(checkouts: &[Checkout]) -> Vec<PathBuf> {
    checkouts.iter().map(|it| it.name.clone()).collect()
}

/// Lines and items move and counts change, so no number is part of a finding's identity.
fn identity(resource: &Resource, finding: &Finding, named: &[PathBuf]) -> u64 {
    let file = Path::new(&finding.place.file.name);
    let file = named
        .iter()
        .find_map(|it| file.strip_prefix(it).ok())
        .unwrap_or(file);
    let fields: Vec<_> = finding.path.0.iter().filter_map(Step::name).collect();
    let words = match finding.origin {
        // The input's own messages name files, which the two sides call differently.
        Origin::Input => finding
            .place
            .excerpt
            .as_ref()
            .map(|it| it.marked.clone())
            .unwrap_or_default(),
        _ => finding.message.replace(|it: char| it.is_ascii_digit(), ""),
    };
    fingerprint((file, resource.title(), finding.rule, fields, words))
}

impl Known {
    pub fn of(old: &Check, new: &[Checkout]) -> Result<Self, InputError> {
        let (mut counts, named) = (HashMap::new(), names(&old.checkouts));
        old.run(|resource| {
            for finding in &resource.findings {
                *counts
                    .entry(identity(resource, finding, &named))
                    .or_default() += 1;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Self {
            counts,
            named: names(new),
        })
    }

    /// Takes the known findings out of `resource`. One that had only known errors is not valid either.
    pub fn remove_from(&mut self, resource: &mut Resource) {
        for finding in std::mem::take(&mut resource.findings) {
            match self
                .counts
                .get_mut(&identity(resource, &finding, &self.named))
            {
                Some(count @ 1..) => (*count, resource.known) = (*count - 1, resource.known + 1),
                _ => resource.findings.push(finding),
            }
        }
        if resource.is_failure() && !resource.findings.iter().any(Finding::is_error) {
            resource.status = Status::Skipped;
            resource.note = Some("its errors were there before".into());
            resource.is_skipped_on_request = true;
        }
    }
}
