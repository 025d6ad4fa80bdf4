//! Following Go's type names, across packages, to what they stand for.

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use kubemodel_schema::{SchemaRef, builtin};

use super::package::{Declaration, Field, Package, Type};
use super::tree::Tree;
use crate::Error;

/// Go forbids types that are only each other, but nothing has compiled this code.
const MOST_STEPS: usize = 64;

/// The packages parsed so far.
pub(super) struct Types<'a> {
    tree: &'a Tree,
    packages: HashMap<PathBuf, Rc<Package>>,
}

/// Where a type is written: its package, and its file's imports.
#[derive(Clone)]
pub(super) struct Scope {
    pub package: Rc<Package>,
    pub imports: Rc<[(Option<String>, String)]>,
}

/// What Go knows of a place.
#[derive(Clone, Default)]
pub(super) struct Resolved {
    pub name: Option<String>,
    pub doc: Option<String>,
    /// Whether the name is from a package that is not among the sources, such as Kubernetes' own.
    pub is_foreign: bool,
    pub body: Body,
}

#[derive(Clone, Default)]
pub(super) enum Body {
    Struct(Scope, Rc<[Field]>),
    /// A type of Kubernetes, whose nested types the built-in table names.
    BuiltIn(SchemaRef),
    #[default]
    Opaque,
}

/// What a name leads to.
pub(super) enum Target {
    Declared(Rc<Package>, Rc<Declaration>),
    /// A type of Kubernetes, from the built-in table.
    BuiltIn(SchemaRef),
    /// A type of a package that was not found, with its import path if that is clear.
    Absent(Option<String>),
    /// A predeclared type such as `string`, or a type parameter.
    Predeclared,
}

impl<'a> Types<'a> {
    pub(super) fn new(tree: &'a Tree) -> Self {
        Self {
            tree,
            packages: HashMap::new(),
        }
    }

    /// The type `name` of the package in `folder`, if it is a struct with `metadata`.
    pub(super) fn api_object(
        &mut self,
        folder: &Path,
        name: &str,
    ) -> Result<Option<Resolved>, Error> {
        let scope = Scope {
            package: self.package(folder)?,
            imports: Rc::new([]),
        };
        let object = self.resolve(scope, Type::named(None, name))?;
        let is_object = matches!(object.body, Body::Struct(..))
            && self.field(&object.body, "metadata")?.is_some();
        Ok(is_object.then_some(object))
    }

    /// The type and the doc of the field `key`. As in Go, the least deeply embedded one counts.
    pub(super) fn field(
        &mut self,
        parent: &Body,
        key: &str,
    ) -> Result<Option<(Resolved, Option<String>)>, Error> {
        let mut pending = VecDeque::from([parent.clone()]);
        for _ in 0..MOST_STEPS {
            match pending.pop_front() {
                Some(Body::Struct(scope, fields)) => {
                    if let Some(field) = fields.iter().find(|it| it.key.as_deref() == Some(key)) {
                        return Ok(Some((
                            self.resolve(scope, field.ty.clone())?,
                            field.doc.clone(),
                        )));
                    }
                    for embedded in fields.iter().filter(|it| it.key.is_none()) {
                        pending.push_back(self.resolve(scope.clone(), embedded.ty.clone())?.body);
                    }
                }
                Some(Body::BuiltIn(schema)) => {
                    if let Some(property) = schema.property(key) {
                        return Ok(Some((
                            built_in(super::hints::innermost(&property.schema)),
                            None,
                        )));
                    }
                }
                Some(Body::Opaque) => {}
                None => break,
            }
        }
        Ok(None)
    }

    fn resolve(&mut self, mut scope: Scope, mut ty: Type) -> Result<Resolved, Error> {
        let mut resolved = Resolved::default();
        for _ in 0..MOST_STEPS {
            let (package, name) = match ty {
                Type::Named { package, name, .. } => (package, name),
                Type::Struct(fields) => {
                    return Ok(Resolved {
                        body: Body::Struct(scope, fields),
                        ..resolved
                    });
                }
                Type::Collection(inner) => {
                    // The place is the item's, whatever the list is called.
                    (resolved, ty) = (Resolved::default(), Type::clone(&inner));
                    continue;
                }
                Type::Other => break,
            };
            match self.look_up(&scope, package.as_deref(), &name)? {
                Target::Declared(package, declaration) => {
                    if resolved.name.is_none() && !declaration.is_alias {
                        (resolved.name, resolved.doc) = (Some(name), declaration.doc.clone());
                    }
                    scope = Scope {
                        package,
                        imports: declaration.imports.clone(),
                    };
                    ty = declaration.ty.clone();
                }
                Target::BuiltIn(schema) => return Ok(resolved.foreign(name, Body::BuiltIn(schema))),
                Target::Absent(_) => return Ok(resolved.foreign(name, Body::Opaque)),
                Target::Predeclared => break,
            }
        }
        Ok(resolved)
    }

    pub(super) fn look_up(
        &mut self,
        scope: &Scope,
        qualifier: Option<&str>,
        name: &str,
    ) -> Result<Target, Error> {
        if qualifier.is_none()
            && let Some(declaration) = scope.package.types.get(name)
        {
            return Ok(Target::Declared(scope.package.clone(), declaration.clone()));
        }
        if !name.starts_with(char::is_uppercase) {
            return Ok(Target::Predeclared);
        }
        let paths = self.imports_called(scope, qualifier.unwrap_or("."))?;
        for &path in &paths {
            if let Some(schema) = builtin::definition(&definition_id(path, name)) {
                return Ok(Target::BuiltIn(schema));
            }
            if let Some(package) = self.imported(path)?
                && let Some(declaration) = package.types.get(name).cloned()
            {
                return Ok(Target::Declared(package, declaration));
            }
        }
        let path = paths.first().map(|&path| path.to_owned());
        Ok(qualifier.map_or(Target::Predeclared, |_| Target::Absent(path)))
    }

    /// The paths of the imports that go by `qualifier` in a file.
    fn imports_called<'s>(
        &mut self,
        scope: &'s Scope,
        qualifier: &str,
    ) -> Result<Vec<&'s str>, Error> {
        let mut paths = Vec::new();
        for (local, path) in scope.imports.iter() {
            if local.as_deref().or(path.rsplit('/').next()) == Some(qualifier) {
                paths.push(path.as_str());
            }
        }
        // A package need not be called as its folder is.
        for (_, path) in scope.imports.iter().filter(|(local, _)| local.is_none()) {
            if paths.is_empty()
                && qualifier != "."
                && self.imported(path)?.is_some_and(|it| it.name == qualifier)
            {
                paths.push(path);
            }
        }
        Ok(paths)
    }

    fn imported(&mut self, path: &str) -> Result<Option<Rc<Package>>, Error> {
        self.tree
            .locate(path)
            .map(|folder| self.package(&folder))
            .transpose()
    }

    pub(super) fn package(&mut self, folder: &Path) -> Result<Rc<Package>, Error> {
        if let Some(package) = self.packages.get(folder) {
            return Ok(package.clone());
        }
        let package = Rc::new(Package::read(folder, self.tree.import_path(folder))?);
        self.packages.insert(folder.to_owned(), package.clone());
        Ok(package)
    }
}

impl Resolved {
    /// Ends at the type `name`, whose package is not among the sources.
    fn foreign(self, name: String, body: Body) -> Self {
        Self {
            is_foreign: self.name.is_none(),
            name: self.name.or(Some(name)),
            body,
            ..self
        }
    }
}

fn built_in(schema: &SchemaRef) -> Resolved {
    let name = schema
        .definition
        .as_deref()
        .and_then(|id| id.rsplit('.').next());
    Resolved {
        name: name.map(str::to_owned),
        doc: None,
        is_foreign: true,
        body: Body::BuiltIn(schema.clone()),
    }
}

/// `io.k8s.api.core.v1.Pod`, for `k8s.io/api/core/v1` and `Pod`.
fn definition_id(import: &str, name: &str) -> String {
    let mut steps = import.split('/');
    let host = steps.next().unwrap_or_default().rsplit('.');
    host.chain(steps)
        .chain([name])
        .collect::<Vec<_>>()
        .join(".")
}
