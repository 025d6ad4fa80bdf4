//! The Rust back end: `mod.rs`, a folder per group and version, and a file per kind.

mod code;
mod declarations;
mod go_names;
mod idents;
mod item;
mod markdown;
mod modules;
mod package;
mod scope;
#[cfg(test)]
mod tests;

use kubemodel_schema::SchemaSet;

use crate::Error;
use crate::output::Files;
use crate::plan::{Choices, Package, Plan, words};
use code::Code;
use go_names::GoNames;
use package::Folder;
use scope::Scope;

/// Lints that names chosen by a schema, or a program that uses only some of them, would trigger.
const ALLOWED: [&str; 3] = [
    "dead_code, unused_imports, clippy::module_inception",
    "clippy::enum_variant_names, clippy::upper_case_acronyms",
    "clippy::too_long_first_doc_paragraph, clippy::type_complexity",
];

/// A module for the user's crate.
pub(crate) fn files(set: &SchemaSet, choices: &Choices) -> Result<Files, Error> {
    let plan = &Plan::new(set, choices)?;
    let go_names = &GoNames::new(plan, set, choices)?;
    let folder = Folder {
        plan,
        go_names,
        nested: &plan.nested(),
        family: None,
    };
    let (mut files, mut top) = (Files::new(), Code::new());
    let packages: Vec<(usize, &Package)> = plan.packages.iter().enumerate().collect();
    for versions in packages.chunk_by(|a, b| a.1.group == b.1.group) {
        let first = versions[0].1;
        let group = idents::module(&first.group_module);
        top.gap();
        top.doc(&format!("The API group `{:?}`.", first.group));
        ALLOWED
            .iter()
            .for_each(|lints| top.line(format_args!("#[allow({lints})]")));
        top.line(format_args!("pub mod {group};"));
        let mut code = Code::new();
        for &(index, package) in versions {
            let version = idents::module(&package.version_module);
            code.gap();
            code.doc(&format!("The version `{:?}`.", package.version));
            code.line(format_args!("pub mod {version};"));
            files.extend(below(&format!("{group}/{version}"), folder.files(index)));
        }
        files.insert(format!("{group}/mod.rs"), code.finish());
    }
    any_object(&mut top, &Scope::new(plan, go_names, &[], &[]));
    files.insert("mod.rs".to_owned(), top.finish());
    Ok(files)
}

/// The folders of a family's versions, for the `kubemodel` crate.
pub(crate) fn family_files(plan: &Plan, family: &str) -> Files {
    let folder = Folder {
        plan,
        go_names: &GoNames::default(),
        nested: &plan.nested(),
        family: Some(family),
    };
    let packages = plan.packages.iter().enumerate();
    packages
        .flat_map(|(index, package)| below(&package.version_module, folder.files(index)))
        .collect()
}

fn below(folder: &str, files: Files) -> Vec<(String, String)> {
    files
        .into_iter()
        .map(|(name, text)| (format!("{folder}/{name}"), text))
        .collect()
}

fn any_object(code: &mut Code, scope: &Scope) {
    let plan = scope.plan;
    let kinds: Vec<_> = plan
        .iter()
        .filter(|(_, place)| place.kind.is_some())
        .collect();
    if kinds.is_empty() {
        return;
    }
    let names: Vec<String> = kinds
        .iter()
        .map(|(_, place)| {
            let package = &plan.packages[place.package];
            let [group, version] =
                [&package.group_module, &package.version_module].map(|name| idents::variant(name));
            format!("{group}{version}{}", place.name)
        })
        .collect();
    let variants = words::distinct(
        &names.iter().map(String::as_str).collect::<Vec<_>>(),
        &[],
        "",
        str::to_owned,
    );
    code.gap();
    code.block("kubemodel::__v1::any_object!", |code| {
        code.line("/// An object of any of these kinds, told apart by `apiVersion` and `kind`.");
        code.block("pub enum AnyObject", |code| {
            for ((id, _), variant) in kinds.iter().zip(variants) {
                code.line(format_args!("{variant}(Box<{}>),", scope.path(*id)));
            }
        });
    });
}
