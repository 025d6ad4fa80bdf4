//! `$ref`: finding targets, sharing them, and refusing a schema that is defined as itself.

use std::collections::HashMap;
use std::ptr;
use std::sync::{Arc, OnceLock};

use kubemodel_document::Node;

use super::Setting;
use super::budget::CopyBudget;
use super::pointer::Pointers;
use crate::limits::MAX_CHAIN;
use crate::walk::tree_size;
use crate::{NodeError, Schema, SchemaRef};

/// The referenced parts of one document.
pub(super) struct References<'a> {
    pointers: Pointers<'a>,
    budget: CopyBudget,
    /// By the text of the reference.
    resolved: HashMap<&'a str, (&'a Node, Arc<str>)>,
    schemas: HashMap<*const Node, SchemaRef>,
    /// The length of the longest chain from each node; none while it is being measured.
    chains: HashMap<*const Node, Option<usize>>,
    unread: Vec<Target<'a>>,
}

/// A referenced node, whose schema has been handed out but not yet read.
pub(super) struct Target<'a> {
    pub node: &'a Node,
    pub id: Option<Arc<str>>,
    schema: SchemaRef,
    slot: Arc<OnceLock<SchemaRef>>,
}

impl Target<'_> {
    /// Takes what was read from the node, and returns the schema that was handed out for it.
    pub fn fill(self, read: SchemaRef) -> SchemaRef {
        self.slot.get_or_init(|| read);
        self.schema
    }
}

impl<'a> References<'a> {
    pub fn new(root: &'a Node, budget: CopyBudget) -> Self {
        Self {
            pointers: Pointers::new(root),
            budget,
            resolved: HashMap::new(),
            schemas: HashMap::new(),
            chains: HashMap::new(),
            unread: Vec::new(),
        }
    }

    pub fn next_unread(&mut self) -> Option<Target<'a>> {
        self.unread.pop()
    }

    /// The schema that `reference` names; with `named`, as a definition under its key.
    pub fn follow(&mut self, reference: Setting<'a>, named: bool) -> Result<SchemaRef, NodeError> {
        let (node, id) = self.resolve(reference)?;
        self.schema_of(node, named.then_some(id))
    }

    /// The one schema of `node`, which must not be used until every target is filled.
    pub fn schema_of(
        &mut self,
        node: &'a Node,
        id: Option<Arc<str>>,
    ) -> Result<SchemaRef, NodeError> {
        if let Some(schema) = self.schemas.get(&ptr::from_ref(node)) {
            return Ok(schema.clone());
        }
        self.measure_chain(node, 0)?;
        let slot = Arc::new(OnceLock::<SchemaRef>::new());
        let (filled, name, budget) = (slot.clone(), id.clone(), self.budget.clone());
        let schema = SchemaRef::lazy(move || {
            let read = Arc::into_inner(filled).and_then(OnceLock::into_inner);
            let mut schema = match read.expect("the reader fills every target").try_unwrap() {
                Ok(schema) => schema,
                Err(shared) if budget.allows_copy_of(&shared) => Schema::clone(&shared),
                Err(_) => Schema::default(),
            };
            schema.definition = name.or(schema.definition);
            schema
        });
        self.unread.push(Target {
            node,
            id,
            schema: schema.clone(),
            slot,
        });
        self.schemas.insert(node, schema.clone());
        Ok(schema)
    }

    /// The node that `reference` points to, and its id as a definition.
    fn resolve(&mut self, reference: Setting<'a>) -> Result<(&'a Node, Arc<str>), NodeError> {
        let text = reference.required_text()?;
        if let Some(known) = self.resolved.get(text) {
            return Ok(known.clone());
        }
        let Some(pointer) = text.strip_prefix('#') else {
            return Err(reference.error(format!(
                "{text:?} leads to another document: only references that start with # are followed"
            )));
        };
        let (node, keys) = self.pointers.find(pointer).ok_or_else(|| {
            reference.error(format!("{text:?} leads to nothing in this document"))
        })?;
        let id: Arc<str> = match keys.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["definitions" | "$defs", id] | ["components", "schemas", id] => id.into(),
            [] => "Root".into(),
            _ => {
                // A part of another schema is read a second time.
                self.budget.spend(tree_size(node));
                self.budget.check(node)?;
                keys.join(".").into()
            }
        };
        self.resolved.insert(text, (node, id.clone()));
        Ok((node, id))
    }

    /// The longest chain of schemas that apply to the same value as `node`, which must be finite.
    fn measure_chain(&mut self, node: &'a Node, depth: usize) -> Result<usize, NodeError> {
        let too_long = || {
            let cause = format!(
                "more than the limit of {MAX_CHAIN} references in a row apply to one value"
            );
            NodeError::at(node, cause)
        };
        match self.chains.get(&ptr::from_ref(node)) {
            Some(&Some(length)) => return Ok(length),
            Some(None) => {
                let cause = "`$ref` is circular: this schema is defined as itself";
                return Err(NodeError::at(node, cause));
            }
            None if depth > MAX_CHAIN => return Err(too_long()),
            None => self.chains.insert(node, None),
        };
        let lists = ["allOf", "anyOf", "oneOf"].map(|key| node.get(key));
        let singles = ["not", "if", "then", "else"].map(|key| node.get(key));
        let mut next: Vec<_> = lists.into_iter().flatten().flat_map(Node::items).collect();
        next.extend(singles.into_iter().flatten());
        if let Ok(reference) = Setting::of(node, "$ref").required() {
            next.push(self.resolve(reference)?.0);
        }
        let mut length = 0;
        for node in next {
            length = length.max(1 + self.measure_chain(node, depth + 1)?);
        }
        if length > MAX_CHAIN {
            return Err(too_long());
        }
        self.chains.insert(node, Some(length));
        Ok(length)
    }
}
