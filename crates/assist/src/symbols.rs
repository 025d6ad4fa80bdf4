//! The objects in a text, and in a workspace.

use std::ops::Range;

use kubemodel_check::Manifest;
use kubemodel_validate::ObjectId;
use kubemodel_workspace::Check;

use crate::outline::{Outline, Role, child, documents};

/// An editor asks again as the query grows.
const MOST_SYMBOLS: usize = 200;

/// One object of a text.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// Its kind and its name.
    pub name: String,
    /// Its namespace, if it gives one.
    pub namespace: Option<String>,
    /// All of its text.
    pub range: Range<usize>,
}

/// The objects in `text`, those in a List included.
pub fn symbols(text: &str) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for outline in documents(text).into_iter().map(|it| Outline::of(text, it)) {
        let is_list = outline
            .field(&[], "kind")
            .is_some_and(|it| it.ends_with("List"));
        let depth = if is_list { 2 } else { 0 };
        let objects = outline
            .tokens
            .chunk_by(|left, right| left.path.get(..depth) == right.path.get(..depth));
        symbols.extend(objects.filter_map(|tokens| {
            let (object, path) = (
                Outline {
                    text,
                    tokens: tokens.to_vec(),
                },
                tokens[0].path.get(..depth)?,
            );
            let metadata = |name| object.field(&child(path, "metadata"), name);
            let kind = object
                .field(path, "apiVersion")
                .and(object.field(path, "kind"))
                .filter(|it| !it.is_empty())?;
            let end = tokens
                .iter()
                .rfind(|it| it.role != Role::Key)
                .unwrap_or(&tokens[0])
                .range
                .end;
            Some(Symbol {
                name: format!("{kind} {}", metadata("name").unwrap_or_default())
                    .trim_end()
                    .into(),
                namespace: metadata("namespace").map(str::to_owned),
                range: tokens[0].range.start..end,
            })
        }));
    }
    symbols
}

/// The first objects whose kind, namespace and name have each word of `query`, in any case.
pub fn workspace_symbols(check: &Check, query: &str) -> Vec<(ObjectId, Manifest)> {
    let query = query.to_lowercase();
    let matches = |id: &ObjectId| {
        let title = format!("{} {} {}", id.kind, id.namespace, id.name).to_lowercase();
        query.split_whitespace().all(|word| title.contains(word))
    };
    let found = check.listed(matches).take(MOST_SYMBOLS);
    found
        .filter_map(|it| Some((ObjectId::of(&it.root)?, it)))
        .collect()
}
