//! A model file to a [`SchemaSet`]. The format is described in `docs/maintaining.md`.

use std::collections::{BTreeMap, HashMap};

use kubemodel_document::{Document, Entry, Node, parse_all};

use crate::read::{Dialect, Reader, Setting, keywords, only_document};
use crate::{
    Additional, Kind, KubernetesVersion, NodeError, Property, Provenance, Schema, SchemaError,
    SchemaRef, SchemaSet, Type, VersionRange, builtin, type_name,
};

/// Loads the files of a family, each a name and a text. The others add only definitions to the first.
pub(super) fn load(files: &[(&str, &str)]) -> Result<SchemaSet, SchemaError> {
    let parse = |(name, text): &(&str, &str)| only_document(name, parse_all(text));
    let documents = files.iter().map(parse).collect::<Result<Vec<_>, _>>()?;
    let place = |error: NodeError, file: usize| error.in_file(files[file].0, &documents[file]);
    let mut model = Model::new(&documents).map_err(|error| place(error, 0))?;
    model.build().map_err(|error| place(error, model.file))
}

/// One version of one group.
struct Model<'a> {
    root: &'a Node,
    prefix: &'a str,
    release: KubernetesVersion,
    /// Each with the index of its file.
    definitions: BTreeMap<&'a str, (&'a Node, usize)>,
    /// The file being read, which after an error is the file that has it.
    file: usize,
    /// By the name that refers to them; none while one is being built.
    named: HashMap<String, Option<SchemaRef>>,
}

impl<'a> Model<'a> {
    fn new(documents: &'a [Document]) -> Result<Self, NodeError> {
        let root = &documents[0].root;
        let release = Setting::of(root, "kubernetes");
        let parsed = release.text()?.map(str::parse).transpose();
        let parsed = parsed.map_err(|error| release.error(format!("is wrong: {error}")))?;
        let mut definitions = BTreeMap::new();
        for (file, document) in documents.iter().enumerate() {
            for entry in Setting::of(&document.root, "definitions").entries()? {
                definitions.insert(entry.key.as_str(), (&entry.value, file));
            }
        }
        Ok(Self {
            root,
            prefix: Setting::of(root, "prefix").required_text()?,
            release: parsed.unwrap_or_default(),
            definitions,
            file: 0,
            named: HashMap::new(),
        })
    }

    fn build(&mut self) -> Result<SchemaSet, NodeError> {
        let mut set = SchemaSet::default();
        for (name, (node, _)) in self.definitions.clone() {
            let id = format!("{}.{name}", self.prefix);
            set.definitions.insert(id.into(), self.named(name, node)?);
        }
        for entry in Setting::of(self.root, "kinds").entries()? {
            set.kinds.push(self.kind(entry)?.into());
        }
        // Nothing may reach these, and a misspelled name would then go unnoticed.
        for entry in Setting::of(self.root, "builtins").entries()? {
            self.named(&entry.key, &entry.value)?;
        }
        Ok(set)
    }

    fn kind(&mut self, entry: &Entry) -> Result<Kind, NodeError> {
        let group = Setting::of(self.root, "group").required_text()?;
        let version = Setting::of(self.root, "version").required_text()?;
        let schema = self.named(&entry.key, &entry.value)?;
        let mut kind = Kind::new(&format!("{group}/{version}"), &entry.key, schema);
        kind.provenance = Provenance::Bundled;
        kind.set_names(entry.into(), entry.into())?;
        kind.set_serving(entry.into())?;
        Ok(kind)
    }

    /// The definition, alias or built-in type that `name` refers to at `place`.
    fn named(&mut self, name: &str, place: &Node) -> Result<SchemaRef, NodeError> {
        let local = name
            .strip_prefix(self.prefix)
            .and_then(|it| it.strip_prefix('.'));
        let name = local.unwrap_or(builtin::short_id(name));
        match self.named.get(name) {
            Some(Some(schema)) => return Ok(schema.clone()),
            Some(None) => return Err(NodeError::at(place, format!("{name} contains itself"))),
            None => self.named.insert(name.to_owned(), None),
        };
        let referrer = std::mem::take(&mut self.file);
        let schema = if let Some(&(node, file)) = self.definitions.get(name) {
            self.file = file;
            self.definition(name, node)?
        } else if let Some(node) = self.root.at(&["aliases", name]) {
            self.schema(node, None)?
        } else if let Some(original) = builtin::definitions::find(name) {
            let schema = self.inline(&original, place)?;
            match self.root.at(&["builtins", name]) {
                Some(overrides) => self.schema(overrides, Some(schema))?,
                None => schema,
            }
        } else {
            self.file = referrer;
            return Err(NodeError::at(place, format!("there is no type {name}")));
        };
        self.file = referrer;
        self.named.insert(name.to_owned(), Some(schema.clone()));
        Ok(schema)
    }

    fn definition(&mut self, name: &str, node: &Node) -> Result<SchemaRef, NodeError> {
        let mut schema = Schema::clone(&*self.schema(node, None)?);
        schema.definition = Some(format!("{}.{name}", self.prefix).into());
        schema.description = node.str_at(&["description"]).map(Box::from);
        if self.root.at(&["kinds", name]).is_some() {
            for (field, ty) in [
                ("apiVersion", "string"),
                ("kind", "string"),
                ("metadata", "meta.v1.ObjectMeta"),
            ] {
                if schema.property(field).is_none() {
                    set_field(&mut schema, Property::new(field, self.of_type(ty, node)?));
                }
            }
        }
        Ok(schema.into())
    }

    /// A built-in type as a CRD inlines it: the fields of one release, with this model's overrides.
    fn inline(&mut self, original: &Schema, place: &Node) -> Result<SchemaRef, NodeError> {
        let mut schema = original.clone();
        schema.retain_fields(|field| field.versions.contains(self.release));
        schema
            .properties
            .iter_mut()
            .for_each(|field| field.versions = VersionRange::ALL);
        let mut failure = None;
        let schema = schema.map_children(|child| {
            let inlined = match &child.definition {
                Some(id) => self.named(id, place),
                None => self.inline(child, place),
            };
            inlined
                .map_err(|error| failure = Some(error))
                .unwrap_or_else(|()| child.clone())
        });
        failure.map_or(Ok(schema.into()), Err)
    }

    fn of_type(&mut self, name: &str, place: &Node) -> Result<SchemaRef, NodeError> {
        type_name::parse(name, &mut |name| self.named(name, place))
    }

    /// Reads `node`: a type of its own if it names one, and otherwise changes to `inherited`.
    fn schema(
        &mut self,
        node: &Node,
        inherited: Option<SchemaRef>,
    ) -> Result<SchemaRef, NodeError> {
        let base = match node.as_str().or(Setting::of(node, "type").text()?) {
            Some(name) => self.of_type(name, node)?,
            None if node.get("properties").is_some() => {
                inherited.unwrap_or(Schema::of(Type::Object).into())
            }
            None => inherited.unwrap_or(Schema::default().into()),
        };
        // A description beside a named type is about the field, and leaves the type shared.
        let changes =
            |key: &str| key != "type" && (key != "description" || base.definition.is_none());
        let mut overrides = node
            .entries()
            .iter()
            .filter(|entry| changes(&entry.key))
            .peekable();
        if overrides.peek().is_none() {
            return Ok(base.clone());
        }
        let mut schema = Schema::clone(&base);
        for entry in overrides {
            self.apply(&mut schema, node, entry.into())?;
        }
        Ok(schema.into())
    }

    fn apply(
        &mut self,
        schema: &mut Schema,
        node: &Node,
        keyword: Setting<'_>,
    ) -> Result<(), NodeError> {
        match (keyword.key, keyword.node()) {
            ("properties", _) => {
                for entry in keyword.entries()? {
                    self.field(schema, entry)?;
                }
            }
            ("knownValues", _) => schema.known_values = keyword.names()?,
            ("only", _) => {
                let kept = keyword.names()?;
                if let Some(name) = kept.iter().find(|name| schema.property(name).is_none()) {
                    return Err(keyword.error(format!("names {name}, which is not a field here")));
                }
                schema.retain_fields(|field| kept.contains(&field.name));
            }
            ("items", Some(items)) => {
                schema.items = Some(self.schema(items, schema.items.clone())?)
            }
            ("additionalProperties", values) => {
                let inherited = match std::mem::take(&mut schema.additional) {
                    Additional::Values(inherited) => Some(inherited),
                    _ => None,
                };
                if let Some(values) = values {
                    schema.additional = Additional::Values(self.schema(values, inherited)?);
                }
            }
            _ => {
                let branch = &mut |node| Reader::new(node, Dialect::Crd).read(node);
                if !keywords::apply(schema, node, keyword, branch)? {
                    return Err(keyword.error("is not a keyword"));
                }
            }
        }
        Ok(())
    }

    fn field(&mut self, schema: &mut Schema, entry: &Entry) -> Result<(), NodeError> {
        let (name, node) = (entry.key.as_str(), &entry.value);
        let inherited = schema.property(name).map(|field| field.schema.clone());
        let typed = node.as_str().is_some() || node.get("type").is_some();
        if inherited.is_none() && !typed && node.get("properties").is_none() {
            return Err(Setting::from(entry).error("is not a field here, and has no type"));
        }
        if node.is_null() {
            schema.retain_fields(|field| field.name != name);
            return Ok(());
        }
        let mut field = Property::new(name, self.schema(node, inherited)?);
        if field.schema.definition.is_some() {
            field.description = node.str_at(&["description"]).map(Box::from);
        }
        set_field(schema, field);
        Ok(())
    }
}

fn set_field(schema: &mut Schema, field: Property) {
    match schema
        .properties
        .binary_search_by(|known| known.name.cmp(&field.name))
    {
        Ok(index) => schema.properties[index] = field,
        Err(index) => schema.properties.insert(index, field),
    }
}
