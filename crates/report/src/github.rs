//! The report as GitHub Actions' workflow commands, which annotate the lines of a pull request.

use std::io::{self, Write};

use kubemodel_check::{Place, Resource, Summary};

use crate::escape::plain;
use crate::{Options, Report, first_few, not_shown, sentence, subject, text};

pub(crate) struct Github<'a> {
    pub out: &'a mut dyn Write,
    pub options: Options<'a>,
}

impl Report for Github<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        let (shown, left) = first_few(resource.findings.iter().filter(|it| !it.is_repeat));
        for finding in shown {
            let command = finding.severity.as_str();
            self.annotate(command, resource, &finding.place, &sentence(finding))?;
        }
        if left > 0 {
            let start = Place::at(&resource.file, resource.position);
            self.annotate("notice", resource, &start, &not_shown(left))?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, summary: &Summary) -> io::Result<()> {
        if let Some(caveat) = summary.caveat() {
            writeln!(self.out, "::warning title=kubemodel::{}", data(&caveat))?;
        }
        writeln!(self.out, "{}", text::counts(summary))
    }
}

impl Github<'_> {
    fn annotate(
        &mut self,
        command: &str,
        resource: &Resource,
        place: &Place,
        message: &str,
    ) -> io::Result<()> {
        let annotation = self.options.annotation(resource, place);
        write!(self.out, "::{command} file={}", property(&annotation.path))?;
        if let Some(Place { start, .. }) = annotation.place {
            write!(self.out, ",line={},col={}", start.line, start.column)?;
        }
        let title = subject(resource);
        if !title.is_empty() {
            write!(self.out, ",title={}", property(&title))?;
        }
        writeln!(self.out, "::{}", data(message))
    }
}

fn data(text: &str) -> String {
    plain(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
