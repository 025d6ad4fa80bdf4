//! Finding a built field in a patch, or in the object that it was built from.

use kubemodel_document::{Node, Step};

use crate::field::{Field, is_collection, scalar_text};

/// The fields by which Kubernetes merges the items of its lists, the most telling first.
const MERGE_KEYS: [&str; 7] = [
    "mountPath",
    "containerPort",
    "devicePath",
    "port",
    "name",
    "ip",
    "topologyKey",
];

pub(crate) struct Patch {
    pub target: Option<Field>,
    /// Strategic merge patches, or one list of JSON Patch operations.
    pub bodies: Vec<Field>,
}

/// One operation of a JSON Patch.
pub(crate) struct Operation {
    pub written: Field,
    pub pointer: Vec<String>,
}

pub(crate) fn operations(body: &Field) -> Vec<Operation> {
    let operation = |written: Field| {
        let tokens = written.str_at("path").split('/').skip(1);
        let pointer = tokens
            .map(|it| it.replace("~1", "/").replace("~0", "~"))
            .collect();
        Operation { written, pointer }
    };
    body.items().into_iter().map(operation).collect()
}

impl Operation {
    pub fn is(&self, name: &str) -> bool {
        self.written.str_at("op") == name
    }

    /// Whether it and `path` are the same as far as the shorter goes. Other patches move items, so any
    /// index is as good as another.
    pub fn shares(&self, path: &[Step]) -> bool {
        self.pointer
            .iter()
            .zip(path)
            .all(|(token, step)| match step.name() {
                Some(name) => name == token,
                None => token == "-" || token.parse::<usize>().is_ok(),
            })
    }

    /// Its own field for the field at `path` of `object`, if it writes that.
    pub fn value_for(&self, object: &Node, path: &[Step]) -> Option<Field> {
        let (above, below) = path
            .split_at_checked(self.pointer.len())
            .filter(|_| self.shares(path))?;
        let built = kubemodel_document::Path(above.to_vec()).find(object);
        let value = self.written.get("value");
        let is_item = matches!(above.last(), Some(Step::Index(_)));
        let is_other_item = is_item && !agrees(value.node()?, built?);
        counterpart(built?, below, value, true).filter(|_| !is_other_item)
    }
}

/// Whether `built` could have come from `written`, going by the scalars at its top.
pub(super) fn agrees(written: &Node, built: &Node) -> bool {
    match scalar_text(written) {
        Some(text) => {
            scalar_text(built).is_some_and(|it| it == text) || is_yaml_word(written, built)
        }
        None => (written
            .entries()
            .iter()
            .filter(|it| !is_collection(&it.value)))
        .all(|entry| {
            built
                .get(&entry.key)
                .is_none_or(|it| agrees(&entry.value, it))
        }),
    }
}

/// kustomize reads `yes` and `off` as strings, and we as kubectl does.
fn is_yaml_word(written: &Node, built: &Node) -> bool {
    let words = if written.as_bool() == Some(true) {
        ["yes", "on", "y"]
    } else {
        ["no", "off", "n"]
    };
    written.as_bool().is_some()
        && built
            .as_str()
            .is_some_and(|it| words.contains(&&*it.to_lowercase()))
}

/// The field of `other` that stands where `path` leads in `built`. The last step need not exist in
/// `built`. Unless `other` `is_whole`, its lists may hold only some of the items.
pub(crate) fn counterpart(
    built: &Node,
    path: &[Step],
    other: Field,
    is_whole: bool,
) -> Option<Field> {
    let Some((step, rest)) = path.split_first() else {
        return other.node().is_some().then_some(other);
    };
    let (below, step) = match step {
        Step::Index(index) => {
            let found = same_item(built.items(), *index, other.node()?.items(), is_whole)?;
            (built.items().get(*index), Step::Index(found))
        }
        Step::Field(key) | Step::Key(key) => (built.get(key), Step::Field(key.clone())),
    };
    counterpart(
        below.unwrap_or(&Node::default()),
        rest,
        other.child(step),
        is_whole,
    )
}

fn same_item(built: &[Node], index: usize, others: &[Node], is_whole: bool) -> Option<usize> {
    let item = built.get(index)?;
    let key = MERGE_KEYS.iter().find(|key| item.get(key).is_some());
    let is_same = |other: &Node| key.map_or(other == item, |key| other.get(key) == item.get(key));
    // Of several alike, the second is the second.
    let earlier = built[..index].iter().filter(|it| is_same(it)).count();
    let mut same = (0..others.len()).filter(|&at| is_same(&others[at]));
    let by_place = (built.len() == others.len() && (is_whole || key.is_none())).then_some(index);
    same.clone().nth(earlier).or(same.next()).or(by_place)
}
