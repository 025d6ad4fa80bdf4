//! Text to a tree.

mod calls;
mod lexer;
mod parser;
mod quoted;

use kubemodel_formats::regex::Regex;

use crate::error::SourceError;
use crate::library::Declaration;

pub(crate) use parser::parse;

/// The server's limit on how deeply an expression nests, which also bounds our recursion.
pub(crate) const DEEPEST_NESTING: usize = 250;

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: Kind,
    /// The offset to report an error at: that of the operator, the field or the function.
    pub offset: usize,
    /// Whether it is made of literals only, so that the server works it out beforehand.
    pub is_constant: bool,
    /// How many levels it has.
    pub height: usize,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Literal(Literal),
    Name(Box<str>),
    Select(Box<Expr>, Box<str>, Access),
    /// A function or an operator. A receiver is the first argument.
    Call {
        function: &'static Declaration,
        args: Vec<Expr>,
        has_receiver: bool,
    },
    /// A call that only the checker refuses, so that the grammar can be checked alone.
    UnknownCall(Box<str>),
    /// `&&` or `||`, with the value that decides it: false or true.
    Logic(Vec<Expr>, bool),
    Conditional(Box<[Expr; 3]>),
    List(Vec<Item>),
    Map(Vec<(Expr, Item)>),
    Loop(Box<Loop>),
}

#[derive(Debug)]
pub(crate) enum Literal {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(String),
    Bytes(Vec<u8>),
    /// A string where a regular expression is expected.
    Pattern(Box<Regex>),
}

/// How a field is read: `a.b`, `a.?b` or `has(a.b)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Access {
    Plain,
    Optional,
    Test,
}

/// An item of a list, or a value of a map. One marked `?` is left out if it is empty.
#[derive(Debug)]
pub(crate) struct Item {
    pub value: Expr,
    pub is_optional: bool,
}

/// A macro that binds variables, such as `range.all(key, variable, body)`.
#[derive(Debug)]
pub(crate) struct Loop {
    pub form: Form,
    pub range: Expr,
    /// The first of two variables: the index or key.
    pub key: Option<Box<str>>,
    /// The item or value; alone on a map, the key.
    pub variable: Box<str>,
    pub filter: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    All,
    Exists,
    ExistsOne,
    /// `map`, `filter` and `transformList`.
    ToList,
    ToMap,
    ToMapEntries,
    SortBy,
    OptMap,
    OptFlatMap,
    /// `cel.bind(variable, range, body)`, which only device selectors have. It is never run.
    Bind,
}

impl Expr {
    fn new(offset: usize, kind: Kind) -> Result<Self, SourceError> {
        let (mut height, mut of_constants) = (0, true);
        kind.each_child(|child| {
            height = height.max(child.height + 1);
            of_constants &= child.is_constant;
        });
        if height > DEEPEST_NESTING {
            return Err(too_deep(offset));
        }
        let is_constant = of_constants
            && match &kind {
                Kind::Literal(_) | Kind::List(_) | Kind::Map(_) => true,
                Kind::Call { function, .. } => function.is_conversion(),
                _ => false,
            };
        Ok(Self {
            kind,
            offset,
            is_constant,
            height,
        })
    }

    /// The text, if this is a string literal.
    pub fn as_text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Literal(Literal::String(text)) => Some(text),
            _ => None,
        }
    }

    /// `a.b`, if this is the name `a`.
    fn qualify(&self, name: &str) -> Option<String> {
        match &self.kind {
            Kind::Name(prefix) => Some(format!("{prefix}.{name}")),
            Kind::Select(operand, field, Access::Plain) if &**field == "protobuf" => {
                Some(format!("{}.{name}", operand.qualify(field)?))
            }
            _ => None,
        }
    }
}

impl Kind {
    fn each_child(&self, mut visit: impl FnMut(&Expr)) {
        match self {
            Self::Literal(_) | Self::Name(_) | Self::UnknownCall(_) => {}
            Self::Select(operand, ..) => visit(operand),
            Self::Call { args: terms, .. } | Self::Logic(terms, _) => terms.iter().for_each(visit),
            Self::Conditional(parts) => parts.iter().for_each(visit),
            Self::List(items) => items.iter().for_each(|item| visit(&item.value)),
            Self::Map(entries) => entries
                .iter()
                .flat_map(|(key, item)| [key, &item.value])
                .for_each(visit),
            Self::Loop(it) => [&it.range, &it.body]
                .into_iter()
                .chain(&it.filter)
                .for_each(visit),
        }
    }
}

fn too_deep(offset: usize) -> SourceError {
    SourceError::new(
        offset,
        format!("the expression nests more than {DEEPEST_NESTING} levels deep"),
    )
}
