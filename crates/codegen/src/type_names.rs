//! The names of a project's Go types, and which type each field has.
//!
//! These are facts about upstream's source, without its descriptions. The catalog keeps them in a
//! file beside each package. Following the fields from a kind gives the Go type at any place.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Error;

/// Not public API: the Go types behind some kinds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TypeNames {
    /// The Go type of each `GROUP/VERSION/KIND`.
    pub(crate) kinds: BTreeMap<String, TypeRefs>,
    /// By import path.
    pub(crate) packages: BTreeMap<String, GoPackage>,
}

/// The types of one Go package that some kind uses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct GoPackage {
    /// The API group and version that the package defines, if it defines one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub api_version: Option<String>,
    pub types: BTreeMap<String, GoType>,
}

/// One type declaration.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GoType {
    /// Whether it is a `struct { … }` written in a field, whose name here is made up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub anonymous: bool,
    /// Whether it is `type A = B`, and so only another name for its underlying type.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub alias: bool,
    /// `B` in `type A B`, or `[]B` in `type A []B`.
    #[serde(skip_serializing_if = "TypeRefs::is_empty")]
    pub underlying: TypeRefs,
    /// The structs whose fields it has as its own.
    #[serde(skip_serializing_if = "TypeRefs::is_empty")]
    pub embeds: TypeRefs,
    /// The fields that have a named type, by JSON key. An empty one hides an embedded field.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fields: BTreeMap<String, TypeRefs>,
    /// All its JSON keys, if another struct embeds it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<String>,
    /// Its doc comment, which is never saved.
    #[serde(skip)]
    pub doc: Option<String>,
}

/// A use of a type, written as in Go: `[]example.com/api/v1.Tray`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TypeRef {
    /// How many lists or maps are around it. Each is written as `[]`.
    pub depth: usize,
    /// Its import path; none for the package that uses it.
    pub package: Option<String>,
    pub name: String,
}

/// The type in one position, followed by those that were there at earlier versions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) struct TypeRefs(pub Vec<TypeRef>);

impl TypeNames {
    /// Reads what [`to_yaml`](Self::to_yaml) wrote.
    pub fn from_yaml(text: &[u8]) -> Result<Self, Error> {
        let documents = kubemodel_document::read_all(text).map_err(Error::new)?;
        match &documents[..] {
            [document] => Self::deserialize(&document.root).map_err(Error::new),
            _ => Err(Error::new("type names must be one YAML document")),
        }
    }

    /// The text of the file.
    pub fn to_yaml(&self) -> Result<String, Error> {
        kubemodel_document::to_yaml(self).map_err(Error::new)
    }

    /// Whether a Go type is known for `GROUP/VERSION/KIND`.
    pub fn has_kind(&self, kind: &str) -> bool {
        self.kinds.contains_key(kind)
    }

    /// The number of named types.
    pub fn count(&self) -> usize {
        let types = self.packages.values().flat_map(|it| it.types.values());
        types.filter(|ty| !ty.anonymous).count()
    }

    /// Adds the names of an earlier version, so that programs that use them keep working.
    pub fn keep(&mut self, earlier: Self) {
        for (kind, types) in earlier.kinds {
            self.kinds.entry(kind).or_default().extend(types.0);
        }
        for (path, earlier) in earlier.packages {
            let package = self.packages.entry(path).or_default();
            // TypeScript's folders follow from this, so it never changes.
            if package.types.is_empty() || !earlier.types.is_empty() {
                package.api_version = earlier.api_version;
            }
            for (name, earlier) in earlier.types {
                package.types.entry(name).or_default().keep(earlier);
            }
        }
    }
}

impl GoType {
    fn keep(&mut self, earlier: Self) {
        self.anonymous |= earlier.anonymous;
        // Which name declares a type in Rust does not change from one pin to the next.
        self.alias = earlier.alias;
        self.underlying.extend(earlier.underlying.0);
        self.embeds.extend(earlier.embeds.0);
        for (key, types) in earlier.fields {
            self.fields.entry(key).or_default().extend(types.0);
        }
        self.add_keys(earlier.keys);
    }

    pub fn add_keys(&mut self, keys: impl IntoIterator<Item = String>) {
        self.keys.extend(keys);
        self.keys.sort();
        self.keys.dedup();
    }
}

impl TypeRefs {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Appends those of `types` that are new.
    pub fn extend(&mut self, types: impl IntoIterator<Item = TypeRef>) {
        for ty in types {
            if !self.0.contains(&ty) {
                self.0.push(ty);
            }
        }
    }
}

impl From<&str> for TypeRef {
    fn from(text: &str) -> Self {
        let named = text.trim_start_matches("[]");
        let (package, name) = match named.rsplit_once('.') {
            Some((package, name)) => (Some(package.to_owned()), name),
            None => (None, named),
        };
        Self {
            depth: (text.len() - named.len()) / "[]".len(),
            package,
            name: name.to_owned(),
        }
    }
}

impl fmt::Display for TypeRef {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&"[]".repeat(self.depth))?;
        if let Some(package) = &self.package {
            write!(formatter, "{package}.")?;
        }
        formatter.write_str(&self.name)
    }
}

impl From<String> for TypeRefs {
    fn from(text: String) -> Self {
        Self(text.split_whitespace().map(TypeRef::from).collect())
    }
}

impl From<TypeRefs> for String {
    fn from(types: TypeRefs) -> Self {
        let types: Vec<_> = types.0.iter().map(TypeRef::to_string).collect();
        types.join(" ")
    }
}
