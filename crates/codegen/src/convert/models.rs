//! Which model an object has: a project's generated one, a bundled family's, or a built-in one.

use std::collections::{HashMap, HashSet};

use kubemodel_document::Node;
use kubemodel_schema::{KubernetesVersion, Provenance, Registry, bundled};

use super::types::{Generated, Root, Type};
use super::{Manifest, Target};
use crate::plan::{PlaceId, Plan};
use crate::{Error, Generator, Language, rust, typescript};

/// Generated models, and where code finds them.
pub struct Output {
    /// What generates them.
    pub generator: Generator,
    /// The path of the Rust module, or the name of the npm package.
    pub location: String,
}

pub(super) struct Models {
    release: KubernetesVersion,
    generated: Vec<Generated>,
    /// For each `apiVersion` and `kind`, an index into `generated`, and its place there.
    kinds: HashMap<(String, String), (usize, PlaceId)>,
}

fn type_of(object: &Node) -> Option<(String, String)> {
    Some((
        object.str_at(&["apiVersion"])?.to_owned(),
        object.str_at(&["kind"])?.to_owned(),
    ))
}

impl Models {
    /// Plans the outputs and the families that have kinds of the `manifests`.
    pub fn of(target: &Target, manifests: &[Manifest]) -> Result<Self, Error> {
        let mut missing: HashSet<_> = manifests
            .iter()
            .filter_map(|it| type_of(&it.document.root))
            .collect();
        missing.retain(|(api_version, kind)| {
            kubemodel_schema::builtin::kind(api_version, kind).is_none()
        });
        let mut models = Self {
            release: target.release,
            generated: Vec::new(),
            kinds: HashMap::new(),
        };
        for output in &target.outputs {
            models.add(
                &output.generator,
                &mut missing,
                target.language,
                &output.location,
                None,
            )?;
        }
        for family in bundled::NAMES {
            let location = match target.language {
                Language::TypeScript => format!("@kubemodel/{family}"),
                _ => format!("kubemodel::{}", family.replace('-', "_")),
            };
            let generator = Generator::new(target.language).bundled(family);
            models.add(
                &generator,
                &mut missing,
                target.language,
                &location,
                Some(family),
            )?;
        }
        Ok(models)
    }

    fn add(
        &mut self,
        generator: &Generator,
        missing: &mut HashSet<(String, String)>,
        language: Language,
        location: &str,
        family: Option<&str>,
    ) -> Result<(), Error> {
        if missing.is_empty() {
            return Ok(());
        }
        let (set, choices) = generator.read()?;
        if !set
            .kinds
            .iter()
            .any(|it| missing.contains(&(it.api_version(), it.name.to_string())))
        {
            return Ok(());
        }
        let (plan, mut paths, need);
        if language == Language::TypeScript {
            plan = Plan::unshared(&set, &choices)?;
            paths = typescript::paths_of_kinds(&plan, &choices);
            paths
                .values_mut()
                .for_each(|path| *path = format!("{location}/{path}"));
            need = Some(location);
        } else {
            plan = Plan::new(&set, &choices)?;
            paths = rust::paths(&plan, &set, &choices)?;
            for path in paths.values_mut() {
                // A family's module holds the versions of its one group.
                let below = path.split_once("::").filter(|_| family.is_some());
                *path = format!(
                    "{location}::{}",
                    below.map_or(path.as_str(), |(_, below)| below)
                );
            }
            need = family;
        }
        for (id, place) in plan.iter() {
            let key = place
                .kind
                .as_ref()
                .map(|it| (it.api_version(), it.name.to_string()));
            if let Some(key) = key.filter(|key| missing.remove(key)) {
                self.kinds.insert(key, (self.generated.len(), id));
            }
        }
        let need = need.map(str::to_owned);
        self.generated.push(Generated { plan, paths, need });
        Ok(())
    }

    /// The type of `object`, or why it has none.
    pub fn find(&self, object: &Node) -> Result<Root<'_>, String> {
        let key = type_of(object).ok_or("an object needs `apiVersion` and `kind`")?;
        let release = self.release;
        if let Some(&(index, id)) = self.kinds.get(&key) {
            let generated = &self.generated[index];
            let ty = generated.place(id);
            return Ok(Root {
                ty,
                generated: Some(generated),
                release,
            });
        }
        match Registry::new(release).find(&key.0, &key.1) {
            Ok(kind) if kind.provenance == Provenance::BuiltIn => {
                let ty = Type::built_in(&kind.schema, None);
                Ok(Root {
                    ty,
                    generated: None,
                    release,
                })
            }
            Err(missing) if is_built_in_group(&key.0) => {
                let hint = missing.hint().map(|hint| format!("; {hint}"));
                Err(format!("{missing}{}", hint.unwrap_or_default()))
            }
            _ => Err(format!(
                "{} of {} has no model: add its CRD with `kubemodel add`, to a project that has an output in this language",
                key.1, key.0
            )),
        }
    }
}

fn is_built_in_group(api_version: &str) -> bool {
    let group = kubemodel_schema::split_api_version(api_version).0;
    kubemodel_schema::builtin::kinds().any(|kind| kind.group == group)
}
