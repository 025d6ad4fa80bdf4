//! The limits on the work that rules may do.

use std::cell::Cell;

use bumpalo::Bump;

use crate::EvalError;
use crate::value::{Indexes, List, Outcome, Value};

/// The server's limits, in its units of cost.
const RULE_COST: u64 = 1_000_000;
const OBJECT_COST: u64 = 10_000_000;

/// Our own limits, for what the server's cost does not see and only its timeout would stop.
const RULE_STEPS: u64 = 50_000_000;
const RULE_MEMORY: usize = 256 << 20;
const VALUE_DEPTH: u32 = 250;

/// The work that the rules of one object may do, in the server's units of cost.
#[derive(Debug)]
pub struct Budget {
    limit: u64,
    spent: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self::with_limit(OBJECT_COST)
    }
}

impl Budget {
    /// The budget of one object.
    pub fn new() -> Self {
        Self::default()
    }

    /// A budget of another size, such as that of a policy's match conditions.
    pub fn with_limit(limit: u64) -> Self {
        Self { limit, spent: 0 }
    }

    /// The cost of the rules that have run.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub(crate) fn spend(&mut self, cost: u64) -> Result<(), EvalError> {
        let spent = self.spent.saturating_add(cost);
        self.spent = spent.min(self.limit);
        (spent <= self.limit)
            .then_some(())
            .ok_or(EvalError::OutOfBudget)
    }
}

/// The memory of the values that expressions make, and the count of their work.
#[derive(Default)]
pub(crate) struct Run {
    arena: Bump,
    /// Of the expression that is running.
    cost: Cell<u64>,
    /// Of those that have ended, since the budget was last charged.
    total_cost: Cell<u64>,
    steps: Cell<u64>,
    depth: Cell<u32>,
    pub indexes: Indexes,
}

fn within(is_within: bool) -> Result<(), EvalError> {
    if is_within {
        Ok(())
    } else {
        Err(EvalError::TooCostly)
    }
}

impl Run {
    /// Runs one expression, which has the whole limit of cost even if it runs inside another.
    pub fn expression<T>(&self, evaluate: impl FnOnce() -> T) -> T {
        let outer = self.cost.take();
        let result = evaluate();
        let cost = self.cost.replace(outer).min(RULE_COST);
        self.total_cost.set(self.total_cost.get() + cost);
        result
    }

    /// The cost of the expressions that have ended. The counts start again from nothing.
    pub fn take_total_cost(&self) -> u64 {
        self.steps.take();
        self.total_cost.take()
    }

    /// Counts work that the server counts.
    pub fn charge(&self, cost: u64) -> Result<(), EvalError> {
        self.cost.set(self.cost.get().saturating_add(cost));
        within(self.cost.get() <= RULE_COST)
    }

    /// Counts work that the server does not, in steps of about one comparison.
    pub fn count_steps(&self, steps: usize) -> Result<(), EvalError> {
        self.steps
            .set(self.steps.get().saturating_add(steps as u64));
        within(self.steps.get() <= RULE_STEPS)
    }

    /// Checks that so many more bytes may be made.
    pub fn reserve(&self, bytes: usize) -> Result<(), EvalError> {
        within(self.arena.allocated_bytes().saturating_add(bytes) <= RULE_MEMORY)
    }

    /// Steps into a list or map.
    pub fn nested<T>(&self, step: impl FnOnce() -> Result<T, EvalError>) -> Result<T, EvalError> {
        within(self.depth.get() < VALUE_DEPTH)?;
        self.depth.set(self.depth.get() + 1);
        let result = step();
        self.depth.set(self.depth.get() - 1);
        result
    }

    pub fn keep<T: Copy>(&self, value: T) -> &T {
        self.arena.alloc(value)
    }

    pub fn keep_all<T: Copy>(&self, values: &[T]) -> Result<&[T], EvalError> {
        self.reserve(size_of_val(values))?;
        Ok(self.arena.alloc_slice_copy(values))
    }

    pub fn keep_text(&self, text: &str) -> Result<&str, EvalError> {
        self.reserve(text.len())?;
        Ok(self.arena.alloc_str(text))
    }

    pub fn string(&self, text: &str) -> Outcome<'_> {
        self.keep_text(text).map(Value::String)
    }

    pub fn list<'a>(
        &'a self,
        items: impl IntoIterator<Item = impl Into<Value<'a>>>,
    ) -> Outcome<'a> {
        let items: Vec<Value<'a>> = items.into_iter().map(Into::into).collect();
        Ok(Value::List(List::Values(self.keep_all(&items)?, None)))
    }

    pub fn optional<'a>(&'a self, value: Option<Value<'a>>) -> Value<'a> {
        Value::Optional(value.map(|value| self.keep(value)))
    }
}
