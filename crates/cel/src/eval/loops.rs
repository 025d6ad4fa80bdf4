//! The macros that bind variables. The server expands each into a loop with an accumulator, whose
//! reading and writing is what the charges here stand for.

use super::{Evaluator, LIST_COST, ShortCircuit};
use crate::EvalError;
use crate::library::{Cost, describe, sort_by_keys};
use crate::syntax::{Form, Loop};
use crate::value::{Map, Outcome, PairsBuilder, Value};

impl<'a> Evaluator<'a> {
    #[inline(never)]
    pub(super) fn run_loop(&mut self, it: &'a Loop) -> Outcome<'a> {
        let range = self.eval(&it.range)?;
        self.run.charge(1)?;
        let length = match (it.form, range) {
            (Form::Bind, _) => return self.body_with(it, range),
            (Form::OptMap | Form::OptFlatMap, _) => return self.map_optional(it, range),
            (_, Value::List(list)) => list.len(),
            (_, Value::Map(map)) => map.len(),
            _ => return Err(range.is_not("a list or a map")),
        };
        match it.form {
            Form::All | Form::Exists => self.quantify(it, range, length),
            Form::SortBy => self.sort(it, range),
            _ => self.collect(it, range, length),
        }
    }

    fn sort(&mut self, it: &'a Loop, range: Value<'a>) -> Outcome<'a> {
        let Value::List(list) = range else {
            return Err(range.is_not("a list"));
        };
        (self.run).charge(Cost::Sort.of_arguments(self.run, &[range])?)?;
        let mut pairs = Vec::new();
        for item in list.to_vec(self.run)? {
            self.run.charge(LIST_COST + 2)?;
            pairs.push((self.body_with(it, item)?, item));
        }
        sort_by_keys(self.run, pairs)
    }

    fn map_optional(&mut self, it: &'a Loop, range: Value<'a>) -> Outcome<'a> {
        let Some(inner) = range.as_optional()? else {
            return Ok(range);
        };
        let result = self.body_with(it, inner);
        if it.form == Form::OptMap {
            Ok(self.run.optional(Some(result?)))
        } else {
            result
        }
    }

    fn body_with(&mut self, it: &'a Loop, value: Value<'a>) -> Outcome<'a> {
        self.locals.push((&it.variable, value));
        let result = self.eval(&it.body);
        self.locals.pop();
        result
    }

    fn quantify(&mut self, it: &'a Loop, range: Value<'a>, length: usize) -> Outcome<'a> {
        let mut result = ShortCircuit::new(it.form == Form::Exists);
        for index in 0..length {
            self.run
                .charge(if it.form == Form::Exists { 4 } else { 3 })?;
            let term = self.visit(it, range, index).transpose();
            if term.is_some_and(|term| result.is_decided_by(term.map(|(_, value)| value))) {
                break;
            }
        }
        result.outcome
    }

    fn collect(&mut self, it: &'a Loop, range: Value<'a>, length: usize) -> Outcome<'a> {
        let mut pairs = Vec::new();
        for index in 0..length {
            self.run.count_steps(1)?;
            let Some((key, value)) = self.visit(it, range, index)? else {
                continue;
            };
            if it.form != Form::ExistsOne || value.as_bool()? {
                self.run.charge(if it.form == Form::ToList {
                    LIST_COST + 2
                } else {
                    2
                })?;
                pairs.push((key, value));
            }
        }
        match it.form {
            Form::ExistsOne => return Ok(Value::Bool(pairs.len() == 1)),
            Form::ToList => return self.run.list(pairs.into_iter().map(|(_, value)| value)),
            Form::ToMapEntries => return self.merge(&pairs),
            _ => {}
        }
        Ok(Value::Map(Map::Pairs(self.run.keep_all(&pairs)?)))
    }

    fn merge(&self, results: &[(Value<'a>, Value<'a>)]) -> Outcome<'a> {
        let mut merged = PairsBuilder::default();
        for (_, result) in results {
            let Value::Map(entries) = result else {
                return Err(result.is_not("a map"));
            };
            for (key, value) in entries.to_vec(self.run)? {
                if !merged.set(self.run, key, Some(value))? {
                    return Err(EvalError::new(format!(
                        "the key {} is made twice",
                        describe(key)
                    )));
                }
            }
        }
        merged.finish(self.run)
    }

    /// The key at `index` and the body's value for it, unless the filter leaves it out.
    fn visit(
        &mut self,
        it: &'a Loop,
        range: Value<'a>,
        index: usize,
    ) -> Result<Option<(Value<'a>, Value<'a>)>, EvalError> {
        let (key, value) = match range {
            Value::List(list) => (Value::Int(index as i64), list.at(self.run, index)?),
            Value::Map(map) => match map.key_at(self.run, index)? {
                Some(key) if it.key.is_some() => (key, map.value_at(self.run, index)?),
                Some(key) => (key, key),
                None => return Ok(None),
            },
            _ => return Ok(None),
        };
        let outer = self.locals.len();
        self.locals
            .extend(it.key.as_deref().map(|name| (name, key)));
        self.locals.push((&it.variable, value));
        let result = self.filtered_body(it);
        self.locals.truncate(outer);
        Ok(result?.map(|value| (key, value)))
    }

    fn filtered_body(&mut self, it: &'a Loop) -> Result<Option<Value<'a>>, EvalError> {
        if let Some(filter) = &it.filter
            && !self.eval(filter)?.as_bool()?
        {
            return Ok(None);
        }
        self.eval(&it.body).map(Some)
    }
}
