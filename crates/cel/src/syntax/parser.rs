//! Tokens to a tree, by precedence climbing.

use super::lexer::{Token, tokens};
use super::{Access, DEEPEST_NESTING, Expr, Item, Kind, Literal, calls, too_deep};
use crate::error::SourceError;
use crate::escape::RESERVED;
use crate::value::type_name;

/// The server's limit, in characters.
const LONGEST_SOURCE: usize = 100_000;

type Result<T> = std::result::Result<T, SourceError>;

struct Parser<'a> {
    /// The tokens to come, last first.
    tokens: Vec<(usize, Token<'a>)>,
    depth: usize,
}

pub(crate) fn parse(source: &str) -> Result<Expr> {
    if let Some((offset, _)) = source.char_indices().nth(LONGEST_SOURCE) {
        return Err(SourceError::new(
            offset,
            format!("the expression is over {LONGEST_SOURCE} characters long"),
        ));
    }
    let mut parser = Parser {
        tokens: tokens(source)?,
        depth: 0,
    };
    let root = parser.expression()?;
    match parser.peek(0) {
        Token::End => Ok(root),
        _ => Err(parser.expected("an operator")),
    }
}

fn precedence(mark: &str) -> Option<u8> {
    match mark {
        "||" => Some(0),
        "&&" => Some(1),
        "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" => Some(2),
        "+" | "-" => Some(3),
        "*" | "/" | "%" => Some(4),
        _ => None,
    }
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> &Token<'a> {
        self.tokens
            .iter()
            .nth_back(ahead)
            .map_or(&Token::End, |(_, token)| token)
    }

    fn offset(&self) -> usize {
        self.tokens.last().map_or(0, |(offset, _)| *offset)
    }

    fn at(&self, mark: &str) -> bool {
        matches!(self.peek(0), Token::Mark(next) if *next == mark)
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.at(mark) && self.tokens.pop().is_some()
    }

    fn expect(&mut self, mark: &str) -> Result<()> {
        if self.eat(mark) {
            Ok(())
        } else {
            Err(self.expected(&format!("'{mark}'")))
        }
    }

    fn expected(&self, what: &str) -> SourceError {
        let found = match self.peek(0) {
            Token::Mark(text) | Token::Word(text) => format!("'{text}'"),
            Token::Magnitude(_) | Token::Literal(_) => "a literal".into(),
            Token::End => "the end".into(),
        };
        SourceError::new(self.offset(), format!("expected {what}, but found {found}"))
    }

    fn word(&mut self, what: &str) -> Result<&'a str> {
        let &Token::Word(word) = self.peek(0) else {
            return Err(self.expected(what));
        };
        self.tokens.pop();
        Ok(word)
    }

    /// Bounds the recursion of `parse`.
    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Result<Expr>) -> Result<Expr> {
        if self.depth >= DEEPEST_NESTING {
            return Err(too_deep(self.offset()));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn expression(&mut self) -> Result<Expr> {
        self.nested(|parser| {
            let first = parser.operations(0)?;
            if parser.at("?") {
                parser.conditional(first)
            } else {
                Ok(first)
            }
        })
    }

    fn conditional(&mut self, condition: Expr) -> Result<Expr> {
        let offset = self.offset();
        self.expect("?")?;
        let then = self.operations(0)?;
        self.expect(":")?;
        Expr::new(
            offset,
            Kind::Conditional(Box::new([condition, then, self.expression()?])),
        )
    }

    /// Operands joined by operators of precedence `lowest` or above.
    fn operations(&mut self, lowest: u8) -> Result<Expr> {
        let mut left = self.unary()?;
        while let &Token::Mark(mark) = self.peek(0)
            && let Some(level) = precedence(mark).filter(|level| *level >= lowest)
        {
            left = self.operation(left, mark, level)?;
        }
        Ok(left)
    }

    fn operation(&mut self, left: Expr, mark: &str, level: u8) -> Result<Expr> {
        let (offset, is_logic) = (self.offset(), matches!(mark, "&&" | "||"));
        let mut terms = vec![left];
        // A long run of `&&` or `||` is one node, so it does not count as nesting.
        while (is_logic || terms.len() == 1) && self.eat(mark) {
            terms.push(self.nested(|parser| parser.operations(level + 1))?);
        }
        match is_logic {
            true => Expr::new(offset, Kind::Logic(terms, mark == "||")),
            false => calls::function(offset, mark, terms, false),
        }
    }

    fn at_negative_number(&self) -> bool {
        self.at("-")
            && matches!(
                self.peek(1),
                Token::Magnitude(_) | Token::Literal(Literal::Double(_))
            )
    }

    fn unary(&mut self) -> Result<Expr> {
        let offset = self.offset();
        let mark = if self.at("-") && !self.at_negative_number() {
            "-"
        } else {
            "!"
        };
        let mut applies = false;
        while self.eat(mark) {
            applies = !applies;
        }
        let mut operand = self.primary()?;
        while self.at(".") || self.at("[") {
            operand = self.suffix(operand)?;
        }
        if applies {
            calls::function(offset, mark, vec![operand], false)
        } else {
            Ok(operand)
        }
    }

    fn suffix(&mut self, operand: Expr) -> Result<Expr> {
        let offset = self.offset();
        if !self.eat("[") {
            return self.member(operand);
        }
        let operator = if self.eat("?") { "[?]" } else { "[]" };
        let index = self.expression()?;
        self.expect("]")?;
        calls::function(offset, operator, vec![operand, index], false)
    }

    fn member(&mut self, operand: Expr) -> Result<Expr> {
        self.expect(".")?;
        let access = if self.eat("?") {
            Access::Optional
        } else {
            Access::Plain
        };
        let (offset, name) = (self.offset(), self.word("the name of a field")?);
        if access == Access::Plain && self.at("(") {
            return calls::method(offset, operand, name, self.arguments()?);
        }
        match operand.qualify(name).and_then(|name| type_name(&name)) {
            Some(name) => Expr::new(operand.offset, Kind::Name(name.into())),
            None => Expr::new(offset, Kind::Select(operand.into(), name.into(), access)),
        }
    }

    fn primary(&mut self) -> Result<Expr> {
        match self.peek(0) {
            Token::Mark("(") => self.parenthesised(),
            Token::Mark("[") => self.list(),
            Token::Mark("{") => self.map(),
            Token::Mark(".") | Token::Word(_) => self.name(),
            _ => self.literal(),
        }
    }

    fn parenthesised(&mut self) -> Result<Expr> {
        self.expect("(")?;
        let inner = self.expression()?;
        self.expect(")").map(|()| inner)
    }

    fn name(&mut self) -> Result<Expr> {
        self.eat(".");
        let (offset, name) = (self.offset(), self.word("a name")?);
        if RESERVED.contains(&name) {
            return Err(SourceError::new(
                offset,
                format!("'{name}' is a reserved word"),
            ));
        }
        match self.at("(") {
            true => calls::global(offset, name, self.arguments()?),
            false => Expr::new(offset, Kind::Name(name.into())),
        }
    }

    fn literal(&mut self) -> Result<Expr> {
        let offset = self.offset();
        let sign = if self.at_negative_number() && self.eat("-") {
            -1
        } else {
            1
        };
        let is_literal = |(_, token): &mut (usize, Token<'_>)| {
            matches!(token, Token::Magnitude(_) | Token::Literal(_))
        };
        let literal = match self.tokens.pop_if(is_literal) {
            Some((_, Token::Magnitude(magnitude))) => {
                let int = i64::try_from(i128::from(sign) * i128::from(magnitude));
                Literal::Int(
                    int.map_err(|_| SourceError::new(offset, "the number is out of range"))?,
                )
            }
            Some((_, Token::Literal(Literal::Double(double)))) => {
                Literal::Double(f64::from(sign) * double)
            }
            Some((_, Token::Literal(literal))) => literal,
            _ => return Err(self.expected("a value")),
        };
        Expr::new(offset, Kind::Literal(literal))
    }

    fn arguments(&mut self) -> Result<Vec<Expr>> {
        self.expect("(")?;
        let mut args = Vec::new();
        while if args.is_empty() {
            !self.at(")")
        } else {
            self.eat(",")
        } {
            args.push(self.expression()?);
        }
        self.expect(")").map(|()| args)
    }

    fn list(&mut self) -> Result<Expr> {
        let offset = self.offset();
        let items = self.items(["[", "]"], |parser, is_optional| {
            Ok(Item {
                value: parser.expression()?,
                is_optional,
            })
        });
        Expr::new(offset, Kind::List(items?))
    }

    fn map(&mut self) -> Result<Expr> {
        let offset = self.offset();
        let entries = self.items(["{", "}"], |parser, is_optional| {
            let key = parser.expression()?;
            parser.expect(":")?;
            Ok((
                key,
                Item {
                    value: parser.expression()?,
                    is_optional,
                },
            ))
        });
        Expr::new(offset, Kind::Map(entries?))
    }

    /// Items between brackets, each with an optional `?` before it. A final comma is allowed.
    fn items<T>(
        &mut self,
        [open, close]: [&str; 2],
        item: fn(&mut Self, bool) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.expect(open)?;
        let mut items = Vec::new();
        loop {
            if !(self.at(close) || self.at(",")) {
                let is_optional = self.eat("?");
                items.push(item(self, is_optional)?);
            }
            if !self.eat(",") || items.is_empty() || self.at(",") {
                return self.expect(close).map(|()| items);
            }
        }
    }
}
