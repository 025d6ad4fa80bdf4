//! Naming the field that stayed from the old object and caused an error, which the manifest does
//! not show.

use std::cmp::Reverse;

use kubemodel_document::{Map, Node, Span};

use super::Side;
use crate::{Fix, Issue, Path, Step};

/// How often one object is judged again, each time without one of the fields that stayed.
const MOST_TRIALS: usize = 12;

/// A copy of `manifest` in which every value has a place, even if a program built it. In a merge of
/// that copy, what has no place has stayed from the old object.
pub(super) fn mark_written(manifest: &Node) -> Node {
    fn mark(node: &mut Node) {
        node.span = Span { start: 0, end: 1 };
        node.items_mut().iter_mut().for_each(mark);
        let entries = node.as_map_mut().into_iter().flat_map(Map::iter_mut);
        entries.for_each(|(_, value)| mark(value));
    }
    let mut copy = manifest.clone();
    mark(&mut copy);
    copy
}

/// Gives each error among `issues` that goes away with one kept field a hint about that field.
pub(super) fn explain(
    issues: &mut [Issue],
    merged: &Node,
    side: Side,
    judge: impl Fn(&mut Node) -> Vec<Issue>,
) {
    let mut kept = Vec::new();
    find_kept(merged, &mut Path::default(), &mut kept);
    let errors = issues.iter().filter(|issue| issue.is_error());
    let errors: Vec<_> = errors.take(MOST_TRIALS).map(|it| it.path.clone()).collect();
    // A field causes errors at itself, below itself, and beside or just above itself.
    let nearness = |path: &Path| errors.iter().map(|it| shared_steps(it, path)).max();
    kept.retain(|(path, _)| nearness(path).is_some_and(|steps| steps + 1 >= path.0.len()));
    kept.sort_by_cached_key(|(path, _)| Reverse(nearness(path)));
    let mut unexplained: Vec<_> = issues.iter_mut().filter(|it| it.is_error()).collect();
    unexplained.truncate(MOST_TRIALS);
    for (path, value) in kept.into_iter().take(MOST_TRIALS) {
        let Some((Step::Field(name), parent)) = path.0.split_last() else {
            continue;
        };
        let mut without = merged.clone();
        if let Some(map) = Path(parent.to_vec())
            .find_mut(&mut without)
            .and_then(Node::as_map_mut)
        {
            map.remove(name);
        }
        let left = judge(&mut without);
        let is_gone = |it: &mut &mut Issue| {
            !left
                .iter()
                .any(|other| (&other.path, other.reason) == (&it.path, it.reason))
        };
        for issue in unexplained.extract_if(.., is_gone) {
            let is_collection = value.as_map().is_some() || value.as_list().is_some();
            let way_out = match side {
                Side::Server if is_collection => format!(
                    "apply the old manifest with `{name}: null` added, and then this one without it"
                ),
                _ => format!("write `{name}: null` to remove it"),
            };
            issue.fix = Some(Fix::Advice(format!(
                "{path} stays from the old object: {way_out}"
            )));
        }
        if unexplained.is_empty() {
            return;
        }
    }
}

/// Adds the outermost fields at or below `node` whose values no text of the manifest produced.
fn find_kept<'a>(node: &'a Node, path: &mut Path, kept: &mut Vec<(Path, &'a Node)>) {
    for entry in node.entries() {
        path.0.push(Step::Field(entry.key.clone()));
        match entry.value.span {
            Span::NONE if entry.key == "uid" || entry.key == "status" => {}
            Span::NONE => kept.push((path.clone(), &entry.value)),
            _ => find_kept(&entry.value, path, kept),
        }
        path.0.pop();
    }
    for (index, item) in node.items().iter().enumerate() {
        path.0.push(Step::Index(index));
        if item.span != Span::NONE {
            find_kept(item, path, kept);
        }
        path.0.pop();
    }
}

fn shared_steps(left: &Path, right: &Path) -> usize {
    let same = |(left, right): &(&Step, &Step)| match (left, right) {
        (Step::Field(left) | Step::Key(left), Step::Field(right) | Step::Key(right)) => {
            left == right
        }
        _ => left == right,
    };
    left.0.iter().zip(&right.0).take_while(same).count()
}
