//! The changes of a [`Graph`], with their paths from a kind's root.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ptr;

use super::graph::{Content, Entry, Graph, PairId};
use super::notes::Note;
use crate::limits::MAX_DEPTH;

/// How many bytes may go to repeating the changes of shared definitions at their other paths. The
/// number of paths can be exponential in the number of definitions.
const MAX_REPEATED_BYTES: usize = 1 << 20;

/// About what it costs to follow an entry without listing anything.
const STEP_BYTES: usize = 16;

/// Each change at every path that leads to it, or only at its shortest if that would be too many.
pub(super) fn list(graph: &Graph<'_>, root: PairId) -> Vec<(String, Note)> {
    let listed = walk(graph, root, None);
    let once = || walk(graph, root, Some(&ShortestPaths::new(graph, root)));
    listed.or_else(once).unwrap_or_default()
}

/// A pair on the path that is being walked.
struct Frame<'g> {
    id: PairId,
    step: &'g str,
    entries: std::slice::Iter<'g, Entry>,
    is_revisit: bool,
    /// Whether other paths lead here, which are not listed.
    has_other_paths: bool,
}

/// Follows every path without a loop, or only the `shortest`. Gives up when it repeats too much.
fn walk(
    graph: &Graph<'_>,
    root: PairId,
    shortest: Option<&ShortestPaths>,
) -> Option<Vec<(String, Note)>> {
    let mut visited = HashSet::new();
    let mut enter = |id, step, has_other_paths: bool| Frame {
        id,
        step,
        entries: graph.entries(id).iter(),
        is_revisit: !visited.insert(id),
        has_other_paths: has_other_paths || shortest.is_some_and(|it| it.shared.contains(&id)),
    };
    let (mut stack, mut on_stack) = (vec![enter(root, "", false)], HashSet::from([root]));
    let (mut listed, mut repeated) = (Vec::new(), 0);
    while let Some(frame) = stack.last_mut() {
        let Some(entry) = frame.entries.next() else {
            on_stack.remove(&frame.id);
            stack.pop();
            continue;
        };
        let (is_revisit, has_other_paths) = (frame.is_revisit, frame.has_other_paths);
        let mut bytes = STEP_BYTES;
        match &entry.content {
            &Content::Pair(id) => {
                if shortest.is_none_or(|it| it.reaches(id, entry)) && on_stack.insert(id) {
                    stack.push(enter(id, &entry.step, has_other_paths));
                }
            }
            Content::Change(note) => {
                let (path, mut note) = (path(&stack, &entry.step), note.clone());
                if has_other_paths {
                    note.message += " (here, and wherever else this schema is used)";
                }
                bytes += path.len() + note.message.len();
                listed.push((path, note));
            }
        }
        repeated += if is_revisit { bytes } else { 0 };
        if repeated > MAX_REPEATED_BYTES {
            return None;
        }
    }
    Some(listed)
}

/// Only a chain of references is deeper than [`MAX_DEPTH`]. Its path starts with `…`, since the
/// whole paths of changes along the chain would take quadratic space.
fn path(stack: &[Frame<'_>], last_step: &str) -> String {
    let omitted = stack.len().saturating_sub(MAX_DEPTH);
    let start = if omitted > 1 { "…" } else { "" };
    let steps = stack[omitted..].iter().map(|frame| frame.step);
    let path: String = [start]
        .into_iter()
        .chain(steps)
        .chain([last_step])
        .collect();
    path.trim_start_matches('.').to_owned()
}

/// The result of a breadth-first search from the root.
struct ShortestPaths {
    /// The last entry on the shortest path to each pair.
    last_entries: HashMap<PairId, *const Entry>,
    /// The pairs that more than one entry leads to.
    shared: HashSet<PairId>,
}

impl ShortestPaths {
    fn new(graph: &Graph<'_>, root: PairId) -> Self {
        let mut paths = Self {
            last_entries: HashMap::from([(root, ptr::null())]),
            shared: HashSet::new(),
        };
        let mut queue = VecDeque::from([root]);
        while let Some(parent) = queue.pop_front() {
            for entry in graph.entries(parent) {
                let Content::Pair(id) = entry.content else {
                    continue;
                };
                if ptr::eq(*paths.last_entries.entry(id).or_insert(entry), entry) {
                    queue.push_back(id);
                } else {
                    paths.shared.insert(id);
                }
            }
        }
        paths
    }

    fn reaches(&self, id: PairId, entry: &Entry) -> bool {
        self.last_entries.get(&id) == Some(&ptr::from_ref(entry))
    }
}
