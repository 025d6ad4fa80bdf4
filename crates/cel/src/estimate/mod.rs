//! The most that a rule could cost, estimated as the server estimates it before it accepts a CRD.

mod calls;
mod sizes;

use crate::eval::{LIST_COST, MAP_COST, literal_value};
use crate::library::new_list;
use crate::syntax::{Access, Expr, Form, Item, Kind, Literal, Loop};
use crate::{Checked, Type};

pub(crate) use sizes::Place;
pub use sizes::most_occurrences;
use sizes::{Size, Step};

/// What is known of a part of a rule.
#[derive(Clone, Copy, Default)]
struct Estimate<'s> {
    cost: u64,
    size: Option<Size>,
    /// Where in the schema the value comes from, if the server can tell.
    place: Option<Place<'s>>,
    /// The sizes of the keys and of the items or values, for a list or map that the rule made.
    entries: Option<[Size; 2]>,
}

struct Estimator<'c, 's> {
    checked: &'c Checked<'s>,
    /// The place of `self`.
    root: Place<'s>,
    locals: Vec<(&'c str, Estimate<'s>)>,
}

impl<'s> Checked<'s> {
    /// The cost of one run on the largest values that the schemas of its variables allow. A
    /// variable without a schema may be of any size.
    pub fn worst_cost(&self) -> u64 {
        let root = self.place_of("self").unwrap_or(Place::Nowhere);
        Estimator {
            checked: self,
            root,
            locals: Vec::new(),
        }
        .estimate(self.root())
        .cost
    }

    fn place_of(&self, variable: &str) -> Option<Place<'s>> {
        let found = self.schemas.iter().rfind(|(name, _)| *name == variable);
        found.map(|(_, place)| *place)
    }
}

fn total(costs: impl IntoIterator<Item = u64>) -> u64 {
    costs.into_iter().fold(0, u64::saturating_add)
}

impl Estimate<'_> {
    fn costing(cost: u64) -> Self {
        Self {
            cost,
            ..Self::default()
        }
    }

    fn sized(self, size: Size) -> Self {
        Self {
            size: Some(size),
            ..self
        }
    }

    fn size(&self) -> Size {
        self.size.unwrap_or(Size::UNKNOWN)
    }

    fn most(&self) -> u64 {
        self.size().most
    }

    fn entries_with(&self, other: &Self) -> Option<[Size; 2]> {
        let (ours, theirs) = self.entries.zip(other.entries)?;
        Some([0, 1].map(|index| ours[index].or(theirs[index])))
    }
}

impl<'c, 's> Estimator<'c, 's> {
    fn estimate(&mut self, expr: &'c Expr) -> Estimate<'s> {
        let mut estimate = match &expr.kind {
            Kind::Literal(literal) => Estimate::default().sized(literal_size(literal)),
            Kind::Name(name) => self.variable(expr, name),
            Kind::Select(operand, field, access) => self.select(operand, field, *access),
            Kind::Call {
                function,
                args,
                has_receiver,
            } => self.call(function, args, *has_receiver),
            Kind::UnknownCall(_) => Estimate::default(),
            Kind::Logic(terms, _) => {
                Estimate::costing(total(terms.iter().map(|term| self.estimate(term).cost)))
            }
            Kind::Conditional(parts) => self.conditional(parts),
            Kind::List(items) => self.literal(LIST_COST, items.iter().map(|item| (None, item))),
            Kind::Map(entries) => self.literal(
                MAP_COST,
                entries.iter().map(|(key, item)| (Some(key), item)),
            ),
            Kind::Loop(it) => self.estimate_loop(it),
        };
        if !self.follows_values() {
            estimate.entries = None;
        }
        estimate.size = estimate
            .size
            .or_else(|| self.size_from(estimate.place, expr));
        estimate
    }

    /// From 1.33 the server follows sizes through `dyn()` and optionals, and into the lists that a rule makes.
    fn follows_values(&self) -> bool {
        self.checked.version.minor() >= 33
    }

    fn size_from(&self, place: Option<Place<'s>>, expr: &Expr) -> Option<Size> {
        let ty = self.checked.type_of(expr);
        let inner = ty.parts("optional").filter(|_| self.follows_values());
        let ty = inner.map_or(ty, |parts| &parts[0]);
        let is_scalar = matches!(
            ty,
            Type::Named("bool" | "double" | "duration" | "int" | "timestamp" | "uint")
        );
        place
            .and_then(|place| place.size(self.checked.version))
            .or(is_scalar.then_some(Size::exactly(1)))
    }

    /// The server takes the first step of any path for `self`, even where the path began elsewhere.
    fn step(&self, from: Option<Place<'s>>, step: Step<'_>) -> Option<Place<'s>> {
        Some(from.map_or(self.root, |place| place.step(step)))
    }

    fn variable(&self, expr: &Expr, name: &str) -> Estimate<'s> {
        match self.locals.iter().rfind(|(local, _)| *local == name) {
            Some((_, local)) => Estimate {
                cost: 1,
                size: self.size_from(local.place, expr).or(local.size),
                ..*local
            },
            None => Estimate {
                place: self.checked.place_of(name).or(Some(self.root)),
                ..Estimate::costing(1)
            },
        }
    }

    fn select(&mut self, operand: &'c Expr, field: &str, access: Access) -> Estimate<'s> {
        let has_fields = matches!(
            self.checked.type_of(operand),
            Type::Object(_) | Type::Of("map", _)
        );
        let operand = self.estimate(operand);
        match access {
            Access::Test => Estimate::costing(operand.cost),
            Access::Optional => Estimate::costing(total([operand.cost, 1])),
            Access::Plain => Estimate {
                place: self.step(operand.place, Step::Field(field)),
                ..Estimate::costing(total([operand.cost, has_fields.into()]))
            },
        }
    }

    fn conditional(&mut self, parts: &'c [Expr; 3]) -> Estimate<'s> {
        let [condition, then, otherwise] = parts.each_ref().map(|part| self.estimate(part));
        let cost = total([condition.cost, then.cost.max(otherwise.cost)]);
        let either = Estimate {
            entries: then.entries_with(&otherwise),
            ..Estimate::costing(cost)
        };
        either.sized(then.size().or(otherwise.size()))
    }

    fn literal(
        &mut self,
        base: u64,
        items: impl Iterator<Item = (Option<&'c Expr>, &'c Item)>,
    ) -> Estimate<'s> {
        let (mut cost, mut count, mut entries) = (base, 0, None::<[Size; 2]>);
        for (key, item) in items {
            let key = key.map_or(Estimate::default().sized(Size::exactly(1)), |key| {
                self.estimate(key)
            });
            let value = self.estimate(&item.value);
            let [keys, values] = entries.unwrap_or([key.size(), value.size()]);
            entries = Some([keys.or(key.size()), values.or(value.size())]);
            (cost, count) = (total([cost, key.cost, value.cost]), count + 1);
        }
        let entries = entries.or(Some([Size::exactly(0); 2]));
        Estimate {
            entries,
            ..Estimate::costing(cost)
        }
        .sized(Size::exactly(count))
    }

    fn estimate_loop(&mut self, it: &'c Loop) -> Estimate<'s> {
        let range = self.estimate(&it.range);
        let outer = self.locals.len();
        self.bind(it, &range);
        let filter = it
            .filter
            .as_ref()
            .map_or(0, |filter| self.estimate(filter).cost);
        let body = self.estimate(&it.body);
        self.locals.truncate(outer);
        // What the loop that the macro stands for adds: once, and for each item.
        let (once, each) = match it.form {
            Form::All => (1, 3),
            Form::Exists => (1, 4),
            Form::ExistsOne => (2, 2),
            Form::ToList => (LIST_COST + 1, LIST_COST + 2),
            Form::SortBy => {
                let comparisons = range.most().saturating_mul(range.most()).saturating_mul(2);
                (
                    total([2 * LIST_COST + 3, new_list(comparisons)]),
                    LIST_COST + 2,
                )
            }
            Form::ToMap => (MAP_COST + 1, 3),
            Form::ToMapEntries => (MAP_COST + 1, 2),
            Form::OptMap | Form::OptFlatMap | Form::Bind => {
                let once = LIST_COST + if it.form == Form::OptMap { 3 } else { 2 };
                return Estimate::costing(total([range.cost, range.cost, body.cost, once]));
            }
        };
        let steps = range
            .most()
            .saturating_mul(total([each, filter, body.cost]));
        let whole = Estimate::costing(total([range.cost, once, steps]));
        match it.form {
            Form::ToList => {
                let entries = Some([Size::exactly(1), Size::up_to(body.most())]);
                Estimate { entries, ..whole }.sized(range.size())
            }
            Form::ToMap | Form::ToMapEntries | Form::SortBy => whole.sized(range.size()),
            _ if !self.follows_values() => whole.sized(range.size()),
            _ => whole,
        }
    }

    fn bind(&mut self, it: &'c Loop, range: &Estimate<'s>) {
        let is_list = self.checked.type_of(&it.range).parts("list").is_some();
        let [key, value] = [
            (0, if is_list { Step::Index } else { Step::Key }),
            (1, Step::Item),
        ]
        .map(|(part, step)| {
            let size = range.entries.map(|entries| entries[part]);
            Estimate {
                size,
                place: self.step(range.place, step),
                ..Estimate::default()
            }
        });
        self.locals
            .extend(it.key.as_deref().map(|name| (name, key)));
        let variable = match it.form {
            Form::OptMap | Form::OptFlatMap => Estimate::default(),
            _ if is_list || it.key.is_some() => value,
            _ => key,
        };
        self.locals.push((&it.variable, variable));
    }
}

fn literal_size(literal: &Literal) -> Size {
    Size::exactly(literal_value(literal).size().unwrap_or(1) as u64)
}
