//! The names and descriptions that `--go-src` gives to places, instead of the scheme's.

use std::collections::{HashMap, HashSet};

use kubemodel_schema::{Additional, Kind, SchemaRef};

use super::tree::Tree;
use super::types::{Resolved, Types};
use crate::Error;
use crate::plan::{Hint, from_go};

pub(super) struct HintCollector<'a, 't> {
    tree: &'a Tree,
    types: &'a mut Types<'t>,
    found: Vec<Found>,
}

struct Found {
    api_version: String,
    address: String,
    is_foreign: bool,
    hint: Hint,
}

impl<'a, 't> HintCollector<'a, 't> {
    pub(super) fn new(tree: &'a Tree, types: &'a mut Types<'t>) -> Self {
        Self {
            tree,
            types,
            found: Vec::new(),
        }
    }

    /// Gathers the hints for `kind`, and tells whether Go declares it.
    pub(super) fn kind(&mut self, kind: &Kind) -> Result<bool, Error> {
        let Some(root) = self.root(kind)? else {
            return Ok(false);
        };
        let api_version = kind.api_version();
        let address = format!("{api_version}/{}", kind.name);
        // The CRD's own words about the kind are those of its Go type, or better.
        let doc = root.doc.filter(|_| kind.schema.description.is_none());
        let hint = Hint {
            doc,
            ..Hint::default()
        };
        self.found.push(Found {
            api_version: api_version.clone(),
            address: address.clone(),
            is_foreign: false,
            hint,
        });
        let mut pending = vec![(address, &kind.schema, root.body)];
        while let Some((parent, schema, body)) = pending.pop() {
            for property in &schema.properties {
                let Some((ty, field_doc)) = self.types.field(&body, &property.name)? else {
                    continue;
                };
                let address = format!("{parent}.{}", property.name);
                let inner = innermost(&property.schema);
                // A named definition has a name already, and may contain itself.
                if inner.definition.is_none() {
                    pending.push((address.clone(), inner, ty.body));
                }
                let hint = Hint {
                    name: ty.name.as_deref().map(from_go),
                    doc: ty.doc,
                    field_doc,
                };
                self.found.push(Found {
                    api_version: api_version.clone(),
                    address,
                    is_foreign: ty.is_foreign,
                    hint,
                });
            }
        }
        Ok(true)
    }

    /// The struct that has the kind's name and is an API object.
    fn root(&mut self, kind: &Kind) -> Result<Option<Resolved>, Error> {
        for folder in self.tree.candidates(kind, &kind.name) {
            if let Some(root) = self.types.api_object(folder, &kind.name)? {
                return Ok(Some(root));
            }
        }
        Ok(None)
    }

    /// The hints by address. A type from outside the sources gets no name if one inside has it.
    pub(super) fn into_hints(self) -> HashMap<String, Hint> {
        let name_of = |it: &Found| (it.api_version.clone(), it.hint.name.clone());
        let own: HashSet<_> = self
            .found
            .iter()
            .filter(|it| !it.is_foreign)
            .map(name_of)
            .collect();
        let drop_taken_name = |mut found: Found| {
            if found.is_foreign && own.contains(&name_of(&found)) {
                found.hint.name = None;
            }
            (found.address, found.hint)
        };
        self.found.into_iter().map(drop_taken_name).collect()
    }
}

/// What is left of `schema` inside all lists and maps.
pub(super) fn innermost(mut schema: &SchemaRef) -> &SchemaRef {
    while schema.definition.is_none() && schema.properties.is_empty() {
        schema = match (&schema.items, &schema.additional) {
            (Some(inner), _) | (None, Additional::Values(inner)) => inner,
            _ => break,
        };
    }
    schema
}
