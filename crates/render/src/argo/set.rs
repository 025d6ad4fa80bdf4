//! The Applications that an ApplicationSet makes from lists and from git.
//!
//! Matches `ListGenerator` and `GitGenerator` in Argo CD's `applicationset/generators`.

use std::collections::BTreeSet;
use std::path::Path;

use globset::GlobBuilder;
use kubemodel_document::{Map, Node, parse_all};

use super::template::{self, normalized};
use crate::builder::Builder;
use crate::field::Origin;
use crate::mistake::Outcome;
use crate::{Field, Mistake};

impl Builder<'_> {
    pub fn application_set(&mut self, set: &Field) -> Outcome<Vec<Field>> {
        let (spec, mut applications) = (set.get("spec"), Vec::new());
        if let Some(patch) = spec.get("templatePatch").given() {
            return Err(Mistake::not_rendered(&patch, "it has a `templatePatch`").into());
        }
        let is_go = spec.get("goTemplate").is_true();
        for generator in spec.get("generators").items() {
            let (list, git) = (generator.get("list"), generator.get("git"));
            let extras = [
                generator.get("selector"),
                list.get("template"),
                git.get("template"),
            ];
            let parameters = match (list.node(), git.node()) {
                _ if extras.into_iter().any(|it| it.given().is_some()) => None,
                (Some(_), _) => Some(elements(&list)),
                (_, Some(_)) => Some(self.git_parameters(&git, is_go)?),
                _ => None,
            };
            let reason = "only plain list and git generators are rendered";
            self.record.mistakes.extend(
                parameters
                    .is_none()
                    .then(|| Mistake::not_rendered(&generator, reason)),
            );
            for parameters in parameters.unwrap_or_default() {
                applications.push(application(&spec.get("template"), &parameters, is_go)?);
            }
        }
        Ok(applications)
    }

    fn git_parameters(&mut self, git: &Field, is_go: bool) -> Outcome<Vec<Node>> {
        let repository = self.git_repository(&git.get("repoURL"), git.str_at("revision"))?;
        let files = repository.list(&repository.top, |_| false);
        let is_chosen = |list: &str, path: &Path, has_levels: bool| {
            let matches = |it: &Field| {
                let pattern = GlobBuilder::new(it.str_at("path"))
                    .literal_separator(has_levels)
                    .build();
                pattern.is_ok_and(|it| it.compile_matcher().is_match(path))
            };
            let entries: Vec<_> = git.get(list).items().into_iter().filter(matches).collect();
            !entries.is_empty() && !entries.iter().any(|it| it.get("exclude").is_true())
        };
        let is_visible = |path: &&Path| {
            !path.as_os_str().is_empty()
                && !path
                    .iter()
                    .any(|it| it.as_encoded_bytes().starts_with(b"."))
        };
        let folders: BTreeSet<_> = files
            .iter()
            .flat_map(|(name, _)| name.ancestors().skip(1))
            .filter(is_visible)
            .collect();
        let chosen = folders
            .into_iter()
            .filter(|it| is_chosen("directories", it, true));
        let mut found: Vec<_> = chosen
            .map(|folder| (Node::from(Map::default()), folder, None))
            .collect();
        if git.get("files").given().is_some() {
            for (name, real) in files
                .iter()
                .filter(|(name, _)| is_chosen("files", name, false))
            {
                let documents = self.values_in(real)?.into_iter().map(|it| it.value());
                let objects =
                    documents.flat_map(|it| it.as_list().map_or(vec![it.clone()], <[_]>::to_vec));
                found.extend(
                    objects.map(|it| (it, name.parent().unwrap_or(name), name.file_name())),
                );
            }
        }
        let complete = |(mut parameters, folder, file): (Node, &Path, Option<&std::ffi::OsStr>)| {
            let path = path_parameters(folder, file.and_then(|it| it.to_str()));
            let (key, value) = match git.str_at("pathParamPrefix") {
                "" => ("path", path),
                prefix => (
                    prefix,
                    Map::from_unique(vec![kubemodel_document::Entry::new("path", path)]).into(),
                ),
            };
            parameters.as_map_mut()?.insert(key, value);
            let values =
                template::fill(&git.get("values").value(), &parameters, is_go).unwrap_or_default();
            parameters.as_map_mut()?.insert("values", values);
            Some(parameters)
        };
        Ok(found.into_iter().filter_map(complete).collect())
    }
}

fn elements(list: &Field) -> Vec<Node> {
    let more = parse_all(list.str_at("elementsYaml")).unwrap_or_default();
    let more = more.iter().flat_map(|it| it.root.items().to_vec());
    list.get("elements")
        .value()
        .items()
        .iter()
        .cloned()
        .chain(more)
        .collect()
}

fn path_parameters(folder: &Path, file: Option<&str>) -> Node {
    let segments: Vec<_> = folder.iter().map(|it| it.to_string_lossy()).collect();
    let (mut map, base) = (Map::default(), segments.last().map_or(".", |it| it));
    map.insert("path", segments.join("/"));
    map.insert("basename", base);
    map.insert("basenameNormalized", normalized(base));
    map.insert(
        "segments",
        segments
            .iter()
            .map(|it| Node::from(&**it))
            .collect::<Vec<_>>(),
    );
    if let Some(file) = file {
        map.insert("filename", file);
        map.insert("filenameNormalized", normalized(file));
    }
    map.into()
}

fn application(written: &Field, parameters: &Node, is_go: bool) -> Outcome<Field> {
    let not_rendered =
        || Mistake::not_rendered(written, "its template does more than fill in parameters");
    let mut filled =
        template::fill(&written.value(), parameters, is_go).ok_or_else(not_rendered)?;
    let object = filled.as_map_mut().ok_or_else(not_rendered)?;
    object.insert("apiVersion", format!("{}/v1alpha1", super::GROUP));
    object.insert("kind", "Application");
    let document = parse_all(&filled.to_string())
        .ok()
        .and_then(|mut all| all.pop())
        .ok_or_else(not_rendered)?;
    Ok(Field::new(document, Origin::Template(written.clone())))
}
