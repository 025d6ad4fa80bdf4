//! The files of a chart and of the charts that it depends on.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use serde_json::Value;

use super::Release;
use crate::builder::Builder;
use crate::files::{Files, Repository};
use crate::mistake::Outcome;
use crate::remote::Remote;
use crate::{Field, Mistake};

pub(crate) const CHART_FILE: &str = "Chart.yaml";

const MOST_LEVELS: usize = 8;
const MOST_BYTES: usize = 100 << 20;

/// The template functions whose results change from one build to the next.
const RANDOM_FUNCTIONS: [&str; 11] = [
    "rand",
    "uuidv4",
    "now",
    "genCA",
    "genSelfSigned",
    "genSigned",
    "genPrivateKey",
    "htpasswd",
    "bcrypt",
    "encryptAES",
    "shuffle",
];

#[derive(Default)]
pub(super) struct Chart {
    /// By their paths in the chart.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// The real paths of those that are no downloads.
    pub sources: HashMap<PathBuf, PathBuf>,
    bytes: usize,
}

pub(crate) fn is_library(file: &Path, files: &Files) -> bool {
    files
        .documents(file)
        .is_ok_and(|all| all.first().is_some_and(|it| it.str_at("type") == "library"))
}

impl Builder<'_> {
    pub(super) fn read_chart(&mut self, release: &Release) -> Outcome<Chart> {
        let mut chart = Chart::default();
        self.add_chart(
            &mut chart,
            &release.repository,
            &release.folder,
            Path::new(""),
            &release.reference,
        )?;
        Ok(chart)
    }

    /// Adds the chart in `folder` at the path `place`.
    fn add_chart(
        &mut self,
        chart: &mut Chart,
        repository: &Repository,
        folder: &Path,
        place: &Path,
        reference: &Field,
    ) -> Outcome<()> {
        let (files, listed) = (&self.side.files, repository.list(folder, |_| false));
        let real = |name: &str| {
            listed
                .iter()
                .find(|(path, _)| path == Path::new(name))
                .map(|(_, real)| real)
        };
        let description = real(CHART_FILE)
            .ok_or_else(|| Mistake::failure(reference, "the folder has no Chart.yaml"))?;
        self.record.reached.push(folder.to_owned());
        for (path, real) in &listed {
            let bytes = files.bytes(real)?;
            chart.bytes += bytes.len();
            if chart.bytes > MOST_BYTES || place.iter().count() > 2 * MOST_LEVELS {
                let message =
                    "a chart may have at most 100 MiB, and depend on others 8 levels deep";
                return Err(Mistake::failure(reference, message).into());
            }
            chart.files.push((place.join(path), bytes));
            if !repository.is_remote {
                chart.sources.insert(place.join(path), real.clone());
                self.record.reached.push(real.clone());
            }
        }
        let dependencies = |names: [&str; 2]| -> Vec<Field> {
            let documents = names
                .into_iter()
                .filter_map(real)
                .flat_map(|it| files.documents(it).unwrap_or_default());
            documents
                .flat_map(|it| it.get("dependencies").items())
                .collect()
        };
        files.documents(description)?;
        let locked = dependencies(["Chart.lock", "requirements.lock"]);
        for dependency in dependencies([CHART_FILE, "requirements.yaml"]) {
            let name = dependency.str_at("name");
            let is_plain = Path::new(name).file_name().is_some_and(|it| it == name);
            if is_plain && !chart.has_dependency(place, name) {
                let is_same = |it: &&Field| it.str_at("name") == name;
                let version = locked
                    .iter()
                    .find(is_same)
                    .unwrap_or(&dependency)
                    .str_at("version");
                let (repository, folder) =
                    self.find_dependency(repository, folder, &dependency, version)?;
                self.add_chart(
                    chart,
                    &repository,
                    &folder,
                    &place.join("charts").join(name),
                    &dependency,
                )?;
            }
        }
        Ok(())
    }

    fn find_dependency(
        &self,
        repository: &Repository,
        folder: &Path,
        dependency: &Field,
        version: &str,
    ) -> Outcome<(Repository, PathBuf)> {
        let (address, name) = (dependency.get("repository"), dependency.get("name"));
        if let Some(path) = address.str().strip_prefix("file://") {
            return Ok((
                repository.clone(),
                repository.resolve(folder, path, &address)?,
            ));
        }
        if !address.str().contains("://") {
            return Err(Mistake::not_rendered(
                &name,
                "a chart that it depends on is absent, and has no address",
            )
            .into());
        }
        let remote = Remote::Chart {
            address: address.str().into(),
            name: name.str().into(),
            version: version.into(),
            is_insecure: false,
        };
        let repository = self.download(&remote, &name)?;
        Ok((repository.clone(), repository.top))
    }
}

impl Chart {
    /// Whether the chart at `place` has `name` in its `charts`, as a folder or packed.
    fn has_dependency(&self, place: &Path, name: &str) -> bool {
        let charts = place.join("charts");
        let is_packed = |file: &str| {
            let version = file
                .strip_prefix(name)
                .and_then(|it| it.strip_prefix('-')?.strip_suffix(".tgz"));
            version.is_some_and(|it| {
                it.trim_start_matches('v')
                    .starts_with(|it: char| it.is_ascii_digit())
            })
        };
        self.files
            .iter()
            .any(|(path, bytes)| match path.strip_prefix(&charts) {
                Ok(rest) if rest.iter().count() == 1 => rest.to_str().is_some_and(is_packed),
                Ok(rest) if rest.iter().count() == 2 && rest.ends_with(CHART_FILE) => {
                    let described = kubemodel_document::read_all(bytes).unwrap_or_default();
                    described
                        .first()
                        .is_some_and(|it| it.root.str_at(&["name"]) == Some(name))
                }
                _ => false,
            })
    }

    /// helm would read whatever file or address a schema refers to.
    pub fn has_outside_schema(&self) -> bool {
        self.any_file(&|path, bytes| {
            path.ends_with("values.schema.json")
                && serde_json::from_slice(bytes).map_or(true, |it| refers_outside(&it, &it))
        })
    }

    pub fn may_be_random(&self) -> bool {
        self.any_file(&|path, bytes| {
            let text = || String::from_utf8_lossy(bytes);
            path.iter().any(|it| it == "templates")
                && RANDOM_FUNCTIONS.iter().any(|it| text().contains(it))
        })
    }

    fn any_file(&self, test: &dyn Fn(&Path, &[u8]) -> bool) -> bool {
        self.files
            .iter()
            .any(|(path, bytes)| any_in(path, bytes, test, 0))
    }
}

/// Whether a file, or one that is packed in it, passes `test`. What cannot be unpacked may.
fn any_in(path: &Path, bytes: &[u8], test: &dyn Fn(&Path, &[u8]) -> bool, depth: usize) -> bool {
    if path.extension().is_none_or(|it| it != "tgz") {
        return test(path, bytes);
    }
    let mut archive = tar::Archive::new(GzDecoder::new(bytes).take(MOST_BYTES as u64));
    let mut search = || -> std::io::Result<bool> {
        for entry in archive.entries()? {
            let (mut entry, mut bytes) = (entry?, Vec::new());
            entry.read_to_end(&mut bytes)?;
            // helm takes a backslash for a separator.
            let path = PathBuf::from(entry.path()?.to_string_lossy().replace('\\', "/"));
            if any_in(&path, &bytes, test, depth + 1) {
                return Ok(true);
            }
        }
        Ok(false)
    };
    depth > MOST_LEVELS || search().unwrap_or(true)
}

fn refers_outside(schema: &Value, root: &Value) -> bool {
    let is_known = |address: &str| {
        let base = address.split('#').next().unwrap_or_default();
        let host = base
            .split_once("://")
            .and_then(|(_, rest)| rest.split('/').next());
        base.is_empty() || root["$id"] == base || host == Some("json-schema.org")
    };
    match schema {
        Value::Object(fields) => fields
            .iter()
            .any(|(key, value)| match (key.as_str(), value) {
                ("$ref" | "$dynamicRef" | "$recursiveRef" | "$schema", Value::String(address)) => {
                    !is_known(address)
                }
                _ => refers_outside(value, root),
            }),
        Value::Array(items) => items.iter().any(|item| refers_outside(item, root)),
        _ => false,
    }
}
