//! `kubemodel remove`.

use std::process::ExitCode;

use kubemodel_catalog::{Remote, Source};

use super::{Target, finish};

/// Remove sources from kubemodel.toml and kubemodel.lock
#[derive(clap::Args)]
pub struct Args {
    /// A source's name in kubemodel.toml, or its address or path
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    target: Target,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut editor = self.target.edit_existing(&self.target.downloads.store()?)?;
        let mut lines = Vec::new();
        for text in self.names {
            let project = editor.project();
            let is_meant = |source: &Source| match source {
                Source::Path(path) => {
                    let real = project.locate(path).canonicalize().ok();
                    path == &text || (real.is_some() && real == std::fs::canonicalize(&text).ok())
                }
                Source::Remote(Remote::Url(url)) => url.as_str() == text,
                other => other.to_string() == text,
            };
            let manifest = project.manifest();
            let name = match manifest.sources.iter().find(|(_, source)| is_meant(source)) {
                Some((name, _)) if manifest.source(&text).is_none() => name.clone(),
                _ => text,
            };
            editor.remove_source(&name)?;
            lines.push(format!("Removed {name}"));
        }
        finish(editor, &lines)
    }
}
