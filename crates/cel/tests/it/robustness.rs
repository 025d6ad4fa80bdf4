//! No text makes the parser, the checker or the evaluator panic.

use kubemodel_cel::{Budget, Program};

use crate::mutation::{CEL_PIECES, mutants, words};
use crate::table::tables;

#[test]
fn variations_of_every_rule_end_in_a_value_or_an_error() {
    let mut ran = 0;
    for table in tables() {
        let seeds: Vec<&str> = table
            .rules
            .iter()
            .flat_map(|(rule, _)| rule.split(" && "))
            .collect();
        for rule in mutants(&seeds, &words(CEL_PIECES), 1500) {
            let compiled = Program::compile(&rule);
            // Knowing the schema must never make more rules compile.
            assert!(
                compiled.is_ok() || table.setting.estimate(&rule).is_err(),
                "{rule}"
            );
            if let Ok(program) = compiled {
                let _ = table.setting.estimate(&rule);
                let _ = program.test(&table.setting.subject(), &mut Budget::new());
                ran += 1;
            }
        }
    }
    assert!(ran > 2500, "only {ran} rules compiled");
}
