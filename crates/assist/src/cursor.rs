//! A place in a text, with the object that it is in and the schema that applies there.

use std::ops::Range;
use std::sync::Arc;

use kubemodel_document::Step;
use kubemodel_schema::{Additional, Kind, Registry, SchemaRef};
use kubemodel_workspace::explain::Topic;

use crate::outline::{Outline, Role, Token, child, document_at, ends_with};

pub(crate) struct Cursor<'a> {
    pub outline: Outline<'a>,
    pub token: Token,
    /// The range of its document, or of its inline patch.
    pub document: Range<usize>,
    /// How much of the token's path leads to its object, which may be an item of a List.
    depth: usize,
    /// The kind that an inline patch is aimed at.
    target: Option<&'a str>,
}

impl<'a> Cursor<'a> {
    /// The key or value that `offset` touches, unless its document is a template.
    pub fn at(text: &'a str, offset: usize) -> Option<Self> {
        let (mut document, mut target) = (document_at(text, offset)?, None);
        let is_action = |line: &str| line.trim_start().starts_with("{{");
        loop {
            let outline = Outline::of(text, document.clone());
            let touches = |it: &&Token| it.range.start <= offset && offset <= it.range.end;
            let token = outline.tokens.iter().rfind(touches)?.clone();
            if token.role == Role::Block && ends_with(&token.path, &["patch"]) {
                let item = &token.path[..token.path.len() - 1];
                (document, target) = (token.range, outline.field(&child(item, "target"), "kind"));
                continue;
            }
            let blocks = outline.tokens.iter().filter(|it| it.role == Role::Block);
            let in_blocks: usize = blocks
                .map(|it| outline.str(it).lines().filter(|it| is_action(it)).count())
                .sum();
            let is_template = text[document.clone()]
                .lines()
                .filter(|it| is_action(it))
                .count()
                > in_blocks;
            let is_item = matches!(&token.path[..], [Step::Field(name), Step::Index(_), ..] if name == "items");
            let is_list = outline
                .field(&[], "kind")
                .is_some_and(|it| it.ends_with("List"));
            let depth = if is_item && is_list { 2 } else { 0 };
            return (!is_template).then_some(Self {
                outline,
                token,
                document,
                depth,
                target,
            });
        }
    }

    /// The path of its object.
    pub fn root(&self) -> &[Step] {
        &self.token.path[..self.depth]
    }

    /// The path of the token in its object. That of a key is the path of its map.
    pub fn path(&self) -> &[Step] {
        &self.token.path[self.depth..]
    }

    pub fn text(&self) -> &'a str {
        self.outline.str(&self.token)
    }

    pub fn of_object(&self, name: &str) -> Option<&'a str> {
        self.outline.field(self.root(), name)
    }

    pub fn of_metadata(&self, name: &str) -> Option<&'a str> {
        self.outline.field(&child(self.root(), "metadata"), name)
    }

    /// The value of another field of the map that this value is in.
    pub fn sibling(&self, name: &str) -> Option<&'a str> {
        self.outline.field(self.token.path.split_last()?.1, name)
    }

    /// A patch with a target need not give an `apiVersion`.
    pub fn kind(&self, registry: &Registry) -> Option<Arc<Kind>> {
        let name = self.target.or(self.of_object("kind"))?;
        match self
            .of_object("apiVersion")
            .map(|it| registry.find(it, name))
        {
            Some(Ok(kind)) => Some(kind),
            Some(Err(_)) if self.target.is_none() => None,
            _ => registry
                .kinds_called(name)
                .ok()?
                .into_iter()
                .find(|it| it.name == name),
        }
    }

    pub fn describe(&self, registry: &Registry, path: &[Step]) -> Option<(Topic, SchemaRef)> {
        describe(
            Topic::of_kind(self.kind(registry)?, registry.version()),
            path,
        )
    }
}

/// The last field on `path`, and the schema of the very value, which may be one of its items.
pub(crate) fn describe(mut topic: Topic, path: &[Step]) -> Option<(Topic, SchemaRef)> {
    let mut schema = topic.schema().clone();
    for step in path {
        schema = match (step.name(), &schema.additional) {
            (None, _) => schema.items.clone()?,
            (Some(_), Additional::Values(values)) if schema.properties.is_empty() => values.clone(),
            (Some(name), _) => {
                topic = topic.field(name).ok()?;
                topic.schema().clone()
            }
        };
    }
    Some((topic, schema))
}
