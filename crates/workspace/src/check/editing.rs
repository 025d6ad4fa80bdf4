//! What an editor asks of a check: the verdict on one changed text, and the objects around it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use kubemodel_check::{Manifest, Resource};
use kubemodel_schema::Registry;
use kubemodel_validate::{ObjectId, Rule};

use super::{Check, Clusters};
use crate::manifests::SpooledNeighbours;

impl Check {
    /// The verdicts on `text` as the file at `path`. All else, its own CRDs included, is as it was read.
    pub fn judge_text(&mut self, path: &Path, text: &Arc<str>) -> io::Result<Vec<Resource>> {
        if self.project.as_ref().is_some_and(|it| it.excludes(path)) {
            return Ok(Vec::new());
        }
        let input = self.input.read_text(path, text)?;
        // Every half-typed kind is a type, so those of earlier texts are not kept.
        let is_new = |meta: &&_| !self.settings.treatments.contains_key(*meta);
        let added: Vec<_> = input.types().filter(is_new).collect();
        if let Some((options, schemas)) = &self.sources {
            let treatment = |&meta: &&_| (Clone::clone(meta), options.treatment(meta, schemas));
            self.settings.treatments.extend(added.iter().map(treatment));
        }
        let resources = {
            let (neighbours, clusters) = (SpooledNeighbours::new(&self.input), Clusters::of(self));
            let judge = |batch| self.judge_batch(&input, batch, &neighbours, &clusters);
            input
                .batches
                .iter()
                .map(judge)
                .collect::<io::Result<Vec<_>>>()
        };
        for meta in added {
            self.settings.treatments.remove(meta);
        }
        // `validate` fails on a template, since it checks nothing there. Its author knows what it is.
        let is_template = |it: &Resource| {
            it.findings
                .iter()
                .any(|it| it.rule == Rule::UNRENDERED_TEMPLATE)
        };
        Ok(resources?
            .into_iter()
            .flatten()
            .filter(|it| !is_template(it))
            .collect())
    }

    /// Every kind that the check knows, if a workspace made it.
    pub fn registry(&self) -> Option<&Registry> {
        Some(&self.sources.as_ref()?.1.registry)
    }

    /// The objects whose ids are `wanted`, if the options asked for a list of them.
    pub fn listed(&self, wanted: impl Fn(&ObjectId) -> bool) -> impl Iterator<Item = Manifest> {
        let found = self.input.listed().filter(move |it| wanted(it.2));
        found.filter_map(|it| self.input.load_listed(it.0).ok()?)
    }

    /// The ids of the listed objects.
    pub fn ids(&self) -> impl Iterator<Item = &ObjectId> {
        self.input.listed().map(|it| it.2)
    }
}
