//! Reading variables: those of macros, those of the activation, and lazy ones.

use super::Evaluator;
use crate::escape::unescape;
use crate::syntax::DEEPEST_NESTING;
use crate::value::{Map, Outcome, Value, type_name};
use crate::{EvalError, Program};

/// The stack that a lazy variable takes besides its expression, in levels of nesting.
const VARIABLE_HEIGHT: usize = 2;

impl<'a> Evaluator<'a> {
    pub fn bind(&mut self, name: &'a str, value: Outcome<'a>) {
        self.globals.push((name, value));
    }

    /// Runs a whole expression, which sees no variable of a macro around it.
    pub fn run_program(&mut self, program: &'a Program) -> Outcome<'a> {
        let (run, height) = (self.run, program.root.height + VARIABLE_HEIGHT);
        if self.nesting > 0 && self.nesting + height > DEEPEST_NESTING {
            return Err(EvalError::TooCostly);
        }
        let outer = std::mem::take(&mut self.locals);
        self.nesting += height;
        let result = run.expression(|| self.eval(&program.root));
        self.nesting -= height;
        self.locals = outer;
        result
    }

    pub(super) fn variable(&self, name: &str, cost: u64) -> Outcome<'a> {
        if let Some((_, value)) = self.locals.iter().rfind(|it| it.0 == name) {
            self.run.charge(cost)?;
            return value.known();
        }
        match self.globals.iter().rfind(|it| it.0 == name) {
            Some((_, value)) => {
                self.run.charge(cost)?;
                value.as_ref().map_err(Clone::clone)?.known()
            }
            None => type_name(name)
                .map(Value::Type)
                .ok_or_else(|| EvalError::new(format!("{name} has no value"))),
        }
    }

    /// `container` itself, or for a lazy object, a map that has its field `key` worked out.
    pub(super) fn resolve(&mut self, container: Value<'a>, key: Value<'a>) -> Outcome<'a> {
        let Value::Lazy(variables) = container else {
            return Ok(container);
        };
        let Some(program) = variables.get(&unescape(key.as_str()?)) else {
            return Ok(Value::Map(Map::Pairs(&[])));
        };
        let value = match self.lazy.get(&std::ptr::from_ref(program)) {
            Some(known) => known.clone(),
            None => {
                let value = self.run_program(program);
                self.lazy.insert(program, value.clone());
                value
            }
        };
        Ok(Value::Map(Map::Pairs(self.run.keep_all(&[(key, value?)])?)))
    }
}
