//! The grammar of `successCondition` and `failureCondition`.
//!
//! This refuses only what `Parse` in expr-lang/expr's `parser` refuses, and names that `EvalCondition`
//! in Argo Rollouts' `utils/evaluate` does not define. It does not check types or functions.

use std::collections::HashSet;

use super::tokens::{Kind, Token, tokens};
use crate::Fault;

const NAMES: [&str; 5] = ["result", "true", "false", "nil", "$env"];
const UNARY: [&str; 4] = ["-", "+", "!", "not"];
const NEGATABLE: [&str; 5] = ["in", "matches", "contains", "startsWith", "endsWith"];
const BINARY: [&str; 20] = [
    "or", "||", "and", "&&", "==", "!=", "<", ">", "<=", ">=", "..", "+", "-", "*", "/", "%", "**",
    "^", "??", "|",
];

/// Checks the syntax of a metric's condition, in which `{{placeholders}}` may stand for anything.
pub fn check_condition(text: &str) -> Result<(), Fault> {
    let tokens = tokens(text)?;
    let mut parser = Parser::default();
    for (index, &token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1).map_or("", |next| next.text);
        let unexpected =
            || Fault::new(format!("has an unexpected `{}`", token.text.escape_debug()));
        parser.expected = parser.step(token, next)?.ok_or_else(unexpected)?;
        parser.previous = token.text;
    }
    let is_whole =
        matches!(parser.expected, Expected::Operator | Expected::Either) || parser.previous == ";";
    match parser.open.last() {
        _ if !is_whole => Err(Fault::new("ends where a value should follow")),
        Some(&"?") => Err(Fault::new("has a `?` without its `:`")),
        Some(bracket) => Err(Fault::new(format!(
            "has a `{bracket}` that is never closed"
        ))),
        None => Ok(()),
    }
}

#[derive(Clone, Copy, Default)]
enum Expected {
    #[default]
    Operand,
    Operator,
    /// After a placeholder.
    Either,
    /// After a `.`.
    Member,
    /// After a `not` between operands.
    Negatable,
    /// After `let`, and then after the name.
    Variable,
    Equals,
}

#[derive(Default)]
struct Parser<'a> {
    expected: Expected,
    previous: &'a str,
    /// The brackets, and the `?` of each conditional, that are still open.
    open: Vec<&'a str>,
    variables: HashSet<&'a str>,
    /// Whether a placeholder came earlier, which may have declared variables.
    has_placeholder: bool,
    has_if: bool,
    is_callable: bool,
}

impl<'a> Parser<'a> {
    /// What may follow `token`; none if it may not stand here.
    fn step(&mut self, token: Token<'a>, next: &str) -> Result<Option<Expected>, Fault> {
        let is_callable = matches!(token.kind, Kind::Word | Kind::Placeholder);
        let after = match (self.expected, token.kind) {
            (_, Kind::Placeholder) => {
                self.has_placeholder = true;
                Some(Expected::Either)
            }
            (Expected::Operand, _) => self.operand(token, next)?,
            (Expected::Operator, _) => self.operator(token.text),
            (Expected::Either, _) => match self.operator(token.text) {
                None => self.operand(token, next)?,
                after => after,
            },
            (Expected::Member, Kind::Word) => Some(Expected::Operator),
            (Expected::Member, _) if (self.previous, token.text) == ("?.", "[") => {
                self.open(token.text)
            }
            (Expected::Negatable, _) if NEGATABLE.contains(&token.text) => Some(Expected::Operand),
            (Expected::Variable, Kind::Word) => {
                self.variables.insert(token.text);
                Some(Expected::Equals)
            }
            (Expected::Equals, _) if token.text == "=" => Some(Expected::Operand),
            _ => None,
        };
        self.is_callable = is_callable;
        Ok(after)
    }

    fn operand(&mut self, token: Token<'a>, next: &str) -> Result<Option<Expected>, Fault> {
        let (text, is_nested) = (token.text, !self.open.is_empty());
        Ok(match text {
            _ if token.kind == Kind::Literal => Some(Expected::Operator),
            _ if UNARY.contains(&text) || text == "::" => Some(Expected::Operand),
            "let" => Some(Expected::Variable),
            "if" => {
                self.has_if = true;
                Some(Expected::Operand)
            }
            "(" | "[" | "{" => self.open(text),
            // An empty list, a trailing comma, or a slice without one of its ends.
            ")" | "]" | "}" if ["(", "[", "{", ","].contains(&self.previous) => self.close(text),
            "]" if self.previous == ":" => self.close(text),
            ":" if ["[", "?"].contains(&self.previous) => self.operator(text),
            // The current item of a predicate.
            "." if is_nested => Some(Expected::Member),
            _ if text.starts_with('#') && is_nested => Some(Expected::Operator),
            _ if token.kind != Kind::Word || is_keyword(text) => None,
            _ => {
                let is_key = next == ":" && self.open.last() == Some(&"{");
                let is_known = NAMES.contains(&text) || self.variables.contains(text);
                if !(is_known || is_key || next == "(" || self.has_placeholder) {
                    return Err(Fault::new(format!(
                        "uses the unknown name `{text}`: the measured value is `result`"
                    )));
                }
                Some(Expected::Operator)
            }
        })
    }

    fn operator(&mut self, text: &'a str) -> Option<Expected> {
        let innermost = self.open.last().copied();
        match text {
            _ if BINARY.contains(&text) || NEGATABLE.contains(&text) => Some(Expected::Operand),
            "not" => Some(Expected::Negatable),
            "." | "?." => Some(Expected::Member),
            "[" | "?" => self.open(text),
            "(" if self.is_callable => self.open(text),
            "{" if self.has_if => self.open(text),
            "else" if self.has_if => Some(Expected::Operand),
            ")" | "]" | "}" => self.close(text),
            ":" if innermost == Some("?") => self.open.pop().map(|_| Expected::Operand),
            ":" if matches!(innermost, Some("[" | "{")) => Some(Expected::Operand),
            "," if matches!(innermost, Some("(" | "[" | "{")) => Some(Expected::Operand),
            ";" => Some(Expected::Operand),
            _ => None,
        }
    }

    fn open(&mut self, bracket: &'a str) -> Option<Expected> {
        self.open.push(bracket);
        Some(Expected::Operand)
    }

    fn close(&mut self, bracket: &str) -> Option<Expected> {
        let pairs =
            |open: &mut &str| matches!((*open, bracket), ("(", ")") | ("[", "]") | ("{", "}"));
        self.open.pop_if(pairs).map(|_| Expected::Operator)
    }
}

fn is_keyword(word: &str) -> bool {
    word == "else" || BINARY.contains(&word) || NEGATABLE.contains(&word)
}

#[cfg(test)]
mod tests {
    use super::check_condition;

    #[test]
    fn conditions_that_the_controller_compiles_pass() {
        for text in [
            "result[0] >= 0.95",
            "len(result) == 0 || isNaN(result[0]) or result[0] < 1e-3",
            "default(result, 0) <= .5 // no data is fine",
            "all(result, {# > 0x10 && #index < 3}) and any(result, .ok)",
            "result?.status?.[0] not in ['a', \"b\\n\", `\\d`,] ? true : result.in ?? false",
            "let rate = asFloat(result.rate); rate in 1..5;",
            "if result > 1 { true } else if result < 0 { false } else { nil }",
            "result[1:] == result[:] and {a: 1, 'b': 2}.a == (result | sum())",
            "result {{args.operator}} 0.{{ args.limit }}",
            "{{args.condition}}",
            "result.{{args.field}} == '{{args.value}}'",
        ] {
            assert_eq!(check_condition(text), Ok(()), "{text}");
        }
    }

    #[test]
    fn a_condition_that_does_not_compile_says_why() {
        for (text, why) in [
            ("result[0] >= ", "ends where a value should follow"),
            ("result[0 > 1", "`[` that is never closed"),
            ("result > 1)", "unexpected `)`"),
            ("result = 1", "unexpected `=`"),
            ("result => 1", "unexpected `=`"),
            ("result > 1 AND result < 2", "unexpected `AND`"),
            ("result > 95%", "ends where"),
            ("result < 500ms", "`500ms`, which is not a number"),
            ("result > 0,5", "unexpected `,`"),
            ("results[0] > 1", "unknown name `results`"),
            ("result == 'ok", "string that is never closed"),
            ("result matches '\\d+'", "unknown escape `\\d`"),
            ("result ? true", "`?` without its `:`"),
            ("result > {{args.limit}} &&", "ends where"),
            ("result > {{args.limit", "`{{` that is never closed"),
        ] {
            let fault = check_condition(text).expect_err(text).to_string();
            assert!(fault.contains(why), "{text}: {fault}");
        }
    }
}
