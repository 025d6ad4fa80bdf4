//! The types of an expression, checked as the server checks them before it stores one.

mod checker;
mod literals;
mod overload;
mod types;

use std::collections::HashMap;

use kubemodel_schema::{KubernetesVersion, Schema};

use crate::estimate::Place;
use crate::syntax::{self, Expr};
use crate::{CompileError, Program};

use checker::Checker;
pub use types::Type;

/// The variables that an expression may use, with their types.
#[derive(Clone, Debug, Default)]
pub struct Environment<'s> {
    /// The release of the server that is given the expression.
    version: KubernetesVersion,
    variables: Vec<(&'static str, Type<'s>)>,
    /// The schemas that bound the sizes of some of them.
    schemas: Vec<(&'static str, Place<'s>)>,
    /// Whether `dyn` stands in for types that we were not told.
    is_approximate: bool,
    has_bind_macro: bool,
}

/// An expression whose types agree.
#[derive(Debug)]
pub struct Checked<'s> {
    root: Box<Expr>,
    /// The type of each part, by its address.
    types: HashMap<*const Expr, Type<'s>>,
    used: Vec<&'static str>,
    pub(crate) schemas: Vec<(&'static str, Place<'s>)>,
    pub(crate) version: KubernetesVersion,
}

impl<'s> Environment<'s> {
    /// An environment without variables.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the rules of `schema` see; none if it leaves its type unstated.
    pub fn for_rule(
        schema: &'s Schema,
        is_resource_root: bool,
        optional_old_self: bool,
    ) -> Option<Self> {
        let this = Type::of_schema("self", schema, is_resource_root)?;
        let old = if optional_old_self {
            Type::optional(this.clone())
        } else {
            this.clone()
        };
        let place = Place::Declared(schema, is_resource_root);
        let environment = Self::new().variable("self", this).variable("oldSelf", old);
        Some(Self {
            schemas: vec![("self", place), ("oldSelf", place)],
            ..environment
        })
    }

    pub(crate) fn for_any_rule() -> Self {
        let approximate = Self {
            is_approximate: true,
            version: KubernetesVersion::NEWEST,
            ..Self::new()
        };
        approximate
            .variable("self", Type::Dyn)
            .variable("oldSelf", Type::Dyn)
    }

    /// Has the functions, macros and costs that a server of this release gives a new expression.
    pub fn of_release(self, version: KubernetesVersion) -> Self {
        Self { version, ..self }
    }

    /// Allows `cel.bind(name, value, expression)`.
    pub fn with_bind_macro(self) -> Self {
        Self {
            has_bind_macro: true,
            ..self
        }
    }

    /// Adds a variable.
    pub fn variable(mut self, name: &'static str, ty: Type<'s>) -> Self {
        self.variables.push((name, ty));
        self
    }

    /// Adds a variable whose type and largest size come from `schema`; none if that leaves its type
    /// unstated.
    pub fn typed_variable(
        mut self,
        name: &'static str,
        schema: &'s Schema,
        is_resource_root: bool,
    ) -> Option<Self> {
        self.schemas
            .push((name, Place::Declared(schema, is_resource_root)));
        Some(self.variable(name, Type::of_schema(name, schema, is_resource_root)?))
    }

    /// Parses `source` and checks its types.
    pub fn compile(&self, source: &str) -> Result<Checked<'s>, CompileError> {
        let compiled = syntax::parse(source).map(Box::new).and_then(|root| {
            let (types, used) = Checker::new(self).run(&root)?;
            Ok(Checked {
                root,
                types,
                used,
                schemas: self.schemas.clone(),
                version: self.version,
            })
        });
        compiled.map_err(|error| error.in_source(source))
    }
}

impl<'s> Checked<'s> {
    /// The type of the whole expression.
    pub fn result(&self) -> &Type<'s> {
        self.type_of(&self.root)
    }

    /// Whether the result is known to be of type `expected`, which `dyn` is not.
    pub fn gives(&self, expected: &Type<'s>) -> bool {
        self.result().is_like(expected)
    }

    /// Whether the expression reads this variable of its environment.
    pub fn uses(&self, variable: &str) -> bool {
        self.used.contains(&variable)
    }

    pub(crate) fn root(&self) -> &Expr {
        &self.root
    }

    pub(crate) fn type_of(&self, part: &Expr) -> &Type<'s> {
        &self.types[&std::ptr::from_ref(part)]
    }

    /// The expression, ready to run.
    pub fn into_program(self) -> Program {
        Program {
            root: *self.root,
            used: self.used,
        }
    }
}
