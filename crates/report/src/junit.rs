//! The report as JUnit's XML: a test case for each resource, in a class for each file.

use std::io::{self, BufWriter, Seek, Write};

use kubemodel_check::{Resource, Status, Summary};
use tempfile::SpooledTempFile;

use crate::escape::{at_line_start, xml};
use crate::{Report, one_line, subject};

/// Past this size, the test cases wait in a temporary file.
const MEMORY_BYTES: usize = 16 << 20;

pub(crate) struct Junit<'a> {
    out: &'a mut dyn Write,
    deny_warnings: bool,
    /// The cases wait here, since the counts come before them.
    cases: BufWriter<SpooledTempFile>,
    failures: usize,
    skipped: usize,
}

impl<'a> Junit<'a> {
    pub fn new(out: &'a mut dyn Write, deny_warnings: bool) -> Self {
        Self {
            out,
            deny_warnings,
            cases: BufWriter::new(SpooledTempFile::new(MEMORY_BYTES)),
            failures: 0,
            skipped: 0,
        }
    }
}

impl Report for Junit<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        let status = resource.status_if(self.deny_warnings);
        self.failures += usize::from(status == Status::Invalid);
        self.skipped += usize::from(status == Status::Skipped);
        let (file, line) = (xml(&resource.file.name), resource.position.line);
        let name = xml(format!("{} (line {line})", subject(resource)).trim_start());
        let attributes = format!(r#"name="{name}" classname="{file}" file="{file}" line="{line}""#);
        match outcome(resource, status) {
            Some(outcome) => {
                writeln!(
                    self.cases,
                    "    <testcase {attributes}>\n      {outcome}\n    </testcase>"
                )
            }
            None => writeln!(self.cases, "    <testcase {attributes}/>"),
        }
    }

    fn finish(self: Box<Self>, summary: &Summary) -> io::Result<()> {
        let Self {
            out,
            failures,
            skipped,
            cases,
            ..
        } = *self;
        let (tests, errors) = (summary.total(), summary.errors);
        let counts =
            format!(r#"name="kubemodel" tests="{tests}" failures="{failures}" errors="{errors}""#);
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, "<testsuites {counts}>")?;
        writeln!(out, r#"  <testsuite {counts} skipped="{skipped}">"#)?;
        let mut cases = cases.into_inner()?;
        cases.rewind()?;
        io::copy(&mut cases, out)?;
        writeln!(out, "  </testsuite>\n</testsuites>")
    }
}

fn outcome(resource: &Resource, status: Status) -> Option<String> {
    let findings = resource.findings.iter();
    let lines: Vec<_> = findings
        .map(|it| xml(&at_line_start(&one_line(it))))
        .collect();
    let lines = lines.join("\n");
    let warnings = (!lines.is_empty()).then(|| format!("<system-out>{lines}</system-out>"));
    let element = match status {
        Status::Valid => return warnings,
        Status::Skipped => {
            let reason = xml(resource.note.as_deref().unwrap_or_default());
            let warnings = warnings.unwrap_or_default();
            return Some(format!(r#"<skipped message="{reason}"/>{warnings}"#));
        }
        Status::Invalid => "failure",
        Status::Error => "error",
    };
    let first = resource.findings.iter().min_by_key(|it| it.severity)?;
    let (message, reason) = (xml(&first.headline()), first.reason.as_str());
    Some(format!(
        r#"<{element} message="{message}" type="{reason}">{lines}</{element}>"#
    ))
}
