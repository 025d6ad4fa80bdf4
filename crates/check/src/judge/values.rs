//! Values that a program built, which have no text. Placeholders in them are plain strings.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use kubemodel_document::{Node, Span};
use kubemodel_schema::{
    Kind, Registry, SchemaRef, SchemaSet, builtin, defines_kinds, kinds_defined_by,
};
use kubemodel_validate::{
    BuiltInPart, Issue, Options, Origin, Path, Reason, Rule, Step, has_references,
};

use super::{Judge, Settings};
use crate::{Cluster, Failure, Identity, Neighbour, ObjectSet, Treatment, TypeMeta, input_issues};

const LIST: &str = "List";

/// A value to judge.
#[derive(Clone, Debug)]
pub struct Value {
    /// What to judge it as.
    pub subject: Subject,
    /// The value. If it has spans, issues are ordered by them and refer to them.
    pub root: Node,
    /// The value that it replaces, for an update.
    pub old: Option<Node>,
}

/// What a [`Value`] is judged as.
#[derive(Clone, Debug)]
pub enum Subject {
    /// What its own `apiVersion` and `kind` say, as for a manifest. It may be a list.
    Declared,
    /// A built-in or bundled kind, or a list of one, which it must also say that it is. The kind
    /// may be one that is only sent to a subresource, such as `Scale`.
    Claimed(TypeMeta),
    /// This kind, which it must also say that it is.
    Kind(Arc<Kind>),
    /// A list of this kind.
    ListOf(Arc<Kind>),
    /// A part of an object, with this schema.
    Part(SchemaRef),
    /// A nested built-in type, with the server's rules for it.
    BuiltInPart(BuiltInPart),
}

/// The issues of each value, as one set: objects are each other's neighbours, and a CRD among them
/// gives the schema of its kinds. The issues of a list's item have paths that start `items[N]`.
pub fn check_values(values: Vec<Value>, options: Options) -> Vec<Vec<Issue>> {
    let registry = Registry::new(options.version);
    check_values_with(values, Vec::new(), &registry, options)
}

/// A value that is not a list, or one item of a list.
struct Object {
    value: Value,
    /// The index of the value that it is, or is in.
    owner: usize,
    /// The way to it from that value.
    prefix: Vec<Step>,
}

/// As [`check_values`], with the kinds in `registry`, and with `others` as neighbours that are not
/// judged themselves.
pub fn check_values_with(
    values: Vec<Value>,
    others: Vec<Node>,
    registry: &Registry,
    options: Options,
) -> Vec<Vec<Issue>> {
    let mut issues = vec![Vec::new(); values.len()];
    let mut objects = Vec::with_capacity(values.len());
    for (owner, mut value) in values.into_iter().enumerate() {
        if value.root.span == Span::NONE {
            value.root.assign_spans();
        }
        let prefix = Vec::new();
        let object = Object {
            value,
            owner,
            prefix,
        };
        expand(object, &mut objects, &mut issues[owner]);
    }

    let roots = || objects.iter().map(|object| &object.value.root);
    let mut registry = Cow::Borrowed(registry);
    let mut neighbours = ObjectSet::default();
    if objects.len() + others.len() > 1 {
        if roots().any(defines_kinds) {
            registry.to_mut().add(definitions(roots()));
        }
        if roots().any(has_references) {
            let all = roots().chain(&others).cloned();
            neighbours = all.filter_map(Neighbour::new).collect();
        }
    }
    let mut seen = HashSet::new();
    let is_repeated =
        |root| objects.len() > 1 && Identity::of(root).is_some_and(|it| !seen.insert(it));
    let repeats: Vec<bool> = roots().map(is_repeated).collect();

    let settings = Settings {
        options,
        literal: true,
        ..Settings::default()
    };
    let cluster = settings.options.needs_cluster().then(|| {
        let subjects = objects.iter().map(|it| (&it.value.subject, &it.value.root));
        let all = subjects.chain(others.iter().map(|it| (&Subject::Declared, it)));
        let kind = |subject, root| treatment(subject, root, &registry)?.kind().cloned();
        let members = all.map(|(subject, root)| (root.clone(), kind(subject, root)));
        Cluster::of_values(&settings, members.collect())
    });
    let judge = Judge::new(&settings, &neighbours).in_cluster(cluster.as_ref());
    for (mut object, is_repeated) in objects.into_iter().zip(repeats) {
        let Value { subject, root, old } = &mut object.value;
        let repeat = is_repeated.then(|| input_issues::duplicate_object(root, "in this set"));
        let found = match subject {
            Subject::BuiltInPart(part) => part.validate(root, old.as_ref(), &settings.options),
            _ => {
                let treatment = treatment(subject, root, &registry);
                judge.issues(treatment.as_ref(), root, old.take())
            }
        };
        issues[object.owner].extend(object.prefixed(repeat.into_iter().chain(found)));
    }
    issues
}

/// Adds `object` to `objects`, or its items if it is a list, unless it is not what it should be.
fn expand(mut object: Object, objects: &mut Vec<Object>, issues: &mut Vec<Issue>) {
    let Value { subject, root, .. } = &mut object.value;
    let item_subject = subject.of_items(root);
    let mut mismatches = subject.mismatches(root);
    if item_subject.is_some() && mismatches.is_empty() && !root.is_list() {
        mismatches.push(mismatch(root, "items", "must be a list".into()));
    }
    match item_subject {
        _ if !mismatches.is_empty() => issues.extend(object.prefixed(mismatches)),
        None => objects.push(object),
        Some(subject) => {
            for (index, root) in root.take_items().into_iter().enumerate() {
                let steps = [Step::Field("items".into()), Step::Index(index)];
                let item = Object {
                    value: Value {
                        subject: subject.clone(),
                        root,
                        old: None,
                    },
                    owner: object.owner,
                    prefix: [&object.prefix[..], &steps].concat(),
                };
                expand(item, objects, issues);
            }
        }
    }
}

impl Object {
    fn prefixed(&self, issues: impl IntoIterator<Item = Issue>) -> impl Iterator<Item = Issue> {
        issues.into_iter().map(|mut issue| {
            issue.path.0.splice(..0, self.prefix.iter().cloned());
            issue
        })
    }
}

impl Subject {
    /// What the items are judged as, if the value is a list.
    fn of_items(&self, root: &Node) -> Option<Self> {
        match self {
            Self::Declared => root.is_list().then_some(Self::Declared),
            Self::Claimed(meta) => Some(match meta.kind.strip_suffix(LIST)? {
                "" => Self::Declared,
                kind => Self::Claimed(TypeMeta {
                    api_version: meta.api_version.clone(),
                    kind: kind.into(),
                }),
            }),
            Self::ListOf(kind) => Some(Self::Kind(Arc::clone(kind))),
            Self::Kind(_) | Self::Part(_) | Self::BuiltInPart(_) => None,
        }
    }

    /// Where `root` says that it is something else.
    fn mismatches(&self, root: &Node) -> Vec<Issue> {
        let (api_version, kind) = match self {
            Self::Declared | Self::Part(_) | Self::BuiltInPart(_) => return Vec::new(),
            Self::Claimed(meta) => (meta.api_version.to_string(), meta.kind.to_string()),
            Self::Kind(kind) => (kind.api_version(), kind.name.to_string()),
            Self::ListOf(kind) => (kind.api_version(), format!("{}{LIST}", kind.name)),
        };
        let expected = [("apiVersion", api_version), ("kind", kind)].into_iter();
        expected
            .filter(|(field, value)| root.str_at(&[field]) != Some(value))
            .map(|(field, value)| mismatch(root, field, format!("must be `{value}`")))
            .collect()
    }
}

/// The server refuses a body that is not of its endpoint's kind.
fn mismatch(root: &Node, field: &str, message: String) -> Issue {
    let span = root.get(field).unwrap_or(root).span;
    let path = Path::field(field);
    Issue {
        origin: Origin::Server,
        ..Issue::input(Rule::WRONG_KIND, Reason::Invalid, path, span, message)
    }
}

fn treatment(subject: &Subject, root: &Node, registry: &Registry) -> Option<Treatment> {
    let check_or_fail = |found: Result<_, _>| match found {
        Ok(kind) => Treatment::Check(kind),
        Err(missing) => {
            let advice = "give the validator its CRD, or validate it as the type that was generated from that";
            Treatment::Fail(Failure::missing(&missing, advice))
        }
    };
    let find = |meta: &TypeMeta| registry.find(&meta.api_version, &meta.kind);
    Some(match subject {
        Subject::BuiltInPart(_) => return None,
        Subject::Part(schema) => Treatment::SchemaOnly(schema.clone()),
        Subject::Kind(kind) | Subject::ListOf(kind) if kind.served => {
            Treatment::Check(Arc::clone(kind))
        }
        Subject::Kind(kind) | Subject::ListOf(kind) => {
            let mut own = Registry::new(registry.version());
            own.add(set_of(vec![Arc::clone(kind)]));
            check_or_fail(own.find(&kind.api_version(), &kind.name))
        }
        Subject::Declared => check_or_fail(find(&TypeMeta::of(root)?)),
        Subject::Claimed(meta) => check_or_fail(find(meta).or_else(|missing| {
            let of_subresource = builtin::kind(&meta.api_version, &meta.kind);
            of_subresource.filter(|kind| !kind.served).ok_or(missing)
        })),
    })
}

/// The kinds that the CRDs among `objects` define. A broken CRD is reported as any object is.
fn definitions<'a>(objects: impl Iterator<Item = &'a Node>) -> SchemaSet {
    let crds = objects.filter(|object| defines_kinds(object));
    set_of(crds.flat_map(kinds_defined_by).flatten().collect())
}

fn set_of(kinds: Vec<Arc<Kind>>) -> SchemaSet {
    SchemaSet {
        kinds,
        ..SchemaSet::default()
    }
}
