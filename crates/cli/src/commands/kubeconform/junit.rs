//! kubeconform's JUnit report: a suite for each file.

use std::io::{self, Write};
use std::time::Instant;

use kubemodel_check::{Resource, Status, Summary};
use kubemodel_report::Report;
use kubemodel_report::escape::xml;

use super::report::message;

pub struct Junit<'a> {
    out: &'a mut dyn Write,
    began: Instant,
    suites: Vec<Suite>,
}

struct Suite {
    file: String,
    counts: Summary,
    cases: String,
}

impl<'a> Junit<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self {
            out,
            began: Instant::now(),
            suites: Vec::new(),
        }
    }
}

impl Report for Junit<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        let current = self.suites.pop_if(|suite| suite.file == resource.file.name);
        let mut suite = current.unwrap_or_else(|| Suite {
            file: resource.file.name.clone(),
            counts: Summary::default(),
            cases: String::new(),
        });
        suite.counts.count(resource);
        suite.cases += &case(resource);
        self.suites.push(suite);
        Ok(())
    }

    fn finish(self: Box<Self>, summary: &Summary) -> io::Result<()> {
        let (time, skipped) = (self.began.elapsed().as_secs_f64(), summary.skipped);
        let totals = counts(summary);
        writeln!(
            self.out,
            r#"<testsuites name="kubeconform" time="{time}" {totals} disabled="{skipped}">"#
        )?;
        for (id, suite) in (1..).zip(&self.suites) {
            let (name, totals, skipped) = (
                xml(&suite.file),
                counts(&suite.counts),
                suite.counts.skipped,
            );
            writeln!(
                self.out,
                r#"  <testsuite name="{name}" id="{id}" {totals} disabled="0" skipped="{skipped}">"#
            )?;
            writeln!(self.out, "{}  </testsuite>", suite.cases)?;
        }
        writeln!(self.out, "</testsuites>")
    }
}

fn counts(summary: &Summary) -> String {
    let (tests, failures, errors) = (summary.total(), summary.invalid, summary.errors);
    format!(r#"tests="{tests}" failures="{failures}" errors="{errors}""#)
}

fn case(resource: &Resource) -> String {
    let name = xml(&resource.qualified_name());
    let class = xml(&format!("{}@{}", resource.kind, resource.api_version));
    let failure = |element| {
        let message = xml(&message(resource));
        format!("\n      <{element} message=\"{message}\" type=\"\"></{element}>\n    ")
    };
    let outcome = match resource.status {
        Status::Valid => String::new(),
        Status::Skipped => "\n      <skipped message=\"\"></skipped>\n    ".into(),
        Status::Invalid => failure("failure"),
        Status::Error => failure("error"),
    };
    format!("    <testcase name=\"{name}\" classname=\"{class}\" time=\"0\">{outcome}</testcase>\n")
}
