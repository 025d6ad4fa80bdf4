//! The forms of report. Each is written as the verdicts come, and keeps the input's text as text.

pub mod escape;
mod github;
pub mod json;
mod junit;
mod sarif;
mod tap;
mod text;

use std::io::{self, Write};

use crate::{Finding, Resource, Summary};
pub use text::{Verbosity, write_findings};

/// Something that is told each verdict, in the order of the input.
pub trait Report {
    /// Takes the next verdict.
    fn resource(&mut self, resource: &Resource) -> io::Result<()>;

    /// Takes the counts, after the last verdict.
    fn finish(self: Box<Self>, summary: &Summary) -> io::Result<()>;
}

/// A form of report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For people, with styles as terminal escapes.
    Text(Verbosity),
    /// One JSON object.
    Json,
    /// JUnit's XML.
    Junit,
    /// The Test Anything Protocol, version 13.
    Tap,
    /// SARIF 2.1.0.
    Sarif,
    /// GitHub Actions' annotations.
    Github,
}

impl Format {
    /// Starts a report on `out`.
    pub fn start<'a>(self, out: &'a mut dyn Write) -> io::Result<Box<dyn Report + 'a>> {
        Ok(match self {
            Self::Text(verbosity) => Box::new(text::Text { out, verbosity }),
            Self::Json => Box::new(json::Json::start(out)?),
            Self::Junit => Box::new(junit::Junit::new(out)),
            Self::Tap => Box::new(tap::Tap::start(out)?),
            Self::Sarif => Box::new(sarif::Sarif::start(out)?),
            Self::Github => Box::new(github::Github { out }),
        })
    }
}

/// The object and the template that it came from, as in `Service web, from shop/templates/web.yaml`.
fn subject(resource: &Resource) -> String {
    match (resource.title(), &resource.template) {
        (title, None) => title,
        (title, Some(template)) if title.is_empty() => format!("from {template}"),
        (title, Some(template)) => format!("{title}, from {template}"),
    }
}

/// The file, the line and the object, as in `web.yaml:12 Service web`.
fn label(resource: &Resource) -> String {
    let label = format!(
        "{}:{} {}",
        resource.file,
        resource.position.line,
        subject(resource)
    );
    label.trim_end().to_owned()
}

/// A finding on one line, as a compiler would print it.
fn one_line(resource: &Resource, finding: &Finding) -> String {
    let (file, at, severity) = (&resource.file, finding.position, finding.severity.as_str());
    format!("{file}:{}:{}: {severity}: {finding}", at.line, at.column)
}
