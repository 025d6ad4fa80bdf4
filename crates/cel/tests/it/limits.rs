//! Runaway rules stop with an error.

use kubemodel_cel::{Budget, EvalError, Program};
use kubemodel_document::{Entry, Map, Node};

use crate::table::{Setting, yaml};

fn numbers(count: i64) -> Setting {
    let items: Vec<Node> = (0..count).map(Node::from).collect();
    Setting::new(yaml("{type: array, items: {type: integer}}"), items.into())
}

#[test]
fn a_rule_stops_at_its_cost_limit_whatever_surrounds_it() {
    let rule = "self.all(a, self.all(b, true)) || true";
    assert_eq!(numbers(500).run(rule).0, Ok(true));
    assert_eq!(numbers(600).run(rule).0, Err(EvalError::TooCostly));
}

#[test]
fn the_rules_of_an_object_share_a_budget() {
    let (setting, mut budget) = (numbers(950), Budget::new());
    let program = Program::compile("sets.intersects(self, self)").unwrap();
    let results: Vec<_> = (0..12)
        .map(|_| program.test(&setting.subject(), &mut budget))
        .collect();
    assert_eq!(results[10..], [Ok(true), Err(EvalError::OutOfBudget)]);
}

#[test]
fn work_that_the_server_does_not_count_is_bounded_too() {
    let text = Setting::new(yaml("{type: string}"), "a".repeat(100_000).into());
    assert_eq!(
        text.run("self.replace('', self) != ''").0,
        Err(EvalError::TooCostly)
    );
    let nested = format!(
        "[[1]{}].all(x, x == x)",
        ".map(x, dyn([[[[x]]]]))".repeat(100)
    );
    assert_eq!(text.run(&nested).0, Err(EvalError::TooCostly));
}

#[test]
fn nesting_is_limited_and_what_is_allowed_fits_the_stack() {
    let shapes = [
        ("(", ")"),
        ("dyn(", ")"),
        ("[", "][0]"),
        ("[1].all(x, ", ")"),
        ("", " == true"),
        ("!(", ")"),
        ("false ? true : ", ""),
        ("true && (", ")"),
        ("{1: ", "}[1]"),
    ];
    for (open, close) in shapes {
        let nest = |depth: usize| format!("{}true{}", open.repeat(depth), close.repeat(depth));
        let deepest = (100..=250)
            .rev()
            .find(|&depth| Program::compile(&nest(depth)).is_ok());
        assert!(
            numbers(0).run(&nest(deepest.expect(open))).0.is_ok(),
            "{open}"
        );
        let error = Program::compile(&nest(3000)).unwrap_err().to_string();
        assert!(error.contains("levels deep"), "{open}: {error}");
    }
    assert_eq!(numbers(0).run(&["true"; 5000].join(" && ")).0, Ok(true));
}

#[test]
fn long_maps_and_lists_are_searched_by_hash() {
    let entries = (0..20_000).map(|number| Entry::new(format!("key{number}"), number));
    let schema = yaml("{type: object, additionalProperties: {type: integer}}");
    let map = Setting::new(schema, Map::from_unique(entries.collect()).into());
    let numbers: Vec<_> = (0..10_000).map(|number| number.to_string()).collect();
    // With a scan for each key, these would pass our limit on steps.
    for rule in [
        "self.all(k, v, self[k] == v) && !('other' in self)",
        "self.transformMapEntry(k, v, {v: k}).size() == 20000",
        "self.transformMap(k, v, v) == self && self == self.transformMap(k, v, v)",
        "[self.transformMapEntry(k, v, {v: k})].all(m, m[7] == 'key7' && dyn(m)[7.0] == 'key7' && dyn(m)[7u] == 'key7')",
        &format!(
            "self.all(k, v, (v in [{}]) == (v < 10000))",
            numbers.join(",")
        ),
    ] {
        assert_eq!(map.run(rule).0, Ok(true), "{rule:.80}");
    }
}

#[test]
fn a_long_set_of_objects_is_compared_by_hash() {
    let item = |number: i64| Node::from(Map::from_unique(vec![Entry::new("n", number)]));
    let items: Vec<_> = (0..20_000).map(item).collect();
    let reversed: Vec<_> = items.iter().rev().cloned().collect();
    let value = Map::from_unique(vec![Entry::new("a", items), Entry::new("b", reversed)]);
    let schema = yaml(
        "{type: object, additionalProperties: {type: array, x-kubernetes-list-type: set,
        items: {type: object, x-kubernetes-map-type: atomic, properties: {'n': {type: integer}}}}}",
    );
    assert_eq!(
        Setting::new(schema, value.into()).run("self.a == self.b").0,
        Ok(true)
    );
}
