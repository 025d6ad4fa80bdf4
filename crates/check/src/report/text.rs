//! The report for people.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use kubemodel_validate::Origin;
use unicode_width::UnicodeWidthStr;

use super::escape::plain;
use super::{Report, label, subject};
use crate::{Excerpt, Finding, Resource, Status, Summary};

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const FRAME: Style = AnsiColor::Blue.on_default().bold();
const HINT: Style = AnsiColor::Cyan.on_default().bold();
const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();

/// How much the text report says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verbosity {
    /// Errors alone.
    Errors,
    /// Errors and warnings.
    Findings,
    /// Those, and the counts.
    Normal,
    /// Those, and a line for everything that is valid or skipped.
    Everything,
}

pub(super) struct Text<'a> {
    pub out: &'a mut dyn Write,
    pub verbosity: Verbosity,
}

impl Report for Text<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        for finding in &resource.findings {
            if finding.is_error() || self.verbosity != Verbosity::Errors {
                write_finding(self.out, resource, finding)?;
            }
        }
        if self.verbosity != Verbosity::Everything || resource.is_failure() {
            return Ok(());
        }
        let style = if resource.status == Status::Valid {
            GOOD
        } else {
            FAINT
        };
        let (status, label) = (resource.status.as_str(), label(resource));
        write!(self.out, "{style}{status:7}{style:#} {}", plain(&label))?;
        match &resource.note {
            Some(note) => writeln!(self.out, " {FAINT}({}){FAINT:#}", plain(note)),
            None => writeln!(self.out),
        }
    }

    fn finish(self: Box<Self>, summary: &Summary) -> io::Result<()> {
        match self.verbosity {
            Verbosity::Errors | Verbosity::Findings => Ok(()),
            Verbosity::Normal | Verbosity::Everything => write_summary(self.out, summary),
        }
    }
}

/// Writes each finding of `resource` with its source line, styled with terminal escapes.
pub fn write_findings(out: &mut dyn Write, resource: &Resource) -> io::Result<()> {
    (resource.findings.iter()).try_for_each(|finding| write_finding(out, resource, finding))
}

fn write_finding(out: &mut dyn Write, resource: &Resource, finding: &Finding) -> io::Result<()> {
    let style = if finding.is_error() { ERROR } else { WARNING };
    let (severity, headline) = (finding.severity.as_str(), finding.headline());
    let origin = if finding.origin == Origin::Controller {
        "[controller]"
    } else {
        ""
    };
    writeln!(
        out,
        "{style}{severity}{origin}{style:#}{BOLD}: {}{BOLD:#}",
        plain(&headline)
    )?;

    let number = finding.position.line.to_string();
    let margin = " ".repeat(number.len());
    let (file, column) = (plain(&resource.file), finding.position.column);
    write!(out, "{margin}{FRAME}-->{FRAME:#} {file}:{number}:{column}")?;
    match subject(resource) {
        subject if subject.is_empty() => writeln!(out)?,
        subject => writeln!(out, " {FAINT}({}){FAINT:#}", plain(&subject))?,
    }
    if let Some(excerpt) = &finding.excerpt {
        let (line, indent, marks) = lay_out(excerpt);
        writeln!(out, "{margin} {FRAME}|{FRAME:#}")?;
        writeln!(out, "{FRAME}{number} |{FRAME:#} {line}")?;
        writeln!(
            out,
            "{margin} {FRAME}|{FRAME:#} {indent}{style}{marks}{style:#}"
        )?;
    }
    if let Some(hint) = &finding.hint {
        writeln!(
            out,
            "{margin} {FRAME}={FRAME:#} {HINT}hint{HINT:#}: {}",
            plain(hint)
        )?;
    }
    writeln!(out)
}

/// The line as it is shown, the blank under its start, and the marks.
fn lay_out(
    Excerpt {
        before,
        marked,
        after,
    }: &Excerpt,
) -> (String, String, String) {
    let shown = |text: String| plain(&text.replace('\t', "⇥")).into_owned();
    let start = shown(before.clone()).width();
    let end = shown(format!("{before}{marked}")).width();
    let line = shown(format!("{before}{marked}{after}"));
    (
        line,
        " ".repeat(start),
        "^".repeat(end.saturating_sub(start).max(1)),
    )
}

pub(super) fn write_summary(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let (style, sign) = match summary.has_failures() || summary.is_empty() {
        true => (ERROR, "✗"),
        false => (GOOD, "✓"),
    };
    writeln!(out, "{style}{sign}{style:#} {}", counts(summary))
}

pub(super) fn counts(summary: &Summary) -> String {
    let mut text = format!("{} valid", summary.valid);
    let others = [
        (summary.invalid, "invalid"),
        (summary.errors, "could not be checked"),
        (summary.checked_in_part, "checked in part"),
        (summary.skipped, "skipped"),
        (
            summary.warnings,
            if summary.warnings == 1 {
                "warning"
            } else {
                "warnings"
            },
        ),
    ];
    for (count, what) in others.into_iter().filter(|&(count, _)| count > 0) {
        text += &format!(", {count} {what}");
    }
    text
}
