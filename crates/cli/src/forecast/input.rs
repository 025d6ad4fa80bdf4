//! The objects to compute with, and the verdict on each.

use std::fmt::Display;
use std::path::PathBuf;

use kubemodel_check::{Manifest, Resource, TypeMeta};
use kubemodel_decode::Decode;
use kubemodel_document::Node;
use kubemodel_schema::split_api_version;
use kubemodel_validate::{Issue, ObjectKey, Path, Reason, Rule, Severity};
use kubemodel_workspace::{Check, CheckOptions};

use crate::input_flags::InputFlags;

/// An API group and a kind, in any version.
pub type GroupKind = (&'static str, &'static str);

pub fn is_of(meta: &TypeMeta, (group, kind): GroupKind) -> bool {
    split_api_version(&meta.api_version).0 == group && meta.kind == kind
}

/// The objects that a command asked for, judged as `kubemodel validate` judges them.
pub struct Input {
    check: Check,
    objects: Vec<(Manifest, Resource)>,
}

impl Input {
    pub fn read(
        paths: &[PathBuf],
        flags: &InputFlags,
        is_wanted: fn(&TypeMeta) -> bool,
    ) -> anyhow::Result<Self> {
        let options = CheckOptions {
            paths: paths.into(),
            only: Some(is_wanted),
            ..CheckOptions::default()
        };
        let check = flags.check(&flags.workspace()?, options)?;
        let objects = check.objects(|root| TypeMeta::of(root).is_some_and(|it| is_wanted(&it)))?;
        Ok(Self { check, objects })
    }

    /// The objects of one kind.
    pub fn objects(&self, kind: GroupKind) -> impl Iterator<Item = Object<'_>> {
        let all = self.objects.iter().map(|(manifest, verdict)| Object {
            manifest,
            verdict,
            check: &self.check,
        });
        all.filter(move |object| TypeMeta::of(object.root()).is_some_and(|it| is_of(&it, kind)))
    }
}

/// One object of an [`Input`].
#[derive(Clone, Copy)]
pub struct Object<'a> {
    manifest: &'a Manifest,
    verdict: &'a Resource,
    check: &'a Check,
}

impl<'a> Object<'a> {
    pub fn root(self) -> &'a Node {
        &self.manifest.root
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
        self.check.neighbour(&key)
    }

    /// What `kubemodel validate` says of it.
    pub fn verdict(self) -> Resource {
        self.verdict.clone()
    }

    /// The typed model, with the path of the fault if there is none.
    pub fn decode<T: Decode>(self) -> Result<T, String> {
        T::decode(self.root())
    }

    /// The object with an error that says why nothing can be computed from it.
    pub fn unusable(self, cause: impl Display) -> Resource {
        let message = match &self.verdict.note {
            Some(note) => format!("{cause} ({note})"),
            None => cause.to_string(),
        };
        self.with_issue(Rule::UNUSABLE_MODEL, Severity::Error, message)
    }

    /// The object with one issue about the whole of it.
    pub fn with_issue(self, rule: Rule, severity: Severity, message: impl Display) -> Resource {
        let span = self
            .root()
            .get("kind")
            .map(|kind| kind.span)
            .unwrap_or_default();
        let issue = Issue::input(
            rule,
            Reason::Invalid,
            Path::default(),
            span,
            message.to_string(),
        );
        self.check
            .with_issue(self.manifest, Issue { severity, ..issue })
    }
}
