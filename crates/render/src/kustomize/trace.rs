//! From a field that kustomize built to the patch, setting or base that gave it.

use kubemodel_document::{Node, Path, Step};

use super::culprit::lack;
use super::patches::{Operation, agrees, counterpart, operations};
use super::{Edit, Patch, Plan, Subject};
use crate::field::{Field, is_collection, only};
use crate::{Location, Mark};

struct Trace<'a> {
    plan: &'a Plan,
    built: &'a Field,
    object: &'a Node,
    value: Node,
    mark: &'a Mark,
    subject: Subject,
}

pub(crate) fn locate(plan: &Plan, part: Option<usize>, built: &Field, mark: &Mark) -> Location {
    let part = part.unwrap_or(0);
    let base = base_of(plan, part, &built.root());
    let forms = base.iter().cloned().chain([built.root()]).collect();
    let trace = Trace {
        plan,
        built,
        object: &built.document().root,
        value: built.value(),
        mark,
        subject: Subject::new(plan, part, forms),
    };
    let in_base = base
        .clone()
        .and_then(|base| counterpart(trace.object, trace.path(), base, true));
    let edits = plan.edits_of(part);
    let found = match mark {
        _ if built.path.0.is_empty() => base.as_ref().map(|base| base.locate(mark)),
        Mark::Lacks(name) => (edits
            .clone()
            .rev()
            .find_map(|edit| trace.removal(edit, name)))
        .or_else(|| Some(in_base.as_ref()?.locate(mark)))
        .or_else(|| edits.clone().find_map(|edit| trace.in_edit(edit))),
        _ => (edits.clone().rev().find_map(|edit| trace.in_edit(edit)))
            .or_else(|| trace.in_base(in_base.as_ref()?, edits.clone())),
    };
    let generator = || {
        let generators = edits.clone().filter_map(|edit| match edit {
            Edit::Generator(it) if it.may_give(&built.root()) => Some(it.name()),
            _ => None,
        });
        let name = generators.max_by_key(|name| name.str().len())?.location();
        Some(if built.path.0.is_empty() || built.key() == "name" {
            name
        } else {
            name.inexact()
        })
    };
    let whole_object =
        || base.unwrap_or_else(|| plan.parts[part.min(plan.parts.len() - 1)].reference.clone());
    found
        .or_else(generator)
        .unwrap_or_else(|| whole_object().location().inexact())
}

/// The object of `part` that `built` was made from, whose name its own still holds.
fn base_of(plan: &Plan, part: usize, built: &Field) -> Option<Field> {
    let mut objects = plan.objects_in(part);
    if objects.len() > 1 {
        objects.retain(|it| it.str_at("kind") == built.str_at("kind"));
    }
    let likeness = |object: &&Field| {
        let is_same = |names| object.str_at(names) == built.str_at(names);
        (
            is_same("metadata.name"),
            object.str_at("metadata.name").len(),
            is_same("metadata.namespace"),
        )
    };
    let named = objects.iter().filter(|it| {
        built
            .str_at("metadata.name")
            .contains(it.str_at("metadata.name"))
    });
    named.max_by_key(likeness).or(only(&objects)).cloned()
}

impl Trace<'_> {
    fn path(&self) -> &[Step] {
        &self.built.path.0
    }

    /// Whether `written` is this value. A collection is only claimed below an object's outermost levels,
    /// which every patch has.
    fn is_given_by(&self, written: &Field) -> bool {
        match written.node() {
            Some(node) if is_collection(&self.value) => {
                is_collection(node)
                    && (*self.mark != Mark::Value || self.path().len() > 2 || *node == self.value)
            }
            Some(node) => {
                node.is_null() == self.value.is_null()
                    && !is_collection(node)
                    && agrees(node, &self.value)
            }
            None => false,
        }
    }

    fn if_given(&self, written: Field) -> Option<Location> {
        self.is_given_by(&written)
            .then(|| written.locate(self.mark))
    }

    fn in_base<'e>(
        &self,
        written: &Field,
        edits: impl DoubleEndedIterator<Item = &'e Edit> + Clone,
    ) -> Option<Location> {
        if *self.mark == Mark::Key || is_collection(&self.value) || self.is_given_by(written) {
            return Some(written.locate(self.mark));
        }
        let (text, original) = (self.built.str(), written.str());
        let is_renamed = !original.is_empty() && text.contains(original);
        let affixes = edits.clone().filter_map(|edit| match edit {
            Edit::Prefix(affix) | Edit::Suffix(affix)
                if is_renamed && text.contains(affix.str()) =>
            {
                Some(affix)
            }
            _ => None,
        });
        let is_plain =
            |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '-';
        match affixes.min_by_key(|affix| affix.str().chars().all(is_plain)) {
            Some(affix) if !affix.str().chars().all(is_plain) => Some(affix.location()),
            Some(affix) => Some(
                written
                    .location()
                    .see("this is added to the name", affix.location()),
            ),
            None => (edits.rev().find_map(|edit| self.in_replacement(edit)))
                .or_else(|| (is_renamed || original.contains("$(")).then(|| written.location())),
        }
    }

    fn bodies<'p>(&self, patch: &'p Patch) -> impl DoubleEndedIterator<Item = &'p Field> {
        let is_selected = patch
            .target
            .as_ref()
            .map(|target| self.subject.is_selected_by(target));
        patch
            .bodies
            .iter()
            .filter(move |body| is_selected.unwrap_or_else(|| self.subject.is_named_by(body)))
    }

    fn in_edit(&self, edit: &Edit) -> Option<Location> {
        let key = self.built.key();
        let parent = self
            .path()
            .iter()
            .rev()
            .nth(1)
            .and_then(Step::name)
            .unwrap_or_default();
        let is_name = key == "name" && self.path().len() == 2;
        match edit {
            // A patch's own name and type only say what it is for.
            Edit::Patch(patch) => self.bodies(patch).rev().find_map(|body| {
                let is_identity =
                    is_name || matches!(self.path(), [_] if key == "kind" || key == "apiVersion");
                let merged = counterpart(self.object, self.path(), body.clone(), false)
                    .filter(|_| !is_identity);
                let by_operation = || {
                    operations(body)
                        .iter()
                        .rev()
                        .find_map(|it| self.in_operation(it))
                };
                merged
                    .and_then(|it| self.if_given(it))
                    .or_else(by_operation)
            }),
            Edit::Namespace(namespace)
                if key == "namespace" || (is_name && self.built.root().is_a("", "Namespace")) =>
            {
                self.if_given(namespace.clone())
            }
            Edit::Labels {
                pairs,
                in_selectors,
                ..
            } => {
                let is_label = parent == "labels"
                    || (*in_selectors && matches!(parent, "matchLabels" | "selector"));
                self.if_given(pairs.get(key)).filter(|_| is_label)
            }
            Edit::Annotations(pairs) if parent == "annotations" => self.if_given(pairs.get(key)),
            Edit::Replicas(item) if key == "replicas" && self.subject.is_selected_by(item) => {
                self.if_given(item.get("count"))
            }
            Edit::Image(item) if key == "image" => {
                let parts = ["digest", "newTag", "newName"].map(|key| item.get(key).given());
                let (text, name) = (
                    self.built.str(),
                    item.get("newName").given().unwrap_or(item.get("name")),
                );
                // Argo CD writes all of it as one string.
                let whole = item
                    .str()
                    .rsplit('=')
                    .next()
                    .filter(|it| !it.is_empty() && text.starts_with(it));
                let part = parts
                    .into_iter()
                    .flatten()
                    .find(|part| text.contains(part.str()) && text.starts_with(name.str()));
                part.or(whole.map(|_| item.clone())).map(|it| it.location())
            }
            Edit::Generator(generator) if generator.may_give(&self.built.root()) => match parent {
                "data" | "binaryData" => generator.entry(key, &self.plan.files),
                "labels" | "annotations" => {
                    self.if_given(generator.written.get("options").get(parent).get(key))
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn in_operation(&self, operation: &Operation) -> Option<Location> {
        let written = operation
            .value_for(self.object, self.path())
            .filter(|it| self.is_given_by(it))?;
        Some(
            match *self.mark == Mark::Key && operation.pointer.len() == self.path().len() {
                true => operation.written.get("path").location(),
                false => written.locate(self.mark),
            },
        )
    }

    fn in_replacement(&self, edit: &Edit) -> Option<Location> {
        let Edit::Replacement(replacement) = edit else {
            return None;
        };
        let targets = replacement.get("targets").items().into_iter();
        let paths = targets
            .filter(|it| self.subject.is_selected_by(&it.get("select")))
            .flat_map(|it| it.get("fieldPaths").items());
        let is_ours = |path: &Field| path.str().trim_end_matches(']').ends_with(self.built.key());
        Some(only(paths.filter(is_ours))?.location())
    }

    /// The patch that took the field `name` away, or that wrote its whole parent without it.
    fn removal(&self, edit: &Edit, name: &str) -> Option<Location> {
        let Edit::Patch(patch) = edit else {
            return None;
        };
        let Path(path) = self.built.get(name).path;
        self.bodies(patch).rev().find_map(|body| {
            let is_removal = |it: &Field| it.value().is_null() || it.str_at("$patch") == "delete";
            let merged = counterpart(self.object, &path, body.clone(), false).filter(is_removal);
            let by_operation = operations(body).into_iter().rev().find_map(|it| {
                let is_removed =
                    it.is("remove") && it.pointer.len() == path.len() && it.shares(&path);
                is_removed
                    .then(|| it.written.get("path").location())
                    .or_else(|| self.in_operation(&it))
            });
            // kustomize empties a list if an item of the patch lacks the key by which they merge.
            let list = counterpart(self.object, self.path(), body.clone(), false);
            let mut items = list.iter().flat_map(Field::items);
            let keyless = items.find(|it| it.str_at("name").is_empty());
            (merged.map(|it| it.locate(&Mark::Key)).or(by_operation))
                .or_else(|| Some(lack(&keyless?, &["name"])))
        })
    }
}
