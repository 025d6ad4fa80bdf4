//! The issues that stand beside a forecast, or instead of one.

use std::io::{self, Write};
use std::process::ExitCode;

use kubemodel_check::Resource;
use kubemodel_report::{json, write_findings};
use serde_json::{Value, json};

/// Writes the issues after a blank line, each with its source line.
pub fn write<'a>(
    out: &mut dyn Write,
    verdicts: impl IntoIterator<Item = &'a Resource>,
) -> io::Result<()> {
    let mut text = Vec::new();
    verdicts
        .into_iter()
        .try_for_each(|verdict| write_findings(&mut text, verdict))?;
    match text.trim_ascii_end() {
        [] => Ok(()),
        text => out.write_all(&[b"\n", text, b"\n"].concat()),
    }
}

/// Says on standard error why objects got no forecast.
pub fn print_failures(failures: &[Resource]) {
    // With standard error gone there is nobody left to tell.
    let _: io::Result<()> = write(&mut anstream::stderr(), failures);
}

/// The issues as `kubemodel validate` gives them, each with its file.
pub fn json<'a>(verdicts: impl IntoIterator<Item = &'a Resource>) -> Value {
    let with_file = |verdict: &'a Resource| {
        verdict.findings.iter().map(|finding| {
            let mut issue = json!(json::issue(finding));
            issue["file"] = verdict.file.name.as_str().into();
            issue
        })
    };
    verdicts.into_iter().flat_map(with_file).collect()
}

pub fn exit_code<'a>(verdicts: impl IntoIterator<Item = &'a Resource>) -> ExitCode {
    ExitCode::from(u8::from(verdicts.into_iter().any(Resource::is_failure)))
}
