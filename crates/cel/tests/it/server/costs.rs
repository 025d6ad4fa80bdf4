//! The server shows no costs, so each rule is padded until our figure puts it just over a limit.

use serde_json::json;

use super::{Oracle, with_rule};
use crate::table::{ESTIMATE_LIMIT, assert_none, tables};

/// A true term that costs `cost`, which must be a little under a million.
fn padding(cost: u64) -> String {
    let text = |cost: u64| "a".repeat(cost as usize * 10 - 5);
    let product = format!("!'{}'.contains('{}')", text(999), text(1000));
    format!("{product} && '{}'.startsWith('')", text(cost - 999_001))
}

#[test]
#[ignore = "needs kube-apiserver"]
fn no_rule_costs_us_more_than_it_costs_the_server() {
    let mut oracle = Oracle::start();
    let mut overcharged = Vec::new();
    for table in tables() {
        let padded = |rule| {
            format!(
                "{} && ({rule}\n)",
                padding(1_000_001 - table.setting.run(rule).1)
            )
        };
        let fields: Vec<_> = table
            .holding()
            .map(|rule| with_rule(&table.setting, &padded(rule)))
            .collect();
        oracle.install(&fields);
        for (index, rule) in table.holding().enumerate() {
            let causes = oracle.offer(index, json!(table.setting.value));
            if !causes
                .about(&format!("f{index}"))
                .is_some_and(|why| why.contains("cost limit"))
            {
                overcharged.push(rule.to_owned());
            }
        }
    }
    assert_none(overcharged);
}

#[test]
#[ignore = "needs kube-apiserver"]
fn estimates_are_exactly_the_servers() {
    let mut oracle = Oracle::start();
    let mut differences = Vec::new();
    for (table, excess) in tables().iter().flat_map(|table| [(table, 0), (table, 1)]) {
        // A rule on the items of a list is counted once for each.
        let repeated = |rule| {
            let count = ESTIMATE_LIMIT / table.setting.estimate(rule).unwrap().max(1) + excess;
            json!({"type": "array", "maxItems": count, "items": with_rule(&table.setting, rule)})
        };
        let rules: Vec<_> = table
            .holding()
            .filter(|rule| table.setting.estimate(rule) != Ok(0))
            .collect();
        let fields: Vec<_> = rules.iter().copied().map(repeated).collect();
        for (rule, why) in rules.iter().zip(oracle.objections(&fields, ".items")) {
            if why
                .as_ref()
                .is_some_and(|why| why.contains("rule cost exceeds"))
                != (excess == 1)
            {
                differences.push(format!(
                    "{rule}\n    is not {:?}: {why:?}",
                    table.setting.estimate(rule)
                ));
            }
        }
    }
    assert_none(differences);
}
