//! Standard output, as every command writes to it.

use std::io::{self, BufWriter, ErrorKind, Write};

use anstream::AutoStream;
use anyhow::Context;
use clap::builder::styling::{AnsiColor, Style};
use kubemodel_report::escape;

/// The style of the word "error".
pub const ERROR: Style = AnsiColor::Red.on_default().bold();

/// How a command prints its answer.
#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// Says something on standard error that does not stop the command.
pub fn warn(message: &str) {
    let (style, message) = (
        AnsiColor::Yellow.on_default().bold(),
        for_standard_error(message),
    );
    let _: io::Result<()> = writeln!(anstream::stderr(), "{style}warning{style:#}: {message}");
}

/// Says on standard error how an argument was understood.
pub fn note(message: &str) {
    let (style, message) = (Style::new().bold(), printable(message));
    let _: io::Result<()> = writeln!(anstream::stderr(), "{style}note{style:#}: {message}");
}

/// `1 kind` or `2 kinds`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Runs `write` on standard output, buffered, with styles kept only where colour is wanted.
///
/// A closed pipe is no error, and does not change the command's exit code.
pub fn print<T>(write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> anyhow::Result<T> {
    let mut out = BufWriter::new(Pipe(AutoStream::auto(io::stdout().lock())));
    let result = write(&mut out).and_then(|value| out.flush().map(|()| value));
    result.context("cannot write to standard output")
}

/// Drops what is written once the reader has gone.
struct Pipe<W>(W);

impl<W: Write> Write for Pipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush())
    }
}

fn unless_closed(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// `text` with its control characters spelt out, line breaks aside, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let lines: Vec<_> = text.split('\n').map(escape::at_line_start).collect();
    lines.join("\n")
}

/// A message may repeat any argument, and a mistyped address is still a secret.
fn for_standard_error(message: &str) -> String {
    printable(&kubemodel_catalog::hide_credentials(message))
}

/// Says something beside the command's output, on standard error.
pub fn complain(message: &str) {
    let message = for_standard_error(message);
    // With standard error gone there is nobody left to tell.
    let _: io::Result<()> = writeln!(anstream::stderr(), "{ERROR}error{ERROR:#}: {message}");
}

/// An error and its causes, without those that its own message ends with.
pub fn causes(error: &anyhow::Error) -> String {
    let mut text = error.to_string();
    for cause in error.chain().skip(1).map(ToString::to_string) {
        if !text.ends_with(&cause) {
            text = format!("{text}: {cause}");
        }
    }
    text
}
