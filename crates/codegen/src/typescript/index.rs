//! The index of each folder: its types side by side, and each subfolder as a namespace.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::RUNTIME;
use super::folders::{Folder, Folders};
use super::modules::{Content, Module};
use super::script::Scripts;
use super::text::{HEADER, camel_case, string};
use crate::output::Files;

/// Adds every index, as declarations, as an ES module and as CommonJS.
pub(super) fn write(folders: &Folders<'_>, scripts: &Scripts<'_>, files: &mut Files) {
    for (path, folder) in folders.iter() {
        let mut modules = folder.modules.clone();
        modules.sort_by_key(|module| module.file());
        let index = Index {
            namespaces: namespaces(folders, path, folder),
            modules,
        };
        let path = folders.index(path);
        let declarations = index.es_module(|_| true) + &ambiguous_names(folder);
        files.insert(format!("{path}.d.ts"), declarations);
        files.insert(format!("{path}.js"), index.es_module(|it| it.has_class));
        files.insert(format!("{path}.cjs"), index.common_js(folders, scripts));
    }
}

struct Index<'m> {
    /// The name of each subfolder's namespace, and the way to its index, without the extension.
    namespaces: Vec<(String, String)>,
    modules: Vec<&'m Module<'m>>,
}

fn namespaces(folders: &Folders<'_>, path: &str, folder: &Folder<'_>) -> Vec<(String, String)> {
    let mut taken = BTreeSet::new();
    let namespace = |subfolder: &&str| {
        let mut name = camel_case(subfolder);
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        let index = folders.index(&format!("{path}{subfolder}/"));
        (name, format!("./{}", &index[path.len()..]))
    };
    folder.subfolders.iter().map(namespace).collect()
}

impl Index<'_> {
    fn es_module(&self, includes: impl Fn(&Module<'_>) -> bool) -> String {
        let mut text = HEADER.to_owned();
        for (name, index) in &self.namespaces {
            let from = string(&format!("{index}.js"));
            let _ = writeln!(text, "export * as {name} from {from};");
        }
        for module in self.modules.iter().filter(|module| includes(module)) {
            text.extend(["export * from \"./", module.file(), ".js\";\n"]);
        }
        if text == HEADER {
            text += "export {};\n";
        }
        text
    }

    /// Each export is a getter, so that using one kind loads no other.
    fn common_js(&self, folders: &Folders<'_>, scripts: &Scripts<'_>) -> String {
        let mut text = HEADER.to_owned();
        if !self.modules.is_empty() {
            let _ = writeln!(text, "const kubemodel = require({});", string(RUNTIME));
            text += "\nconst classes = {};\n";
        }
        text += "module.exports = {\n";
        let mut add = |name: &str, value: &str| {
            text.extend(["  get ", name, "() {\n    return ", value, ";\n  },\n"]);
        };
        let index_of = |module: &Module<'_>| folders.index(&format!("{}/", module.folder()));
        for module in self.modules.iter().filter(|module| module.has_class) {
            add(&module.name, &scripts.common_js_class(module, index_of));
            for other in module.other_names() {
                add(other, &format!("module.exports.{}", module.name));
            }
        }
        for (name, index) in &self.namespaces {
            add(
                name,
                &format!("require({})", string(&format!("{index}.cjs"))),
            );
        }
        text + "};\nObject.defineProperty(module.exports, \"__esModule\", { value: true });\n"
    }
}

/// `export *` drops a name that two files export, such as the class `IPAddress` and the interface
/// of `PAddress`. These statements give it to one: a root before the rest, and then a class.
fn ambiguous_names(folder: &Folder<'_>) -> String {
    let mut exporters = BTreeMap::<String, Vec<&Module>>::new();
    for &module in &folder.modules {
        let names = [module.name.as_str()].into_iter();
        let names = names.chain(module.other_names());
        for name in names.chain(module.long_names.iter().map(String::as_str)) {
            for name in [name.to_owned(), format!("I{name}")] {
                exporters.entry(name).or_default().push(module);
            }
        }
    }
    let mut text = String::new();
    for (name, modules) in exporters.iter().filter(|(_, modules)| modules.len() > 1) {
        let is_root = |it: &Module| matches!(it.content, Content::Root(_) | Content::Reexport(_));
        if let Some(module) = modules
            .iter()
            .min_by_key(|it| (!is_root(it), it.name != *name))
        {
            let _ = writeln!(text, "export {{ {name} }} from \"./{}.js\";", module.file());
        }
    }
    text
}
