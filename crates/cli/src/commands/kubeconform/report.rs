//! kubeconform's reports. Scripts read them, so their fixed words are kubeconform's.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use kubemodel_check::{Finding, Resource, Status, Summary};
use kubemodel_report::Report;
use kubemodel_report::escape::{at_line_start, plain, tap};
use kubemodel_validate::Rule;
use serde::Serialize;

use super::flags::{Flags, Output};
use super::junit::Junit;

pub fn start<'a>(out: &'a mut dyn Write, flags: &'a Flags, files: usize) -> Box<dyn Report + 'a> {
    match flags.output {
        Output::Text | Output::Pretty => Box::new(Text { out, flags, files }),
        Output::Json => Box::new(Json {
            out,
            flags,
            resources: Vec::new(),
        }),
        Output::Junit => Box::new(Junit::new(out)),
        Output::Tap => Box::new(Tap { out, tests: 0 }),
    }
}

fn errors(resource: &Resource) -> impl Iterator<Item = &Finding> {
    resource
        .findings
        .iter()
        .filter(|finding| finding.is_error())
}

/// All that is wrong, on one line.
pub fn message(resource: &Resource) -> String {
    let describe = |finding: &Finding| match resource.status {
        // What is wrong with the kind itself reads as it does in kubeconform.
        Status::Error if finding.rule == Rule::MISSING_SCHEMA => finding.message.clone(),
        _ => format!("line {}: {finding}", finding.place.start.line),
    };
    errors(resource)
        .map(describe)
        .collect::<Vec<_>>()
        .join("; ")
}

struct Text<'a> {
    out: &'a mut dyn Write,
    flags: &'a Flags,
    files: usize,
}

impl Report for Text<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        if !resource.is_failure() && !self.flags.verbose {
            return Ok(());
        }
        let is_pretty = self.flags.output == Output::Pretty;
        let Resource {
            file, kind, name, ..
        } = resource;
        let verdict = match resource.status {
            Status::Valid => format!("{kind} {name} is valid"),
            Status::Invalid => format!("{kind} {name} is invalid: {}", message(resource)),
            Status::Skipped if is_pretty => format!("{kind} {name} skipped"),
            Status::Skipped => format!("{name} {kind} skipped"),
            Status::Error if kind.is_empty() || name.is_empty() => {
                format!("failed validation: {}", message(resource))
            }
            Status::Error => format!("{kind} {name} failed validation: {}", message(resource)),
        };
        let (file, verdict) = (at_line_start(&file.name), plain(&verdict));
        if !is_pretty {
            return writeln!(self.out, "{file} - {verdict}");
        }
        let (sign, colour) = match resource.status {
            Status::Valid => ('✔', AnsiColor::Green),
            Status::Skipped => ('-', AnsiColor::Yellow),
            Status::Invalid | Status::Error => ('✖', AnsiColor::Red),
        };
        let style: Style = colour.on_default();
        writeln!(
            self.out,
            "{style}{sign}{style:#} {file}: {style}{verdict}{style:#}"
        )
    }

    fn finish(self: Box<Self>, summary: &Summary) -> io::Result<()> {
        if !self.flags.summary {
            return Ok(());
        }
        let Summary {
            valid,
            invalid,
            errors,
            skipped,
            ..
        } = summary;
        let some =
            |count: usize, noun| format!("{count} {noun}{}", if count > 1 { "s" } else { "" });
        let resources = some(summary.total(), "resource");
        let place = match self.flags.reads_stdin() {
            true => "parsing stdin".into(),
            false => format!("in {}", some(self.files, "file")),
        };
        write!(self.out, "Summary: {resources} found {place} - ")?;
        writeln!(
            self.out,
            "Valid: {valid}, Invalid: {invalid}, Errors: {errors}, Skipped: {skipped}"
        )
    }
}

struct Tap<'a> {
    out: &'a mut dyn Write,
    tests: usize,
}

impl Report for Tap<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        if self.tests == 0 {
            writeln!(self.out, "TAP version 13")?;
        }
        self.tests += 1;
        let Resource {
            file,
            api_version,
            kind,
            namespace,
            name,
            ..
        } = resource;
        let file = &file.name;
        let object = format!("{file} ({api_version}/{kind}/{namespace}/{name})");
        let (verdict, description, directive) = match resource.status {
            Status::Valid => ("ok", object, ""),
            Status::Skipped => ("ok", object, " # skip"),
            Status::Invalid => ("not ok", format!("{object}: {}", message(resource)), ""),
            Status::Error => ("not ok", format!("{file}: {}", message(resource)), ""),
        };
        writeln!(
            self.out,
            "{verdict} {} - {}{directive}",
            self.tests,
            tap(&description)
        )
    }

    fn finish(self: Box<Self>, _: &Summary) -> io::Result<()> {
        writeln!(self.out, "1..{}", self.tests)
    }
}

struct Json<'a> {
    out: &'a mut dyn Write,
    flags: &'a Flags,
    resources: Vec<ResourceJson>,
}

#[derive(Serialize)]
struct ReportJson {
    resources: Vec<ResourceJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<SummaryJson>,
}

#[derive(Serialize)]
struct SummaryJson {
    valid: usize,
    invalid: usize,
    errors: usize,
    skipped: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ResourceJson {
    filename: String,
    kind: String,
    name: String,
    version: String,
    status: &'static str,
    msg: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    validation_errors: Vec<ErrorJson>,
}

#[derive(Serialize)]
struct ErrorJson {
    path: String,
    msg: String,
}

impl Report for Json<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        if !resource.is_failure() && !self.flags.verbose {
            return Ok(());
        }
        let text = |text: &str| plain(text).into_owned();
        let error = |finding: &Finding| ErrorJson {
            path: text(&finding.path.pointer()),
            msg: text(&finding.message),
        };
        let invalidities = errors(resource).filter(|_| resource.status == Status::Invalid);
        self.resources.push(ResourceJson {
            filename: text(&resource.file.name),
            kind: text(&resource.kind),
            name: text(&resource.name),
            version: text(&resource.api_version),
            status: match resource.status {
                Status::Valid => "statusValid",
                Status::Invalid => "statusInvalid",
                Status::Skipped => "statusSkipped",
                Status::Error => "statusError",
            },
            msg: text(&message(resource)),
            validation_errors: invalidities.map(error).collect(),
        });
        Ok(())
    }

    fn finish(self: Box<Self>, summary: &Summary) -> io::Result<()> {
        let &Summary {
            valid,
            invalid,
            errors,
            skipped,
            ..
        } = summary;
        let report = ReportJson {
            resources: self.resources,
            summary: self.flags.summary.then_some(SummaryJson {
                valid,
                invalid,
                errors,
                skipped,
            }),
        };
        serde_json::to_writer_pretty(&mut *self.out, &report)?;
        writeln!(self.out)
    }
}
