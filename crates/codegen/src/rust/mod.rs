//! The Rust back end: `mod.rs`, a folder per group and version, and a file per kind.

mod code;
mod declarations;
mod docs;
mod edition_2;
mod form;
mod go_names;
pub(crate) mod idents;
mod item;
mod markdown;
mod member;
mod modules;
mod package;
mod scope;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use kubemodel_schema::SchemaSet;

use crate::Error;
use crate::output::Files;
use crate::plan::{Choices, Package, PlaceId, Plan, words};
use code::Code;
pub(crate) use form::Options;
use form::{Form, PARTIAL};
use go_names::GoNames;
use item::ItemPath;
use package::Folder;
use scope::Scope;
pub(crate) use scope::{OLDEST_FEATURE, built_in_path, needs_time};

/// Lints that names chosen by a schema, or a program that uses only some of them, would trigger.
const ALLOWED: [&str; 3] = [
    "dead_code, unused_imports, clippy::module_inception",
    "clippy::enum_variant_names, clippy::upper_case_acronyms",
    "clippy::too_long_first_doc_paragraph, clippy::type_complexity",
];

/// A module for the user's crate.
pub(crate) fn files(set: &SchemaSet, choices: &Choices, options: &Options) -> Result<Files, Error> {
    options.check()?;
    let plan = &Plan::new(set, choices)?;
    let go_names = &GoNames::new(plan, set, choices)?;
    let form = Form {
        options,
        family: None,
        partial: None,
    };
    let whole = Folder {
        plan,
        go_names,
        nested: &plan.nested(),
        form,
    };
    let (mut files, mut top) = groups(&whole);
    if options.partial {
        if plan.packages.iter().any(|it| it.group_module == PARTIAL) {
            return Err(Error::new(
                "the partial form cannot be generated beside a group named `partial`",
            ));
        }
        let differing = form::differing_when_partial(plan);
        let partial = Some(&differing);
        let (mut inside, code) = groups(&Folder {
            form: Form { partial, ..form },
            ..whole
        });
        inside.insert("mod.rs".to_owned(), code.finish());
        files.extend(below(PARTIAL, inside));
        top.gap();
        top.line("/// The same types with every field optional, for patches.");
        top.line(format_args!("pub mod {PARTIAL};"));
    }
    let scope = Scope::new(plan, form, go_names, &[], &[]);
    if has_deprecated_types(&whole) {
        // The macro's impls name those types, and an attribute cannot stand on a macro.
        top.gap();
        top.line("#[allow(deprecated)]");
        top.block("mod any_object_", |code| {
            code.line("use super::*;");
            any_object(code, &scope);
        });
        top.gap();
        top.line("#[allow(unused_imports)]");
        top.line("pub use any_object_::AnyObject;");
    } else {
        any_object(&mut top, &scope);
    }
    files.insert("mod.rs".to_owned(), top.finish());
    Ok(files)
}

/// The best path to the type at each place, from the top of the output: its own Go name, if any.
pub(crate) fn paths(
    plan: &Plan,
    set: &SchemaSet,
    choices: &Choices,
) -> Result<HashMap<PlaceId, String>, Error> {
    let go_names = GoNames::new(plan, set, choices)?;
    let mut named = go_names.paths_at_places(plan);
    let form = Form {
        options: &Options::default(),
        family: None,
        partial: None,
    };
    let scope = Scope::new(plan, form, &go_names, &[], &[]);
    let mut path =
        |id, place| scope.relative(&named.remove(&id).unwrap_or_else(|| ItemPath::of(place)));
    Ok(plan
        .iter()
        .map(|(id, place)| (id, path(id, place)))
        .collect())
}

fn has_deprecated_types(folder: &Folder) -> bool {
    let mut kinds = folder.plan.places.iter().flat_map(|place| &place.kind);
    folder.form.is_edition_2() && kinds.any(|kind| kind.deprecation.is_some())
}

/// The folder of each group, and the code that declares their modules.
fn groups(folder: &Folder) -> (Files, Code) {
    let plan = folder.plan;
    let deprecated = has_deprecated_types(folder).then_some("deprecated");
    let (mut files, mut top) = (Files::new(), Code::new());
    let packages: Vec<(usize, &Package)> = plan.packages.iter().enumerate().collect();
    for versions in packages.chunk_by(|a, b| a.1.group == b.1.group) {
        let first = versions[0].1;
        let group = idents::module(&first.group_module);
        top.gap();
        top.doc(&format!("The API group `{:?}`.", first.group));
        ALLOWED
            .into_iter()
            .chain(deprecated)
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
    (files, top)
}

/// The folders of a family's versions, for the `kubemodel` crate.
pub(crate) fn family_files(plan: &Plan, family: &str) -> Files {
    let folder = Folder {
        plan,
        go_names: &GoNames::default(),
        nested: &plan.nested(),
        form: Form {
            options: &Options::default(),
            family: Some(family),
            partial: None,
        },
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
