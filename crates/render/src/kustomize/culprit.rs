//! The object or the edit that a message of kustomize is about.

use super::patches::{Operation, operations};
use super::{Edit, Patch, Plan, Subject};
use crate::Location;
use crate::field::{Field, only};

const OPERATIONS: [&str; 6] = ["add", "remove", "replace", "move", "copy", "test"];

/// The one place that fits `cause`.
pub(super) fn find(plan: &Plan, cause: &str) -> Option<Location> {
    let search = Search { plan, cause };
    let in_objects = search.objects().filter_map(|(_, it)| search.in_object(&it));
    let in_edits = plan.edits.iter().flat_map(|(_, it)| search.in_edit(it));
    let mut found: Vec<_> = in_objects.chain(in_edits).collect();
    found.sort_by_cached_key(|it| (it.start().0.to_owned(), it.start().1.line));
    found.dedup_by(|left, right| left.start() == right.start());
    only(found)
}

struct Search<'a> {
    plan: &'a Plan,
    cause: &'a str,
}

impl Search<'_> {
    fn objects(&self) -> impl Iterator<Item = (usize, Field)> {
        let in_part = |part| {
            self.plan
                .objects_in(part)
                .into_iter()
                .map(move |it| (part, it))
        };
        (0..self.plan.parts.len()).flat_map(in_part)
    }

    fn repeats(&self, text: &str) -> bool {
        let goes_on = |it: char| it.is_alphanumeric() || "-/_".contains(it);
        let ends_there =
            |(at, _): (usize, &str)| !self.cause[at + text.len()..].starts_with(goes_on);
        !text.is_empty() && self.cause.match_indices(text).any(ends_there)
    }

    /// kustomize writes an object as `Kind.version.group/name.namespace`.
    fn names(&self, object: &Field, name: &str) -> bool {
        self.cause.contains(&format!("{}.", object.str_at("kind")))
            && self.cause.contains(&format!("/{}.", object.str_at(name)))
    }

    fn in_object(&self, object: &Field) -> Option<Location> {
        if let Some((_, rest)) = self.cause.split_once("updating name reference in '") {
            // The name that it gives may have a prefix or a suffix by now.
            let is_it = self.cause.contains(&format!("'{}.", object.str_at("kind")))
                && self.cause.contains(object.str_at("metadata.name"));
            let path = rest.split('\'').next().filter(|_| is_it)?.replace('/', ".");
            let nameless = object.at(&path).items().into_iter();
            let item = only(nameless.filter(|it| it.str_at("name").is_empty()))?;
            return Some(lack(&item, &["name"]));
        }
        self.lack_of_identity(object)
    }

    fn lack_of_identity(&self, object: &Field) -> Option<Location> {
        let is_list = object.str_at("kind").ends_with("List");
        let is_lacking = |name: &&str| {
            self.cause.contains(&format!("missing {name}")) && object.str_at(name).is_empty()
        };
        let name = ["kind", "metadata.name"].into_iter().find(is_lacking)?;
        (!is_list).then(|| lack(object, &name.split('.').collect::<Vec<_>>()))
    }

    fn in_edit(&self, edit: &Edit) -> Vec<Location> {
        let field = match edit {
            Edit::Patch(patch) => return self.in_patch(patch),
            Edit::Replacement(item) => return self.in_replacement(item),
            Edit::Replicas(item) if self.repeats(&format!("with name {}", item.str_at("name"))) => {
                item.get("name")
            }
            Edit::Variable(item) if self.repeats(&format!("{{{}", item.str_at("name"))) => {
                item.get("name")
            }
            Edit::Generator(it)
                if self
                    .cause
                    .contains(&format!("Name:\"{}\"", it.name().str()))
                    && it.written.get("behavior").given().is_some() =>
            {
                it.name()
            }
            _ => return Vec::new(),
        };
        vec![field.location()]
    }

    fn in_patch(&self, patch: &Patch) -> Vec<Location> {
        let is_about_patches = self.cause.to_lowercase().contains("patch");
        let mut found = Vec::new();
        for body in &patch.bodies {
            let operations = operations(body);
            found.extend(operations.iter().filter_map(|it| self.in_operation(it)));
            if !operations.is_empty() || patch.target.is_some() || !is_about_patches {
                continue;
            }
            if body.str_at("metadata.name").is_empty() {
                found.push(lack(body, &["metadata", "name"]));
            } else if self.names(body, "metadata.name") {
                found.push(self.mismatch(body).location());
            }
        }
        found
    }

    /// The part of a patch's identity by which it misses its object.
    fn mismatch(&self, body: &Field) -> Field {
        let shares = |it: &Field, names: &str| it.str_at(names) == body.str_at(names);
        let mut objects = self.objects().map(|it| it.1);
        let namesake = objects.find(|it| shares(it, "kind") && shares(it, "metadata.name"));
        let differs = |names: &&str| namesake.as_ref().is_some_and(|it| !shares(it, names));
        let part = ["apiVersion", "metadata.namespace"]
            .into_iter()
            .find(differs);
        part.and_then(|it| body.at(it).given())
            .unwrap_or_else(|| body.at("metadata.name"))
    }

    fn in_operation(&self, operation: &Operation) -> Option<Location> {
        let (written, path) = (&operation.written, operation.written.get("path"));
        if self.repeats(path.str()) {
            return Some(path.location());
        }
        let is_about_operations =
            ["operation", "Unexpected kind"].map(|it| self.cause.contains(it));
        let is_malformed = |key: &&str| match *key {
            "op" => !OPERATIONS.contains(&written.str_at("op")),
            _ => path.node().is_none_or(|it| it.as_str().is_none()),
        };
        let key = ["op", "path"].into_iter().find(is_malformed);
        let key = key.filter(|_| is_about_operations.contains(&true))?;
        Some(lack(written, &[key]))
    }

    fn in_replacement(&self, item: &Field) -> Vec<Location> {
        let mut found = Vec::new();
        let mut add = |selector: &Field, path: Field| {
            if !self.repeats(path.str()) {
                return;
            }
            let tokens: Vec<_> = path.str().split('.').collect();
            let is_selected = |(part, object): &(usize, Field)| {
                Subject::new(self.plan, *part, vec![object.clone()]).is_selected_by(selector)
            };
            let misspelt = (self.objects().filter(is_selected))
                .find_map(|(_, object)| object.misspelt_key(&tokens));
            found.push(match misspelt {
                Some(key) => key.see("a replacement names the field here", path.location()),
                None => path.location(),
            });
        };
        for target in item.get("targets").items() {
            let paths = target.get("fieldPaths").items().into_iter();
            paths.for_each(|path| add(&target.get("select"), path));
        }
        add(&item.get("source"), item.at("source.fieldPath"));
        if self.cause.contains("selected") && self.names(&item.get("source"), "name") {
            found.push(item.at("source.name").location());
        }
        found
    }
}

/// Where `parent` lacks the field at `path`: at a key that is nearly it, or else as near as there is.
pub(super) fn lack(parent: &Field, path: &[&str]) -> Location {
    let nearest = || parent.at(&path.join(".")).location();
    parent.misspelt_key(path).unwrap_or_else(nearest)
}
