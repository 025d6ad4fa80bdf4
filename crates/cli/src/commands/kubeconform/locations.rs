//! `-schema-location`: from a type to its schema.

use std::cell::OnceCell;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use kubemodel_catalog::{Digest, Store, Url};
use kubemodel_check::{Treatment, TypeMeta};
use kubemodel_document::read_all;
use kubemodel_report::escape;
use kubemodel_schema::limits::read_bounded;
use kubemodel_schema::{Provenance, Registry, read_json_schema};
use serde::de::IgnoredAny;

use super::flags::Flags;
use crate::downloads::Downloads;

const DEFAULT: &str = "default";

/// How the files are laid out under a location that does not end in `json`.
const LAYOUT: &str = "/{{.NormalizedKubernetesVersion}}-standalone{{.StrictSuffix}}/{{.ResourceKind}}{{.KindSuffix}}.json";

pub struct Locations<'a> {
    flags: &'a Flags,
    cache: Option<PathBuf>,
    store: OnceCell<Store>,
}

impl<'a> Locations<'a> {
    /// Checks the templates and the cache, before any work is done.
    pub fn new(flags: &'a Flags) -> anyhow::Result<Self> {
        let cache = flags
            .cache
            .as_ref()
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from);
        if let Some(folder) = &cache {
            ensure!(
                folder.is_dir(),
                "the cache {} is not a folder",
                folder.display()
            );
        }
        let locations = Self {
            flags,
            cache,
            store: OnceCell::new(),
        };
        let sample = TypeMeta {
            api_version: "v1".into(),
            kind: "Pod".into(),
        };
        for template in &flags.schema_location {
            locations.expand(template, &sample)?;
        }
        Ok(locations)
    }

    /// `default` is the built-in kinds. The bundled families and the input's own CRDs, which
    /// kubeconform lacks, come with it but only after every other location.
    pub fn find(&self, meta: &TypeMeta, registry: &Registry) -> anyhow::Result<Option<Treatment>> {
        let check = if self.flags.strict {
            Treatment::Check
        } else {
            Treatment::AllowUnknownFields
        };
        let mut last_resort = None;
        for template in &self.flags.schema_location {
            if template == DEFAULT {
                last_resort = registry.find(&meta.api_version, &meta.kind).ok();
                if last_resort
                    .as_ref()
                    .is_some_and(|kind| kind.provenance == Provenance::BuiltIn)
                {
                    break;
                }
            } else if is_a_file_name(meta)
                && let (place, Some(bytes)) = self.read(self.expand(template, meta)?)?
            {
                self.debug(meta, &place);
                ensure!(is_json(&bytes), "{place} is not JSON");
                let schema = read_json_schema(&place, &without_rules(bytes))?;
                return Ok(Some(Treatment::SchemaOnly(schema)));
            }
        }
        self.debug(
            meta,
            if last_resort.is_some() {
                DEFAULT
            } else {
                "no schema"
            },
        );
        Ok(last_resort.map(check))
    }

    fn debug(&self, meta: &TypeMeta, place: &str) {
        if self.flags.debug {
            let line = format!("{} {}: {place}", meta.api_version, meta.kind);
            anstream::eprintln!("debug: {}", escape::plain(&line));
        }
    }

    /// Downloads a schema, or takes it from the cache, which never expires.
    fn download(&self, url: &Url, name: &str) -> anyhow::Result<Option<Vec<u8>>> {
        let file_name = Digest::of(name.as_bytes()).as_str().replace(':', "-");
        let entry = self.cache.as_ref().map(|folder| folder.join(file_name));
        // What another process has only half written is not JSON, and is fetched again.
        if let Some(bytes) = entry
            .as_ref()
            .and_then(|entry| fs::read(entry).ok())
            .filter(|bytes| is_json(bytes))
        {
            return Ok(Some(bytes));
        }
        let store = match self.store.get() {
            Some(store) => store,
            None => {
                let store = Downloads::default().store()?;
                self.store.get_or_init(|| store)
            }
        };
        let bytes = store.get(url)?;
        if let (Some(entry), Some(bytes)) = (entry, &bytes) {
            fs::write(&entry, bytes)
                .with_context(|| format!("cannot write {}", entry.display()))?;
        }
        Ok(bytes)
    }

    /// The name of `place` for messages, and what is there.
    fn read(&self, place: String) -> anyhow::Result<(String, Option<Vec<u8>>)> {
        if Url::has_scheme(&place) {
            let url: Url = place.parse()?;
            return Ok((url.redacted(), self.download(&url, &place)?));
        }
        let bytes = match File::open(&place) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                None
            }
            opened => {
                let file = opened.with_context(|| format!("cannot read {place}"))?;
                Some(read_bounded(&place, file)?)
            }
        };
        Ok((place, bytes))
    }

    fn expand(&self, template: &str, meta: &TypeMeta) -> anyhow::Result<String> {
        let layout = if template.ends_with("json") {
            ""
        } else {
            LAYOUT
        };
        let template = format!("{template}{layout}");
        let mut pieces = template.split("{{");
        let mut place = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let unclosed = || format!("a `{{{{` is never closed in the schema location {template}");
            let (action, text) = piece.split_once("}}").with_context(unclosed)?;
            place += &self.variable(action.trim_matches([' ', '-']), meta)?;
            place += text;
        }
        Ok(place)
    }

    fn variable(&self, name: &str, meta: &TypeMeta) -> anyhow::Result<String> {
        // For the core group, kubeconform takes the version for the group.
        let halves = meta.api_version.split_once('/');
        let (group, version) = halves.unwrap_or((&meta.api_version, &meta.api_version));
        let short_group = group.split('.').next().unwrap_or(group);
        Ok(match name {
            ".Group" => group.into(),
            ".ResourceAPIVersion" => version.into(),
            ".ResourceKind" => meta.kind.to_lowercase().into(),
            ".KindSuffix" if halves.is_some() => format!("-{short_group}-{version}").to_lowercase(),
            ".KindSuffix" => format!("-{short_group}").to_lowercase(),
            ".StrictSuffix" => if self.flags.strict { "-strict" } else { "" }.into(),
            ".NormalizedKubernetesVersion" => match self.flags.kubernetes_version.as_str() {
                "master" => "master".into(),
                number => format!("v{number}"),
            },
            _ => bail!(
                "a schema location cannot hold `{{{{{name}}}}}`, only variables such as `{{{{.ResourceKind}}}}`"
            ),
        })
    }
}

/// A server's `error: not found` is YAML, and as a schema it would allow everything.
fn is_json(bytes: &[u8]) -> bool {
    let parses = |text: &str| serde_json::from_str::<IgnoredAny>(text).is_ok();
    read_all(bytes).is_ok_and(|documents| matches!(&documents[..], [only] if parses(only.text())))
}

/// A manifest must not be able to point a location at some other path or host.
fn is_a_file_name(meta: &TypeMeta) -> bool {
    let is_plain = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
    };
    meta.api_version
        .splitn(2, '/')
        .chain([&*meta.kind])
        .all(is_plain)
}

/// kubeconform runs no CEL, and schemas made for it often lack the defaults that the rules rely on.
/// The keyword is renamed in the text, so that an error in the schema still has its place.
fn without_rules(schema: Vec<u8>) -> Vec<u8> {
    match String::from_utf8(schema) {
        Ok(text) => text
            .replace("x-kubernetes-validations", "x-disregarded-validation")
            .into(),
        Err(error) => error.into_bytes(),
    }
}
