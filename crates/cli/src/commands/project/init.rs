//! `kubemodel init`.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use kubemodel_catalog::{COLLECTION, Editor, Project, Remote, Source, Tier};
use kubemodel_workspace::{MissingType, Survey};

use super::{finish, workspace_for_edits};
use crate::downloads::Downloads;
use crate::output::{self, count};

/// More types without a schema than this are only counted.
const MISSING_SHOWN: usize = 20;

/// Begin a project for validation, with the packages that a folder's manifests need
///
/// Nothing is downloaded until a command needs a schema.
#[derive(clap::Args)]
pub struct Args {
    /// The folder to read, and to write kubemodel.toml and kubemodel.lock in
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    downloads: Downloads,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        ensure!(
            self.folder.is_dir(),
            "{} is not a folder",
            self.folder.display()
        );
        let file = self.folder.join(Project::FILE);
        let file = file.strip_prefix(".").unwrap_or(&file);
        let workspace = workspace_for_edits(self.downloads)?;
        let store = workspace.store()?;
        let mut editor = Editor::begin_for_validation(file, store)?;
        let survey = workspace.survey(&self.folder)?;
        // The later source wins, so the first-hand packages come last.
        let mut packages = Vec::from_iter(survey.packages.keys());
        packages.sort_by_key(|(tier, _)| Reverse(tier));
        for (_, name) in packages {
            editor.set_source(name, Source::Remote(Remote::Package(name.parse()?)))?;
        }
        editor.pin_without_files(store)?;

        let mut lines = added(&survey, editor.project())?;
        lines.extend(missing(&survey));
        lines.push(format!(
            "Created {}: {} of {} have a schema. `kubemodel validate` checks the folder",
            file.display(),
            survey.custom_objects - survey.missing.iter().map(|it| it.objects).sum::<usize>(),
            count(survey.custom_objects, "custom object"),
        ));
        if survey.unreadable > 0 {
            let documents = count(survey.unreadable, "document");
            output::warn(&format!(
                "{documents} could not be read; `kubemodel validate` says why"
            ));
        }
        finish(editor, &lines)
    }
}

fn added(survey: &Survey, project: &Project) -> anyhow::Result<Vec<String>> {
    let mut lines = Vec::new();
    for (&(tier, name), &objects) in &survey.packages {
        let version = match tier {
            Tier::FirstHand => project.pinned(name)?.version(),
            Tier::SecondHand => format!("(second-hand, from {COLLECTION})"),
        };
        lines.push(format!(
            "Added {name} {version} for {}",
            count(objects, "object")
        ));
    }
    Ok(lines)
}

fn missing(survey: &Survey) -> Vec<String> {
    let types = &survey.missing;
    let mut lines = Vec::new();
    if !types.is_empty() {
        lines.push(
            "No schema was found for these; `kubemodel add` also takes a CRD's address or path:"
                .into(),
        );
    }
    for MissingType {
        meta,
        objects,
        advice,
    } in types.iter().take(MISSING_SHOWN)
    {
        let objects = count(*objects, "object");
        lines.push(format!("  {} {}: {objects}", meta.api_version, meta.kind));
        lines.extend(advice.iter().map(|advice| format!("    {advice}")));
    }
    if types.len() > MISSING_SHOWN {
        lines.push(format!("  and {} more", types.len() - MISSING_SHOWN));
    }
    lines
}
