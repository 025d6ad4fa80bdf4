//! Walks the tree of an expression, and charges for each step no more than the server does.

mod loops;
mod variables;

use hashbrown::HashMap;

use crate::budget::Run;
use crate::library::{self, Cost, Declaration};
use crate::syntax::{Access, Expr, Item, Kind, Literal};
use crate::value::{Outcome, PairsBuilder, Value};
use crate::{EvalError, Program};

pub(crate) const LIST_COST: u64 = 10;
pub(crate) const MAP_COST: u64 = 30;
/// The most arguments that a function takes, with its receiver.
const MOST_ARGUMENTS: usize = 4;

pub(crate) struct Evaluator<'a> {
    run: &'a Run,
    globals: Vec<(&'a str, Outcome<'a>)>,
    /// The variables of the macros that we are in, innermost last.
    locals: Vec<(&'a str, Value<'a>)>,
    /// The constants that a loop has worked out, so that it does so once.
    constants: HashMap<*const Expr, Value<'a>>,
    /// The results of the lazy variables that have been read.
    lazy: HashMap<*const Program, Outcome<'a>>,
    /// The heights of the programs that are running inside one another.
    nesting: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(run: &'a Run) -> Self {
        Self {
            run,
            globals: Vec::new(),
            locals: Vec::new(),
            constants: HashMap::new(),
            lazy: HashMap::new(),
            nesting: 0,
        }
    }

    pub fn eval(&mut self, expr: &'a Expr) -> Outcome<'a> {
        self.step(expr, 1)
    }

    /// In a branch, an index or a `has`, the server reads a variable for nothing.
    #[inline]
    fn step(&mut self, expr: &'a Expr, variable_cost: u64) -> Outcome<'a> {
        match &expr.kind {
            Kind::Literal(literal) => Ok(literal_value(literal)),
            _ if expr.is_constant && !self.locals.is_empty() => self.constant(expr),
            Kind::Name(name) => self.variable(name, variable_cost),
            Kind::Select(operand, field, access) => {
                self.select(operand, field, *access, variable_cost)
            }
            _ => self.compute(expr, variable_cost),
        }
    }

    fn compute(&mut self, expr: &'a Expr, variable_cost: u64) -> Outcome<'a> {
        match &expr.kind {
            Kind::Literal(literal) => Ok(literal_value(literal)),
            Kind::Name(name) => self.variable(name, variable_cost),
            Kind::Select(operand, field, access) => {
                self.select(operand, field, *access, variable_cost)
            }
            Kind::Call { function, args, .. } if function.cost == Cost::Index => {
                self.index(function, args, variable_cost)
            }
            Kind::Call {
                function,
                args,
                has_receiver,
            } => {
                // The server has no price for `matches(text, pattern)`, only for the method.
                let is_unpriced = function.cost == Cost::Match && !has_receiver;
                self.call(function, args, expr.is_constant || is_unpriced)
            }
            Kind::UnknownCall(name) => Err(EvalError::new(format!("there is no function {name}"))),
            Kind::Logic(terms, decisive) => self.logic(terms, *decisive),
            Kind::Conditional(parts) => self.conditional(parts),
            Kind::List(items) => self.list(items, expr.is_constant),
            Kind::Map(entries) => self.map(entries, expr.is_constant),
            Kind::Loop(it) => self.run_loop(it),
        }
    }

    fn constant(&mut self, expr: &'a Expr) -> Outcome<'a> {
        if let Some(value) = self.constants.get(&std::ptr::from_ref(expr)) {
            return Ok(*value);
        }
        let value = self.compute(expr, 0)?;
        self.constants.insert(expr, value);
        Ok(value)
    }

    #[inline(never)]
    fn select(
        &mut self,
        operand: &'a Expr,
        field: &'a str,
        access: Access,
        variable_cost: u64,
    ) -> Outcome<'a> {
        let is_test = access == Access::Test;
        let container = self.step(operand, if is_test { 0 } else { variable_cost })?;
        let (run, key) = (self.run, field.into());
        match container {
            Value::Optional(None) => return Ok(if is_test { false.into() } else { container }),
            Value::Map(map) if access != Access::Optional => match map.get(run, key)? {
                found if is_test => return self.charge_step(found.is_some().into()),
                Some(found) => return self.charge_step(found),
                None => {}
            },
            _ => {}
        }
        let container = self.resolve(container, key)?;
        self.charge_step(match access {
            Access::Plain => library::index(run, container, key)?,
            Access::Optional => run.optional(library::look_up(run, container, key)?),
            Access::Test => library::look_up(run, container, key)?.is_some().into(),
        })
    }

    fn index(
        &mut self,
        function: &Declaration,
        args: &'a [Expr],
        variable_cost: u64,
    ) -> Outcome<'a> {
        let container = self.step(&args[0], variable_cost)?;
        if let Value::Optional(None) = container {
            return Ok(container);
        }
        let key = self.step(&args[1], 0)?;
        let container = self.resolve(container, key)?;
        self.charge_step((function.call)(self.run, &[container, key])?)
    }

    /// A step into a value costs one, unless it finds nothing.
    fn charge_step(&self, found: Value<'a>) -> Outcome<'a> {
        let is_nothing = matches!(found, Value::Optional(None));
        self.run.charge((!is_nothing).into()).map(|()| found)
    }

    #[inline(never)]
    fn call(&mut self, function: &Declaration, args: &'a [Expr], is_free: bool) -> Outcome<'a> {
        let mut values = [Value::Null; MOST_ARGUMENTS];
        for (index, arg) in args.iter().enumerate() {
            if function.cost == Cost::Fallback && matches!(values[0], Value::Optional(Some(_))) {
                break;
            }
            values[index] = self.eval(arg)?;
        }
        let values = &values[..args.len()];
        let is_free = is_free || (function.cost == Cost::Membership && args[1].is_constant);
        if !is_free {
            self.run
                .charge(function.cost.of_arguments(self.run, values)?)?;
        }
        (function.call)(self.run, values)
    }

    fn logic(&mut self, terms: &'a [Expr], decisive: bool) -> Outcome<'a> {
        let mut result = ShortCircuit::new(decisive);
        for term in terms {
            if result.is_decided_by(self.eval(term)) {
                break;
            }
        }
        result.outcome
    }

    fn conditional(&mut self, [condition, then, otherwise]: &'a [Expr; 3]) -> Outcome<'a> {
        let holds = self.eval(condition)?.as_bool()?;
        self.step(if holds { then } else { otherwise }, 0)
    }

    fn item(&mut self, item: &'a Item) -> Result<Option<Value<'a>>, EvalError> {
        let value = self.eval(&item.value)?;
        if item.is_optional {
            value.as_optional()
        } else {
            Ok(Some(value))
        }
    }

    #[inline(never)]
    fn list(&mut self, items: &'a [Item], is_constant: bool) -> Outcome<'a> {
        self.run.charge(if is_constant { 0 } else { LIST_COST })?;
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.extend(self.item(item)?);
        }
        self.run.list(values)
    }

    #[inline(never)]
    fn map(&mut self, entries: &'a [(Expr, Item)], is_constant: bool) -> Outcome<'a> {
        self.run.charge(if is_constant { 0 } else { MAP_COST })?;
        let mut pairs = PairsBuilder::default();
        for (key, item) in entries {
            pairs.set(self.run, self.eval(key)?, self.item(item)?)?;
        }
        pairs.finish(self.run)
    }
}

/// The state of `&&`, `||`, `all` or `exists`, in which a deciding term wins over any error.
/// An unknown term wins over other errors, since it might have decided.
struct ShortCircuit<'a> {
    decisive: bool,
    outcome: Outcome<'a>,
}

impl<'a> ShortCircuit<'a> {
    fn new(decisive: bool) -> Self {
        Self {
            decisive,
            outcome: Ok(Value::Bool(!decisive)),
        }
    }

    fn is_decided_by(&mut self, term: Outcome<'a>) -> bool {
        let term = term.and_then(Value::as_bool);
        let decides = term
            .as_ref()
            .map_or_else(EvalError::is_fatal, |value| *value == self.decisive);
        let is_unknown = matches!(term, Err(EvalError::Unknown(_)));
        if decides || is_unknown || (term.is_err() && self.outcome.is_ok()) {
            self.outcome = term.map(Value::Bool);
        }
        decides
    }
}

pub(crate) fn literal_value(literal: &Literal) -> Value<'_> {
    match literal {
        Literal::Null => Value::Null,
        Literal::Bool(value) => Value::Bool(*value),
        Literal::Int(value) => Value::Int(*value),
        Literal::Uint(value) => Value::Uint(*value),
        Literal::Double(value) => Value::Double(*value),
        Literal::String(text) => Value::String(text),
        Literal::Bytes(bytes) => Value::Bytes(bytes),
        Literal::Pattern(regex) => Value::Pattern(regex),
    }
}
