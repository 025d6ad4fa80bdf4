//! The report as JUnit's XML: a test case for each resource, in a class for each file.

use std::io::{self, Write};

use super::escape::xml;
use super::{Report, one_line, subject};
use crate::spool::Spool;
use crate::{Resource, Status, Summary};

pub(super) struct Junit<'a> {
    out: &'a mut dyn Write,
    /// The cases wait here, since the counts come before them.
    cases: Spool,
}

impl<'a> Junit<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self {
            out,
            cases: Spool::default(),
        }
    }
}

impl Report for Junit<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        let (file, line) = (xml(&resource.file), resource.position.line);
        let name = xml(format!("{} (line {line})", subject(resource)).trim_start());
        let attributes = format!(r#"name="{name}" classname="{file}" file="{file}" line="{line}""#);
        let case = match outcome(resource) {
            Some(outcome) => {
                format!("    <testcase {attributes}>\n      {outcome}\n    </testcase>\n")
            }
            None => format!("    <testcase {attributes}/>\n"),
        };
        self.cases.append(case.as_bytes()).map(drop)
    }

    fn finish(self: Box<Self>, summary: &Summary) -> io::Result<()> {
        let Summary {
            invalid,
            skipped,
            errors,
            ..
        } = summary;
        let tests = summary.total();
        let counts =
            format!(r#"name="kubemodel" tests="{tests}" failures="{invalid}" errors="{errors}""#);
        writeln!(self.out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(self.out, "<testsuites {counts}>")?;
        writeln!(self.out, r#"  <testsuite {counts} skipped="{skipped}">"#)?;
        self.cases.drain_into(self.out)?;
        writeln!(self.out, "  </testsuite>\n</testsuites>")
    }
}

fn outcome(resource: &Resource) -> Option<String> {
    let line = |finding| xml(&super::escape::at_line_start(&one_line(resource, finding)));
    let lines = resource
        .findings
        .iter()
        .map(line)
        .collect::<Vec<_>>()
        .join("\n");
    let element = match resource.status {
        Status::Valid if lines.is_empty() => return None,
        Status::Valid => return Some(format!("<system-out>{lines}</system-out>")),
        Status::Skipped => {
            return Some(format!(
                r#"<skipped message="{}"/>"#,
                xml(resource.note.as_deref()?)
            ));
        }
        Status::Invalid => "failure",
        Status::Error => "error",
    };
    let first = resource
        .findings
        .iter()
        .find(|finding| finding.is_error())?;
    let (message, reason) = (xml(&first.headline()), first.reason.as_str());
    Some(format!(
        r#"<{element} message="{message}" type="{reason}">{lines}</{element}>"#
    ))
}
