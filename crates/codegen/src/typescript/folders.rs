//! The folders of a package, each with an index of what is in it.

use std::collections::{BTreeMap, BTreeSet};

use super::text::{HEADER, camel_case, string};

/// Every folder by its path, which is empty or ends in a slash.
#[derive(Default)]
pub(super) struct Folders(BTreeMap<String, Folder>);

#[derive(Default)]
struct Folder {
    folders: BTreeSet<String>,
    modules: BTreeSet<String>,
}

impl Folders {
    pub fn add(&mut self, module: &str) {
        let mut path = String::new();
        let mut steps = module.split('/').peekable();
        while let Some(step) = steps.next() {
            let folder = self.0.entry(path.clone()).or_default();
            let list = if steps.peek().is_some() {
                &mut folder.folders
            } else {
                &mut folder.modules
            };
            list.insert(step.to_owned());
            path = format!("{path}{step}/");
        }
    }

    /// The path of each folder and of its index, and whether it holds any type itself.
    pub fn iter(&self) -> impl Iterator<Item = (&str, String, bool)> {
        self.0.iter().map(|(path, folder)| {
            (
                path.as_str(),
                format!("{path}{}", folder.index()),
                !folder.modules.is_empty(),
            )
        })
    }

    /// The path and text of every index file.
    pub fn indexes(&self) -> impl Iterator<Item = (String, String)> {
        self.0.iter().flat_map(|(path, folder)| {
            let text = format!(
                "{HEADER}{}{}",
                self.namespaces(path, folder),
                folder.exports()
            );
            let index = format!("{path}{}", folder.index());
            [
                (format!("{index}.d.ts"), text.clone()),
                (format!("{index}.js"), text),
            ]
        })
    }

    fn namespaces(&self, path: &str, folder: &Folder) -> String {
        let mut taken = BTreeSet::new();
        let export = |name: &String| {
            let mut namespace = camel_case(name);
            while !taken.insert(namespace.clone()) {
                namespace.push('_');
            }
            let index = format!("./{name}/{}.js", self.0[&format!("{path}{name}/")].index());
            format!("export * as {namespace} from {};\n", string(&index))
        };
        folder.folders.iter().map(export).collect()
    }
}

impl Folder {
    /// On macOS and Windows, the file of a kind named `Index` would be the index.
    fn index(&self) -> &'static str {
        let is_taken = self
            .modules
            .iter()
            .any(|name| name.eq_ignore_ascii_case("index"));
        if is_taken { "_index" } else { "index" }
    }

    fn exports(&self) -> String {
        let export = |name: &String| {
            let all = format!("export * from \"./{name}.js\";\n");
            // The class `IFoo` and the interface of `Foo` have one name, which the class gets.
            match name
                .strip_prefix('I')
                .filter(|rest| self.modules.contains(*rest))
            {
                Some(_) => format!("{all}export {{ {name} }} from \"./{name}.js\";\n"),
                None => all,
            }
        };
        self.modules.iter().map(export).collect()
    }
}
