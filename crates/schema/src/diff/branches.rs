//! Changes to `allOf`, `anyOf`, `oneOf` and `not`, whose branches count as the same only if equal.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::ptr;

use kubemodel_document::Node;

use super::notes::Notes;
use crate::limits::MAX_RECOMPARED_BYTES;
use crate::{Constraints, Revisits, Schema, SchemaRef};

/// How many levels of a branch are hashed to find the branches that it may equal.
const HASHED_DEPTH: usize = 6;

pub(super) fn compare(notes: &mut Notes, equality: &mut Equality, both: [&Constraints; 2]) {
    let [old, new] = both.map(|it| {
        let lists = it.branch_lists().into_iter();
        lists.chain([("not", it.not.as_slice())])
    });
    for ((keyword, old), (_, new)) in old.zip(new) {
        let added = !equality.contains_all(old, new);
        let removed = !equality.contains_all(new, old);
        if !added && !removed && old.len() == new.len() {
            continue;
        }
        let compatible = match keyword {
            "allOf" => !added,
            "anyOf" if !old.is_empty() && !new.is_empty() => !removed,
            _ => new.is_empty(),
        };
        match [old, new].map(show) {
            [old, new] if old == new => {
                let message = format!("a schema inside {keyword} changes");
                notes.add(!compatible, "alternatives", message);
            }
            shown => notes.setting("alternatives", keyword, shown, compatible),
        }
    }
}

fn show(branches: &[SchemaRef]) -> Option<String> {
    let mut texts: Vec<_> = branches.iter().map(|it| it.outline().to_string()).collect();
    texts.sort();
    (!texts.is_empty()).then(|| format!("[{}]", texts.join(",")))
}

/// Tells whether two schemas have the same keywords at every depth, and remembers what it learns.
#[derive(Default)]
pub(super) struct Equality {
    hasher: RandomState,
    /// By schema and depth.
    hashes: HashMap<(*const Schema, usize), u64>,
    known: HashMap<[*const Schema; 2], bool>,
    revisits: Revisits,
}

impl Equality {
    /// Past its limit, it finds nothing equal.
    pub fn is_past_limit(&self) -> bool {
        self.revisits.bytes() > MAX_RECOMPARED_BYTES
    }

    /// Whether each of `wanted` equals one of `branches`.
    fn contains_all(&mut self, branches: &[SchemaRef], wanted: &[SchemaRef]) -> bool {
        let mut by_hash: HashMap<u64, Vec<&Schema>> = HashMap::new();
        for branch in branches {
            let hash = self.hash(branch, HASHED_DEPTH);
            by_hash.entry(hash).or_default().push(branch);
        }
        wanted.iter().all(|branch| {
            let candidates = by_hash.get(&self.hash(branch, HASHED_DEPTH));
            candidates.is_some_and(|all| all.iter().any(|other| self.are_equal(branch, other)))
        })
    }

    /// A hash of the keywords of `schema`, and of the schemas down to `depth` levels inside it.
    fn hash(&mut self, schema: &Schema, depth: usize) -> u64 {
        let key = (ptr::from_ref(schema), depth);
        if let Some(&hash) = self.hashes.get(&key) {
            return hash;
        }
        let hash = if depth == 0 {
            let own_keywords = schema.to_keywords(&mut |_| Node::default());
            self.hasher.hash_one(own_keywords)
        } else {
            let mut parts = vec![self.hash(schema, 0)];
            parts.extend(schema.children().map(|child| self.hash(child, depth - 1)));
            self.hasher.hash_one(parts)
        };
        self.hashes.insert(key, hash);
        hash
    }

    /// Searches both schemas in step, breadth first, for a pair whose own keywords differ.
    fn are_equal(&mut self, first: &Schema, second: &Schema) -> bool {
        let addresses = |pair: [&Schema; 2]| pair.map(ptr::from_ref);
        // Each pair, with the index of the pair that holds it.
        let mut queue = vec![([first, second], None)];
        let mut queued = HashSet::from([addresses([first, second])]);
        let mut next = 0;
        while let Some(&(pair @ [one, other], _)) = queue.get(next) {
            let known = self.known.get(&addresses(pair)).copied();
            if known != Some(true) && !ptr::eq(one, other) {
                if known.is_some() || !self.have_equal_keywords(one, other) {
                    for index in std::iter::successors(Some(next), |&index| queue[index].1) {
                        self.known.insert(addresses(queue[index].0), false);
                    }
                    return false;
                }
                let children = one.children().zip(other.children()).map(<[_; 2]>::from);
                let unseen = children.filter(|&pair| queued.insert(addresses(pair)));
                queue.extend(unseen.map(|pair| (pair, Some(next))));
            }
            next += 1;
        }
        self.known
            .extend(queued.into_iter().map(|pair| (pair, true)));
        true
    }

    fn have_equal_keywords(&mut self, one: &Schema, other: &Schema) -> bool {
        if self.is_past_limit() {
            return false;
        }
        self.revisits.record(one);
        self.revisits.record(other);
        self.hash(one, 0) == self.hash(other, 0)
    }
}
