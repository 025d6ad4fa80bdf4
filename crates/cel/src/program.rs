//! A compiled expression, and the variables of a CRD's rule.

use kubemodel_document::Node;
use kubemodel_schema::Schema;

use crate::syntax::{self, Expr};
use crate::{Activation, Arena, Binding, Budget, CompileError, Environment, EvalError};

/// An expression that is ready to run.
#[derive(Debug)]
pub struct Program {
    pub(crate) root: Expr,
    /// The variables of its environment that it reads.
    pub(crate) used: Vec<&'static str>,
}

/// The value that a CRD's rule is about.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// The schema that has the rule.
    pub schema: &'a Schema,
    /// `self`.
    pub value: &'a Node,
    /// `oldSelf`. A null counts as none.
    pub old: Option<&'a Node>,
    /// Whether `oldSelf` is an optional.
    pub optional_old_self: bool,
    /// Whether this is the root of an object, which has `apiVersion`, `kind` and a name undeclared.
    pub is_resource_root: bool,
}

/// Checks the grammar of an expression, whatever names it uses.
pub fn check_syntax(source: &str) -> Result<(), CompileError> {
    syntax::parse(source)
        .map(drop)
        .map_err(|error| error.in_source(source))
}

impl Program {
    /// Compiles a `rule` or `messageExpression` of `x-kubernetes-validations`. It refuses only what
    /// would be wrong under any schema, such as an unknown function or variable.
    pub fn compile(source: &str) -> Result<Self, CompileError> {
        Ok(Environment::for_any_rule().compile(source)?.into_program())
    }

    /// Whether it reads this variable of its environment.
    pub fn uses(&self, variable: &str) -> bool {
        self.used.contains(&variable)
    }

    /// Whether this is a transition rule.
    pub fn uses_old_self(&self) -> bool {
        self.uses("oldSelf")
    }

    /// Runs a CRD's rule.
    pub fn test(&self, subject: &Subject<'_>, budget: &mut Budget) -> Result<bool, EvalError> {
        let (mut arena, old) = (Arena::default(), subject.old());
        subject
            .activation(&mut arena, old.as_ref())
            .test(self, budget)
    }

    /// Runs a CRD's message expression.
    pub fn message(&self, subject: &Subject<'_>, budget: &mut Budget) -> Result<String, EvalError> {
        let (mut arena, old) = (Arena::default(), subject.old());
        let mut activation = subject.activation(&mut arena, old.as_ref());
        activation.string(self, budget).map(str::to_owned)
    }
}

impl<'a> Subject<'a> {
    fn binding(&self, value: &'a Node) -> Binding<'a> {
        Binding::Typed {
            value,
            schema: self.schema,
            is_resource_root: self.is_resource_root,
        }
    }

    fn old(&self) -> Option<Binding<'a>> {
        self.old
            .filter(|old| !old.is_null())
            .map(|old| self.binding(old))
    }

    fn activation(&self, arena: &'a mut Arena, old: Option<&'a Binding<'a>>) -> Activation<'a> {
        let activation = Activation::new(arena).bind("self", self.binding(self.value));
        match old {
            _ if self.optional_old_self => activation.bind("oldSelf", Binding::Optional(old)),
            Some(old) => activation.bind("oldSelf", *old),
            None => activation,
        }
    }
}
