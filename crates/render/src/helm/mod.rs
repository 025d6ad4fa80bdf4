//! Building with helm.

mod chart;
mod failure;
mod trace;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use kubemodel_document::{Node, Path};

pub(crate) use self::chart::{CHART_FILE, is_library};
pub(crate) use self::trace::{locate, template_of};
use crate::builder::{Builder, printed_objects};
use crate::field::{Origin, is_collection};
use crate::files::{Files, Repository};
use crate::mistake::Outcome;
use crate::programs::{HELM, Invocation};
use crate::{Field, Object};

const CHART_FOLDER: &str = "chart";

/// One argument may be only so long.
const VERSIONS_IN_AN_ARGUMENT: usize = 500;

/// A chart, and how a tool installs it.
pub(crate) struct Release {
    /// The place that asks for it.
    pub reference: Field,
    pub repository: Repository,
    pub folder: PathBuf,
    pub name: String,
    pub namespace: Option<String>,
    /// The weakest first.
    pub values: Vec<Field>,
    /// These win over `values`.
    pub parameters: Vec<Parameter>,
    /// Whether the chart's own `values.yaml` counts.
    pub has_defaults: bool,
    pub includes_crds: bool,
    pub includes_tests: bool,
    pub checks_schema: bool,
    /// Whether anything deploys it like this. A chart's bare defaults may well be incomplete.
    pub is_deployed: bool,
}

/// One `--set`.
#[derive(Clone)]
pub(crate) struct Parameter {
    pub flag: &'static str,
    pub name: String,
    pub value: String,
    pub written: Field,
}

/// What a build of a chart was made from.
pub(crate) struct Inputs {
    reference: Field,
    /// The files of the chart that the user can edit, by their paths in it.
    sources: HashMap<PathBuf, PathBuf>,
    /// The chart's own values, and then the given ones.
    values: Vec<Field>,
    default_count: usize,
    parameters: Vec<Parameter>,
    files: Arc<Files>,
}

impl Release {
    pub fn of(reference: Field, repository: Repository, folder: PathBuf) -> Self {
        Self {
            reference,
            repository,
            folder,
            name: "release-name".into(),
            namespace: None,
            values: Vec::new(),
            parameters: Vec::new(),
            has_defaults: true,
            includes_crds: true,
            includes_tests: false,
            checks_schema: true,
            is_deployed: true,
        }
    }
}

impl Builder<'_> {
    pub fn helm(&mut self, mut release: Release) -> Outcome<Vec<Object>> {
        let chart = self.read_chart(&release)?;
        if release.checks_schema && chart.has_outside_schema() {
            release.checks_schema = false;
            self.record.note =
                Some("its chart's values.schema.json refers to other files, and is not checked");
        }
        let is_random = self.side.finds_random_values && chart.may_be_random();
        let defaults = chart
            .sources
            .get(std::path::Path::new("values.yaml"))
            .filter(|_| release.has_defaults);
        let defaults = defaults
            .and_then(|path| self.side.files.documents(path).ok())
            .unwrap_or_default();
        let inputs = Arc::new(Inputs {
            reference: release.reference.clone(),
            sources: chart.sources,
            default_count: defaults.len(),
            values: defaults
                .into_iter()
                .chain(release.values.iter().cloned())
                .collect(),
            parameters: release.parameters.clone(),
            files: Arc::clone(&self.side.files),
        });
        let invocation = self.invocation(&release, chart.files)?;
        let programs = &self.renderer()?.programs;
        let is_random = is_random && !programs.has_built(&invocation);
        let printed = match programs.build(&invocation)? {
            Ok(printed) => printed,
            Err(said) => {
                let mistakes = failure::explain(
                    &inputs,
                    &said,
                    release.is_deployed,
                    self.record.lacks_values,
                );
                return self
                    .first_of(mistakes.into_iter().map(Into::into).collect())
                    .map(|()| Vec::new());
            }
        };
        let documents = printed_objects(&printed, &release.reference)?.into_iter();
        let mut objects: Vec<Object> = documents
            .map(|it| Field::new(it, Origin::Helm(Arc::clone(&inputs))).into())
            .collect();
        if is_random && let Ok(again) = programs.build_again(&invocation)? {
            for (object, other) in objects
                .iter_mut()
                .zip(printed_objects(&again, &release.reference)?)
            {
                object.random = differences(&object.field, &other.root);
            }
        }
        Ok(objects)
    }

    fn invocation(&self, release: &Release, chart: Vec<(PathBuf, Vec<u8>)>) -> Outcome<Invocation> {
        let options = &self.renderer()?.options;
        let is_kept =
            |(name, _): &(PathBuf, _)| release.has_defaults || name.as_os_str() != "values.yaml";
        let in_folder = |(name, bytes)| (PathBuf::from(CHART_FOLDER).join(name), bytes);
        let mut files: Vec<_> = chart.into_iter().filter(is_kept).map(in_folder).collect();
        let mut arguments = vec![
            "template".to_owned(),
            format!(
                "--namespace={}",
                release.namespace.as_deref().unwrap_or("default")
            ),
            format!("--kube-version={}.0", options.version),
        ];
        let flags = [
            ("--include-crds", release.includes_crds),
            ("--skip-tests", !release.includes_tests),
            ("--skip-schema-validation", !release.checks_schema),
        ];
        arguments.extend(
            flags
                .iter()
                .filter(|(_, is_on)| *is_on)
                .map(|(flag, _)| (*flag).to_owned()),
        );
        let versions = options.api_versions.chunks(VERSIONS_IN_AN_ARGUMENT);
        arguments.extend(versions.map(|some| format!("--api-versions={}", some.join(","))));
        for (number, values) in release.values.iter().enumerate() {
            let name = format!("values-{number}.json");
            arguments.push(format!("--values={name}"));
            files.push((name.into(), values.value().to_string().into()));
        }
        arguments.extend(
            release
                .parameters
                .iter()
                .map(|it| format!("{}={}={}", it.flag, it.name, it.value)),
        );
        arguments.extend([
            "--".to_owned(),
            release.name.clone(),
            format!("./{CHART_FOLDER}"),
        ]);
        Ok(Invocation {
            program: HELM,
            arguments,
            files,
        })
    }
}

/// The scalars of `object` that `other` has another value for.
fn differences(object: &Field, other: &Node) -> Vec<Path> {
    let differs = |path: &[_], node: &Node| {
        !is_collection(node) && Path(path.to_vec()).find(other) != Some(node)
    };
    object
        .find_all(differs)
        .into_iter()
        .map(|field| field.path)
        .collect()
}
