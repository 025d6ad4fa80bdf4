//! Paths as a code host wants them: from the root of the repository.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use kubemodel_document::read_all;
use kubemodel_files::Walk;

/// Turns the names of files, and of Helm templates, into paths in their repository.
#[derive(Default)]
pub struct RepositoryPaths {
    /// The repository that the command runs in.
    root: OnceCell<Option<PathBuf>>,
    /// The folders of the charts in it, by their names.
    charts: OnceCell<HashMap<String, Vec<PathBuf>>>,
}

impl RepositoryPaths {
    /// The path of the file called `name`; `name` itself if the file is in no repository.
    pub fn file(&self, name: &str) -> String {
        // Code scanning cannot show a result in a file that is reached through a link.
        let Ok(real) = Path::new(name).canonicalize() else {
            return name.into();
        };
        // A file in a submodule belongs to the repository that is being checked.
        let here = self.root().filter(|root| real.starts_with(root));
        let root = here.or_else(|| repository_above(&real));
        let within = root.and_then(|root| real.strip_prefix(root).ok());
        within.map_or_else(|| name.into(), with_slashes)
    }

    /// The path of the template that `helm template` named in the stream called `stream`, if that
    /// is a pipe. A saved stream is a file of its own.
    pub fn template(&self, stream: &str, template: &str) -> Option<String> {
        if Path::new(stream).is_file() {
            return None;
        }
        // Helm starts the path with the chart's name, which need not be its folder's.
        let in_charts = template.split_once('/').and_then(|(chart, rest)| {
            let files = self
                .charts()
                .get(chart)?
                .iter()
                .map(|folder| folder.join(rest));
            let files: Vec<PathBuf> = files.filter(|file| file.is_file()).collect();
            <[PathBuf; 1]>::try_from(files).ok()
        });
        Some(match in_charts {
            Some([only]) => self.file(&only.to_string_lossy()),
            None => self.file(template),
        })
    }

    fn root(&self) -> Option<&Path> {
        let find = || {
            let here = Path::new(".").canonicalize().ok()?;
            // actions/checkout makes no repository where the runner has no git.
            let checkout = || {
                Path::new(&std::env::var_os("GITHUB_WORKSPACE")?)
                    .canonicalize()
                    .ok()
            };
            repository_above(&here)
                .map(Path::to_owned)
                .or_else(checkout)
        };
        self.root.get_or_init(find).as_deref()
    }

    fn charts(&self) -> &HashMap<String, Vec<PathBuf>> {
        self.charts.get_or_init(|| {
            let mut charts = HashMap::<_, Vec<_>>::new();
            let walk = Walk::new([self.root().unwrap_or(Path::new("."))]);
            for mut found in walk.files().into_iter().flatten() {
                if let Some(name) = chart_name(&found.path) {
                    found.path.pop();
                    charts.entry(name).or_default().push(found.path);
                }
            }
            charts
        })
    }
}

/// The name of the chart that `file` describes, if it is a `Chart.yaml`.
fn chart_name(file: &Path) -> Option<String> {
    let bytes = file
        .ends_with("Chart.yaml")
        .then(|| std::fs::read(file))?
        .ok()?;
    Some(
        read_all(&bytes)
            .ok()?
            .first()?
            .root
            .str_at(&["name"])?
            .into(),
    )
}

fn repository_above(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

fn with_slashes(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}
