//! Decoding that loses nothing: a model is written back, and compared with what was read.

mod difference;

use std::fmt::Display;
use std::sync::Arc;

use kubemodel_document::{Document, Node, Path, Source, Step, Warning, parse_all};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_path_to_error::Segment;

use crate::model::tree;
use crate::{Error, ErrorKind, Model};
use difference::{Comparison, Fault};

/// A value to decode, with the text that it came from if any.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub(crate) root: &'a Node,
    pub(crate) source: Option<&'a Arc<Source>>,
    pub(crate) warnings: &'a [Warning],
}

impl<'a> Input<'a> {
    pub(crate) fn of(document: &'a Document) -> Self {
        Self {
            root: &document.root,
            source: Some(&document.source),
            warnings: &document.warnings,
        }
    }

    pub(crate) fn bare(root: &'a Node) -> Self {
        Self {
            root,
            source: None,
            warnings: &[],
        }
    }

    /// Its `apiVersion` and `kind`.
    pub(crate) fn identity(self) -> Result<(&'a str, &'a str), Error> {
        let text = |key: &str| {
            let message = "an object needs this field, as a string";
            let missing = || self.error(ErrorKind::MissingField, &Path::field(key), message);
            self.root.str_at(&[key]).ok_or_else(missing)
        };
        Ok((text("apiVersion")?, text("kind")?))
    }

    /// The reader warns where it drops or changes a key.
    pub(crate) fn check_warnings(self) -> Result<(), Error> {
        let Some(warning) = self.warnings.first() else {
            return Ok(());
        };
        let position = self.source.map(|source| source.position(warning.span));
        let path = Path::to(warning.span, self.root).0.to_string();
        let error = Error::new(ErrorKind::Syntax, &warning.message).with_hint(warning.hint);
        Err(error.at(path, position))
    }

    pub(crate) fn error_at_kind(self, message: impl Display) -> Error {
        self.error(ErrorKind::InvalidValue, &Path::field("kind"), message)
    }

    fn error(self, kind: ErrorKind, path: &Path, message: impl Display) -> Error {
        let position = self
            .source
            .map(|source| source.position(path.nearest_span(self.root)));
        Error::new(kind, message).at(path.to_string(), position)
    }
}

pub(crate) fn only_document(text: &str) -> Result<Document, Error> {
    let mut documents = parse_all(text).map_err(Error::unreadable)?;
    if let Some(second) = documents.get(1) {
        let message = "the text holds more than one document: `read_stream` reads them all";
        return Err(Input::of(second).error(ErrorKind::Syntax, &Path::default(), message));
    }
    documents
        .pop()
        .ok_or_else(|| Error::new(ErrorKind::Syntax, "the text holds no document"))
}

/// The reader takes YAML too, so it would not say that text is not JSON.
pub(crate) fn check_json(text: &str) -> Result<(), Error> {
    let checked = serde_json::from_str::<IgnoredAny>(text.trim_start_matches('\u{feff}'));
    checked.map(drop).map_err(|error| {
        Error::new(ErrorKind::Syntax, format!("the text is not JSON: {error}")).caused_by(error)
    })
}

/// Decodes as serde does, with the place in any error.
pub(crate) fn leniently<T: DeserializeOwned>(input: Input<'_>) -> Result<T, Error> {
    serde_path_to_error::deserialize(input.root).map_err(|error| {
        let mut path = path_of(error.path());
        let message = error.inner().to_string();
        let placed = match message
            .strip_prefix("missing field `")
            .and_then(|rest| rest.strip_suffix('`'))
        {
            Some(key) => {
                path.0.push(Step::Field(key.into()));
                input.error(ErrorKind::MissingField, &path, Fault::Invented)
            }
            None => input.error(ErrorKind::InvalidValue, &path, message),
        };
        placed.caused_by(error.into_inner())
    })
}

fn path_of(segments: &serde_path_to_error::Path) -> Path {
    let steps = segments.iter().filter_map(|segment| match segment {
        Segment::Seq { index } => Some(Step::Index(*index)),
        Segment::Map { key } => Some(Step::Field(key.into())),
        _ => None,
    });
    Path(steps.collect())
}

/// Decodes, and fails on whatever that dropped or invented.
pub(crate) fn exactly<T: Model>(input: Input<'_>) -> Result<T, Error> {
    input.check_warnings()?;
    let model: T = leniently(input)?;
    let written_back = |node: &Node| tree(&leniently::<T>(Input::bare(node)).ok()?).ok();
    let comparison = Comparison {
        read: input.root,
        written_back: &written_back,
    };
    match comparison.first_fault(&tree(&model)?) {
        Some((path, fault)) => Err(explain(
            &model,
            input,
            input.error(fault.kind(), &path, fault),
        )),
        None => Ok(model),
    }
}

/// The validator knows which field was meant.
#[cfg(feature = "validate")]
fn explain(model: &impl Model, input: Input<'_>, error: Error) -> Error {
    let value = Ok(input.root.clone());
    let issues = crate::Validator::new().judge_one(model.__subject(), value, None, Vec::new());
    let same_place = issues.iter().find(|issue| issue.path() == error.path());
    error.with_hint(same_place.and_then(crate::Issue::hint))
}

#[cfg(not(feature = "validate"))]
fn explain(_: &impl Model, _: Input<'_>, error: Error) -> Error {
    error
}
