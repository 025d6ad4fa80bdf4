//! From a field that helm built to the line of a template, or to the value, that gave it.
//!
//! helm only names the template. A line counts if it is the only one that can be meant.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use kubemodel_document::{Node, Step};

use super::Inputs;
use crate::field::{Field, is_collection, only, scalar_text};
use crate::{Location, Mark};

/// The path that helm prints above a document, which starts with the chart's name.
pub(crate) fn template_of(built: &Field) -> Option<&str> {
    built
        .document()
        .text()
        .lines()
        .take(3)
        .find_map(|line| line.strip_prefix("# Source: "))
}

pub(crate) fn locate(inputs: &Inputs, built: &Field, mark: &Mark) -> Location {
    let template = template_of(built).and_then(|name| inputs.template(name));
    let lines = template
        .as_ref()
        .map_or_else(Vec::new, |template| lines_for(template, built));
    let text = built.node().and_then(scalar_text);
    let in_line = |line: &Location| match (mark, &text) {
        (Mark::Value, Some(text)) if value_in(line.text()) == text => {
            let value = line
                .text()
                .split_once(": ")
                .map_or(line.text().trim_start_matches("- "), |it| it.1)
                .trim();
            line.part(line.text().len() - value.len(), value.len())
        }
        _ => line.clone().narrowed_to(built.key()),
    };
    let is_literal = |line: &&Location| {
        text.as_deref()
            .is_some_and(|text| value_in(line.text()) == text)
    };
    let literal = || only(lines.iter().filter(is_literal)).map(in_line);
    let by_name = || {
        let mut used: Vec<_> = lines
            .iter()
            .filter_map(|line| Some((inputs.used_by(line.text(), text.as_deref()?)?, line)))
            .collect();
        used.dedup_by(|left, right| left.0.start() == right.0.start());
        let (value, line) = only(used).filter(|_| *mark == Mark::Value)?;
        Some(value.see("the template uses it here", line.clone()))
    };
    let only_line = || only(&lines).map(in_line);
    let whole_object = || match (&template, built.path.0.is_empty()) {
        (Some(template), true) => only(lines_for(template, &built.get("kind"))).or_else(|| {
            let kind = format!("kind: {}", built.str_at("kind"));
            only(template.lines().filter(|line| line.text() == kind))
        }),
        _ => None,
    };
    let unknown = || {
        template
            .clone()
            .unwrap_or_else(|| inputs.reference.location())
            .inexact()
    };
    (literal()
        .or_else(by_name)
        .or_else(|| inputs.copied(built, mark)))
    .or_else(|| {
        inputs
            .given_text(text.as_deref()?)
            .filter(|_| *mark == Mark::Value)
    })
    .or_else(only_line)
    .or_else(whole_object)
    .unwrap_or_else(unknown)
}

/// The lines of `template` that have the key of `built`, or that are it as an item.
fn lines_for(template: &Location, built: &Field) -> Vec<Location> {
    let item = built
        .node()
        .and_then(scalar_text)
        .filter(|_| built.key().is_empty());
    let has_key = |line: &Location| match &item {
        Some(item) => line.text().starts_with("- ") && value_in(line.text()) == item,
        None => line
            .text()
            .trim_start_matches("- ")
            .split_once(':')
            .is_some_and(|(key, _)| key.trim_matches('"') == built.key()),
    };
    template.lines().filter(has_key).collect()
}

/// The path of each `.Values.a.b` in a template's text.
pub(super) fn values_named_in(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let ends_name = |it: char| !it.is_alphanumeric() && it != '.' && it != '_';
    let names = text.split(".Values.").skip(1);
    names.filter_map(move |rest| Some(rest.split(ends_name).next()?.split('.').collect()))
}

fn value_in(line: &str) -> &str {
    let value = line
        .split_once(": ")
        .map_or(line.trim_start_matches("- "), |(_, value)| value);
    value.trim().trim_matches(['"', '\''])
}

impl Inputs {
    /// The text of the template that helm calls `name`, unless it is in a download or an archive.
    pub(super) fn template(&self, name: &str) -> Option<Location> {
        let (_, path) = name.split_once('/')?;
        Some(self.files.whole(self.sources.get(Path::new(path))?))
    }

    /// The strongest value at `path`.
    pub(super) fn value_at(&self, path: &[&str]) -> Option<Field> {
        let step = |field: Field, token: &&str| field.step(token);
        let name = path.join(".");
        let parameter = self
            .parameters
            .iter()
            .rfind(|it| it.name == name)
            .map(|it| it.written.clone());
        let values = self
            .values
            .iter()
            .rev()
            .map(|values| path.iter().fold(values.clone(), step));
        parameter
            .into_iter()
            .chain(values)
            .find(|field| field.node().is_some())
    }

    /// The named templates that `line` includes, and those that they do, each as its text.
    fn included_by(&self, line: &str) -> Vec<String> {
        let is_library = |path: &&PathBuf| path.extension().is_some_and(|it| it == "tpl");
        let libraries = self.sources.values().filter(is_library);
        let libraries: Vec<_> = libraries.map(|path| self.files.whole(path)).collect();
        let mut unused: Vec<_> = libraries
            .iter()
            .flat_map(|it| it.text().split("define ").skip(1))
            .filter_map(|text| Some((text.split_whitespace().next()?, text)))
            .collect();
        let (mut texts, mut next) = (vec![line], 0);
        while let Some(&text) = texts.get(next) {
            let included = unused.extract_if(.., |(quoted_name, _)| text.contains(*quoted_name));
            texts.extend(included.map(|it| it.1));
            next += 1;
        }
        texts.into_iter().map(str::to_owned).collect()
    }

    /// The value that `line` names as `.Values.a.b`, if it is `text` or the only given part of that.
    fn used_by(&self, line: &str, text: &str) -> Option<Location> {
        let texts = self.included_by(line);
        let paths: BTreeSet<_> = texts.iter().flat_map(|it| values_named_in(it)).collect();
        let named = paths.iter().filter_map(|path| {
            let value = self.value_at(path)?;
            Some((scalar_text(value.node()?)?, value))
        });
        let is_part = |part: &str| part == text || (!part.is_empty() && text.contains(part));
        Some(only(named.filter(|(part, _)| is_part(part)))?.1.location())
    }

    /// The value that a template copied whole, as with `toYaml`: the one whose path ends most alike.
    fn copied(&self, built: &Field, mark: &Mark) -> Option<Location> {
        let value = built.node()?;
        let likeness = |path: &[Step]| {
            let pairs = path.iter().rev().zip(built.path.0.iter().rev());
            pairs
                .take_while(|(left, right)| left.name() == right.name())
                .count()
        };
        let is_same = |node: &Node| {
            node == value
                || (!is_collection(node)
                    && scalar_text(node) == scalar_text(value)
                    && !is_collection(value))
        };
        let is_telling = |path: &[Step]| {
            likeness(path) > usize::from(built.key().is_empty())
                || (is_collection(value) && value.entries().len() > 1)
        };
        self.values.iter().rev().find_map(|values| {
            let found = values.find_all(|path, node| is_telling(path) && is_same(node));
            let most = found.iter().map(|it| likeness(&it.path.0)).max()?;
            Some(
                only(found.iter().filter(|it| likeness(&it.path.0) == most))
                    .map(|it| it.locate(mark)),
            )
        })?
    }

    /// The one given value that is `text`, under whatever key.
    fn given_text(&self, text: &str) -> Option<Location> {
        let is_it = |_: &[Step], node: &Node| scalar_text(node).is_some_and(|it| it == text);
        let values = self.values[self.default_count..]
            .iter()
            .flat_map(|values| values.find_all(is_it));
        let parameters = self
            .parameters
            .iter()
            .filter(|it| it.value == text)
            .map(|it| it.written.clone());
        let is_telling = !["", "true", "false", "0", "1"].contains(&text);
        only(values.chain(parameters))
            .filter(|_| is_telling)
            .map(|it| it.location())
    }
}
