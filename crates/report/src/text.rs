//! The report for people.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use kubemodel_check::{Finding, Resource, Status, Summary};

use crate::escape::plain;
use crate::groups::Groups;
use crate::{Report, first_few, label, not_shown, snippet};

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();

/// How much the text report says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verbosity {
    /// Only the findings that fail the check.
    Quiet,
    /// Every finding, and the counts.
    Normal,
    /// Those, and a line for everything that is valid or skipped.
    Verbose,
}

pub(crate) struct Text<'a> {
    pub out: &'a mut dyn Write,
    pub verbosity: Verbosity,
    pub deny_warnings: bool,
    pub groups: Groups,
}

impl Report for Text<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        let shows_warnings = self.deny_warnings || self.verbosity != Verbosity::Quiet;
        let findings = resource
            .findings
            .iter()
            .filter(|it| shows_warnings || it.is_error());
        let is_drawn = |finding: &&Finding| match self.verbosity {
            Verbosity::Verbose => !finding.is_repeat,
            _ => !self.groups.absorb(resource, finding),
        };
        write_some(self.out, resource, findings.filter(is_drawn))?;
        if self.verbosity != Verbosity::Verbose || resource.is_failure() {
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
        self.groups.write(self.out)?;
        if self.verbosity == Verbosity::Quiet {
            return Ok(());
        }
        let caveat = summary.caveat();
        let (style, sign) = match (summary.passes(self.deny_warnings), &caveat) {
            (false, _) => (ERROR, "✗"),
            (true, Some(_)) => (WARNING, "!"),
            (true, None) => (GOOD, "✓"),
        };
        write!(self.out, "{style}{sign}{style:#} {}", counts(summary))?;
        match caveat {
            Some(caveat) => writeln!(self.out, "; {caveat}"),
            None => writeln!(self.out),
        }
    }
}

/// Writes the findings of `resource` with their source lines, styled with terminal escapes.
pub fn write_findings(out: &mut dyn Write, resource: &Resource) -> io::Result<()> {
    write_some(out, resource, resource.findings.iter())
}

fn write_some<'a>(
    out: &mut dyn Write,
    resource: &Resource,
    findings: impl Iterator<Item = &'a Finding>,
) -> io::Result<()> {
    let (shown, left) = first_few(findings);
    for finding in shown {
        writeln!(out, "{}\n", snippet::draw(resource, finding))?;
    }
    if left > 0 {
        let label = label(resource);
        writeln!(
            out,
            "{BOLD}note{BOLD:#}: {}: {}\n",
            plain(&label),
            not_shown(left)
        )?;
    }
    Ok(())
}

pub(crate) fn counts(summary: &Summary) -> String {
    let one_or = |count, one, many| (count, if count == 1 { one } else { many });
    let others = [
        (summary.invalid, "invalid"),
        (summary.errors, "could not be checked"),
        (summary.checked_in_part, "checked in part"),
        (summary.skipped, "skipped"),
        one_or(summary.warnings, "warning", "warnings"),
        one_or(summary.ignored, "finding ignored", "findings ignored"),
    ];
    let mut text = format!("{} valid", summary.valid);
    for (count, what) in others.into_iter().filter(|&(count, _)| count > 0) {
        text += &format!(", {count} {what}");
    }
    text
}
