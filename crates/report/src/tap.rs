//! The report in the Test Anything Protocol: a test for each resource.

use std::io::{self, Write};

use kubemodel_check::{Resource, Status, Summary};

use crate::{Report, escape, label, one_line};

pub(crate) struct Tap<'a> {
    out: &'a mut dyn Write,
    deny_warnings: bool,
    tests: usize,
}

impl<'a> Tap<'a> {
    pub fn start(out: &'a mut dyn Write, deny_warnings: bool) -> io::Result<Self> {
        writeln!(out, "TAP version 13")?;
        Ok(Self {
            out,
            deny_warnings,
            tests: 0,
        })
    }
}

impl Report for Tap<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        self.tests += 1;
        let (number, label) = (self.tests, escape::tap(&label(resource)));
        match resource.status_if(self.deny_warnings) {
            Status::Valid => writeln!(self.out, "ok {number} - {label}")?,
            Status::Invalid | Status::Error => writeln!(self.out, "not ok {number} - {label}")?,
            Status::Skipped => {
                let reason = escape::tap(resource.note.as_deref().unwrap_or_default());
                writeln!(self.out, "ok {number} - {label} # SKIP {reason}")?;
            }
        }
        for finding in &resource.findings {
            writeln!(self.out, "# {}", escape::plain(&one_line(finding)))?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Summary) -> io::Result<()> {
        writeln!(self.out, "1..{}", self.tests)
    }
}
