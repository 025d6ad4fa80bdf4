//! Which objects a patch or a replacement may be meant for.
//!
//! An object has several names and namespaces on its way through a build, and any of them counts.

use kubemodel_formats::regex::Regex;
use kubemodel_schema::split_api_version;

use super::{Edit, Plan};
use crate::field::{Field, Origin};

/// An object in each of its forms.
pub(crate) struct Subject {
    forms: Vec<Field>,
    names: Vec<String>,
    namespaces: Vec<String>,
    /// The labels that kustomizations add.
    labels: Vec<Field>,
}

impl Subject {
    /// The object of `part` that has these `forms`, the earliest first.
    pub fn new(plan: &Plan, part: usize, forms: Vec<Field>) -> Self {
        let of_forms = |names| {
            forms
                .iter()
                .map(|it| it.str_at(names).to_owned())
                .collect::<Vec<_>>()
        };
        let (mut names, mut namespaces, mut labels) = (
            of_forms("metadata.name"),
            of_forms("metadata.namespace"),
            Vec::new(),
        );
        let mut name = names.first().cloned().unwrap_or_default();
        for edit in plan.edits_of(part) {
            match edit {
                Edit::Prefix(prefix) => name.insert_str(0, prefix.str()),
                Edit::Suffix(suffix) => name.push_str(suffix.str()),
                Edit::Generator(it) if forms.iter().any(|form| it.may_give(form)) => {
                    name = it.name().str().into()
                }
                Edit::Namespace(namespace) => namespaces.push(namespace.str().into()),
                Edit::Labels { pairs, .. } => labels.push(pairs.clone()),
                _ => continue,
            }
            names.push(name.clone());
        }
        namespaces
            .iter_mut()
            .filter(|it| it.is_empty())
            .for_each(|it| it.push_str("default"));
        Self {
            forms,
            names,
            namespaces,
            labels,
        }
    }

    /// Whether a strategic merge patch with no target is for it.
    pub fn is_named_by(&self, patch: &Field) -> bool {
        self.forms
            .iter()
            .any(|form| form.str_at("kind") == patch.str_at("kind"))
            && self
                .names
                .iter()
                .any(|name| name == patch.str_at("metadata.name"))
    }

    /// Matches `resWrangler.Select` in kustomize's `api/resmap`.
    pub fn is_selected_by(&self, target: &Field) -> bool {
        let has_any =
            |key, values: &[String]| values.iter().any(|it| is_match(target.str_at(key), it));
        let has_marks = |selector, part, added: &[Field]| {
            let maps: Vec<_> = self
                .forms
                .iter()
                .map(|it| it.at(part))
                .chain(added.iter().cloned())
                .collect();
            requirements(target.str_at(selector)).all(|it| maps.iter().any(|map| is_met(it, map)))
        };
        self.forms.iter().any(|form| has_type(target, form))
            && has_any("name", &self.names)
            && has_any("namespace", &self.namespaces)
            && has_marks("labelSelector", "metadata.labels", &self.labels)
            && has_marks("annotationSelector", "metadata.annotations", &[])
    }
}

fn has_type(target: &Field, object: &Field) -> bool {
    let (group, version) = split_api_version(object.str_at("apiVersion"));
    let parts = [
        ("kind", object.str_at("kind")),
        ("group", group),
        ("version", version),
    ];
    parts
        .iter()
        .all(|(key, value)| is_match(target.str_at(key), value))
}

fn is_match(pattern: &str, text: &str) -> bool {
    let is_plain = pattern
        .bytes()
        .all(|it| it.is_ascii_alphanumeric() || it == b'-');
    let is_regex_match =
        || Regex::new(&format!("^(?:{pattern})$")).map_or(true, |it| it.is_match(text));
    pattern.is_empty() || pattern == text || (!is_plain && is_regex_match())
}

/// The parts of a selector such as `app=web,tier in (a,b)`.
fn requirements(selector: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let parts = selector.split(move |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty())
}

fn is_met(requirement: &str, labels: &Field) -> bool {
    let mut words = requirement
        .split(|it: char| it.is_whitespace() || "!=(),".contains(it))
        .filter(|it| !it.is_empty());
    let label = labels.get(words.next().unwrap_or_default());
    let values: Vec<_> = words.collect();
    let has = label.node().is_some() && (values.is_empty() || values.contains(&label.str()));
    has != (requirement.contains('!') || values.first() == Some(&"notin"))
}

/// The target of each patch, and whether it may have matched. Without `built` objects, any may.
pub(super) fn matches(plan: &Plan, built: Option<&[Field]>) -> Vec<(Field, bool)> {
    let with_part = |object: &Field| match object.origin() {
        Origin::Kustomize(_, Some(part)) => Some((*part, object.clone())),
        _ => None,
    };
    let mut found = Vec::new();
    for (parts, edit) in &plan.edits {
        let Some(target) = (match edit {
            Edit::Patch(patch) => patch.target.as_ref(),
            _ => None,
        }) else {
            continue;
        };
        let is_selected = |(part, object): (usize, Field)| {
            parts.contains(&part)
                && has_type(target, &object)
                && Subject::new(plan, part, vec![object]).is_selected_by(target)
        };
        // Files that are still empty, as before `flux bootstrap`, prove nothing.
        let is_in_scope = |it: &Field| with_part(it).is_some_and(|(part, _)| parts.contains(&part));
        // A patch may also have deleted its object, or changed its name.
        let mut written = parts
            .clone()
            .flat_map(|part| plan.objects_in(part).into_iter().map(move |it| (part, it)));
        let has_matched = built.is_none_or(|built| {
            !built.iter().any(is_in_scope)
                || built.iter().filter_map(with_part).any(is_selected)
                || written.any(is_selected)
        });
        found.push((target.clone(), has_matched));
    }
    found
}
