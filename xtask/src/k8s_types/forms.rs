//! The table behind `k8s::newest` and `k8s::partial`.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Result, ensure};

use super::releases::{Releases, predicate};
use super::structs::{Field, Struct, Structs, input, releases};

/// kube needs k8s-openapi's type here, so no form has one of its own.
const OBJECT_META: &str = "k8s::meta::v1::ObjectMeta";

struct Table<'a> {
    structs: &'a Structs,
    all: &'a Releases,
    /// For each type in the table, the releases in which k8s-openapi's cannot hold all of it.
    lacking: BTreeMap<&'a str, Releases>,
}

pub fn table(structs: &Structs, all: &Releases) -> Result<String> {
    let mut table = Table {
        structs,
        all,
        lacking: BTreeMap::new(),
    };
    let is_stable = |path: &&String| !path.contains("alpha") && !path.contains("beta");
    structs
        .keys()
        .filter(is_stable)
        .for_each(|it| table.add(it));
    while table.spread_to_holders() {}
    let of_metadata = table.lacking.remove(OBJECT_META).unwrap_or_default();
    ensure!(of_metadata.is_empty(), "ObjectMeta has gained a field");

    let mut areas = BTreeMap::<&str, BTreeMap<&str, Vec<&str>>>::new();
    for &path in table.lacking.keys() {
        if let [_, area, version, _] = path.split("::").collect::<Vec<_>>()[..] {
            areas
                .entry(area)
                .or_default()
                .entry(version)
                .or_default()
                .push(path);
        }
    }
    let mut text = String::new();
    for (area, versions) in areas {
        writeln!(text, "{area} {{")?;
        for (version, paths) in versions {
            let prefix = format!("k8s::{area}::{version}::");
            let siblings = structs.iter().filter(|(path, _)| path.starts_with(&prefix));
            let exists = siblings.flat_map(|(_, it)| releases(it)).collect();
            writeln!(text, "    {version} ({}) {{", predicate(&exists, all))?;
            for path in paths {
                table.write_row(&mut text, path)?;
            }
            writeln!(text, "    }}")?;
        }
        writeln!(text, "}}")?;
    }
    Ok(format!(
        "#[allow(unused_macros)]\n#[rustfmt::skip]\n\
         macro_rules! built_in_types {{ ($form:ident) => {{ modules! {{ $form;\n{text}}} }} }}\n"
    ))
}

impl<'a> Table<'a> {
    fn newest(&self, path: &str) -> Option<&'a Struct> {
        self.structs.get(path)?.get(self.all.last()?)
    }

    /// Adds a type of the newest release, and those of its fields.
    fn add(&mut self, path: &'a str) {
        let Some(newest) = self
            .newest(path)
            .filter(|_| !self.lacking.contains_key(path))
        else {
            return;
        };
        let has_all = |minor: &u16| {
            let older = self.structs[path].get(minor);
            older.is_some_and(|older| newest.fields.iter().all(|it| older.field(it).is_some()))
        };
        let lacking = self.all.iter().copied().filter(|minor| !has_all(minor));
        self.lacking.insert(path, lacking.collect());
        newest.fields.iter().for_each(|it| self.add(&it.element));
    }

    /// A type lacks what the types of its fields lack. Returns whether that added anything.
    fn spread_to_holders(&mut self) -> bool {
        let before = self.lacking.clone();
        for (path, lacking) in before.clone() {
            let fields = self.newest(path).into_iter().flat_map(|it| &it.fields);
            let inside = fields
                .filter_map(|it| before.get(it.element.as_str()))
                .flatten();
            self.lacking
                .insert(path, inside.chain(&lacking).copied().collect());
        }
        self.lacking != before
    }

    fn write_row(&self, text: &mut String, path: &str) -> Result<()> {
        let (versions, Some(newest)) = (&self.structs[path], self.newest(path)) else {
            return Ok(());
        };
        let is_metadata = |field: &Field| field.element == OBJECT_META && !field.is_optional;
        let identity = (newest.identity.as_ref()).filter(|_| newest.fields.iter().any(is_metadata));
        let subject = match (identity, super::part_id(path)) {
            (Some(identity), _) => format!("kind {identity}"),
            (None, Some(id)) => format!("part {id:?}"),
            (None, None) => String::new(),
        };
        let name = path.rsplit("::").next().unwrap_or(path);
        let [lacks, exists] =
            [&self.lacking[path], &releases(versions)].map(|it| predicate(it, self.all));
        writeln!(
            text,
            "        {name} lacks({lacks}) exists({exists}) [{subject}] {{"
        )?;
        for field in &newest.fields {
            let element = self.element(field);
            let is_required = self.has_default(field)
                && (versions.values()).all(|it| it.field(field).is_some_and(|it| !it.is_optional));
            let [presence, partial] = match identity.is_some() && is_metadata(field) {
                true => ["implied"; 2],
                false => [
                    if is_required { "required" } else { "optional" },
                    "optional",
                ],
            };
            let [extra, partial_extra] =
                [presence, partial].map(|it| field.extra_setters(it == "optional"));
            let ty = match field.form {
                "list" => format!("Vec<{element}>"),
                "map" => format!("std::collections::BTreeMap<String, {element}>"),
                _ if field.is_boxed => format!("Box<{element}>"),
                _ => element.to_owned(),
            };
            // A setter named `default` would hide `Default::default`.
            let name = if field.name == "default" {
                "default_"
            } else {
                &field.name
            };
            let (key, form, input) = (&field.key, field.form, input(element));
            writeln!(
                text,
                "            {key:?} => {name}: {presence} {form}({input}) {extra} {partial} {partial_extra} as {ty},"
            )?;
        }
        Ok(writeln!(text, "        }}")?)
    }

    /// A type with no fields wraps any JSON. In an API group, some releases lack it, so it is plain JSON.
    fn element(&self, field: &'a Field) -> &'a str {
        let element = field.element.as_str();
        let area = element
            .strip_prefix("k8s::")
            .and_then(|it| it.split("::").next());
        let is_in_group = area.is_some_and(|area| area != "meta" && area != "apiextensions");
        let is_wrapper = is_in_group && self.newest(element).is_none();
        if is_wrapper { "crate::Value" } else { element }
    }

    fn has_default(&self, field: &Field) -> bool {
        let mut versions = self.structs.get(&field.element).into_iter().flatten();
        field.form != "one"
            || !field.element.ends_with("Time") && versions.all(|(_, it)| it.has_default)
    }
}

impl Struct {
    fn field(&self, like: &Field) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == like.key)
    }
}
