//! `kubemodel diff`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use kubemodel_check::{Finding, Resource};
use kubemodel_report::json::write_pretty;
use kubemodel_report::write_findings;
use kubemodel_schema::KubernetesVersion;
use kubemodel_schema::diff::{self, Change};
use kubemodel_workspace::Breakage;
use serde_json::{Value, json};

use crate::loader::ProjectFlags;
use crate::output::{self, Format, count};

/// Show what an upgrade of schemas breaks, and what it adds
///
/// Exits with 1 if a change is breaking.
#[derive(clap::Args)]
pub struct Args {
    /// The source in use: a file, a folder, -, an address, a bundled family, kubernetes@X.Y
    /// or a package as NAME[@REF]
    old: String,
    /// The source to upgrade to
    new: String,
    /// Show only what breaks the manifests in this file or folder, at their lines
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// The form of the report
    #[arg(long, short, value_enum, value_name = "FORMAT", default_value_t)]
    output: Format,
    /// The release that the source `kubernetes` stands for [default: the project's, or 1.34]
    #[arg(long, value_name = "X.Y")]
    kubernetes_version: Option<KubernetesVersion>,
    #[command(flatten)]
    project_flags: ProjectFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let paths = self.against.iter().map(|path| path.to_string_lossy());
        let arguments = paths.chain([&self.old, &self.new].map(Into::into));
        anyhow::ensure!(
            arguments.filter(|it| it == "-").count() <= 1,
            "only one source can be standard input"
        );
        let workspace = self.project_flags.open(self.kubernetes_version)?;
        if !self.against.is_empty() {
            let breakage = workspace.breakage(&self.old, &self.new, &self.against)?;
            return report_breakage(&breakage, self.output);
        }
        let (old, new) = (workspace.read(&self.old)?, workspace.read(&self.new)?);
        let changes = diff::between(&old, &new)?.into_iter();
        let (breaking, compatible): (Vec<_>, Vec<_>) = changes.partition(|change| change.breaking);
        output::print(|out| match self.output {
            Format::Json => write_pretty(
                out,
                &json!({"breaking": to_json(&breaking), "compatible": to_json(&compatible)}),
            ),
            Format::Text => {
                write_section(out, "Breaking", &breaking)?;
                write_section(out, "Compatible", &compatible)?;
                writeln!(
                    out,
                    "{} breaking, {} compatible",
                    breaking.len(),
                    compatible.len()
                )
            }
        })?;
        Ok(ExitCode::from(u8::from(!breaking.is_empty())))
    }
}

fn report_breakage(breakage: &Breakage, format: Format) -> anyhow::Result<ExitCode> {
    let Breakage {
        broken,
        objects,
        unreadable,
    } = breakage;
    output::print(|out| match format {
        Format::Json => {
            let breaking = broken.iter().flat_map(|resource| {
                (resource.findings.iter()).map(move |finding| finding_to_json(resource, finding))
            });
            let breaking: Value = breaking.collect();
            let report =
                json!({"breaking": breaking, "objects": objects, "unreadable": unreadable});
            write_pretty(out, &report)
        }
        Format::Text => {
            broken.iter().try_for_each(|it| write_findings(out, it))?;
            let objects = count(*objects, "object");
            writeln!(out, "The upgrade breaks {} of {objects}", broken.len())
        }
    })?;
    if *unreadable > 0 {
        let documents = count(*unreadable, "document");
        output::warn(&format!(
            "{documents} could not be read; `kubemodel validate` says why"
        ));
    }
    if *objects == 0 {
        output::warn("no object there is of a kind that the old source serves");
    }
    Ok(ExitCode::from(u8::from(!broken.is_empty())))
}

fn finding_to_json(resource: &Resource, finding: &Finding) -> Value {
    json!({
        "apiVersion": resource.api_version.as_str(),
        "kind": resource.kind.as_str(),
        "namespace": resource.namespace.as_str(),
        "name": resource.name.as_str(),
        "file": finding.place.file.name,
        "line": finding.place.start.line,
        "column": finding.place.start.column,
        "path": finding.path.to_string(),
        "rule": finding.rule.id(),
        "message": finding.message,
    })
}

fn to_json(changes: &[Change]) -> Value {
    let one = |it: &Change| json!({"apiVersion": it.api_version, "kind": it.kind, "path": it.path, "change": it.code, "message": it.message});
    changes.iter().map(one).collect()
}

fn write_section(out: &mut dyn Write, title: &str, changes: &[Change]) -> io::Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    let mut text = format!("{title} changes\n");
    for of_kind in changes.chunk_by(|a, b| a.kind == b.kind && a.api_version == b.api_version) {
        text += &format!("  {} {}\n", of_kind[0].api_version, of_kind[0].kind);
        for Change { path, message, .. } in of_kind {
            let separator = if path.is_empty() { "" } else { ": " };
            text += &format!("    {path}{separator}{message}\n");
        }
    }
    writeln!(out, "{}", output::printable(&text))
}
