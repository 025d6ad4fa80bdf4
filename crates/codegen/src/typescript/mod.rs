//! TypeScript: an npm package in the shape of kubernetes-models, which needs no build step.
//!
//! [`modules`] decides which types get a file, and [`layout`] where every other type is declared.
//! Each module then gets its [`declarations`] and its [`script`], and each folder its [`index`].
//! `docs/typescript-models.md` describes the result.

mod built_ins;
mod declarations;
mod folders;
mod go_types;
mod index;
mod layout;
mod manifest;
mod members;
mod modules;
mod nested;
mod schemas;
mod scope;
mod script;
pub(crate) mod text;
mod types;

use std::collections::HashMap;

use kubemodel_schema::{Provenance, SchemaSet};

pub(crate) use self::built_ins::{is_defaulted_built_in, specifier as built_in_specifier};
use self::folders::Folders;
use self::layout::Layout;
use self::modules::Modules;
use self::script::Scripts;
use crate::Error;
use crate::output::Files;
use crate::plan::{Choices, OBJECT_META, PlaceId, Plan};

/// The npm package with `Model` and the validator.
pub(crate) const RUNTIME: &str = "kubemodel";
/// The npm package with the built-in kinds and apimachinery.
pub(crate) const BUILT_INS: &str = "@kubemodel/kubernetes";

pub(crate) fn files(
    set: &SchemaSet,
    choices: &Choices,
    name: Option<&str>,
) -> Result<Files, Error> {
    let is_kubernetes = set.definitions.contains_key(OBJECT_META)
        && (set.kinds.iter()).all(|kind| kind.provenance == Provenance::BuiltIn);
    let choices = Choices {
        own_built_ins: choices.own_built_ins || is_kubernetes,
        ..choices.clone()
    };
    let plan = Plan::unshared(set, &choices)?;
    let modules = Modules::new(&plan, &choices.hints, is_kubernetes);
    let layout = Layout::new(&plan, &modules);
    let scripts = Scripts::new(&plan, &modules, is_kubernetes);
    let folders = Folders::of(&modules);

    let mut files = Files::new();
    for module in modules.iter() {
        let text = declarations::of(&layout, module);
        files.insert(format!("{}.d.ts", module.path), text);
    }
    scripts.write(&mut files);
    index::write(&folders, &scripts, &mut files);
    let manifest = manifest::of(name, &folders, is_kubernetes)?;
    files.insert("package.json".to_owned(), manifest);
    Ok(files)
}

/// The module of each kind, from the top of the package.
pub(crate) fn paths_of_kinds(plan: &Plan, choices: &Choices) -> HashMap<PlaceId, String> {
    let modules = Modules::new(plan, &choices.hints, false);
    let kinds = plan.iter().filter(|(_, place)| place.kind.is_some());
    kinds
        .map(|(id, _)| (id, modules.of_root(id).path.clone()))
        .collect()
}

/// Whether the built-in definition `id` is a kind.
pub(crate) fn is_built_in_kind(id: &str) -> bool {
    built_ins::type_meta(id).is_some()
}

#[cfg(test)]
mod tests;
