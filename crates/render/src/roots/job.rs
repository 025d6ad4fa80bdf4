//! One root to build.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use kubemodel_document::{Document, Node, Position, Source};

use super::Deployed;
use crate::builder::{Builder, Record, Side};
use crate::field::Origin;
use crate::helm::Release;
use crate::kustomize::{Request, Resources};
use crate::mistake::Outcome;
use crate::{Checkout, Field, Location, Object, Secrets, argo, flux};

/// Stands between a cluster and another that it deploys to.
pub(super) const REMOTE_CLUSTER: &str = " to ";

#[derive(Clone)]
pub(super) enum Recipe {
    Kustomization(PathBuf),
    Chart {
        file: PathBuf,
        values: Option<PathBuf>,
    },
    Flux(Field),
    Release(Field),
    Application(Field),
    ApplicationSet(Field),
}

#[derive(Clone)]
pub(super) struct Job<'a> {
    pub recipe: Recipe,
    pub checkout: &'a Checkout,
    /// The cluster that its own object is in, named after the folder where it all begins.
    pub cluster: String,
    /// Whether nothing in its own object is filled in later.
    pub is_literal: bool,
    /// The values from Secrets in its own object.
    pub secrets: Arc<Secrets>,
    pub depth: usize,
}

/// The objects of a build, and the Applications that are only made on the way.
pub(super) type Built = (Vec<Object>, Vec<Field>);

impl Recipe {
    /// The recipe that `object` is, if it is one.
    pub fn of(object: &Field) -> Option<Self> {
        let recipe = match object.str_at("kind") {
            kind @ "Kustomization" if object.is_a(flux::KUSTOMIZE_GROUP, kind) => Self::Flux,
            kind @ "HelmRelease" if object.is_a(flux::HELM_GROUP, kind) => Self::Release,
            kind @ "Application" if object.is_a(argo::GROUP, kind) => Self::Application,
            kind @ "ApplicationSet" if object.is_a(argo::GROUP, kind) => Self::ApplicationSet,
            _ => return None,
        };
        // A patch of such an object names no source.
        let sources = [
            "sourceRef",
            "chart.spec.chart",
            "chartRef",
            "source",
            "sources",
            "generators",
        ];
        sources
            .iter()
            .any(|it| object.get("spec").at(it).given().is_some())
            .then(|| recipe(object.clone()))
    }

    fn object(&self) -> Option<&Field> {
        match self {
            Self::Kustomization(_) | Self::Chart { .. } => None,
            Self::Flux(it)
            | Self::Release(it)
            | Self::Application(it)
            | Self::ApplicationSet(it) => Some(it),
        }
    }
}

/// `path` as both sides call it.
pub(super) fn from_base(path: &Path, checkout: &Checkout) -> String {
    let relative = path
        .strip_prefix(&checkout.base)
        .unwrap_or(path)
        .to_string_lossy();
    if relative.is_empty() {
        ".".into()
    } else {
        relative.into_owned()
    }
}

impl<'a> Job<'a> {
    pub fn top(recipe: Recipe, checkout: &'a Checkout, folder: &Path) -> Self {
        let mut cluster = from_base(folder, checkout);
        if let Recipe::Chart {
            values: Some(values),
            ..
        } = &recipe
        {
            cluster = from_base(values, checkout);
        }
        Self {
            recipe,
            checkout,
            cluster,
            is_literal: false,
            secrets: Arc::default(),
            depth: 0,
        }
    }

    /// The cluster that its objects go to.
    pub fn destination(&self) -> String {
        let names = [
            "spec.kubeConfig.secretRef.name",
            "spec.kubeConfig.configMapRef.name",
            "spec.destination.name",
            "spec.destination.server",
        ];
        let is_other =
            |name: &&str| !["", "in-cluster", "https://kubernetes.default.svc"].contains(name);
        let other = self
            .recipe
            .object()
            .and_then(|object| names.map(|it| object.str_at(it)).into_iter().find(is_other));
        other.map_or(self.cluster.clone(), |name| {
            format!("{}{REMOTE_CLUSTER}{name}", self.cluster)
        })
    }

    /// What tells it from every other root of its side.
    pub fn key(&self) -> String {
        let Some(object) = self.recipe.object() else {
            let tool = if matches!(self.recipe, Recipe::Chart { .. }) {
                "chart"
            } else {
                "kustomization"
            };
            return format!("{tool} {}", self.cluster);
        };
        let (namespace, name) = (
            object.str_at("metadata.namespace"),
            object.str_at("metadata.name"),
        );
        let slash = if namespace.is_empty() { "" } else { "/" };
        format!(
            "{} {namespace}{slash}{name} in {}",
            object.str_at("kind"),
            self.cluster
        )
    }

    pub fn name(&self, side: &Side<'_>) -> String {
        let folder = |file: &Path| side.files.name(file.parent().unwrap_or(file));
        match &self.recipe {
            Recipe::Kustomization(file) | Recipe::Chart { file, values: None } => folder(file),
            Recipe::Chart {
                values: Some(values),
                ..
            } => side.files.name(values),
            _ => self.key().trim_end_matches(" in .").into(),
        }
    }

    pub fn location(&self, side: &Side<'_>) -> Location {
        match &self.recipe {
            Recipe::Kustomization(file) | Recipe::Chart { file, .. } => side.files.start_of(file),
            Recipe::Flux(it)
            | Recipe::Release(it)
            | Recipe::Application(it)
            | Recipe::ApplicationSet(it) => it.location(),
        }
    }

    pub fn run(&self, side: &Side<'_>, deployed: &Deployed) -> (Outcome<Built>, Record) {
        let mut builder = Builder::new(side, self.checkout, deployed, &self.cluster);
        builder.is_literal = self.is_literal;
        builder.record.secrets.extend(&self.secrets);
        let objects = |objects| (objects, Vec::new());
        let outcome = match &self.recipe {
            Recipe::Kustomization(file) => {
                let request = builder.plain_request(file);
                builder
                    .kustomize(request)
                    .map(|built| objects(built.into_iter().map(Object::from).collect()))
            }
            Recipe::Chart { file, values } => {
                builder.plain_chart(file, values.as_deref()).map(objects)
            }
            Recipe::Flux(object) => builder.flux_kustomization(object).map(objects),
            Recipe::Release(object) => builder.helm_release(object).map(objects),
            Recipe::Application(object) => builder.application(object).map(objects),
            Recipe::ApplicationSet(object) => builder
                .application_set(object)
                .map(|made| (Vec::new(), made)),
        };
        (outcome, builder.record)
    }
}

impl Builder<'_> {
    /// A field that stands for the whole of `file`, even if that does not parse.
    fn whole_file(&self, file: &Path) -> Field {
        let written = self
            .side
            .files
            .documents(file)
            .ok()
            .and_then(|all| all.into_iter().next());
        written.unwrap_or_else(|| {
            let source = Source::new(String::new(), Position::START);
            let empty = Document {
                root: Node::default(),
                warnings: Vec::new(),
                source: source.into(),
            };
            Field::new(empty, Origin::File(self.side.files.file(file)))
        })
    }

    /// What `kustomize build` does with the kustomization in `file`.
    pub fn plain_request(&self, file: &Path) -> Request {
        Request {
            reference: self.whole_file(file),
            repository: self.own_repository(),
            folder: file.parent().unwrap_or(file).to_owned(),
            resources: Resources::Listed,
            settings: Vec::new(),
            is_for_flux: false,
        }
    }

    fn plain_chart(&mut self, file: &Path, values: Option<&Path>) -> Outcome<Vec<Object>> {
        self.record.deployment.is_helm = true;
        let folder = file.parent().unwrap_or(file).to_owned();
        let release = Release {
            values: values.map_or(Ok(Vec::new()), |path| self.values_in(path))?,
            includes_tests: true,
            is_deployed: values.is_some(),
            ..Release::of(
                self.whole_file(file).get("name"),
                self.own_repository(),
                folder,
            )
        };
        self.helm(release)
    }
}
