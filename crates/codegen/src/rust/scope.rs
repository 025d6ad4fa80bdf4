//! How types are written in one module.

use std::collections::HashSet;

use kubemodel_schema::{Scalar, Schema, builtin};

use super::form::Form;
use super::go_names::GoNames;
use super::idents;
use super::item::{Item, ItemPath};
use crate::plan::{BuiltIn, OBJECT_META, PlaceId, Plan, Shape, Ty};

/// The oldest Kubernetes release that k8s-openapi has a feature for, after `1.`.
pub(crate) const OLDEST_FEATURE: u16 = 33;

/// One module of a package.
pub(super) struct Scope<'a> {
    pub plan: &'a Plan,
    pub form: Form<'a>,
    go_names: &'a GoNames<'a>,
    module: &'a [String],
    /// The names of its own types, which may hide the standard library's.
    declared: HashSet<&'a str>,
}

impl<'a> Scope<'a> {
    pub fn new(
        plan: &'a Plan,
        form: Form<'a>,
        go_names: &'a GoNames,
        module: &'a [String],
        items: &'a [Item],
    ) -> Self {
        let declared = items.iter().map(|item| item.name).collect();
        Self {
            plan,
            form,
            go_names,
            module,
            declared,
        }
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.declared.contains(name)
    }

    /// A type of the standard library, from its module there.
    pub fn standard(&self, module: &str, name: &str) -> String {
        if self.is_declared(name) {
            format!("std::{module}::{name}")
        } else {
            name.to_owned()
        }
    }

    pub fn optional(&self, ty: &str) -> String {
        format!("{}<{ty}>", self.standard("option", "Option"))
    }

    pub fn ty(&self, ty: &Ty) -> String {
        self.ty_around(ty, None)
    }

    /// `ty`, with a type of the user's inside its lists and maps if there is one.
    pub fn ty_around(&self, ty: &Ty, users: Option<&str>) -> String {
        if let Some(users) = users.filter(|_| ty == ty.innermost()) {
            return users.to_owned();
        }
        match ty {
            Ty::Any => "kubemodel::Value".to_owned(),
            Ty::Bool => "bool".to_owned(),
            Ty::Int32 => "i32".to_owned(),
            Ty::Int64 => "i64".to_owned(),
            Ty::Number => "f64".to_owned(),
            Ty::String => self.standard("string", "String"),
            Ty::DateTime => "kubemodel::DateTime".to_owned(),
            Ty::IntOrString => "kubemodel::IntOrString".to_owned(),
            Ty::Quantity => "kubemodel::k8s::Quantity".to_owned(),
            Ty::List(item) => format!(
                "{}<{}>",
                self.standard("vec", "Vec"),
                self.ty_around(item, users)
            ),
            Ty::Map(value) => {
                let map = self.standard("collections", "BTreeMap");
                format!(
                    "{map}<{}, {}>",
                    self.ty(&Ty::String),
                    self.ty_around(value, users)
                )
            }
            Ty::Nullable(inner) => self.optional(&self.ty_around(inner, users)),
            Ty::BuiltIn(built_in) => self.built_in(built_in),
            Ty::Place(id) => match &self.plan[*id].shape {
                Shape::Alias(Ty::BuiltIn(built_in)) => self.built_in(built_in),
                _ => self.path(*id),
            },
        }
    }

    /// What a setter takes for a value of `ty`, as the runtime's macro wants it.
    pub fn input(&self, ty: &Ty, users: Option<&str>) -> String {
        let element = |ty: &Ty| {
            let ty = if let Ty::Nullable(inner) = ty {
                inner
            } else {
                ty
            };
            self.ty_around(
                if *ty == Ty::Quantity {
                    &Ty::IntOrString
                } else {
                    ty
                },
                users,
            )
        };
        match ty {
            Ty::List(item) => format!("list({})", element(item)),
            Ty::Map(value) => format!("map({})", element(value)),
            _ => format!("one({})", element(ty)),
        }
    }

    /// The path from this module to the type at a place, by its Go name if it has one.
    pub fn path(&self, to: PlaceId) -> String {
        match self.go_names.declaration(self.plan, to) {
            Some(declaration) => self.relative(declaration),
            None => self.relative(&ItemPath::of(&self.plan[to])),
        }
    }

    /// The path from this module of the partial form to the item `name` of the whole one.
    pub fn in_whole_form(&self, name: &str) -> String {
        let down: String = self
            .module
            .iter()
            .map(|step| idents::module(step) + "::")
            .collect();
        "super::".repeat(self.module.len() + 1) + &down + name
    }

    fn built_in(&self, built_in: &BuiltIn) -> String {
        match self.form.partial.is_some() && &*built_in.id != OBJECT_META {
            true => format!("kubemodel::k8s::partial::{}", below_k8s(&built_in.id)),
            // A bundled family has the version feature's own types, as programs rely on.
            false if self.form.family.is_some() => {
                format!("kubemodel::k8s::{}", below_k8s(&built_in.id))
            }
            false => built_in_path(built_in),
        }
    }

    /// The path from this module to an item, which may be in another package.
    pub fn relative(&self, to: &ItemPath) -> String {
        let target = full_module(self.plan, to.package, &to.module);
        let shared = self
            .module
            .iter()
            .zip(&target)
            .take_while(|(ours, theirs)| ours == theirs)
            .count();
        let mut path = "super::".repeat(self.module.len() - shared);
        for step in &target[shared..] {
            path.extend([&idents::module(step), "::"]);
        }
        path + &to.name
    }
}

/// A module of a package, from the top of the output.
pub(super) fn full_module(plan: &Plan, package: usize, module: &[String]) -> Vec<String> {
    let package = &plan.packages[package];
    let top = [&package.group_module, &package.version_module];
    top.into_iter().chain(module).cloned().collect()
}

/// A type that needs a later release than the oldest version feature is named through the module
/// of that release, which has all its fields under any feature.
pub(crate) fn built_in_path(built_in: &BuiltIn) -> String {
    let below = below_k8s(&built_in.id);
    match built_in
        .since
        .map(|it| it.minor())
        .filter(|&it| it > OLDEST_FEATURE)
    {
        Some(minor) => format!("kubemodel::k8s::v1_{minor}::{below}"),
        None => format!("kubemodel::k8s::{below}"),
    }
}

fn below_k8s(id: &str) -> String {
    let steps: Vec<&str> = id.split('.').collect();
    steps[steps.len().saturating_sub(3)..].join("::")
}

/// Whether the struct `parent` would contain itself through a field of the type `field`.
pub(super) fn is_recursive(plan: &Plan, parent: PlaceId, field: &Ty) -> bool {
    let (mut pending, mut seen) = (vec![field], HashSet::new());
    while let Some(ty) = pending.pop() {
        match ty {
            Ty::Place(id) if *id == parent => return true,
            Ty::Place(id) if seen.insert(*id) => match &plan[*id].shape {
                Shape::Struct(fields) => pending.extend(fields.iter().map(|field| &field.ty)),
                Shape::Alias(ty) => pending.push(ty),
                Shape::Enum(_) => {}
            },
            _ => {}
        }
    }
    false
}

pub(super) fn has_default(plan: &Plan, ty: &Ty) -> bool {
    match ty {
        Ty::Place(id) => match &plan[*id].shape {
            Shape::Alias(ty) => has_default(plan, ty),
            _ => true,
        },
        Ty::BuiltIn(built_in) => {
            builtin::definition(&built_in.id).is_none_or(|it| !needs_time(&it))
        }
        _ => true,
    }
}

/// k8s-openapi has no `Default` for a type that needs a time.
pub(crate) fn needs_time(built_in: &Schema) -> bool {
    let required = built_in
        .required
        .iter()
        .filter_map(|name| built_in.property(name));
    let mut scalars = required.filter_map(|property| property.schema.scalar());
    scalars.any(|scalar| matches!(scalar, Scalar::Time | Scalar::MicroTime))
}
