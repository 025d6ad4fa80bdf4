//! `$ref`: finding targets, sharing them, and refusing circles that no value could end.

use std::collections::HashMap;
use std::ptr;
use std::sync::{Arc, OnceLock};

use kubemodel_document::Node;

use super::Setting;
use crate::{Fault, Schema, SchemaRef};

/// How many schemas may stand for one value, each through the next.
const MAX_CHAIN: usize = 64;

/// The referenced parts of one document.
pub(super) struct References<'a> {
    root: &'a Node,
    pointers: HashMap<&'a str, (&'a Node, Option<Arc<str>>)>,
    schemas: HashMap<*const Node, SchemaRef>,
    /// The length of the longest chain from each node; none while it is being measured.
    chains: HashMap<*const Node, Option<usize>>,
    unread: Vec<Target<'a>>,
}

/// A referenced node, whose schema has been handed out but not yet read.
pub(super) struct Target<'a> {
    pub node: &'a Node,
    pub id: Option<Arc<str>>,
    slot: Arc<OnceLock<SchemaRef>>,
}

impl Target<'_> {
    pub fn fill(self, schema: SchemaRef) {
        self.slot.get_or_init(|| schema);
    }
}

impl<'a> References<'a> {
    pub fn new(root: &'a Node) -> Self {
        Self {
            root,
            pointers: HashMap::new(),
            schemas: HashMap::new(),
            chains: HashMap::new(),
            unread: Vec::new(),
        }
    }

    pub fn next_unread(&mut self) -> Option<Target<'a>> {
        self.unread.pop()
    }

    /// The schema that `reference` names; with `named`, as a definition under its key.
    pub fn follow(&mut self, reference: Setting<'a>, named: bool) -> Result<SchemaRef, Fault> {
        let (node, id) = self.resolve(reference)?;
        self.schema_of(node, id.filter(|_| named))
    }

    /// The one schema of `node`, which must not be looked into until every target is filled.
    pub fn schema_of(&mut self, node: &'a Node, id: Option<Arc<str>>) -> Result<SchemaRef, Fault> {
        if let Some(schema) = self.schemas.get(&ptr::from_ref(node)) {
            return Ok(schema.clone());
        }
        self.measure_chain(node, 0)?;
        let slot = Arc::new(OnceLock::<SchemaRef>::new());
        self.unread.push(Target {
            node,
            id: id.clone(),
            slot: slot.clone(),
        });
        let schema = SchemaRef::lazy(move || {
            let mut schema = Schema::clone(slot.get().expect("the reader fills every target"));
            schema.definition = id.or(schema.definition);
            schema
        });
        self.schemas.insert(node, schema.clone());
        Ok(schema)
    }

    fn resolve(&mut self, reference: Setting<'a>) -> Result<(&'a Node, Option<Arc<str>>), Fault> {
        let text = reference.required_text()?;
        if let Some(known) = self.pointers.get(text) {
            return Ok(known.clone());
        }
        let Some(pointer) = text.strip_prefix('#') else {
            return Err(reference.fault(format!(
                "{text:?} leads to another document: only references that start with # are followed"
            )));
        };
        let steps: Vec<String> = pointer.split('/').skip(1).map(unescape).collect();
        let start = Some(self.root).filter(|_| pointer.is_empty() || pointer.starts_with('/'));
        let node = start.and_then(|root| steps.iter().try_fold(root, |node, key| step(node, key)));
        let node = node.ok_or_else(|| {
            reference.fault(format!("{text:?} leads to nothing in this document"))
        })?;
        let id = match steps.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["definitions" | "$defs", id] | ["components", "schemas", id] => Some(id.into()),
            [] => Some("Root".into()),
            _ => Some(steps.join(".").into()),
        };
        self.pointers.insert(text, (node, id.clone()));
        Ok((node, id))
    }

    /// Follows all that applies to the same value as `node`, which must come to an end.
    fn measure_chain(&mut self, node: &'a Node, depth: usize) -> Result<usize, Fault> {
        let too_long = || Fault::at(node, format!("more than {MAX_CHAIN} references in a row"));
        match self.chains.get(&ptr::from_ref(node)) {
            Some(&Some(length)) => return Ok(length),
            Some(None) => {
                let cause = "`$ref` is circular: this schema is defined as itself";
                return Err(Fault::at(node, cause));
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

fn step<'a>(node: &'a Node, key: &str) -> Option<&'a Node> {
    node.get(key)
        .or_else(|| node.items().get(key.parse::<usize>().ok()?))
}

/// Undoes the escapes of a URL fragment, then those of a JSON pointer.
fn unescape(step: &str) -> String {
    let mut parts = step.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match part
            .get(..2)
            .and_then(|hex| u8::from_str_radix(hex, 16).ok())
        {
            Some(byte) => bytes.extend([byte].into_iter().chain(part.bytes().skip(2))),
            None => bytes.extend([b'%'].into_iter().chain(part.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes)
        .replace("~1", "/")
        .replace("~0", "~")
}
