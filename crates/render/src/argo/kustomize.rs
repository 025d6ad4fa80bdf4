//! What an Application adds to a kustomization.
//!
//! Matches `kustomize.Build` in Argo CD's `util/kustomize`.

use kubemodel_document::{Entry, Map};

use super::Source;
use crate::Field;
use crate::kustomize::{Request, Resources, Setting};

pub(super) fn request(source: &Source) -> Request {
    let option = |key: &str| source.option(&format!("kustomize.{key}"));
    let same = [
        "namePrefix",
        "nameSuffix",
        "namespace",
        "patches",
        "components",
    ];
    let mut settings: Vec<_> = same
        .into_iter()
        .flat_map(|key| Setting::all(key, option(key)))
        .collect();
    if option("ignoreMissingComponents").is_true() {
        let exists = |it: &Field| {
            source
                .repository
                .resolve(&source.folder, it.str(), it)
                .is_ok()
        };
        settings.retain(|it| it.key != "components" || exists(&it.written));
    }
    settings.extend(option("images").items().into_iter().map(image));
    settings.extend(option("replicas").items().into_iter().map(replicas));
    settings.extend(Setting::all(
        "commonAnnotations",
        option("commonAnnotations"),
    ));
    let in_selectors = !option("labelWithoutSelector").is_true();
    settings.extend(Setting::labels(
        option("commonLabels"),
        in_selectors,
        option("labelIncludeTemplates").is_true(),
    ));
    Request {
        reference: source.reference(),
        repository: source.repository.clone(),
        folder: source.folder.clone(),
        resources: Resources::Listed,
        settings,
        is_for_flux: false,
    }
}

/// `[NAME=]IMAGE[:TAG][@DIGEST]`.
fn image(written: Field) -> Setting {
    let (old, new) = written
        .str()
        .split_once('=')
        .map_or((None, written.str()), |(old, new)| (Some(old), new));
    let (new, digest) = new
        .split_once('@')
        .map_or((new, None), |(new, digest)| (new, Some(digest)));
    let tagged = new.rsplit_once(':').filter(|(_, tag)| !tag.contains('/'));
    let (name, tag) = tagged.map_or((new, None), |(name, tag)| (name, Some(tag)));
    let parts = [
        ("name", old.or(Some(name))),
        ("newName", old.map(|_| name)),
        ("newTag", tag),
        ("digest", digest),
    ];
    let entries = parts
        .into_iter()
        .filter_map(|(key, value)| Some(Entry::new(key, value?)))
        .collect();
    Setting {
        key: "images",
        value: Map::from_unique(entries).into(),
        written,
    }
}

/// The count may be a string.
fn replicas(written: Field) -> Setting {
    let mut setting = Setting::new("replicas", written);
    if let (Ok(count), Some(map)) = (
        setting.written.str_at("count").parse::<i64>(),
        setting.value.as_map_mut(),
    ) {
        map.insert("count", count);
    }
    setting
}
