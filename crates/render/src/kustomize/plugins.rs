//! The patches, generators and other built-in plugins of a kustomization, and the files that they read.

use std::path::{Path, PathBuf};

use kubemodel_document::Node;

use super::edits::Generator;
use super::loader::{Loader, Scope};
use super::settings::{self, Setting, file_in};
use super::{Content, Edit, Patch};
use crate::helm::Release;
use crate::mistake::Outcome;
use crate::remote::Remote;
use crate::{Field, Mistake};

/// The files that one item names.
#[derive(Default)]
struct Named {
    /// Under `path`.
    file: Option<PathBuf>,
    /// Under `files`, each with its key.
    files: Vec<(String, PathBuf)>,
    env_files: Vec<PathBuf>,
}

impl Loader<'_, '_> {
    /// An item of the list `key`, with the paths of the copy.
    pub(super) fn item(&mut self, scope: &Scope, key: &str, item: &Field) -> Outcome<Node> {
        let (value, named) = self.follow_paths(scope, item)?;
        let documents = |path: &Path| self.plan.files.documents(path).unwrap_or_default();
        let edits = match key {
            "patches" | "patchesJson6902" => {
                let inline = ["patch", "jsonOp"].map(|key| item.get(key));
                let inline = inline
                    .iter()
                    .flat_map(|it| it.embedded(it.str()).unwrap_or_default());
                let bodies = named
                    .file
                    .iter()
                    .flat_map(|path| documents(path))
                    .chain(inline)
                    .collect();
                vec![Edit::Patch(Patch {
                    target: item.get("target").given(),
                    bodies,
                })]
            }
            "replacements" => {
                let written = named
                    .file
                    .map_or_else(|| vec![item.clone()], |path| documents(&path));
                let each = written
                    .into_iter()
                    .flat_map(|it| it.items().into_iter().chain([it]));
                each.map(Edit::Replacement).collect()
            }
            "configMapGenerator" | "secretGenerator" => vec![Edit::Generator(Generator {
                written: item.clone(),
                is_secret: key == "secretGenerator",
                files: named.files,
                env_files: named.env_files,
            })],
            _ => Edit::of_item(key, item).into_iter().collect(),
        };
        edits
            .into_iter()
            .for_each(|edit| self.add_edit(scope, edit));
        Ok(value)
    }

    fn follow_paths(&mut self, scope: &Scope, item: &Field) -> Outcome<(Node, Named)> {
        let (mut value, mut named) = (item.value(), Named::default());
        for (key, field) in settings::path_fields(item) {
            let is_list = field.node().is_some_and(|it| it.as_list().is_some());
            let fields = if is_list {
                field.items()
            } else {
                field.clone().given().into_iter().collect()
            };
            let mut paths = Vec::new();
            for field in fields {
                paths.push(self.follow_path(scope, key, &field, &mut named)?);
            }
            if let Some(map) = value.as_map_mut() {
                map.remove(field.key());
                map.insert(
                    key,
                    if is_list {
                        paths.into()
                    } else {
                        paths.pop().unwrap_or_default()
                    },
                );
            }
        }
        Ok((value, named))
    }

    fn follow_path(
        &mut self,
        scope: &Scope,
        key: &str,
        field: &Field,
        named: &mut Named,
    ) -> Outcome<Node> {
        let text = field.str();
        Ok(match key {
            "replacements" => self.item(scope, key, field)?,
            "paths" => self.merge_patch(scope, field)?,
            "files" => {
                let (key, name) = text
                    .split_once('=')
                    .unwrap_or((text.rsplit('/').next().unwrap_or(text), text));
                let (copy, path) = self.file(scope, field, name)?;
                named.files.push((key.into(), path));
                format!("{key}={copy}").into()
            }
            _ => {
                let (copy, path) = self.file(scope, field, text)?;
                match key {
                    "env" | "envs" => named.env_files.push(path),
                    _ => named.file = Some(path),
                }
                copy.into()
            }
        })
    }

    /// An item of `patchesStrategicMerge`, which is a path or the patch itself.
    pub(super) fn merge_patch(&mut self, scope: &Scope, item: &Field) -> Outcome<Node> {
        let (copy, bodies) = match inline_objects(item) {
            Some(bodies) => (
                self.add_part(item, Content::Text(item.str().into())),
                bodies,
            ),
            None => {
                let (copy, path) = self.file(scope, item, item.str())?;
                (copy, self.plan.files.documents(&path).unwrap_or_default())
            }
        };
        self.add_edit(
            scope,
            Edit::Patch(Patch {
                target: None,
                bodies,
            }),
        );
        Ok(copy.into())
    }

    /// An item of `generators`, `transformers` or `validators`.
    pub(super) fn plugins(&mut self, scope: &Scope, item: &Field) -> Outcome<Vec<Node>> {
        let configurations = match inline_objects(item) {
            Some(configurations) => configurations,
            None => self.configurations(scope, item, 0)?,
        };
        let mut paths = Vec::new();
        for configuration in configurations {
            let kind = configuration.str_at("kind");
            if configuration.str_at("apiVersion") != "builtin"
                || kind == "HelmChartInflationGenerator"
            {
                return Err(
                    Mistake::not_rendered(item, "it needs a plugin, and none is run").into(),
                );
            }
            let number = self.plan.parts.len();
            paths.push(
                self.add_part(&configuration, Content::Text(String::new()))
                    .into(),
            );
            let key = match kind {
                "PatchTransformer" | "PatchJson6902Transformer" => "patches",
                "ConfigMapGenerator" => "configMapGenerator",
                "SecretGenerator" => "secretGenerator",
                _ => kind,
            };
            let copy = self.item(scope, key, &configuration)?;
            self.plan.parts[number].content = Content::Text(copy.to_string());
        }
        Ok(paths)
    }

    /// A folder must only list its configurations: one that edits them could give them any path.
    fn configurations(&mut self, scope: &Scope, item: &Field, depth: usize) -> Outcome<Vec<Field>> {
        const MOST_LEVELS: usize = 4;
        let (repository, path) = self.find(scope, item, item.str())?;
        self.builder.record.reached.push(path.clone());
        let Some(file) = file_in(&path) else {
            return Ok(self.plan.files.documents(&path)?);
        };
        let file = repository.resolve(&path, &file.to_string_lossy(), item)?;
        let settings = self
            .plan
            .files
            .documents(&file)?
            .into_iter()
            .flat_map(|it| settings::read(&it).0);
        let scope = Scope {
            repository,
            folder: path,
            ..scope.clone()
        };
        let mut found = Vec::new();
        for Setting { key, written, .. } in
            settings.filter(|it| !["apiVersion", "kind"].contains(&it.key))
        {
            if key != "resources" || depth == MOST_LEVELS {
                return Err(Mistake::not_rendered(
                    item,
                    "its plugins' settings are themselves built",
                )
                .into());
            }
            found.extend(self.configurations(&scope, &written, depth + 1)?);
        }
        Ok(found)
    }

    /// An item of `helmCharts`, which we give to helm ourselves.
    ///
    /// Matches `HelmChartInflationGeneratorPlugin` in kustomize's `api/internal/builtins`.
    pub(super) fn chart(
        &mut self,
        scope: &Scope,
        item: &Field,
        all: &[Setting],
    ) -> Outcome<Vec<Node>> {
        let setting = |key| all.iter().find(|it| it.key == key).map(|it| &it.written);
        let home = setting("helmGlobals")
            .map(|it| it.str_at("chartHome"))
            .filter(|it| !it.is_empty());
        let (name, version) = (item.str_at("name"), item.str_at("version"));
        let local = |path: String| {
            let path = format!("{}/{path}", home.unwrap_or("charts"));
            scope
                .repository
                .resolve(&scope.folder, &path, &item.get("name"))
        };
        let mut values = Vec::new();
        for file in item
            .get("valuesFile")
            .given()
            .into_iter()
            .chain(item.get("additionalValuesFiles").items())
        {
            let (_, path) = self.find(scope, &file, file.str())?;
            self.builder.record.reached.push(path.clone());
            values.extend(self.plan.files.documents(&path)?);
        }
        let inline_at = if item.str_at("valuesMerge") == "merge" {
            0
        } else {
            usize::from(item.get("valuesFile").given().is_some())
        };
        values.splice(
            inline_at.min(values.len())..inline_at.min(values.len()),
            item.get("valuesInline").given(),
        );
        let (repository, folder) =
            match local(format!("{name}-{version}/{name}")).or_else(|_| local(name.into())) {
                Ok(folder) => (scope.repository.clone(), folder),
                Err(missing) => {
                    let address = item.get("repo").given().ok_or(missing)?.str().into();
                    let remote = Remote::Chart {
                        address,
                        name: name.into(),
                        version: version.into(),
                        is_insecure: false,
                    };
                    let repository = self.builder.download(&remote, &item.get("name"))?;
                    (repository.clone(), repository.top)
                }
            };
        let namespace = item
            .get("namespace")
            .given()
            .or(setting("namespace").cloned());
        let release = Release {
            name: item
                .get("releaseName")
                .given()
                .map_or("release-name".into(), |it| it.str().into()),
            namespace: namespace.map(|it| it.str().into()),
            values,
            includes_crds: item.get("includeCRDs").is_true(),
            includes_tests: !item.get("skipTests").is_true(),
            ..Release::of(item.get("name"), repository, folder)
        };
        let objects = self.builder.helm(release)?.into_iter();
        Ok(objects
            .map(|it| self.add_part(item, Content::Object(it.field)).into())
            .collect())
    }
}

fn inline_objects(item: &Field) -> Option<Vec<Field>> {
    let documents = item.embedded(item.str()).ok()?;
    let is_object = |it: &Field| it.node().is_some_and(|it| it.as_map().is_some());
    documents
        .first()
        .is_some_and(is_object)
        .then_some(documents)
}
