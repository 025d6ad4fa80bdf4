//! The report in the Test Anything Protocol: a test for each resource.

use std::io::{self, Write};

use super::{Report, escape, label, one_line};
use crate::{Resource, Status, Summary};

pub(super) struct Tap<'a> {
    out: &'a mut dyn Write,
    tests: usize,
}

impl<'a> Tap<'a> {
    pub fn start(out: &'a mut dyn Write) -> io::Result<Self> {
        writeln!(out, "TAP version 13")?;
        Ok(Self { out, tests: 0 })
    }
}

impl Report for Tap<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        self.tests += 1;
        let verdict = if resource.is_failure() {
            "not ok"
        } else {
            "ok"
        };
        write!(
            self.out,
            "{verdict} {} - {}",
            self.tests,
            escape::tap(&label(resource))
        )?;
        match (resource.status, &resource.note) {
            (Status::Skipped, Some(reason)) => {
                writeln!(self.out, " # SKIP {}", escape::tap(reason))?
            }
            _ => writeln!(self.out)?,
        }
        for finding in &resource.findings {
            writeln!(
                self.out,
                "# {}",
                escape::plain(&one_line(resource, finding))
            )?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Summary) -> io::Result<()> {
        writeln!(self.out, "1..{}", self.tests)
    }
}
