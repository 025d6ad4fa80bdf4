//! TypeScript: an ES module package in the shape of kubernetes-models, which needs no build step.

mod declarations;
mod folders;
mod layout;
mod manifest;
mod script;
mod text;
mod types;

use kubemodel_schema::{Provenance, SchemaSet};

use self::folders::Folders;
use self::layout::Layout;
use crate::Error;
use crate::output::Files;
use crate::plan::{Choices, OBJECT_META, Plan};

/// The npm package with `Model` and the validator.
const RUNTIME: &str = "kubemodel";
/// The npm package with the built-in kinds and apimachinery.
const BUILT_INS: &str = "@kubemodel/kubernetes";

pub(crate) fn files(
    set: &SchemaSet,
    choices: &Choices,
    name: Option<&str>,
) -> Result<Files, Error> {
    let is_kubernetes = set.definitions.contains_key(OBJECT_META)
        && set
            .kinds
            .iter()
            .all(|kind| kind.provenance == Provenance::BuiltIn);
    let plan = if is_kubernetes {
        let choices = Choices {
            own_built_ins: true,
            ..choices.clone()
        };
        Plan::new(set, &choices)?
    } else {
        Plan::new(set, choices)?
    };
    let layout = Layout::new(&plan, is_kubernetes);
    let (mut files, mut folders) = (Files::new(), Folders::default());
    for &root in plan.packages.iter().flat_map(|package| &package.roots) {
        let module = layout.module(root);
        files.insert(format!("{module}.d.ts"), declarations::of(&layout, root));
        files.insert(format!("{module}.js"), script::of(&layout, root));
        folders.add(&module);
    }
    files.extend(folders.indexes());
    files.insert(
        "package.json".to_owned(),
        manifest::of(name, &folders, is_kubernetes)?,
    );
    Ok(files)
}

#[cfg(test)]
mod tests;
