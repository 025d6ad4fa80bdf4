//! From a field of any document to the text in a file that made it.

use std::sync::Arc;

use kubemodel_check::{File, Place, is_ignored_by_comment};
use kubemodel_document::{Node, Position, ReadError, Source, Span, Text};
use kubemodel_validate::Rule;

use crate::field::{Field, Origin, is_collection};
use crate::{flux, helm, kustomize};

/// What a finding says of a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Its value is wrong.
    Value,
    /// Its key is wrong.
    Key,
    /// It lacks something, such as the field of this name.
    Lacks(Text),
}

/// A range of text in a file.
#[derive(Clone)]
pub struct Location {
    file: Arc<File>,
    source: Arc<Source>,
    span: Span,
    /// Whether this is the very text. Otherwise it is only the file or the object that it is in.
    pub is_exact: bool,
    /// Whether the text is a Secret's, in a file that does not show that.
    pub(crate) is_secret: bool,
    /// A second place that had a part in the value, with what is there.
    pub related: Option<(&'static str, Box<Location>)>,
}

impl Location {
    pub(crate) fn new(file: &Arc<File>, source: &Arc<Source>, span: Span) -> Self {
        Self {
            file: Arc::clone(file),
            source: Arc::clone(source),
            span,
            is_exact: true,
            is_secret: false,
            related: None,
        }
    }

    /// Where the reading of `file` stopped.
    pub(crate) fn of_error(file: &Arc<File>, error: &ReadError) -> Self {
        let nothing = || (Source::new(String::new(), error.position()), Span::NONE);
        let (source, span) = error.place().map_or_else(nothing, |(source, span)| {
            let copy = Source::new(source.text().to_owned(), source.position(Span::NONE));
            (copy, span)
        });
        Self::new(file, &Arc::new(source), span)
    }

    /// The file's name and the position, which tell locations apart.
    pub fn start(&self) -> (&str, Position) {
        (&self.file.name, self.source.position(self.span))
    }

    /// The text in the range.
    pub fn text(&self) -> &str {
        self.source.slice(self.span)
    }

    /// The place for a report. Its line is left out if that may show a Secret's value.
    pub fn place(&self) -> Place {
        if !self.is_exact {
            return Place::at(&self.file, self.start().1);
        }
        let mut place = Place::in_source(&self.file, &self.source, self.span);
        let has_literals = self.source.text().contains("secretGenerator");
        place.excerpt.take_if(|line| {
            let parts = [&line.before, &line.marked, &line.after];
            self.is_secret || (has_literals && parts.iter().any(|part| part.contains('=')))
        });
        place
    }

    /// Whether a comment here says to ignore `rule`.
    pub fn ignores(&self, rule: Rule) -> bool {
        is_ignored_by_comment(self.source.text(), self.span.range().start, rule)
    }

    pub(crate) fn inexact(self) -> Self {
        Self {
            is_exact: false,
            ..self
        }
    }

    pub(crate) fn secret_if(mut self, is_secret: bool) -> Self {
        self.is_secret |= is_secret;
        self
    }

    pub(crate) fn see(mut self, label: &'static str, other: Self) -> Self {
        self.related = Some((label, Box::new(other)));
        self
    }

    /// So many bytes of this range, from `offset` on.
    pub(crate) fn part(&self, offset: usize, length: usize) -> Self {
        let start = self.span.range().start + offset;
        Self {
            span: Span::new(start, start + length),
            ..self.clone()
        }
    }

    /// The first `text` in this range, or else the whole range.
    pub(crate) fn narrowed_to(self, text: &str) -> Self {
        self.text()
            .find(text)
            .map(|at| self.part(at, text.len()))
            .unwrap_or(self)
    }

    /// The range's lines without their indentation.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Self> {
        let mut start = 0;
        self.text().split_inclusive('\n').map(move |line| {
            let indentation = line.len() - line.trim_start().len();
            start += line.len();
            self.part(start - line.len() + indentation, line.trim().len())
        })
    }

    /// Where `span` of `inner` is, if this range holds that text with any indentation.
    pub(crate) fn of_embedded(self, inner: &Source, span: Span) -> Self {
        let (text, at) = (inner.text(), span.range().start);
        let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        let indented = text[line_start..].lines().next().unwrap_or_default();
        let line = indented.trim();
        let column = (at - line_start).saturating_sub(indented.len() - indented.trim_start().len());
        let earlier = text[..line_start].matches(line).count();
        match self.text().match_indices(line).nth(earlier) {
            Some((offset, _)) if column < line.len() => {
                self.part(offset + column, span.range().len().min(line.len() - column))
            }
            _ => self.narrowed_to(inner.slice(span)),
        }
    }
}

impl Field {
    /// The text that made this field what `mark` says.
    pub fn locate(&self, mark: &Mark) -> Location {
        let source = &self.document().source;
        match self.origin() {
            Origin::File(file) => Location::new(file, source, self.span(mark)),
            Origin::Embedded(holder) => holder
                .location()
                .secret_if(holder.root().is_a("", "Secret"))
                .of_embedded(source, self.span(mark)),
            Origin::Kustomize(plan, part) => kustomize::locate(plan, *part, self, mark),
            Origin::Helm(inputs) => helm::locate(inputs, self, mark),
            Origin::Substituted(before, variables) => flux::locate(before, variables, self, mark),
            Origin::Template(template) => {
                let steps = self.path.0.iter().cloned();
                steps
                    .fold(template.clone(), |field, step| field.child(step))
                    .locate(mark)
            }
        }
    }

    /// The text that gave this field its value.
    pub fn location(&self) -> Location {
        self.locate(&Mark::Value)
    }

    /// A scalar is marked itself, and a collection, which may run for pages, by its key.
    fn span(&self, mark: &Mark) -> Span {
        let root = &self.document().root;
        let first_key = |node: &Node| Some(node.entries().first()?.key_span);
        match self.node() {
            Some(node) if *mark == Mark::Value && !is_collection(node) && !node.is_null() => {
                node.span
            }
            Some(node) if self.key().is_empty() => first_key(node).unwrap_or(node.span),
            _ => self.path.nearest_span(root),
        }
    }
}
