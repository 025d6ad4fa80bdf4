//! The server agrees with the tables, and with us on variations of them.

use serde_json::json;

use super::{Oracle, with_rule};
use crate::mutation::{CEL_PIECES, mutants, words};
use crate::table::{Table, Verdict, assert_none, tables};

fn ask(oracle: &mut Oracle, table: &Table) -> Vec<(Verdict, String)> {
    let mut fields: Vec<_> = table
        .rules
        .iter()
        .map(|(rule, _)| with_rule(&table.setting, rule))
        .collect();
    // One rule that is too costly also gets the others blamed for the total.
    let objections = oracle.objections(&fields, "").into_iter();
    let objections: Vec<_> = objections
        .map(|why| why.filter(|why| !why.starts_with("Forbidden: contributed")))
        .collect();
    for (field, _) in fields
        .iter_mut()
        .zip(&objections)
        .filter(|(_, why)| why.is_some())
    {
        *field = json!({"type": "object"});
    }
    oracle.install(&fields);
    let run = |index| match oracle
        .offer(index, json!(table.setting.value))
        .0
        .into_values()
        .next()
    {
        None => (Verdict::True, String::new()),
        Some(why) if why.ends_with(": is false") && !why.contains(" rule: ") => {
            (Verdict::False, why)
        }
        Some(why) => (Verdict::Error, why),
    };
    let verdicts = objections.into_iter().enumerate();
    verdicts
        .map(|(index, why)| why.map_or_else(|| run(index), |why| (Verdict::Refused, why)))
        .collect()
}

#[test]
#[ignore = "needs kube-apiserver"]
fn the_tables_are_right_and_variations_of_them_agree() {
    let mut oracle = Oracle::start();
    assert_none(tables().into_iter().flat_map(|mut table| {
        let seeds: Vec<&str> = table
            .rules
            .iter()
            .flat_map(|(rule, _)| rule.split(" && "))
            .collect();
        let mut variations = mutants(&seeds, &words(CEL_PIECES), 200);
        variations.retain(|rule| !rule.trim().is_empty());
        let judged = variations
            .into_iter()
            .map(|rule| (rule.clone(), table.setting.judge(&rule).0));
        table.rules.extend(judged.collect::<Vec<_>>());
        table.differences(ask(&mut oracle, &table))
    }));
}
