//! Which package each of the collection's CRDs belongs to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use kubemodel_document::{Node, read_all};

/// A source with more CRDs than this, such as a cloud's provider, becomes a package for each group.
const LARGEST_PACKAGE: usize = 100;

/// A CRD's API group, and its kind in lower case.
pub type CrdKey = (String, String);

/// The collection's sources, with the CRDs that each has in its latest release.
pub struct Sources(Vec<Source>);

struct Source {
    package: String,
    crds: BTreeSet<CrdKey>,
}

impl Sources {
    /// Reads the collection's `registry.yaml`.
    pub fn read(registry: &[u8]) -> Result<Self> {
        let documents = read_all(registry)?;
        let sources = documents.first().and_then(|it| it.root.get("sources"));
        let sources = sources.context("registry.yaml has no `sources`")?.entries();
        let key = |it: &Node| Some((it.str_at(&["group"])?.into(), it.str_at(&["kind"])?.into()));
        let sources = sources.iter().map(|entry| {
            let crds = entry.value.get("crds").map_or(&[][..], Node::items);
            let crds = crds.iter().filter_map(key).collect();
            let package = package_name(&entry.key, &crds);
            Source { package, crds }
        });
        let is_usable = |source: &Source| source.crds.len() <= LARGEST_PACKAGE;
        Ok(Self(sources.filter(is_usable).collect()))
    }

    /// `packages`, with one for each of `crds` that has none yet.
    pub fn assign<'a>(
        &self,
        crds: impl Iterator<Item = &'a CrdKey>,
        mut packages: BTreeMap<CrdKey, String>,
    ) -> BTreeMap<CrdKey, String> {
        for crd in crds {
            let package = || (self.source_of(crd)).map_or_else(|| dashed(&crd.0), Into::into);
            packages.entry(crd.clone()).or_insert_with(package);
        }
        packages
    }

    /// A chart may carry another project's CRDs, so of several sources the one wins that has most of
    /// the group, and then least of other groups. A CRD that no source has now stays with its group.
    fn source_of(&self, crd: &CrdKey) -> Option<&str> {
        let ranked = self.0.iter().filter_map(|source| {
            let in_group = source.crds.iter().filter(|it| it.0 == crd.0).count();
            let rank = (
                source.crds.contains(crd),
                in_group,
                Reverse(source.crds.len()),
            );
            (in_group > 0).then_some((rank, source.package.as_str()))
        });
        let best = ranked.max_by_key(|&(rank, name)| (rank, Reverse(name.len())));
        Some(best?.1)
    }
}

/// A chart is listed as `REPOSITORY.CHART`. Its own name is enough, unless that is one word which
/// its API groups do not have, such as `base`.
fn package_name(source: &str, crds: &BTreeSet<CrdKey>) -> String {
    let suffixes = ["-crds-helm", "-helm-charts", "-crds", "-crd"];
    let source = (suffixes.iter().find_map(|it| source.strip_suffix(it))).unwrap_or(source);
    let name = match source.split_once('.') {
        Some((repository, chart))
            if chart.contains('-')
                || repository == chart
                || crds.iter().any(|(group, _)| group.contains(chart)) =>
        {
            chart
        }
        _ => source,
    };
    dashed(name.trim_start_matches("kubernetes-sigs-"))
}

fn dashed(name: &str) -> String {
    name.to_lowercase().replace(['.', '_'], "-")
}
