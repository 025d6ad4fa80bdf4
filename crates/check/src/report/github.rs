//! The report as GitHub Actions' workflow commands, which annotate the lines of a pull request.

use std::io::{self, Write};

use super::escape::plain;
use super::{Report, subject, text};
use crate::{Resource, Summary};

pub(super) struct Github<'a> {
    pub out: &'a mut dyn Write,
}

impl Report for Github<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        for finding in &resource.findings {
            let (command, file, at) = (
                finding.severity.as_str(),
                property(&resource.file),
                finding.position,
            );
            write!(
                self.out,
                "::{command} file={file},line={},col={}",
                at.line, at.column
            )?;
            let title = subject(resource);
            if !title.is_empty() {
                write!(self.out, ",title={}", property(&title))?;
            }
            writeln!(self.out, "::{}", data(&finding.to_string()))?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, summary: &Summary) -> io::Result<()> {
        writeln!(self.out, "{}", text::counts(summary))
    }
}

fn data(text: &str) -> String {
    plain(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
