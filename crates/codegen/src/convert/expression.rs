//! Expressions of either language, laid out on one line if they fit, and else with a line for each part.

/// Code that can be broken into lines.
pub(super) enum Expression {
    /// A name or a literal. Only a literal's own text can have line breaks.
    Word(String),
    /// Items with commas between brackets. A space inside the brackets is kept only on one line.
    Group(String, Vec<Item>, &'static str),
    /// A value, and the methods that are called on it.
    Chain(Box<Expression>, Vec<Item>),
}

/// One part of a group or a chain.
pub(super) struct Item {
    /// Whole lines to stand above it.
    pub comments: Vec<String>,
    /// What comes before its expression, such as a key.
    pub prefix: String,
    pub expression: Expression,
}

/// The indent and the width of a language.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub indent: &'static str,
    pub width: usize,
}

impl Expression {
    /// `function(arguments)`.
    pub fn call(function: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::Group(
            format!("{function}("),
            arguments.into_iter().map(Item::from).collect(),
            ")",
        )
    }

    /// Appends it to `line`, unless that needs a break or more than `width` columns.
    fn flat(&self, line: &mut String, width: usize) -> bool {
        let (items, separator, end) = match self {
            Self::Word(word) if word.len() > width || word.contains('\n') => return false,
            Self::Word(word) => (&[][..], "", word.as_str()),
            Self::Group(open, items, close) if items.is_empty() => {
                line.push_str(open.trim_end());
                (&[][..], "", close.trim_start())
            }
            Self::Group(open, items, close) => {
                line.push_str(open);
                (&items[..], ", ", *close)
            }
            Self::Chain(head, _) if !head.flat(line, width) => return false,
            Self::Chain(_, calls) => (&calls[..], "", ""),
        };
        for (index, item) in items.iter().enumerate() {
            line.extend([if index == 0 { "" } else { separator }, &item.prefix]);
            if !item.comments.is_empty() || !item.expression.flat(line, width) {
                return false;
            }
        }
        line.push_str(end);
        line.len() <= width
    }
}

impl From<String> for Expression {
    fn from(word: String) -> Self {
        Self::Word(word)
    }
}

impl From<Expression> for Item {
    fn from(expression: Expression) -> Self {
        Self {
            comments: Vec::new(),
            prefix: String::new(),
            expression,
        }
    }
}

impl Layout {
    /// Appends `expression` to `code`, whose last line is indented `depth` times.
    pub fn write(self, code: &mut String, expression: &Expression, depth: usize) {
        let column = code.len() - code.rfind('\n').map_or(0, |at| at + 1);
        let mut line = String::new();
        // One column is kept for the comma or the semicolon.
        if expression.flat(&mut line, self.width.saturating_sub(column + 1)) {
            return code.push_str(&line);
        }
        match expression {
            Expression::Word(word) => code.push_str(word),
            Expression::Group(open, items, close) => {
                code.push_str(open.trim_end());
                match &items[..] {
                    [] => {}
                    [only] if open.ends_with('(') && only.can_share_lines() => {
                        self.write(code, &only.expression, depth)
                    }
                    _ => {
                        self.write_items(code, items, depth + 1, ",");
                        self.new_line(code, depth);
                    }
                }
                code.push_str(close.trim_start());
            }
            Expression::Chain(head, calls) => {
                self.write(code, head, depth);
                self.write_items(code, calls, depth + 1, "");
            }
        }
    }

    fn write_items(self, code: &mut String, items: &[Item], depth: usize, end: &str) {
        for item in items {
            self.write_comments(code, &item.comments, depth);
            self.new_line(code, depth);
            code.push_str(&item.prefix);
            self.write(code, &item.expression, depth);
            code.push_str(end);
        }
    }

    pub fn write_comments(self, code: &mut String, comments: &[String], depth: usize) {
        for comment in comments {
            self.new_line(code, depth);
            code.push_str(comment);
        }
    }

    pub fn new_line(self, code: &mut String, depth: usize) {
        code.push('\n');
        code.extend(std::iter::repeat_n(self.indent, depth));
    }
}

impl Item {
    /// Whether, as the only argument, it opens and closes on the lines of its call.
    fn can_share_lines(&self) -> bool {
        self.comments.is_empty() && !matches!(self.expression, Expression::Chain(..))
    }
}
