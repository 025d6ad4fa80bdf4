//! A compiled rule, and what it runs on.

use kubemodel_document::Node;
use kubemodel_schema::Schema;

use crate::budget::Run;
use crate::eval::Evaluator;
use crate::syntax::{self, Expr};
use crate::value::{Value, typed};
use crate::{Budget, CompileError, Environment, EvalError};

/// A `rule` or `messageExpression` of `x-kubernetes-validations`, ready to run.
#[derive(Debug)]
pub struct Program {
    root: Expr,
    uses_old_self: bool,
}

/// The value that a rule is about.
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
        .map_err(|flaw| flaw.in_source(source))
}

impl Program {
    /// Parses `source`, and refuses what would be wrong under any schema, such as an unknown
    /// function or variable.
    pub fn compile(source: &str) -> Result<Self, CompileError> {
        let checked = Environment::for_any_rule().compile(source)?;
        Ok(Self {
            uses_old_self: checked.uses("oldSelf"),
            root: checked.into_root(),
        })
    }

    /// Whether this is a transition rule.
    pub fn uses_old_self(&self) -> bool {
        self.uses_old_self
    }

    /// Runs a rule.
    pub fn test(&self, subject: &Subject<'_>, budget: &mut Budget) -> Result<bool, EvalError> {
        self.run(subject, budget, |value| value.as_bool())
    }

    /// Runs a message expression.
    pub fn message(&self, subject: &Subject<'_>, budget: &mut Budget) -> Result<String, EvalError> {
        self.run(subject, budget, |value| value.as_str().map(str::to_owned))
    }

    fn run<T>(
        &self,
        subject: &Subject<'_>,
        budget: &mut Budget,
        take: fn(Value<'_>) -> Result<T, EvalError>,
    ) -> Result<T, EvalError> {
        let run = Run::default();
        let bind = |node| typed(&run, node, subject.schema, subject.is_resource_root);
        let old = subject
            .old
            .filter(|old| self.uses_old_self && !old.is_null());
        let old = old.map(bind).transpose()?;
        let old = if subject.optional_old_self {
            Some(run.optional(old))
        } else {
            old
        };
        let result = Evaluator::new(&run, bind(subject.value)?, old).eval(&self.root);
        budget.settle(&run)?;
        take(result?)
    }
}
