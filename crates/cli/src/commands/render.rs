//! `kubemodel render`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use kubemodel_document::to_yaml;
use kubemodel_render::Root;
use kubemodel_workspace::CheckOptions;

use crate::input_flags::{ReadFlags, RenderFlags};
use crate::output::{self, printable};

/// Print what a repository deploys, as `validate --render` builds it, with Secrets masked
#[derive(clap::Args)]
#[command(after_help = "Exits with 0 if no build fails, 1 if one does, and 2 if none could run.")]
pub struct Args {
    /// Files and folders [default: the project's `paths`]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// How many threads to use [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    rendering: RenderFlags,

    #[command(flatten)]
    input: ReadFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let options = CheckOptions {
            paths: self.paths,
            jobs: self.jobs,
            render: Some(true),
            only: Some(|_| false),
            ..self.rendering.options()
        };
        let check = self.input.check(&self.input.workspace()?, options)?;
        let roots = check.rendering().map_or(&[][..], |it| &it.roots);
        output::print(|out| roots.iter().try_for_each(|root| write_objects(out, root)))?;
        let mut has_failed = roots.is_empty();
        if has_failed {
            output::complain("found no kustomization, chart, or object of Flux or Argo CD");
        }
        for resource in roots.iter().filter_map(|root| check.verdict_on_build(root)) {
            kubemodel_report::write_findings(&mut anstream::stderr(), &resource)?;
            has_failed |= resource.is_failure();
        }
        Ok(ExitCode::from(u8::from(has_failed)))
    }
}

fn write_objects(out: &mut dyn Write, root: &Root) -> io::Result<()> {
    for object in root.objects.iter().flatten() {
        let (location, mut masked) = (object.field.location(), object.node().clone());
        root.secrets.mask(&mut masked);
        let (file, position) = location.start();
        let heading = format!("{file}:{}, built for {}", position.line, root.name);
        let text = to_yaml(&masked).map_err(io::Error::other)?;
        write!(
            out,
            "---\n# {}\n{text}",
            printable(&heading).replace('\n', " ")
        )?;
    }
    Ok(())
}
