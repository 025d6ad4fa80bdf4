//! Any rule compiles or fails cleanly, and runs to an answer or an error within its budget.

#![no_main]

use std::sync::LazyLock;

use kubemodel_cel::{Budget, Program, Subject};
use kubemodel_document::{Node, read_all};
use kubemodel_schema::Schema;

const FIXTURE: &str = "
type: object
properties:
  i: {type: integer}
  d: {type: number}
  s: {type: string}
  b: {type: string, format: byte}
  t: {type: string, format: date-time}
  p: {type: string, format: duration}
  u: {x-kubernetes-int-or-string: true}
  l: {type: array, items: {type: integer}, x-kubernetes-list-type: set}
  m: {type: object, additionalProperties: {type: string}}
  absent: {type: boolean}
---
{i: 9223372036854775807, d: 0.5, s: héllo, b: aGk=, t: '2024-02-29T00:00:00Z', p: 1h, u: 5%, l: [3, -1], m: {k: v}}
";

static SAMPLE: LazyLock<(Schema, Node)> = LazyLock::new(|| {
    let documents = read_all(FIXTURE.as_bytes()).unwrap();
    (
        Schema::from_node(&documents[0].root).unwrap(),
        documents[1].root.clone(),
    )
});

libfuzzer_sys::fuzz_target!(|source: &str| {
    let (schema, value) = &*SAMPLE;
    let subject = Subject {
        schema,
        value,
        old: Some(value),
        optional_old_self: false,
        is_resource_root: false,
    };
    if let Ok(program) = Program::compile(source) {
        let as_rule = program.test(&subject, &mut Budget::new());
        let as_message = program.message(&subject, &mut Budget::new());
        assert!(
            as_rule.is_err() || as_message.is_err(),
            "both a boolean and a string"
        );
    }
});
