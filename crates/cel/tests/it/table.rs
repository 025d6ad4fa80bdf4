//! The tables under `tests/rules`, and our verdict on a rule.

use std::fs;
use std::path::Path;

use kubemodel_cel::{Budget, Environment, EvalError, Program, Subject, Type};
use kubemodel_document::{Node, read_all};
use kubemodel_schema::Schema;

/// The most that the server lets a rule be estimated to cost.
pub const ESTIMATE_LIMIT: u64 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    True,
    False,
    Error,
    Refused,
}

/// A value and its schema, for rules to be about.
pub struct Setting {
    pub written_schema: Node,
    pub schema: Schema,
    pub value: Node,
}

pub struct Table {
    pub setting: Setting,
    pub rules: Vec<(String, Verdict)>,
}

pub fn yaml(text: &str) -> Node {
    read_all(text.as_bytes()).unwrap().remove(0).root
}

pub fn tables() -> Vec<Table> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules");
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|entry| fs::read(entry.unwrap().path()).unwrap());
    files
        .flat_map(|bytes| read_all(&bytes).unwrap())
        .map(|document| Table::new(&document.root))
        .collect()
}

impl Table {
    fn new(table: &Node) -> Self {
        let groups = [
            ("holds", Verdict::True),
            ("errors", Verdict::Error),
            ("refused", Verdict::Refused),
        ];
        let rules = groups.into_iter().flat_map(|(key, verdict)| {
            let lines = table.str_at(&[key]).unwrap_or_default().lines();
            lines.map(move |rule| (rule.to_owned(), verdict))
        });
        Self {
            setting: Setting::of(table, "{type: object}"),
            rules: rules.collect(),
        }
    }

    pub fn holding(&self) -> impl Iterator<Item = &str> {
        self.rules
            .iter()
            .filter(|(_, verdict)| *verdict == Verdict::True)
            .map(|(rule, _)| rule.as_str())
    }

    /// A line for each rule on which `verdicts` differ from the table.
    pub fn differences(
        &self,
        verdicts: impl IntoIterator<Item = (Verdict, String)>,
    ) -> Vec<String> {
        let pairs = self
            .rules
            .iter()
            .zip(verdicts)
            .filter(|((_, wanted), (got, _))| wanted != got);
        pairs
            .map(|((rule, wanted), (got, why))| {
                format!("{rule}\n    {got:?}, not {wanted:?}: {why}")
            })
            .collect()
    }
}

impl Setting {
    pub fn new(written_schema: Node, value: Node) -> Self {
        Self {
            schema: Schema::from_node(&written_schema).unwrap(),
            written_schema,
            value,
        }
    }

    /// The `schema` and `self` of a table or a vector.
    pub fn of(case: &Node, default_schema: &str) -> Self {
        let part = |key, default| case.get(key).cloned().unwrap_or_else(|| yaml(default));
        Self::new(part("schema", default_schema), part("self", "{}"))
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject {
            schema: &self.schema,
            value: &self.value,
            old: None,
            optional_old_self: false,
            is_resource_root: false,
        }
    }

    /// The estimated cost of `rule`, or why it does not compile.
    pub fn estimate(&self, rule: &str) -> Result<u64, String> {
        let environment = Environment::for_rule(&self.schema, false, false).unwrap();
        let checked = environment
            .compile(rule)
            .map_err(|error| error.to_string())?;
        let cost = checked.gives(&Type::BOOL).then(|| checked.worst_cost());
        cost.ok_or_else(|| format!("it gives {}", checked.result()))
    }

    /// The result of `rule`, and what it cost.
    pub fn run(&self, rule: &str) -> (Result<bool, EvalError>, u64) {
        let mut budget = Budget::new();
        let program = Program::compile(rule).unwrap_or_else(|error| panic!("{rule}: {error}"));
        (program.test(&self.subject(), &mut budget), budget.spent())
    }

    pub fn judge(&self, rule: &str) -> (Verdict, String) {
        match self.estimate(rule) {
            Err(why) => (Verdict::Refused, why),
            Ok(cost) if cost > ESTIMATE_LIMIT => (Verdict::Refused, format!("it may cost {cost}")),
            Ok(_) => match self.run(rule).0 {
                Ok(holds) => (
                    if holds { Verdict::True } else { Verdict::False },
                    String::new(),
                ),
                Err(error) => (Verdict::Error, error.to_string()),
            },
        }
    }
}

#[track_caller]
pub fn assert_none(differences: impl IntoIterator<Item = String>) {
    let differences: Vec<_> = differences.into_iter().collect();
    assert!(
        differences.is_empty(),
        "{} differ:\n{}",
        differences.len(),
        differences.join("\n")
    );
}

#[test]
fn each_rule_gets_the_verdict_in_its_table() {
    let tables = tables();
    assert!(tables.iter().map(|table| table.rules.len()).sum::<usize>() > 300);
    assert_none(tables.iter().flat_map(|table| {
        table.differences(
            table
                .rules
                .iter()
                .map(|(rule, _)| table.setting.judge(rule)),
        )
    }));
}

#[test]
fn a_mistake_is_named_and_placed() {
    let setting = Setting::new(
        yaml("{type: object, properties: {name: {type: string}}}"),
        yaml("{}"),
    );
    for (rule, said) in [
        (
            "self.name = 'a'",
            "'=' is no operator: write '==' (at character 11)",
        ),
        (
            "'é' == self.nmae",
            "self has no field nmae (at character 13)",
        ),
        (
            "this.name == ''",
            "there is no variable this, only self, oldSelf (at character 1)",
        ),
        (
            "self.name > 1",
            "'>' does not apply to (string, int) (at character 11)",
        ),
        (
            "self.name.trim(1)",
            "there is no string.trim(int), only string.trim() -> string (at character 11)",
        ),
        ("self.name == 'a'", "\"name\" is not set"),
    ] {
        assert_eq!(setting.judge(rule).1, said);
    }
}
