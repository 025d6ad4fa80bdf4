//! Every function and operator that the server gives the rules of a CRD. Each is one row of a
//! table: its signatures for the checker, its cost for the budget, and its code.

/// A row: `function!(signatures, cost, |run| [arguments] => result, ...)`.
macro_rules! function {
    ($signatures:expr, $cost:expr, |$run:pat_param| $($arguments:pat $(if $guard:expr)? => $result:expr),+ $(,)?) => {
        $crate::library::Function {
            signatures: $signatures,
            cost: $cost,
            call: |$run, arguments| match *arguments {
                $($arguments $(if $guard)? => Ok($crate::value::Value::from($result)),)+
                _ => Err($crate::library::mismatch($signatures, arguments)),
            },
        }
    };
}

mod authorizer;
mod conversions;
mod cost;
mod formats;
mod list_transforms;
mod lists;
mod network;
mod operators;
mod optionals;
mod printf;
mod quantities;
pub(crate) mod releases;
mod semver;
mod signature;
mod strings;
mod times;

pub use semver::{compare_semantic_versions, is_semantic_version};

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use kubemodel_formats::Fault;

use crate::EvalError;
use crate::budget::Run;
use crate::value::{Outcome, Value};

pub(crate) use cost::{Cost, matching, new_list, pass};
pub(crate) use formats::NamedFormat;
pub(crate) use list_transforms::sort_by_keys;
pub(crate) use operators::{index, look_up};
pub(crate) use printf::{Clause, clauses};
pub(crate) use semver::Semver;
pub(crate) use signature::{Signature, Term};
pub(crate) use strings::bad_pattern;

const TABLES: [&[Function]; 12] = [
    operators::FUNCTIONS,
    conversions::FUNCTIONS,
    optionals::FUNCTIONS,
    strings::FUNCTIONS,
    lists::FUNCTIONS,
    list_transforms::FUNCTIONS,
    times::FUNCTIONS,
    network::FUNCTIONS,
    quantities::FUNCTIONS,
    semver::FUNCTIONS,
    formats::FUNCTIONS,
    authorizer::FUNCTIONS,
];

type Call = for<'a> fn(&'a Run, &[Value<'a>]) -> Outcome<'a>;

struct Function {
    /// In the notation of [`Signature`], with `; ` between them.
    signatures: &'static str,
    cost: Cost,
    call: Call,
}

/// A function, as the parser finds it by name.
#[derive(Debug)]
pub(crate) struct Declaration {
    pub name: &'static str,
    pub cost: Cost,
    pub call: Call,
    pub notation: &'static str,
    signatures: OnceLock<Vec<Signature>>,
}

impl Declaration {
    fn new(function: &Function) -> Self {
        let Function {
            signatures: notation,
            cost,
            call,
        } = *function;
        Self {
            name: signature::name_in(notation),
            cost,
            call,
            notation,
            signatures: OnceLock::new(),
        }
    }

    pub fn signatures(&self) -> &[Signature] {
        self.signatures
            .get_or_init(|| signature::parse_all(self.notation))
    }

    /// Whether it turns a value into another type.
    pub fn is_conversion(&self) -> bool {
        matches!(
            self.name,
            "bool"
                | "bytes"
                | "double"
                | "duration"
                | "dyn"
                | "int"
                | "string"
                | "timestamp"
                | "type"
                | "uint"
        )
    }
}

pub(crate) fn find(name: &str) -> Option<&'static Declaration> {
    static BY_NAME: LazyLock<HashMap<&str, Declaration>> = LazyLock::new(|| {
        let declarations = TABLES.into_iter().flatten().map(Declaration::new);
        declarations
            .map(|declaration| (declaration.name, declaration))
            .collect()
    });
    BY_NAME.get(name)
}

fn mismatch(signatures: &'static str, arguments: &[Value<'_>]) -> EvalError {
    let types: Vec<_> = arguments.iter().map(Value::type_name).collect();
    let name = signature::name_in(signatures);
    EvalError::new(format!("'{name}' does not apply to ({})", types.join(", ")))
}

/// Parses `text`, or fails with what is wrong with it.
pub(crate) fn read<'t, T>(
    text: &'t str,
    parse: impl Fn(&'t str) -> Result<T, Fault>,
) -> Result<T, EvalError> {
    parse(text).map_err(|fault| EvalError::new(format!("{} {fault}", describe(text.into()))))
}

/// A key or an argument, short enough for a message.
pub(crate) fn describe(value: Value<'_>) -> String {
    match value {
        Value::String(text) if text.len() > 80 => {
            format!("{:?}...", &text[..text.floor_char_boundary(80)])
        }
        Value::String(text) => format!("{text:?}"),
        _ => conversions::to_text(value).unwrap_or_else(|_| value.type_name().into()),
    }
}

fn in_range<T>(result: Option<T>) -> Result<T, EvalError> {
    result.ok_or_else(|| EvalError::new("the result is out of range"))
}

/// A position as CEL gives it, with -1 for none.
fn position(found: Option<usize>) -> i64 {
    found.map_or(-1, |index| index as i64)
}
