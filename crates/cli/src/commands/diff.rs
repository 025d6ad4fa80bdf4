//! `kubemodel diff`.

use std::io::{self, Write};
use std::process::ExitCode;

use kubemodel_report::json::write_pretty;
use kubemodel_schema::KubernetesVersion;
use kubemodel_schema::diff::{self, Change};
use serde_json::{Value, json};

use crate::loader::ProjectFlags;
use crate::output::{self, Format};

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
        anyhow::ensure!(
            self.old != "-" || self.new != "-",
            "only one source can be standard input"
        );
        let workspace = self.project_flags.open(self.kubernetes_version)?;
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
