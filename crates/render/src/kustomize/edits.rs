//! The ways in which a kustomization changes objects.

use std::path::PathBuf;

use super::{Patch, Setting};
use crate::files::Files;
use crate::{Field, Location, Secrets};

pub(crate) enum Edit {
    Patch(Patch),
    Namespace(Field),
    Prefix(Field),
    Suffix(Field),
    Labels {
        pairs: Field,
        in_selectors: bool,
        in_templates: bool,
    },
    Annotations(Field),
    Replicas(Field),
    Image(Field),
    Replacement(Field),
    /// An item of `vars`.
    Variable(Field),
    Generator(Generator),
}

/// A generator of a ConfigMap or a Secret.
pub(crate) struct Generator {
    pub written: Field,
    pub is_secret: bool,
    /// Each with its key.
    pub files: Vec<(String, PathBuf)>,
    pub env_files: Vec<PathBuf>,
}

impl Edit {
    /// The edit of a setting that is no item, or that a tool has written.
    pub(super) fn of(setting: &Setting) -> Option<Self> {
        let written = setting.written.clone();
        let is_on = |key| setting.value.get(key).and_then(|it| it.as_bool()) == Some(true);
        Some(match setting.key {
            "namespace" => Self::Namespace(written),
            "namePrefix" => Self::Prefix(written),
            "nameSuffix" => Self::Suffix(written),
            "commonLabels" => Self::labels(written, true, true),
            "labels" => Self::labels(
                written,
                is_on("includeSelectors"),
                is_on("includeTemplates"),
            ),
            "commonAnnotations" => Self::Annotations(written),
            "images" => Self::Image(written),
            "replicas" => Self::Replicas(written),
            _ => return None,
        })
    }

    /// The edit of an item of the list `key`, or of a built-in plugin of that kind.
    pub(super) fn of_item(key: &str, item: &Field) -> Option<Self> {
        let is_on = |key| item.get(key).is_true();
        Some(match key {
            "labels" => Self::labels(
                item.get("pairs"),
                is_on("includeSelectors"),
                is_on("includeTemplates"),
            ),
            "images" | "imageTags" => Self::Image(item.clone()),
            "replicas" => Self::Replicas(item.clone()),
            "vars" => Self::Variable(item.clone()),
            "NamespaceTransformer" => Self::Namespace(item.at("metadata.namespace")),
            "LabelTransformer" => Self::labels(item.get("labels"), true, true),
            "AnnotationsTransformer" => Self::Annotations(item.get("annotations")),
            "ImageTagTransformer" => Self::Image(item.get("imageTag")),
            "ReplicaCountTransformer" => Self::Replicas(item.get("replica")),
            _ => return None,
        })
    }

    fn labels(pairs: Field, in_selectors: bool, in_templates: bool) -> Self {
        Self::Labels {
            pairs,
            in_selectors,
            in_templates: in_templates || in_selectors,
        }
    }
}

impl Generator {
    pub fn name(&self) -> Field {
        (self.written.get("name").given()).unwrap_or_else(|| self.written.at("metadata.name"))
    }

    /// Whether `object` may be what it generates, under a prefix, a suffix or a hash.
    pub(super) fn may_give(&self, object: &Field) -> bool {
        object.is_a(
            "",
            if self.is_secret {
                "Secret"
            } else {
                "ConfigMap"
            },
        ) && object.str_at("metadata.name").contains(self.name().str())
    }

    /// Where the value of `key` is written.
    pub(super) fn entry(&self, key: &str, files: &Files) -> Option<Location> {
        let start = format!("{key}=");
        let literal = self
            .written
            .get("literals")
            .items()
            .into_iter()
            .find(|it| it.str().starts_with(&start));
        let file = || Some(files.whole(&self.files.iter().find(|(name, _)| name == key)?.1));
        let line = || {
            let mut texts = self.env_files.iter().map(|path| files.whole(path));
            texts.find_map(|text| text.lines().find(|line| line.text().starts_with(&start)))
        };
        Some(
            literal
                .map(|it| it.location())
                .or_else(file)
                .or_else(line)?
                .secret_if(self.is_secret),
        )
    }

    pub(super) fn add_secrets(&self, secrets: &mut Secrets, files: &Files) {
        let literals = self.written.get("literals").items();
        let mut pairs: Vec<String> = literals.iter().map(|it| it.str().to_owned()).collect();
        for path in &self.env_files {
            pairs.extend(files.whole(path).text().lines().map(str::to_owned));
        }
        for pair in &pairs {
            secrets.add(pair.split_once('=').map_or(pair, |(_, value)| value));
        }
        self.files
            .iter()
            .for_each(|(_, path)| secrets.add(files.whole(path).text()));
    }
}
