//! Fields that the server drops silently while their feature gate is off.
//!
//! It keeps them in an object that has them already, which shows that the gate was once on.

use crate::features::Feature;
use crate::rules::Warning;
use kubemodel_document::Node;

use super::pod::CONTAINER_LISTS;
use crate::Reason;
use crate::field::{Field, FieldMut, cut_at, dotted};

pub(crate) struct Gate {
    pub feature: Feature,
    /// Its fields. `[]` goes through a list and a last `{}` through a map, and `*` is any of a
    /// pod's lists of containers.
    pub paths: &'static [&'static str],
}

pub(super) const fn gate(feature: Feature, paths: &'static [&'static str]) -> Gate {
    Gate { feature, paths }
}

impl Gate {
    fn is_used_by(&self, old: Option<&Node>) -> bool {
        old.is_some_and(|old| self.paths.iter().any(|path| any_at(old, path, &|_| true)))
    }

    /// Warns of what [`Gate::apply`] will take from `object`.
    pub fn warn(&self, object: Field<'_>, old: Option<&Node>) {
        if object.server().is_off(self.feature) && !self.is_used_by(old) {
            for field in self.paths.iter().flat_map(|path| fields_at(object, path)) {
                warn_of_gate(field, self.feature);
            }
        }
    }

    /// Drops this gate's fields, if it is off.
    pub fn apply(&self, mut object: FieldMut<'_>, old: Option<&Node>) {
        if object.server().is_off(self.feature) && !self.is_used_by(old) {
            for path in self.paths {
                remove_at(object.reborrow(), path);
            }
        }
    }
}

fn remove_at(mut field: FieldMut<'_>, path: &str) {
    if let Some((list, rest)) = split_at_list(path) {
        field.items(list).for_each(|item| remove_at(item, rest));
    } else if let Some((map, rest)) = split_at_map(path) {
        field.values(map).for_each(|value| remove_at(value, rest));
    } else if let Some((holder, name)) = path.rsplit_once('.') {
        field.at(holder).remove(name);
    } else {
        field.remove(path);
    }
}

fn split_at_list(path: &str) -> Option<(&str, &str)> {
    let (list, rest) = cut_at(path, b'[')?;
    Some((list, rest.strip_prefix("].")?))
}

fn split_at_map(path: &str) -> Option<(&str, &str)> {
    let (map, rest) = cut_at(path, b'{')?;
    Some((map, rest.strip_prefix("}.")?))
}

/// Splits a path at its first list: the lists meant, and the path within their items.
pub(super) fn first_list(path: &str) -> Option<(impl Iterator<Item = &str>, &str)> {
    let (list, rest) = split_at_list(path)?;
    let containers = CONTAINER_LISTS.into_iter().filter(move |_| list == "*");
    Some((containers.chain((list != "*").then_some(list)), rest))
}

pub(super) fn any_at(node: &Node, path: &str, test: &dyn Fn(&Node) -> bool) -> bool {
    let at = |names: &str| dotted(names).try_fold(node, Node::get);
    match first_list(path) {
        Some((lists, rest)) => lists
            .filter_map(at)
            .flat_map(Node::items)
            .any(|item| any_at(item, rest, test)),
        None => match split_at_map(path) {
            Some((map, rest)) => (at(map).into_iter().flat_map(Node::entries))
                .any(|entry| any_at(&entry.value, rest, test)),
            None => at(path).is_some_and(test),
        },
    }
}

pub(super) fn fields_at<'a>(field: Field<'a>, path: &'a str) -> Vec<Field<'a>> {
    match first_list(path) {
        Some((lists, rest)) => lists
            .flat_map(|list| field.at(list).each())
            .flat_map(|item| fields_at(item, rest))
            .collect(),
        None => match split_at_map(path) {
            Some((map, rest)) => (field.at(map).entries())
                .flat_map(|(_, value)| fields_at(value, rest))
                .collect(),
            None => vec![field.at(path)],
        },
    }
}

pub(super) fn warn_of_gate(field: Field<'_>, feature: Feature) {
    let (version, gate) = (field.version(), feature.name());
    let message = format_args!(
        "is dropped by Kubernetes {version}, unless its feature gate {gate} is turned on"
    );
    field
        .if_present()
        .as_key()
        .as_warning(Warning::DISABLED_FEATURE_GATE)
        .report(Reason::Forbidden, message);
}
