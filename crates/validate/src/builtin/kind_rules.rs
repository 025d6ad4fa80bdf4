//! What the server does with one built-in kind, in the order that it does it.

use kubemodel_document::Node;
use kubemodel_formats::names;
use kubemodel_schema::{Kind, split_api_version};

use super::gates::Gate;
use crate::field::{Field, FieldMut};
use crate::meta::{BareFinalizers, NameRule};

/// The alpha and beta versions whose kinds have the rules of their latest versions.
const EARLIER_VERSIONS: &[(&str, &str)] = &[
    ("admissionregistration.k8s.io", "v1alpha1"),
    ("admissionregistration.k8s.io", "v1beta1"),
    ("authentication.k8s.io", "v1alpha1"),
    ("authentication.k8s.io", "v1beta1"),
    ("certificates.k8s.io", "v1alpha1"),
    ("certificates.k8s.io", "v1beta1"),
    ("coordination.k8s.io", "v1alpha2"),
    ("flowcontrol.apiserver.k8s.io", "v1beta3"),
    ("networking.k8s.io", "v1beta1"),
    ("resource.k8s.io", "v1alpha3"),
    ("resource.k8s.io", "v1beta1"),
    ("resource.k8s.io", "v1beta2"),
    ("storage.k8s.io", "v1alpha1"),
    ("storage.k8s.io", "v1beta1"),
];

/// One row of an area's `KINDS`.
pub(crate) struct KindRules {
    api_version: &'static str,
    pub(super) kind: &'static str,
    /// `None` if the kind has no rule of its own.
    pub name: Option<NameRule>,
    pub finalizers: BareFinalizers,
    pub keeps_status: bool,
    pub is_stored: bool,
    pub needs_name: bool,
    pub defaults: fn(FieldMut<'_>),
    pub warn_of_dropped: fn(Field<'_>, Option<&Node>),
    pub gates: &'static [Gate],
    pub prepare: fn(FieldMut<'_>, Option<&Node>),
    pub generate: fn(FieldMut<'_>),
    pub check: fn(Field<'_>),
    pub on_create: fn(Field<'_>),
    pub on_update: fn(Field<'_>, Field<'_>),
}

impl KindRules {
    /// A kind whose names are DNS subdomains, with no other rule yet.
    pub const fn new(api_version: &'static str, kind: &'static str) -> Self {
        Self {
            api_version,
            kind,
            name: Some(names::dns_subdomain),
            finalizers: BareFinalizers::Refused,
            keeps_status: false,
            is_stored: true,
            needs_name: true,
            defaults: |_| {},
            warn_of_dropped: |_, _| {},
            gates: &[],
            prepare: |_, _| {},
            generate: |_| {},
            check: |_| {},
            on_create: |_| {},
            on_update: |_, _| {},
        }
    }

    /// The rule for `metadata.name` and `metadata.generateName`.
    pub const fn name(self, name: NameRule) -> Self {
        Self {
            name: Some(name),
            ..self
        }
    }

    /// Takes any name that can be part of a URL.
    pub const fn any_name(self) -> Self {
        Self { name: None, ..self }
    }

    /// Lets finalizers go without a domain.
    pub const fn bare_finalizers(self) -> Self {
        Self {
            finalizers: BareFinalizers::Discouraged,
            ..self
        }
    }

    /// Lets a create set `status`, although it is a subresource.
    pub const fn keeps_status(self) -> Self {
        Self {
            keeps_status: true,
            ..self
        }
    }

    /// Lets the name be left out, as the server then makes one up.
    pub const fn optional_name(self) -> Self {
        Self {
            needs_name: false,
            ..self
        }
    }

    /// Skips the rules for metadata, for a kind that the server does not store.
    pub const fn unstored(self) -> Self {
        Self {
            is_stored: false,
            ..self
        }
    }

    /// Fills in what was left out.
    pub const fn defaults(self, defaults: fn(FieldMut<'_>)) -> Self {
        Self { defaults, ..self }
    }

    /// Warns of what `prepare` is about to drop, given the old object on an update.
    pub const fn warn_of_dropped(self, warn_of_dropped: fn(Field<'_>, Option<&Node>)) -> Self {
        Self {
            warn_of_dropped,
            ..self
        }
    }

    /// The feature gates whose fields are dropped, with a warning, before `prepare`.
    pub const fn gates(self, gates: &'static [Gate]) -> Self {
        Self { gates, ..self }
    }

    /// Makes the other changes that come before the checks, given the old object on an update.
    pub const fn prepare(self, prepare: fn(FieldMut<'_>, Option<&Node>)) -> Self {
        Self { prepare, ..self }
    }

    /// Adds what only the stored form of a new object has, such as labels made of its uid.
    pub const fn generate(self, generate: fn(FieldMut<'_>)) -> Self {
        Self { generate, ..self }
    }

    /// The rules for any object.
    pub const fn check(self, check: fn(Field<'_>)) -> Self {
        Self { check, ..self }
    }

    /// Further rules for a create.
    pub const fn on_create(self, on_create: fn(Field<'_>)) -> Self {
        Self { on_create, ..self }
    }

    /// Further rules for an update, given the new object and the old.
    pub const fn on_update(self, on_update: fn(Field<'_>, Field<'_>)) -> Self {
        Self { on_update, ..self }
    }

    /// Whether these are the rules of `kind`, or of the later version that it became.
    pub(super) fn are_for(&self, kind: &Kind) -> bool {
        let (group, version) = split_api_version(self.api_version);
        kind.name == self.kind
            && kind.group == group
            && (kind.version == version || EARLIER_VERSIONS.contains(&(group, &kind.version)))
    }
}
