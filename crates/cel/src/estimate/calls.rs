//! The most that a call could cost, and how large its result could be.

use kubemodel_schema::KubernetesVersion;

use super::{Estimate, Estimator, Size, Step, total};
use crate::Type;
use crate::library::{Cost, Declaration, matching, new_list, pass};
use crate::syntax::{Expr, Kind, Literal};

/// The length of pattern that the server assumes for any named format.
const FORMAT_PATTERN: u64 = 128;

/// A call, with what is known of its arguments.
struct Call<'a, 's> {
    name: &'static str,
    version: KubernetesVersion,
    exprs: &'a [Expr],
    args: &'a [Estimate<'s>],
    types: Vec<&'a Type<'s>>,
}

impl<'c, 's> Estimator<'c, 's> {
    pub(super) fn call(
        &mut self,
        function: &Declaration,
        exprs: &'c [Expr],
        has_receiver: bool,
    ) -> Estimate<'s> {
        let args: Vec<_> = exprs.iter().map(|arg| self.estimate(arg)).collect();
        let types = exprs.iter().map(|arg| self.checked.type_of(arg)).collect();
        let call = Call {
            name: function.name,
            version: self.checked.version,
            exprs,
            args: &args,
            types,
        };
        let own = match (function.name, has_receiver) {
            ("[]", _) if call.types[0].parts("optional").is_none() => Estimate {
                size: args[0].entries.map(|[_, values]| values),
                place: self.step(args[0].place, Step::Item),
                ..Estimate::costing(1)
            },
            ("dyn", _) if self.follows_values() => Estimate {
                cost: 1,
                place: None,
                ..args[0]
            },
            ("ip", true) | ("matches", false) => Estimate::costing(1),
            _ => call.estimate(function.cost),
        };
        Estimate {
            cost: total(args.iter().map(|arg| arg.cost).chain([own.cost])),
            ..own
        }
    }
}

impl<'s> Call<'_, 's> {
    fn most(&self, index: usize) -> u64 {
        self.args[index].most()
    }

    fn all_may_be(&self, name: &str) -> bool {
        self.types.iter().all(|ty| ty.may_be(name))
    }

    /// The largest item of the receiver, which the server knows only from the schema.
    fn largest_item(&self) -> u64 {
        let item = self.args[0].place.map(|place| place.step(Step::Item));
        let size = item.and_then(|item| item.size(self.version));
        size.unwrap_or(Size::UNKNOWN).most
    }

    fn estimate(&self, cost: Cost) -> Estimate<'s> {
        Estimate::costing(match cost {
            Cost::Unit | Cost::Index | Cost::Fallback => 1,
            Cost::Scan(passes) => return self.scan(passes),
            Cost::Recode => return self.recode(),
            Cost::Concatenate => return self.concatenate(),
            Cost::Join => return self.join(),
            Cost::Match => return self.search(),
            Cost::NewList | Cost::Sort => return self.transform(),
            Cost::Traverse => self.traverse(),
            Cost::Compare => self.compare(),
            Cost::Membership if self.types[1].may_be("list") => self.most(1),
            Cost::Membership => 1,
            Cost::Contains => pass(self.most(0)).saturating_mul(pass(self.most(1))),
            Cost::Pairs(each) => total([
                self.most(0)
                    .saturating_mul(self.most(1))
                    .saturating_mul(each),
                1,
            ]),
            Cost::Validate => pass(self.most(1)).saturating_mul(FORMAT_PATTERN / 4),
            Cost::Range(price) if self.types[1].may_be("string") => {
                total([price, pass(self.most(1))])
            }
            Cost::Range(price) => price,
        })
    }

    fn scan(&self, passes: u64) -> Estimate<'s> {
        let text = self.args[0].size();
        let scan = Estimate::costing(pass(text.most.saturating_mul(passes)));
        match (self.name, self.exprs.get(2).map(|limit| &limit.kind)) {
            ("startsWith" | "endsWith", _) => Estimate::costing(pass(self.most(1))),
            ("url", _) if self.version.minor() < 32 => scan,
            ("lowerAscii" | "upperAscii" | "substring" | "trim" | "url", _) => scan.sized(text),
            ("split", Some(Kind::Literal(Literal::Int(limit)))) => {
                scan.sized(Size::up_to(*limit as u64))
            }
            ("split", _) => scan.sized(Size::up_to(text.most)),
            ("replace", _) => scan.sized(Size::up_to(self.longest_replaced())),
            ("strings.quote", _) => scan.sized(text.plus(text).plus(Size::exactly(2))),
            _ => scan,
        }
    }

    fn transform(&self) -> Estimate<'s> {
        let number = |index: usize| match self.exprs.get(index).map(|expr| &expr.kind) {
            Some(Kind::Literal(Literal::Int(number))) => Some((*number).max(0) as u64),
            _ => None,
        };
        let length = self.most(0);
        // The server takes the count of comparisons for the length of a sorted list.
        let (size, each) = match self.name {
            "lists.range" => (number(0).unwrap_or(u64::MAX), 1),
            "slice" => (
                number(2)
                    .unwrap_or(length)
                    .saturating_sub(number(1).unwrap_or(0)),
                1,
            ),
            "flatten" if self.exprs.len() == 2 => (length, number(1).unwrap_or(u64::MAX)),
            "flatten" | "reverse" => (length, 1),
            _ => (length.saturating_mul(length), 2),
        };
        Estimate::costing(new_list(size.saturating_mul(each))).sized(Size::up_to(size))
    }

    fn longest_replaced(&self) -> u64 {
        let (text, old, new) = (self.most(0), self.args[1].size().least, self.most(2));
        match old {
            0 => total([total([text, 1]).saturating_mul(new), text]),
            _ if new <= old => text,
            _ => text.div_ceil(old).saturating_mul(new),
        }
    }

    fn recode(&self) -> Estimate<'s> {
        let (source, growth) = if self.name == "bytes" {
            ("string", 4)
        } else {
            ("bytes", 1)
        };
        if !self.all_may_be(source) {
            return Estimate::costing(1);
        }
        Estimate::costing(pass(self.most(0)))
            .sized(Size::up_to(self.most(0).saturating_mul(growth)))
    }

    fn concatenate(&self) -> Estimate<'s> {
        let size = self.args[0].size().plus(self.args[1].size());
        if self.all_may_be("string") || self.all_may_be("bytes") {
            return Estimate::costing(pass(size.most)).sized(size);
        }
        let entries = self.args[0].entries_with(&self.args[1]);
        Estimate {
            size: self.all_may_be("list").then_some(size),
            entries,
            ..Estimate::costing(1)
        }
    }

    fn join(&self) -> Estimate<'s> {
        let separator = self.args.get(1).map_or(0, Estimate::most);
        let item = if self.types[0].parts("list").is_some() {
            self.largest_item()
        } else {
            0
        };
        let count = self.most(0);
        let length = total([
            count.saturating_mul(item),
            count.saturating_sub(1).saturating_mul(separator),
        ]);
        Estimate::costing(pass(length)).sized(Size::up_to(length))
    }

    fn search(&self) -> Estimate<'s> {
        let search = Estimate::costing(matching(self.most(0), self.most(1)));
        if self.name == "matches" {
            search
        } else {
            search.sized(Size::up_to(self.most(0)))
        }
    }

    fn traverse(&self) -> u64 {
        match self.types[0].parts("list") {
            Some([Type::Named("string" | "bytes")]) => self
                .most(0)
                .saturating_mul(total([1, pass(self.largest_item())])),
            Some(_) => self.most(0),
            None => pass(self.most(0)),
        }
    }

    fn compare(&self) -> u64 {
        let by_size = pass(self.most(0).min(self.most(1)));
        match (self.name, self.types[0]) {
            ("==", _) if self.version.minor() < 32 => by_size,
            ("==", Type::Named("IP" | "CIDR" | "Quantity" | "Semver")) => 1,
            ("==", Type::Named("Format")) => 7,
            ("==", Type::Named("URL")) => self.args[1].size.map_or(1, |size| pass(size.most)),
            ("==" | "!=", _) => by_size,
            _ if self.all_may_be("string") || self.all_may_be("bytes") => by_size,
            _ => 1,
        }
    }
}
