//! The objects to work on, and the verdict on each.

use std::fmt::Display;
use std::path::PathBuf;

use kubemodel_check::{Manifest, Resource, Selection, read_manifests};
use kubemodel_document::Node;
use kubemodel_schema::bundled;
use kubemodel_validate::{
    Issue, Neighbours, ObjectKey, Options, Origin, Path, Reason, Severity, check_references,
    validate,
};
use serde::de::DeserializeOwned;

/// All the manifests that were named.
pub struct Input {
    manifests: Vec<Manifest>,
    neighbours: Neighbours,
}

impl Input {
    pub fn read(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let manifests = read_manifests(&Selection::new(paths))?;
        let roots = manifests.iter().map(|manifest| &manifest.document.root);
        let neighbours = roots
            .filter(|root| ObjectKey::of(root).is_some())
            .cloned()
            .collect();
        Ok(Self {
            manifests,
            neighbours,
        })
    }

    /// The objects of one kind, in any version of its group.
    pub fn objects(&self, group: &str, kind: &str) -> impl Iterator<Item = Object<'_>> {
        let all = self.manifests.iter().map(|manifest| Object {
            manifest,
            input: self,
        });
        all.filter(move |object| {
            let api_version = object.text(&["apiVersion"]).unwrap_or_default();
            object.text(&["kind"]) == Some(kind) && api_version.split('/').next() == Some(group)
        })
    }
}

/// One object of an [`Input`].
#[derive(Clone, Copy)]
pub struct Object<'a> {
    manifest: &'a Manifest,
    input: &'a Input,
}

impl<'a> Object<'a> {
    pub fn root(self) -> &'a Node {
        &self.manifest.document.root
    }

    pub fn text(self, keys: &[&str]) -> Option<&'a str> {
        self.root().str_at(keys).filter(|text| !text.is_empty())
    }

    pub fn name(self) -> &'a str {
        self.text(&["metadata", "name"]).unwrap_or_default()
    }

    pub fn namespace(self) -> Option<&'a str> {
        self.text(&["metadata", "namespace"])
    }

    /// The object that the field `reference` of its spec names, if the input has just one.
    pub fn follow(self, reference: &str) -> Option<Node> {
        let key = ObjectKey::named_by(self.root().at(&["spec", reference])?, self.root())?;
        self.input.neighbours.find(&key)
    }

    /// What `kubemodel validate` would say of it under the bundled schema.
    pub fn verdict(self) -> Resource {
        let [api_version, kind] =
            ["apiVersion", "kind"].map(|key| self.text(&[key]).unwrap_or_default());
        let mut issues = check_references(self.root(), |key| self.input.neighbours.find(key));
        if let Some(kind) = bundled::kind(api_version, kind) {
            issues.extend(validate(
                &kind,
                &mut self.root().clone(),
                None,
                &Options::default(),
            ));
        }
        issues.sort_by_key(|issue| issue.span.start);
        self.manifest.with_issues(issues)
    }

    /// The typed model, with the path of the fault if there is none.
    pub fn decode<T: DeserializeOwned>(self) -> Result<T, String> {
        decode(self.root())
    }

    /// The object with one issue about the whole of it.
    pub fn blamed(self, severity: Severity, message: impl Display) -> Resource {
        let kind = self.root().get("kind");
        self.manifest.with_issues([Issue {
            severity,
            origin: Origin::Input,
            path: Path::default(),
            reason: Reason::Invalid,
            message: message.to_string(),
            rule: kubemodel_validate::Rule::INVALID,
            related: Vec::new(),
            fix: None,
            span: kind.map(|kind| kind.span).unwrap_or_default(),
        }])
    }
}

/// The one way that models are decoded here: each other way would compile all their types again.
pub fn decode<T: DeserializeOwned>(node: &Node) -> Result<T, String> {
    serde_path_to_error::deserialize(node).map_err(|error| error.to_string())
}
