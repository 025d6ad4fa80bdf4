//! The pods or the Services of one namespace, by their labels.

use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;
use kubemodel_document::Text;

use super::{Lookup, NearNames, SERVICE, Summary, is_final};
use crate::cluster::id::ObjectType;
use crate::cluster::workloads::{POD, WORKLOADS};

/// A selector whose rarest label is on more objects than this is not followed.
const MOST_SELECTED: usize = 256;

/// A key and its value.
pub(super) type Label<'a> = (&'a str, &'a str);

#[derive(Default)]
pub(in crate::cluster) struct Selectable {
    /// By `key=value`.
    by_label: HashMap<Text, Vec<Arc<Summary>>>,
    near_labels: OnceLock<NearNames>,
}

pub(in crate::cluster) fn is_selectable(ty: ObjectType<'_>) -> bool {
    ty == POD || ty == SERVICE || WORKLOADS.iter().any(|it| it.ty == ty)
}

impl<'a> Lookup<'a> {
    pub(super) fn pods(self) -> Option<&'a Selectable> {
        let types = WORKLOADS.iter().map(|it| it.ty).chain([POD]);
        Some(
            self.cluster
                .namespaces
                .get(self.namespace)?
                .pods
                .get_or_init(|| self.index(types)),
        )
    }

    pub(super) fn services(self) -> Option<&'a Selectable> {
        let services = &self.cluster.namespaces.get(self.namespace)?.services;
        Some(services.get_or_init(|| self.index([SERVICE].into_iter())))
    }

    fn index(self, types: impl Iterator<Item = ObjectType<'static>>) -> Box<Selectable> {
        let mut index = Box::<Selectable>::default();
        let all = types.flat_map(|ty| self.cluster.all(ty, self.namespace));
        for summary in all.filter_map(|it| self.cluster.summaries(it)).flatten() {
            for (key, (value, _)) in &summary.labels {
                index
                    .by_label
                    .entry(joined((key, value)))
                    .or_default()
                    .push(Arc::clone(summary));
            }
        }
        index
    }
}

fn joined((key, value): Label<'_>) -> Text {
    [key, "=", value].concat().into()
}

impl Summary {
    /// A value that is filled in later may be any.
    pub(super) fn may_have(&self, (key, value): Label<'_>) -> bool {
        (self.labels.get(key))
            .is_some_and(|(own, _)| own == value || !(own.is_empty() || is_final(own)))
    }
}

impl Selectable {
    /// The objects that have all of `labels`, unless there are too many to tell.
    pub(super) fn select(&self, labels: &[Label<'_>]) -> Option<Vec<&Arc<Summary>>> {
        let with = |label: &Label<'_>| self.by_label.get(&joined(*label)).map_or(&[][..], |it| it);
        let rarest = labels.iter().map(with).min_by_key(|it| it.len())?;
        let selected = rarest
            .iter()
            .filter(|it| labels.iter().all(|label| it.may_have(*label)));
        (rarest.len() <= MOST_SELECTED).then(|| selected.collect())
    }

    /// The one of `labels` that is a slip away from selecting an object, what it should be, and that object.
    pub(super) fn near_miss(&self, labels: &[Label<'_>]) -> Option<(usize, Label<'_>, &Summary)> {
        if self.by_label.is_empty() {
            return None;
        }
        let near_labels = self.near_labels.get_or_init(|| {
            let mut all: Vec<_> = self.by_label.keys().cloned().collect();
            all.sort();
            all.into_iter().collect()
        });
        (0..labels.len()).find_map(|index| {
            near_labels
                .near(&joined(labels[index]))
                .find_map(|(near, _)| {
                    let (meant, mut mended) = (near.split_once('=')?, labels.to_vec());
                    mended[index] = meant;
                    Some((index, meant, &***self.select(&mended)?.first()?))
                })
        })
    }
}
