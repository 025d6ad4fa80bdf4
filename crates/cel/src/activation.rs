//! The values of variables, with which programs run.

use hashbrown::HashMap;
use kubemodel_document::Node;
use kubemodel_schema::Schema;

use crate::budget::Run;
use crate::eval::Evaluator;
use crate::value::{Map, Outcome, Value, typed, untyped};
use crate::{Budget, EvalError, Program};

/// The memory of the values that programs make. An [`Activation`] borrows it.
#[derive(Default)]
pub struct Arena(Run);

/// The value of a variable.
#[derive(Clone, Copy, Debug)]
pub enum Binding<'a> {
    /// A value without a schema, as an admission policy sees `object`: every key is there under its
    /// own name, null included.
    Json(&'a Node),
    /// A value under a schema, as the rule of a CRD sees `self`.
    Typed {
        /// The value.
        value: &'a Node,
        /// What gives its parts their types.
        schema: &'a Schema,
        /// Whether it is a whole object, which has `apiVersion`, `kind` and a name undeclared.
        is_resource_root: bool,
    },
    /// An optional that holds this value, or none.
    Optional(Option<&'a Binding<'a>>),
    /// An object with these fields.
    Object(&'a [(&'a str, Binding<'a>)]),
    /// An object whose fields are expressions. Each runs when it is first read, and only once.
    Lazy(&'a Variables),
    /// What only a cluster knows, by this name. A result that depends on it is
    /// [`EvalError::Unknown`].
    Unknown(&'static str),
}

/// The named expressions of a [`Binding::Lazy`], such as the `variables` of an admission policy.
#[derive(Debug, Default)]
pub struct Variables(HashMap<String, Program>);

impl Variables {
    /// Adds an expression, or replaces the one of that name.
    pub fn define(&mut self, name: &str, program: Program) {
        self.0.insert(name.to_owned(), program);
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Program> {
        self.0.get(name)
    }
}

/// Variables with values. The programs that it runs share the results of lazy variables.
///
/// ```
/// use kubemodel_cel::{Activation, Arena, Binding, Budget, Environment, Type, Variables};
///
/// let environment = Environment::new().variable("object", Type::Dyn);
/// let mut variables = Variables::default();
/// variables.define("double", environment.compile("object * 2")?.into_program());
/// let environment = environment.variable("variables", Type::object("variables", [("double", Type::Dyn)]));
/// let rule = environment.compile("variables.double == 42")?.into_program();
///
/// let (object, mut arena) = (21.into(), Arena::default());
/// let mut activation = Activation::new(&mut arena)
///     .bind("object", Binding::Json(&object))
///     .bind("variables", Binding::Lazy(&variables));
/// assert_eq!(activation.test(&rule, &mut Budget::new()), Ok(true));
/// # Ok::<(), kubemodel_cel::CompileError>(())
/// ```
pub struct Activation<'a> {
    run: &'a Run,
    evaluator: Evaluator<'a>,
}

impl<'a> Activation<'a> {
    /// An activation without variables. What `arena` held before is dropped.
    pub fn new(arena: &'a mut Arena) -> Self {
        *arena = Arena::default();
        Self {
            run: &arena.0,
            evaluator: Evaluator::new(&arena.0),
        }
    }

    /// Gives the variable `name` a value. To read one that has none is an error.
    pub fn bind(mut self, name: &'a str, binding: Binding<'a>) -> Self {
        self.evaluator.bind(name, value_of(self.run, binding));
        self
    }

    /// Runs a program that gives a boolean.
    pub fn test(&mut self, program: &'a Program, budget: &mut Budget) -> Result<bool, EvalError> {
        self.evaluate(program, budget)?.as_bool()
    }

    /// Runs a program that gives a string.
    pub fn string(
        &mut self,
        program: &'a Program,
        budget: &mut Budget,
    ) -> Result<&'a str, EvalError> {
        self.evaluate(program, budget)?.as_str()
    }

    /// Runs a program that gives a string or null.
    pub fn string_or_null(
        &mut self,
        program: &'a Program,
        budget: &mut Budget,
    ) -> Result<Option<&'a str>, EvalError> {
        match self.evaluate(program, budget)? {
            Value::Null => Ok(None),
            value => value.as_str().map(Some),
        }
    }

    fn evaluate(&mut self, program: &'a Program, budget: &mut Budget) -> Outcome<'a> {
        let result = self.evaluator.run_program(program);
        budget.spend(self.run.take_total_cost())?;
        result
    }
}

fn value_of<'a>(run: &'a Run, binding: Binding<'a>) -> Outcome<'a> {
    match binding {
        Binding::Json(value) => untyped(run, value),
        Binding::Typed {
            value,
            schema,
            is_resource_root,
        } => typed(run, value, schema, is_resource_root),
        Binding::Optional(inner) => {
            let inner = inner.map(|inner| value_of(run, *inner)?.known());
            Ok(run.optional(inner.transpose()?))
        }
        Binding::Object(fields) => {
            let pair = |&(name, field): &(&'a str, _)| Ok((name.into(), value_of(run, field)?));
            let pairs = fields.iter().map(pair).collect::<Result<Vec<_>, _>>()?;
            Ok(Value::Map(Map::Pairs(run.keep_all(&pairs)?)))
        }
        Binding::Lazy(variables) => Ok(Value::Lazy(variables)),
        Binding::Unknown(name) => Ok(Value::Unknown(name)),
    }
}
