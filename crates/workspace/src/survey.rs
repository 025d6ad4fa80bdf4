//! Which packages a folder of manifests needs.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use kubemodel_catalog::{PackagedKind, Tier};
use kubemodel_check::{Settings, Treatment, TypeMeta};
use kubemodel_schema::{Missing, Registry, builtin, split_api_version};

use crate::manifests::{Input, Selection};
use crate::sources::choose_packages;
use crate::{Check, Error, Workspace, advise};

/// The custom objects in a folder, by where their schemas come from.
#[derive(Debug, Default)]
pub struct Survey {
    /// The packages to add, each with the number of objects that need it.
    pub packages: BTreeMap<(Tier, &'static str), usize>,
    /// The types that nothing has a schema for, the most used first.
    pub missing: Vec<MissingType>,
    /// How many custom objects there are in all.
    pub custom_objects: usize,
    /// How many files or documents could not be read.
    pub unreadable: usize,
}

/// A type that has no schema.
#[derive(Debug)]
pub struct MissingType {
    /// Its `apiVersion` and `kind`.
    pub meta: TypeMeta,
    /// How many objects have it.
    pub objects: usize,
    /// Where to get it, if the catalog has the kind in a package or version that was not chosen.
    pub advice: Option<String>,
}

impl Workspace {
    /// Reads the manifests in `folder`, and chooses packages as `--fetch` would. It downloads nothing.
    pub fn survey(&self, folder: &Path) -> Result<Survey, Error> {
        let input = Input::read(&Selection::new([folder]))?;
        let mut registry = Registry::new(self.version());
        registry.add(input.definitions());
        let (counts, unreadable) = count_custom_objects(input)?;

        let types = counts.keys().map(|it| (&*it.api_version, &*it.kind));
        let chosen = choose_packages(&registry, &types.collect::<Vec<_>>());
        let mut survey = Survey {
            custom_objects: counts.values().sum(),
            unreadable,
            ..Survey::default()
        };
        for (meta, count) in counts {
            let serves =
                |it: &&PackagedKind| meta.api_version == it.api_version && meta.kind == it.kind;
            if let Some(packaged) = chosen.iter().find(serves) {
                let key = (packaged.tier, packaged.package);
                *survey.packages.entry(key).or_default() += count;
            } else if let Err(mut missing) = registry.find(&meta.api_version, &meta.kind) {
                let group = split_api_version(&meta.api_version).0;
                let mut known =
                    PackagedKind::in_group(group).chain(PackagedKind::second_hand(group));
                let advice = (known.any(|it| meta.kind == it.kind)).then(|| advise(&mut missing));
                let advice = advice.filter(|_| matches!(missing, Missing::Unknown { .. }));
                survey.missing.push(MissingType {
                    meta,
                    objects: count,
                    advice,
                });
            }
        }
        survey.missing.sort_by_key(|it| Reverse(it.objects));
        Ok(survey)
    }
}

/// How many objects of each custom type `validate` would judge, and how much it could not read.
fn count_custom_objects(input: Input) -> Result<(BTreeMap<TypeMeta, usize>, usize), Error> {
    let skipped = |meta: &TypeMeta| (meta.clone(), Treatment::skip("it is only counted"));
    let settings = Settings {
        treatments: input.types().map(skipped).collect(),
        ..Settings::default()
    };
    let (mut counts, mut unreadable) = (BTreeMap::new(), 0);
    Check::new(input, settings).run(|resource| {
        if resource.is_skipped_on_request {
            let (api_version, kind) = (resource.api_version.clone(), resource.kind.clone());
            *counts.entry(TypeMeta { api_version, kind }).or_default() += 1;
        }
        unreadable += usize::from(resource.is_failure());
        Ok(ControlFlow::Continue(()))
    })?;
    counts.retain(|meta, _| is_custom(meta));
    Ok((counts, unreadable))
}

fn is_custom(meta: &TypeMeta) -> bool {
    let group = split_api_version(&meta.api_version).0;
    // The server refuses a CRD whose group has no dot.
    group.contains('.') && !meta.configures_a_tool() && builtin::kinds().all(|it| it.group != group)
}
