//! `kubemodel generate`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use kubemodel_codegen::{Changes, Generator, Language};

use crate::output::{self, printable};
use crate::sources;

/// Generate typed models from CRDs or OpenAPI
#[derive(clap::Args)]
pub struct Args {
    /// CRD or OpenAPI files, folders of them, `-`, a bundled family, or `kubernetes[@X.Y]`
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<String>,
    /// What to generate
    #[arg(long, value_parser = language(), default_value = "rust")]
    lang: Language,
    /// The folder to write; files there that kubemodel did not write are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The name of the npm package, for TypeScript
    #[arg(long)]
    name: Option<String>,
    /// Generate only these kinds
    #[arg(long = "kind", value_name = "KIND", value_delimiter = ',')]
    kinds: Vec<String>,
    /// Generate only the kinds of these API groups
    #[arg(long = "group", value_name = "GROUP", value_delimiter = ',')]
    groups: Vec<String>,
    /// Name the type at a place, as in `Rollout.spec.strategy.canary=Canary`
    #[arg(long = "rename", value_name = "PLACE=NAME", value_parser = rename)]
    renames: Vec<(String, String)>,
    /// Give copies of Kubernetes' own types, such as pod templates, types of their own
    #[arg(long)]
    no_reuse: bool,
    /// Write nothing, and exit with 1 if the folder is not up to date
    #[arg(long)]
    check: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut generator = Generator::new(self.lang).reuse_built_ins(!self.no_reuse);
        generator = generator.__schemas(sources::read_all(&self.sources, Default::default())?);
        generator = self
            .name
            .into_iter()
            .fold(generator, Generator::package_name);
        generator = self.kinds.into_iter().fold(generator, Generator::kind);
        generator = self.groups.into_iter().fold(generator, Generator::group);
        for (place, name) in self.renames {
            generator = generator.rename(place, name);
        }
        let is_fresh = deliver(&generator, &self.out, self.check)?;
        Ok(if is_fresh {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }
}

/// Writes or checks one folder and says what came of it. Returns whether it is now up to date.
fn deliver(generator: &Generator, folder: &Path, check: bool) -> anyhow::Result<bool> {
    let changes = if check {
        generator.check(folder)?
    } else {
        generator.write(folder)?
    };
    let lines = if check {
        stale(&changes, folder)
    } else {
        Vec::new()
    };
    let summary = format!("{}: {}", folder.display(), summary(&changes, check));
    output::print(|out| {
        lines
            .iter()
            .chain([&summary])
            .try_for_each(|line| writeln!(out, "{}", printable(line)))
    })?;
    Ok(!check || changes.is_empty())
}

fn stale(changes: &Changes, folder: &Path) -> Vec<String> {
    let line = |state: &str, path: &PathBuf| format!("{state}: {}", folder.join(path).display());
    let written = changes.written().iter().map(|path| line("stale", path));
    written
        .chain(changes.removed().iter().map(|path| line("left over", path)))
        .collect()
}

fn summary(changes: &Changes, check: bool) -> String {
    let counts = [
        (changes.written().len(), "written"),
        (changes.removed().len(), "removed"),
        (changes.unchanged(), "unchanged"),
    ];
    let count = |&(count, what): &(usize, &str)| {
        format!("{count} file{} {what}", if count == 1 { "" } else { "s" })
    };
    match (changes.is_empty(), check) {
        (true, _) => "up to date".to_owned(),
        (false, true) => "out of date; run the command without --check".to_owned(),
        (false, false) => counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(count)
            .collect::<Vec<_>>()
            .join(", "),
    }
}

fn language() -> impl TypedValueParser<Value = Language> {
    let all = || Language::ALL.iter().copied();
    PossibleValuesParser::new(all().map(Language::name)).try_map(move |name| {
        all()
            .find(|language| language.name() == name)
            .ok_or("no such language")
    })
}

fn rename(text: &str) -> Result<(String, String), &'static str> {
    let (place, name) = text.rsplit_once('=').ok_or("write it as PLACE=NAME")?;
    Ok((place.to_owned(), name.to_owned()))
}
