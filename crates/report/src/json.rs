//! The report as JSON, with one resource to a line.

use std::io::{self, Write};

use kubemodel_check::{Finding, Place, Resource, Summary};
use serde::Serialize;

use crate::Report;
use crate::escape::{is_active, starts_a_command};

/// Writes `value` on one line, with everything that could steer a terminal or a CI runner escaped.
pub fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    write_escaped(out, &serde_json::to_string(value)?)
}

/// The same, indented, and with a line break at the end.
pub fn write_pretty(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    write_escaped(out, &serde_json::to_string_pretty(value)?)?;
    writeln!(out)
}

/// Line breaks aside, these characters stand only in JSON's strings, where an escape means the same.
fn write_escaped(out: &mut dyn Write, json: &str) -> io::Result<()> {
    let mut written = 0;
    for (at, character) in json.char_indices() {
        let is_command = character == '#' && starts_a_command(&json[at..]);
        if is_command || (character != '\n' && is_active(character)) {
            write!(out, "{}\\u{:04x}", &json[written..at], u32::from(character))?;
            written = at + character.len_utf8();
        }
    }
    out.write_all(&json.as_bytes()[written..])
}

/// The items of a JSON array, written one to a line as they come.
pub(crate) struct Array<'a> {
    out: &'a mut dyn Write,
    is_empty: bool,
}

impl<'a> Array<'a> {
    /// Writes `opening`, which ends with the array's `[`.
    pub fn open(out: &'a mut dyn Write, opening: &str) -> io::Result<Self> {
        out.write_all(opening.as_bytes())?;
        Ok(Self {
            out,
            is_empty: true,
        })
    }

    /// Writes one item.
    pub fn push(&mut self, item: &impl Serialize) -> io::Result<()> {
        let comma = if std::mem::take(&mut self.is_empty) {
            ""
        } else {
            ","
        };
        write!(self.out, "{comma}\n    ")?;
        write(self.out, item)
    }

    /// Writes the `]`, and gives the writer back.
    pub fn close(self) -> io::Result<&'a mut dyn Write> {
        self.out
            .write_all(if self.is_empty { b"]" } else { b"\n  ]" })?;
        Ok(self.out)
    }
}

pub(crate) struct Json<'a>(Array<'a>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ResourceJson<'a> {
    file: &'a str,
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    template: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    root: Option<&'a str>,
    api_version: &'a str,
    kind: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    namespace: &'a str,
    name: &'a str,
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
    issues: Vec<IssueJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ignored: Option<usize>,
}

#[derive(Serialize)]
struct IssueJson<'a> {
    rule: &'a str,
    severity: &'a str,
    origin: &'a str,
    path: String,
    reason: &'a str,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    line: usize,
    column: usize,
    range: RangeJson,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related: Vec<RelatedJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<FixJson<'a>>,
}

#[derive(Serialize)]
struct RangeJson {
    start: PositionJson,
    end: PositionJson,
}

#[derive(Serialize)]
struct PositionJson {
    line: usize,
    column: usize,
}

#[derive(Serialize)]
struct RelatedJson<'a> {
    message: &'a str,
    file: &'a str,
    range: RangeJson,
}

#[derive(Serialize)]
struct FixJson<'a> {
    range: RangeJson,
    replacement: &'a str,
}

#[derive(Serialize)]
struct SummaryJson {
    valid: usize,
    invalid: usize,
    skipped: usize,
    errors: usize,
    warnings: usize,
    ignored: usize,
}

impl<'a> Json<'a> {
    pub fn start(out: &'a mut dyn Write) -> io::Result<Self> {
        Array::open(out, "{\n  \"resources\": [").map(Self)
    }
}

impl Report for Json<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        let issue = |finding| IssueJson {
            file: resource.root.as_ref().map(|_| file_of(finding)),
            ..issue_json(finding)
        };
        self.0.push(&ResourceJson {
            file: &resource.file.name,
            line: resource.position.line,
            template: resource.template.as_deref(),
            root: resource.root.as_deref(),
            api_version: &resource.api_version,
            kind: &resource.kind,
            namespace: &resource.namespace,
            name: &resource.name,
            status: resource.status.as_str(),
            note: resource.note.as_deref(),
            issues: resource.findings.iter().map(issue).collect(),
            ignored: Some(resource.ignored).filter(|&count| count > 0),
        })
    }

    fn finish(self: Box<Self>, summary: &Summary) -> io::Result<()> {
        let counts = SummaryJson {
            valid: summary.valid,
            invalid: summary.invalid,
            skipped: summary.skipped,
            errors: summary.errors,
            warnings: summary.warnings,
            ignored: summary.ignored,
        };
        let out = self.0.close()?;
        write!(out, ",\n  \"summary\": ")?;
        write(out, &counts)?;
        writeln!(out, "\n}}")
    }
}

/// One finding, as the JSON report spells it.
pub fn issue(finding: &Finding) -> impl Serialize {
    issue_json(finding)
}

fn issue_json(finding: &Finding) -> IssueJson<'_> {
    let related = finding.related.iter().map(|related| RelatedJson {
        message: related.label,
        file: &related.place.file.name,
        range: range(&related.place),
    });
    let suggestion = finding.suggestion.as_ref();
    let replacement = suggestion.and_then(|it| it.replacement.as_deref());
    IssueJson {
        rule: finding.rule.id(),
        severity: finding.severity.as_str(),
        origin: finding.origin.as_str(),
        path: finding.path.to_string(),
        reason: finding.reason.as_str(),
        message: &finding.message,
        hint: finding.hint(),
        file: None,
        line: finding.path_position.line,
        column: finding.path_position.column,
        range: range(&finding.place),
        related: related.collect(),
        fix: replacement.map(|replacement| FixJson {
            range: range(&finding.place),
            replacement,
        }),
    }
}

fn file_of(finding: &Finding) -> &str {
    &finding.place.file.name
}

fn range(place: &Place) -> RangeJson {
    let [start, end] = [place.start, place.end].map(|position| PositionJson {
        line: position.line,
        column: position.column,
    });
    RangeJson { start, end }
}
