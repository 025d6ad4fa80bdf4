//! Recording [`TypeNames`], by following each kind's Go type wherever its schema leads.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use kubemodel_schema::{Kind, Schema};

use super::package::{Declaration, Field, Package, Type};
use super::tree::{Tree, is_api_version};
use super::types::{Scope, Target, Types};
use crate::Error;
use crate::plan::words::snake;
use crate::type_names::{GoType, TypeNames, TypeRef};

/// How many names may lead to each other at one place. Nothing has compiled this code, so it may
/// have types that are only each other.
const MOST_NAMES_AT_A_PLACE: usize = 32;

/// Modules whose names are not recorded. Kubernetes' types have models of their own, and
/// protobuf's wrappers, times and structs are plain values in JSON.
const COMMON_MODULES: [&str; 6] = [
    "github.com/gogo/protobuf/",
    "github.com/golang/protobuf/",
    "google.golang.org/protobuf/",
    "k8s.io/api/",
    "k8s.io/apiextensions-apiserver/",
    "k8s.io/apimachinery/",
];

/// Not public API: what was read from Go sources.
#[derive(Debug, Default)]
pub struct Recording {
    /// The names.
    pub names: TypeNames,
    /// The imports that were not found, so that the types inside their types have no names.
    pub absent_packages: BTreeSet<String>,
}

pub(super) struct Recorder<'a, 't> {
    tree: &'a Tree,
    types: &'a mut Types<'t>,
    recording: Recording,
    /// The JSON keys of each type at each schema where it has been followed.
    visited: HashMap<(TypeId, *const Schema), Vec<String>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct TypeId {
    package: String,
    name: String,
}

/// A type as it is written somewhere.
#[derive(Clone)]
struct Written {
    ty: Type,
    scope: Scope,
    /// What the type parameters stand for, inside a generic type.
    arguments: Rc<HashMap<String, Written>>,
}

/// A schema, and what is known about the way to it.
#[derive(Clone, Copy)]
struct Site<'s> {
    schema: &'s Schema,
    /// The name for an anonymous struct here.
    fallback: &'s TypeId,
    names_followed: usize,
}

/// What a type turned out to be.
#[derive(Default)]
struct Followed {
    /// The named type, and how many lists or maps are around it.
    named: Option<(usize, TypeId)>,
    /// The keys of the schema that are its fields.
    keys: Vec<String>,
}

impl<'a, 't> Recorder<'a, 't> {
    pub(super) fn new(tree: &'a Tree, types: &'a mut Types<'t>) -> Self {
        Self {
            tree,
            types,
            recording: Recording::default(),
            visited: HashMap::new(),
        }
    }

    pub(super) fn finish(self) -> Recording {
        self.recording
    }

    /// Records the types of `kind`, if Go declares it.
    pub(super) fn kind(&mut self, kind: &Kind) -> Result<(), Error> {
        let Some((package, name)) = self.root(kind)? else {
            return Ok(());
        };
        let id = TypeId {
            package: package.import_path.clone(),
            name,
        };
        let site = Site {
            schema: &kind.schema,
            fallback: &id,
            names_followed: 0,
        };
        let declaration = package.types[&id.name].clone();
        let written = Written::of(package.clone(), &declaration, HashMap::new());
        self.declare(&package, id.clone(), &written, site)?;
        self.entry(&id).doc.clone_from(&declaration.doc);
        let names = &mut self.recording.names;
        let recorded = names.packages.entry(id.package.clone()).or_default();
        recorded.api_version.get_or_insert(kind.api_version());
        let key = format!("{}/{}", kind.api_version(), kind.name);
        (names.kinds.entry(key).or_default()).extend([id.reference(0, "")]);
        Ok(())
    }

    /// The package and the name of the API object that is called as the kind is.
    fn root(&mut self, kind: &Kind) -> Result<Option<(Rc<Package>, String)>, Error> {
        // Go exports only names that begin with a capital, which a kind need not.
        let mut name = kind.name.to_string();
        if let Some(first) = name.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        for folder in self.tree.candidates(kind, &name) {
            let last = folder.file_name().unwrap_or_default().to_string_lossy();
            if is_api_version(&last) && last != kind.version.as_str() {
                continue;
            }
            if self.types.api_object(folder, &name)?.is_some() {
                return Ok(Some((self.types.package(folder)?, name)));
            }
        }
        Ok(None)
    }

    fn follow(&mut self, written: &Written, site: Site) -> Result<Followed, Error> {
        match &written.ty {
            _ if site.names_followed > MOST_NAMES_AT_A_PLACE => Ok(Followed::default()),
            Type::Named {
                package,
                name,
                arguments,
            } => self.follow_name(written, package.as_deref(), name, arguments, site),
            Type::Collection(item) => {
                let items = site.schema.items.as_deref().or(site.schema.values());
                let Some(site) = items.and_then(|items| Site::inside(items, site.fallback)) else {
                    return Ok(Followed::default());
                };
                let item = self.follow(&written.with(item), site)?;
                Ok(Followed {
                    named: item.named.map(|(depth, id)| (depth + 1, id)),
                    keys: Vec::new(),
                })
            }
            Type::Struct(_) if !site.schema.properties.is_empty() => {
                self.entry(site.fallback).anonymous = true;
                self.declare(&written.scope.package, site.fallback.clone(), written, site)
            }
            Type::Struct(_) | Type::Other => Ok(Followed::default()),
        }
    }

    fn follow_name(
        &mut self,
        written: &Written,
        qualifier: Option<&str>,
        name: &str,
        arguments: &[Type],
        mut site: Site,
    ) -> Result<Followed, Error> {
        site.names_followed += 1;
        if let Some(argument) = written.arguments.get(name).filter(|_| qualifier.is_none()) {
            return self.follow(argument, site);
        }
        match self.types.look_up(&written.scope, qualifier, name)? {
            Target::Declared(package, declaration) if !is_common(&package.import_path) => {
                let arguments: Vec<_> = arguments.iter().map(|it| written.with(it)).collect();
                let id = TypeId {
                    package: package.import_path.clone(),
                    name: instance_name(name, &arguments),
                };
                let bound = declaration.parameters.iter().cloned().zip(arguments);
                let written = Written::of(package.clone(), &declaration, bound.collect());
                let entry = self.entry(&id);
                (entry.alias, entry.doc) = (declaration.is_alias, declaration.doc.clone());
                self.declare(&package, id, &written, site)
            }
            Target::Absent(Some(package)) if !is_common(&package) && !is_standard(&package) => {
                self.recording.absent_packages.insert(package.clone());
                let name = name.to_owned();
                let id = TypeId { package, name };
                self.entry(&id);
                Ok(Followed {
                    named: Some((0, id)),
                    keys: Vec::new(),
                })
            }
            Target::BuiltIn(built_in) => {
                let keys = built_in.properties.iter().map(|it| it.name.to_string());
                let keys = keys.filter(|key| site.schema.property(key).is_some());
                Ok(Followed {
                    named: None,
                    keys: keys.collect(),
                })
            }
            _ => Ok(Followed::default()),
        }
    }

    /// Records that the type `id` of `package` is defined as `written`.
    fn declare(
        &mut self,
        package: &Package,
        id: TypeId,
        written: &Written,
        site: Site,
    ) -> Result<Followed, Error> {
        let visit = (id.clone(), std::ptr::from_ref(site.schema));
        if !self.visited.contains_key(&visit) {
            self.visited.insert(visit.clone(), Vec::new());
            self.entry(&id);
            if let Some(recorded) = self.recording.names.packages.get_mut(&package.import_path) {
                recorded.api_version = recorded.api_version.take().or(package.api_version());
            }
            let keys = if let Type::Struct(fields) = &written.ty {
                self.fields(&id, fields, written, site)?
            } else {
                let fallback = &id.inner("item");
                let underlying = self.follow(written, Site { fallback, ..site })?;
                let reference = underlying.reference(&id);
                self.entry(&id).underlying.extend(reference);
                underlying.keys
            };
            self.visited.insert(visit.clone(), keys);
        }
        Ok(Followed {
            named: Some((0, id)),
            keys: self.visited[&visit].clone(),
        })
    }

    /// Records the fields of the struct `id`, and returns the keys that they cover.
    fn fields(
        &mut self,
        id: &TypeId,
        fields: &[Field],
        written: &Written,
        site: Site,
    ) -> Result<Vec<String>, Error> {
        let mut keys = Vec::new();
        for field in fields.iter().filter(|field| field.key.is_none()) {
            let fallback = &id.inner("embedded");
            let embedded = self.follow(&written.with(&field.ty), Site { fallback, ..site })?;
            if let Some((0, inner)) = embedded
                .named
                .as_ref()
                .filter(|_| !embedded.keys.is_empty())
            {
                self.entry(inner).add_keys(embedded.keys.clone());
                self.entry(id).embeds.extend(embedded.reference(id));
            }
            keys.extend(embedded.keys);
        }
        let alternatives = written.scope.package.oneof_fields(&id.name, fields);
        for field in fields.iter().chain(alternatives) {
            let mut spellings = field.key.iter().chain(&field.protobuf_key);
            let Some(property) = spellings.find_map(|key| site.schema.property(key)) else {
                continue;
            };
            let key = property.name.to_string();
            let fallback = id.inner(&key);
            let reference = match Site::inside(&property.schema, &fallback) {
                Some(site) => self.follow(&written.with(&field.ty), site)?.reference(id),
                None => None,
            };
            if reference.is_some() || keys.contains(&key) {
                let types = self.entry(id).fields.entry(key.clone()).or_default();
                types.extend(reference);
            }
            keys.push(key);
        }
        Ok(keys)
    }

    fn entry(&mut self, id: &TypeId) -> &mut GoType {
        let packages = &mut self.recording.names.packages;
        let package = packages.entry(id.package.clone()).or_default();
        package.types.entry(id.name.clone()).or_default()
    }
}

impl TypeId {
    /// A name for an anonymous struct inside this type. No name in Go has a dash.
    fn inner(&self, key: &str) -> Self {
        Self {
            package: self.package.clone(),
            name: format!("{}-{}", self.name, snake(key)),
        }
    }

    fn reference(&self, depth: usize, from_package: &str) -> TypeRef {
        TypeRef {
            depth,
            package: Some(self.package.clone()).filter(|it| it != from_package),
            name: self.name.clone(),
        }
    }
}

impl Followed {
    fn reference(&self, from: &TypeId) -> Option<TypeRef> {
        let (depth, id) = self.named.as_ref()?;
        Some(id.reference(*depth, &from.package))
    }
}

impl Written {
    fn of(package: Rc<Package>, declared: &Declaration, arguments: HashMap<String, Self>) -> Self {
        Self {
            ty: declared.ty.clone(),
            scope: Scope {
                package,
                imports: declared.imports.clone(),
            },
            arguments: arguments.into(),
        }
    }

    /// Another type that is written in the same declaration.
    fn with(&self, ty: &Type) -> Self {
        Self {
            ty: ty.clone(),
            ..self.clone()
        }
    }

    /// The type's name, without its package, for the name of a generic type's instance.
    fn word(&self) -> String {
        match &self.ty {
            Type::Named { name, .. } => self.arguments.get(name).map_or(name.clone(), Self::word),
            Type::Collection(item) => format!("{}_List", self.with(item).word()),
            Type::Struct(_) | Type::Other => "Any".to_owned(),
        }
    }
}

impl<'s> Site<'s> {
    /// The site of a field or an item. A named definition has a name already, and may contain itself.
    fn inside(schema: &'s Schema, fallback: &'s TypeId) -> Option<Self> {
        schema.definition.is_none().then_some(Self {
            schema,
            fallback,
            names_followed: 0,
        })
    }
}

/// `Limit_Memory` for `Limit[Memory]`: each instance of a generic type is a type of its own.
fn instance_name(name: &str, arguments: &[Written]) -> String {
    let words = arguments.iter().map(Written::word);
    words.fold(name.to_owned(), |name, word| format!("{name}_{word}"))
}

fn is_common(import_path: &str) -> bool {
    (COMMON_MODULES.iter()).any(|module| import_path.starts_with(module))
}

/// The paths of Go's standard library begin with no host.
fn is_standard(import_path: &str) -> bool {
    !import_path
        .split('/')
        .next()
        .is_some_and(|host| host.contains('.'))
}
