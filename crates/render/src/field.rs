//! A value in a document that knows where it came from.

use std::sync::Arc;

use kubemodel_check::File;
use kubemodel_document::{Document, Node, Path, ReadError, Step, parse_all};
use kubemodel_validate::Fix;

use crate::{Location, Mark, flux, helm, kustomize};

/// How a document came to be.
#[derive(Clone)]
pub(crate) enum Origin {
    File(Arc<File>),
    /// It is YAML inside this string, as an inline patch is.
    Embedded(Field),
    /// kustomize built it from the part of this plan with this number.
    Kustomize(Arc<kustomize::Plan>, Option<usize>),
    Helm(Arc<helm::Inputs>),
    /// Flux put these variables into that document.
    Substituted(Field, Arc<flux::Variables>),
    /// An ApplicationSet filled in this template.
    Template(Field),
}

/// A place in a document, which may be empty.
#[derive(Clone)]
pub struct Field {
    document: Arc<(Document, Origin)>,
    pub(crate) path: Path,
}

impl Field {
    /// The root of `document`.
    pub(crate) fn new(document: Document, origin: Origin) -> Self {
        Self {
            document: Arc::new((document, origin)),
            path: Path::default(),
        }
    }

    /// The document that this is in.
    pub fn document(&self) -> &Document {
        &self.document.0
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.document.1
    }

    /// The field at `path` from the root of the same document.
    #[must_use]
    pub fn with_path(&self, path: Path) -> Self {
        let document = Arc::clone(&self.document);
        Self { document, path }
    }

    pub(crate) fn root(&self) -> Self {
        self.with_path(Path::default())
    }

    pub(crate) fn child(&self, step: Step) -> Self {
        let mut child = self.clone();
        child.path.0.push(step);
        child
    }

    /// The value, null included.
    pub(crate) fn node(&self) -> Option<&Node> {
        self.path.find(&self.document().root)
    }

    /// The value, with null for none.
    pub(crate) fn value(&self) -> Node {
        self.node().cloned().unwrap_or_default()
    }

    pub(crate) fn get(&self, key: &str) -> Self {
        self.child(Step::Field(key.into()))
    }

    /// The field at the end of a dotted chain of names.
    pub(crate) fn at(&self, names: &str) -> Self {
        let mut field = self.clone();
        field
            .path
            .0
            .extend(names.split('.').map(|name| Step::Field(name.into())));
        field
    }

    pub(crate) fn items(&self) -> Vec<Self> {
        let count = self.node().map_or(0, |list| list.items().len());
        (0..count)
            .map(|index| self.child(Step::Index(index)))
            .collect()
    }

    pub(crate) fn entries(&self) -> Vec<Self> {
        let entries = self.node().map_or(&[][..], Node::entries);
        entries.iter().map(|entry| self.get(&entry.key)).collect()
    }

    /// The last key of the path; empty for an item of a list.
    pub(crate) fn key(&self) -> &str {
        self.path.0.last().and_then(Step::name).unwrap_or_default()
    }

    /// The string, or `""`.
    pub(crate) fn str(&self) -> &str {
        self.node().and_then(Node::as_str).unwrap_or_default()
    }

    /// The string at the end of a dotted chain of names, or `""`.
    pub(crate) fn str_at(&self, names: &str) -> &str {
        let node = self
            .node()
            .and_then(|node| names.split('.').try_fold(node, Node::get));
        node.and_then(Node::as_str).unwrap_or_default()
    }

    pub(crate) fn bool(&self) -> Option<bool> {
        self.node()?.as_bool()
    }

    pub(crate) fn is_true(&self) -> bool {
        self.bool() == Some(true)
    }

    /// This field, unless it is absent, null or `""`.
    pub(crate) fn given(self) -> Option<Self> {
        let is_given = |node: &Node| !node.is_null() && node.as_str() != Some("");
        self.node().is_some_and(is_given).then_some(self)
    }

    /// Whether this is an object of this group and kind.
    pub(crate) fn is_a(&self, group: &str, kind: &str) -> bool {
        self.str_at("kind") == kind
            && kubemodel_schema::split_api_version(self.str_at("apiVersion")).0 == group
    }

    /// The key that is nearly the first of these `tokens` that leads nowhere from here.
    pub(crate) fn misspelt_key(&self, tokens: &[&str]) -> Option<Location> {
        let (token, rest) = tokens.split_first()?;
        let next = self.step(token);
        if next.node().is_some() {
            return next.misspelt_key(rest);
        }
        let keys = self.node()?.entries().iter().map(|it| &*it.key);
        match Fix::nearest(token, keys)? {
            Fix::Replace(key) => Some(self.get(&key).locate(&Mark::Key)),
            _ => None,
        }
    }

    /// The item or the entry that a token of a path names.
    pub(crate) fn step(&self, token: &str) -> Self {
        match (token.parse(), self.node().and_then(Node::as_list)) {
            (Ok(index), Some(_)) => self.child(Step::Index(index)),
            _ => self.get(token),
        }
    }

    /// The documents in `text`, which this field holds.
    pub(crate) fn embedded(&self, text: &str) -> Result<Vec<Self>, ReadError> {
        let embed = |document| Self::new(document, Origin::Embedded(self.clone()));
        Ok(parse_all(text)?.into_iter().map(embed).collect())
    }

    /// The values at and below this field that pass `test`.
    pub(crate) fn find_all(&self, test: impl Fn(&[Step], &Node) -> bool) -> Vec<Self> {
        fn search(node: &Node, path: &mut Vec<Step>, visit: &mut impl FnMut(&[Step], &Node)) {
            visit(path, node);
            let entries = node
                .entries()
                .iter()
                .map(|it| (Step::Field(it.key.clone()), &it.value));
            let items = node
                .items()
                .iter()
                .enumerate()
                .map(|(at, it)| (Step::Index(at), it));
            for (step, child) in entries.chain(items) {
                path.push(step);
                search(child, path, visit);
                path.pop();
            }
        }
        let mut found = Vec::new();
        if let Some(node) = self.node() {
            search(node, &mut self.path.0.clone(), &mut |path, node| {
                found.extend(test(path, node).then(|| self.with_path(Path(path.to_vec()))));
            });
        }
        found
    }
}

/// A string, a number or a boolean as it is written without quotes.
pub(crate) fn scalar_text(node: &Node) -> Option<String> {
    match node.as_str() {
        Some(text) => Some(text.to_owned()),
        None => (node.as_number().is_some() || node.as_bool().is_some()).then(|| node.to_string()),
    }
}

pub(crate) fn is_collection(node: &Node) -> bool {
    node.as_map().is_some() || node.as_list().is_some()
}

/// The one item of `items`, if there is exactly one.
pub(crate) fn only<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    items.next().filter(|_| items.next().is_none())
}
