//! Internal to kubemodel: findings to text, JSON, SARIF and the rest.
//!
//! [`Format::start`] opens a [`Report`] on a writer. It is given each
//! [`Resource`] as the judge finishes it, and writes that at once, so
//! that memory does not grow with the input. Text from the input goes through [`escape`].

pub mod escape;
mod github;
mod groups;
pub mod json;
mod junit;
mod sarif;
mod snippet;
mod tap;
mod text;

use std::io::{self, Write};

use kubemodel_check::{Finding, Place, Resource, Summary};
pub use text::{Verbosity, write_findings};

/// Text and annotations show no more findings than this for one object.
const SHOWN_FINDINGS: usize = 20;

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

/// What a report needs to know of the run.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Whether a warning fails the check.
    pub deny_warnings: bool,
    /// Gives the path, from the root of its repository, of the file with this name.
    pub file_path: &'a dyn Fn(&str) -> String,
    /// The same for a Helm template that the file with this name was rendered from, if findings
    /// belong in the template and not in that file.
    pub template_path: &'a dyn Fn(&str, &str) -> Option<String>,
}

impl Format {
    /// Starts a report on `out`.
    pub fn start<'a>(
        self,
        out: &'a mut dyn Write,
        options: Options<'a>,
    ) -> io::Result<Box<dyn Report + 'a>> {
        Ok(match self {
            Self::Text(verbosity) => Box::new(text::Text {
                out,
                verbosity,
                deny_warnings: options.deny_warnings,
                groups: groups::Groups::default(),
            }),
            Self::Json => Box::new(json::Json::start(out)?),
            Self::Junit => Box::new(junit::Junit::new(out, options.deny_warnings)),
            Self::Tap => Box::new(tap::Tap::start(out, options.deny_warnings)?),
            Self::Sarif => Box::new(sarif::Sarif::start(out, options)?),
            Self::Github => Box::new(github::Github { out, options }),
        })
    }
}

/// Where a code host should show a finding.
struct Annotation<'a> {
    path: String,
    /// The place, unless it is in rendered text, whose lines are not the template's.
    place: Option<&'a Place>,
}

impl Options<'_> {
    fn annotation<'p>(&self, resource: &Resource, place: &'p Place) -> Annotation<'p> {
        let template = resource
            .template
            .as_deref()
            .filter(|_| resource.root.is_none());
        match template.and_then(|template| (self.template_path)(&place.file.name, template)) {
            Some(path) => Annotation { path, place: None },
            None => Annotation {
                path: (self.file_path)(&place.file.name),
                place: Some(place),
            },
        }
    }
}

/// The first few of `findings`, in their order, and how many are left. Errors are chosen first.
fn first_few<'a>(findings: impl Iterator<Item = &'a Finding>) -> (Vec<&'a Finding>, usize) {
    let mut shown: Vec<_> = findings.collect();
    let left = shown.len().saturating_sub(SHOWN_FINDINGS);
    if left > 0 {
        shown.sort_by_key(|finding| finding.severity);
        shown.truncate(SHOWN_FINDINGS);
        shown.sort_by_key(|finding| finding.place.start);
    }
    (shown, left)
}

fn not_shown(count: usize) -> String {
    let findings = if count == 1 {
        "finding is"
    } else {
        "findings are"
    };
    format!("{count} more {findings} not shown; `--output json` lists them all")
}

/// The object and the root or template that it came from, as in `Service web, from shop/templates/web.yaml`.
fn subject(resource: &Resource) -> String {
    let origin = match (&resource.root, &resource.template) {
        (Some(root), _) => format!("built for {root}"),
        (None, Some(template)) => format!("from {template}"),
        (None, None) => return resource.title(),
    };
    match resource.title() {
        title if title.is_empty() => origin,
        title => format!("{title}, {origin}"),
    }
}

/// The file, the line and the object, as in `web.yaml:12 Service web`.
fn label(resource: &Resource) -> String {
    let (file, line) = (&resource.file.name, resource.position.line);
    let label = format!("{file}:{line} {}", subject(resource));
    label.trim_end().to_owned()
}

/// The file, the line and the column, as in `web.yaml:12:3`.
fn location(place: &Place) -> String {
    format!(
        "{}:{}:{}",
        place.file.name, place.start.line, place.start.column
    )
}

/// The finding with its related places and its rule, on one line.
fn sentence(finding: &Finding) -> String {
    let related = finding.related.iter();
    let related = related.map(|it| format!("; {}: {}", it.label, location(&it.place)));
    format!(
        "{finding}{} [{}]",
        related.collect::<String>(),
        finding.rule
    )
}

/// A finding on one line, as a compiler would print it.
fn one_line(finding: &Finding) -> String {
    let (place, severity) = (location(&finding.place), finding.severity.as_str());
    format!("{place}: {severity}: {}", sentence(finding))
}
