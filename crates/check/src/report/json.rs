//! The report as JSON, with one resource to a line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use super::Report;
use super::escape::{is_active, starts_a_command};
use crate::{Finding, Resource, Summary};

/// Writes `value` on one line, with everything that could steer a terminal escaped.
pub fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(out, Harmless);
    Ok(value.serialize(&mut serializer)?)
}

struct Harmless;

impl Formatter for Harmless {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (at, character) in text.char_indices() {
            if is_active(character) || (character == '#' && starts_a_command(&text[at..])) {
                write!(out, "{}\\u{:04x}", &text[written..at], u32::from(character))?;
                written = at + character.len_utf8();
            }
        }
        out.write_all(&text.as_bytes()[written..])
    }
}

/// The items of a JSON array, written one to a line as they come.
pub struct Array<'a> {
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

pub(super) struct Json<'a>(Array<'a>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ResourceJson<'a> {
    file: &'a str,
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    template: Option<&'a str>,
    api_version: &'a str,
    kind: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    namespace: &'a str,
    name: &'a str,
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
    issues: Vec<IssueJson<'a>>,
}

#[derive(Serialize)]
struct IssueJson<'a> {
    severity: &'a str,
    origin: &'a str,
    path: String,
    reason: &'a str,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'a str>,
    line: usize,
    column: usize,
}

impl<'a> Json<'a> {
    pub fn start(out: &'a mut dyn Write) -> io::Result<Self> {
        Array::open(out, "{\n  \"resources\": [").map(Self)
    }
}

impl Report for Json<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        self.0.push(&ResourceJson {
            file: &resource.file,
            line: resource.position.line,
            template: resource.template.as_deref(),
            api_version: &resource.api_version,
            kind: &resource.kind,
            namespace: &resource.namespace,
            name: &resource.name,
            status: resource.status.as_str(),
            note: resource.note.as_deref(),
            issues: resource.findings.iter().map(issue_json).collect(),
        })
    }

    fn finish(self: Box<Self>, summary: &Summary) -> io::Result<()> {
        let Summary {
            valid,
            invalid,
            skipped,
            errors,
            ..
        } = summary;
        let counts =
            format!(r#""valid":{valid},"invalid":{invalid},"skipped":{skipped},"errors":{errors}"#);
        writeln!(self.0.close()?, ",\n  \"summary\": {{{counts}}}\n}}")
    }
}

/// One finding, as the JSON report spells it.
pub fn issue(finding: &Finding) -> impl Serialize {
    issue_json(finding)
}

fn issue_json(finding: &Finding) -> IssueJson<'_> {
    IssueJson {
        severity: finding.severity.as_str(),
        origin: finding.origin.as_str(),
        path: finding.path.to_string(),
        reason: finding.reason.as_str(),
        message: &finding.message,
        hint: finding.hint.as_deref(),
        line: finding.path_position.line,
        column: finding.path_position.column,
    }
}
