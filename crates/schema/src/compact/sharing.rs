//! Writes each distinct schema once, and refers to it wherever else it occurs.

use std::collections::{HashMap, VecDeque};
use std::ptr;

use kubemodel_document::{Entry, Map, Node, Value};

use super::ID;
use crate::Schema;
use crate::limits::MAX_DEPTH;
use crate::write::Keywords;

/// A reference costs about this many bytes, so a shorter schema is repeated.
const WORTH_SHARING: usize = 48;

/// Deeper than this, a schema becomes a definition even if it is used once. A chain of references
/// written inline would be too deep to read back.
const MAX_INLINE_DEPTH: usize = MAX_DEPTH / 2;

/// The keywords of `root`, with `definitions` if anything is shared.
pub(super) fn document(root: &Schema) -> Map {
    let mut writer = Writer {
        shapes: Shapes::of(root),
        definitions: Vec::new(),
        postponed: VecDeque::new(),
    };
    let mut document = writer.write(root, 0);
    while let Some((key, schema)) = writer.postponed.pop_front() {
        writer.definitions[key].value = writer.inline(schema, 0).into();
    }
    if !writer.definitions.is_empty() {
        document.insert("definitions", Map::from_unique(writer.definitions));
    }
    document
}

/// The distinct schemas within one schema, and how often each is used.
#[derive(Default)]
struct Shapes {
    shapes: Vec<Shape>,
    by_address: HashMap<*const Schema, usize>,
    /// By their keywords, with each child replaced by the index of its shape.
    by_text: HashMap<String, usize>,
}

#[derive(Default)]
struct Shape {
    uses: usize,
    revisited: bool,
    /// Whether it is so short and flat that a reference would save nothing.
    small: bool,
    /// Its index among the definitions, once it has one.
    key: Option<usize>,
}

impl Shapes {
    /// Visits the schemas depth first, and gives each its shape after its children have theirs.
    fn of(root: &Schema) -> Self {
        let mut shapes = Self::default();
        shapes.enter(root);
        let mut stack = vec![(root, root.children())];
        while let Some((schema, children)) = stack.last_mut() {
            match children.next() {
                Some(child) if shapes.enter(child) => stack.push((child, child.children())),
                Some(_) => {}
                None => {
                    shapes.leave(schema);
                    stack.pop();
                }
            }
        }
        shapes.of_schema(root).uses += 1;
        shapes
    }

    /// Gives a schema a shape of its own for now, and returns whether this is its first visit.
    fn enter(&mut self, schema: &Schema) -> bool {
        if let Some(&known) = self.by_address.get(&ptr::from_ref(schema)) {
            self.shapes[known].revisited = true;
            return false;
        }
        self.by_address.insert(schema, self.shapes.len());
        self.shapes.push(Shape::default());
        true
    }

    /// Replaces a schema's own shape with an equal earlier one, if there is any.
    fn leave(&mut self, schema: &Schema) {
        let own = self.index(schema);
        let index_of = &mut |child: &Schema| Value::Int(self.index(child) as i64).into();
        let text = Node::from(keywords(schema, index_of)).to_string();
        self.shapes[own].small = schema.children().next().is_none() && text.len() < WORTH_SHARING;
        let equal = *self.by_text.entry(text).or_insert(own);
        // If it contains itself, its children already know it by its own index.
        if equal == own || self.shapes[own].revisited {
            for child in schema.children() {
                self.of_schema(child).uses += 1;
            }
        } else {
            self.by_address.insert(schema, equal);
        }
    }

    fn index(&self, schema: &Schema) -> usize {
        self.by_address[&ptr::from_ref(schema)]
    }

    fn of_schema(&mut self, schema: &Schema) -> &mut Shape {
        let index = self.index(schema);
        &mut self.shapes[index]
    }
}

struct Writer<'a> {
    shapes: Shapes,
    definitions: Vec<Entry>,
    /// The definitions that were reached too deep in the stack to be written at once.
    postponed: VecDeque<(usize, &'a Schema)>,
}

impl<'a> Writer<'a> {
    fn write(&mut self, schema: &'a Schema, depth: usize) -> Map {
        let is_too_deep = depth >= MAX_INLINE_DEPTH;
        let shape = self.shapes.of_schema(schema);
        // A schema that contains itself has two uses: from outside, and from within.
        if shape.small || (shape.uses < 2 && !is_too_deep) {
            return self.inline(schema, depth);
        }
        let next = self.definitions.len();
        let key = *shape.key.get_or_insert(next);
        if key == next {
            self.definitions
                .push(Entry::new(key.to_string(), Node::default()));
            if is_too_deep {
                self.postponed.push_back((key, schema));
            } else {
                self.definitions[key].value = self.inline(schema, depth).into();
            }
        }
        Map::from_unique(vec![Entry::new("$ref", format!("#/definitions/{key}"))])
    }

    fn inline(&mut self, schema: &'a Schema, depth: usize) -> Map {
        keywords(schema, &mut |child| self.write(child, depth + 1).into())
    }
}

fn keywords<'a>(schema: &'a Schema, child: &mut dyn FnMut(&'a Schema) -> Node) -> Map {
    let mut keywords = Keywords(schema.to_keywords(child));
    keywords.set(ID, schema.definition.as_deref());
    keywords.0
}
