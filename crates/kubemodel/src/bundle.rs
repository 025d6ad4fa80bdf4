//! Objects of mixed kinds that are applied together.

use std::fmt;

use serde::Serialize;

use crate::__v1::Subject;
use crate::{Error, Model, Untyped, read_stream, write_stream};
#[cfg(feature = "validate")]
use crate::{Invalid, Issue, Validator};

/// Objects of any kinds, validated together and written as one stream.
///
/// ```
/// use kubemodel::k8s::core::v1::{ConfigMap, Namespace};
/// use kubemodel::{Bundle, prelude::*};
///
/// let bundle = Bundle::new()
///     .with(&Namespace::named("shop"))?
///     .with(&ConfigMap::named("settings").in_namespace("shop"))?;
/// bundle.validate()?;
/// print!("{}", bundle.to_yaml()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Bundle {
    members: Vec<Member>,
}

#[derive(Clone)]
struct Member {
    object: Untyped,
    /// Keeps the schema of a generated type.
    #[cfg_attr(not(feature = "validate"), expect(dead_code))]
    subject: Subject<'static>,
}

impl Bundle {
    /// A bundle with no objects.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads every object of a YAML or JSON stream. Their issues have their lines.
    pub fn from_yaml(text: &str) -> Result<Self, Error> {
        Ok(read_stream::<Untyped>(text)?.into_iter().collect())
    }

    /// Adds a copy of `object`. It fails if that is not a whole object, with `apiVersion` and `kind`.
    pub fn push(&mut self, object: &impl Model) -> Result<(), Error> {
        let subject = match object.__subject() {
            Subject::Within(schemas, keys) => Subject::Within(schemas, keys),
            _ => Subject::Declared,
        };
        let object = match object.__text() {
            Some(text) => Untyped::__decode(text)?,
            None => Untyped::new(object)?,
        };
        self.members.push(Member { object, subject });
        Ok(())
    }

    /// As [`push`](Self::push), for a chain of calls.
    pub fn with(mut self, object: &impl Model) -> Result<Self, Error> {
        self.push(object)?;
        Ok(self)
    }

    /// Adds anything that serializes as an object, such as a struct that kube derives. A CRD in the
    /// bundle or in the `Validator` gives its schema.
    pub fn with_object(self, object: &impl Serialize) -> Result<Self, Error> {
        self.with(&Untyped::from_object(object)?)
    }

    /// The objects, in the order in which they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Untyped> {
        self.members.iter().map(|member| &member.object)
    }

    /// The number of objects.
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Whether it has no objects.
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Writes the objects as one YAML stream, for `kubectl apply -f -`.
    pub fn to_yaml(&self) -> Result<String, Error> {
        write_stream(self.iter())
    }

    /// Validates each object, and adds the rules that need several, such as that a Rollout's
    /// Services select its pods. A CRD in the bundle gives the schema of untyped objects of its kind.
    #[cfg(feature = "validate")]
    pub fn validate(&self) -> Result<(), Invalid> {
        Validator::new().validate_bundle(self)
    }

    /// Everything that [`validate`](Self::validate) finds, warnings included.
    #[cfg(feature = "validate")]
    pub fn issues(&self) -> Vec<Issue> {
        Validator::new().bundle_issues(self)
    }

    #[cfg(feature = "validate")]
    pub(crate) fn members(&self) -> impl Iterator<Item = (Subject<'_>, &Untyped)> {
        self.members.iter().map(|it| (it.subject, &it.object))
    }
}

impl Extend<Untyped> for Bundle {
    fn extend<I: IntoIterator<Item = Untyped>>(&mut self, objects: I) {
        let members = objects.into_iter();
        (self.members).extend(members.map(|object| Member {
            object,
            subject: Subject::Declared,
        }));
    }
}

/// Joins bundles.
impl Extend<Self> for Bundle {
    fn extend<I: IntoIterator<Item = Self>>(&mut self, bundles: I) {
        (self.members).extend(bundles.into_iter().flat_map(|bundle| bundle.members));
    }
}

impl FromIterator<Untyped> for Bundle {
    fn from_iter<I: IntoIterator<Item = Untyped>>(objects: I) -> Self {
        let mut bundle = Self::new();
        bundle.extend(objects);
        bundle
    }
}

impl fmt::Debug for Bundle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
