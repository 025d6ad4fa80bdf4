//! The name and module of a place, from its own path and nothing else.

use kubemodel_document::Text;

use super::words::{distinct, pascal, singular, snake};

/// Past this length a name leaves out its parent's prefix.
const LONGEST_WITH_PREFIX: usize = 40;

/// The field in which a struct keeps what its schema does not declare.
const UNKNOWN_FIELDS: &str = "unknown_fields";

/// A place's names, before it is known whether it needs a type.
#[derive(Clone, Debug)]
pub(super) struct Naming {
    pub keys: Vec<Text>,
    pub module: Vec<String>,
    pub inner_module: Vec<String>,
    pub name: String,
    /// What the names of its fields' types begin with.
    prefix: String,
    /// The name and the prefix of its items, if it is a list or a map.
    item: (String, String),
}

impl Naming {
    /// The naming of a kind or a named definition.
    pub fn root(name: &str, module: &str) -> Self {
        let item = format!("{name}Item");
        Self {
            keys: Vec::new(),
            module: Vec::new(),
            inner_module: vec![module.to_owned()],
            name: name.to_owned(),
            prefix: name.to_owned(),
            item: (item.clone(), item),
        }
    }

    /// The naming of the items or values, which live in the module of the list or map.
    pub fn items(&self) -> Self {
        Self {
            module: self.inner_module.clone(),
            name: self.item.0.clone(),
            prefix: self.item.1.clone(),
            ..self.clone()
        }
    }

    /// For each key, its name as a field and as a type.
    pub fn field_and_type_names(
        &self,
        keys: &[&str],
    ) -> impl Iterator<Item = (String, String)> + use<> {
        let fields = distinct(keys, &[UNKNOWN_FIELDS], "_", snake);
        let types = distinct(keys, &[&self.name], "", |key| {
            prefixed(&self.prefix, &pascal(key))
        });
        fields.into_iter().zip(types)
    }

    /// The naming of what the field `key` holds, given its names from [`Self::field_and_type_names`].
    pub fn field(&self, key: &Text, field: &str, name: String) -> Self {
        let own = pascal(key);
        let one = singular(&own);
        let prefix = match key.as_str() {
            "spec" if self.keys.is_empty() => self.prefix.clone(),
            "status" if self.keys.is_empty() => name.clone(),
            _ => own,
        };
        Self {
            keys: [&self.keys[..], std::slice::from_ref(key)].concat(),
            module: self.inner_module.clone(),
            inner_module: [&self.inner_module[..], &[field.to_owned()]].concat(),
            name,
            prefix,
            item: (prefixed(&self.prefix, &one), one),
        }
    }
}

/// The names of the kinds and definitions of one package, and the modules of their nested types.
pub(super) fn of_roots(declared: &[&str]) -> impl Iterator<Item = Naming> + use<> {
    let as_declared = |name: &str| match is_type_name(name) && name.len() < 100 {
        true => name.to_owned(),
        false => prefixed("", &pascal(name)),
    };
    let names = distinct(declared, &["Self"], "", as_declared);
    let modules = distinct(declared, &[], "_", snake);
    (names.into_iter().zip(modules)).map(|(name, module)| Naming::root(&name, &module))
}

/// Whether every language takes `name` for a type as it is.
pub(super) fn is_type_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric())
        && name != "Self"
}

/// Go's name, made fit for a type if it is unexported or comes from protobuf (`Route_Match`).
pub(crate) fn from_go(name: &str) -> String {
    let capitalise = |part: &str| match part.starts_with(char::is_uppercase) {
        true => part.to_owned(),
        false => pascal(part),
    };
    name.split('_')
        .filter(|part| !part.is_empty())
        .map(capitalise)
        .collect()
}

fn prefixed(parent: &str, own: &str) -> String {
    let name = match parent.len() + own.len() > LONGEST_WITH_PREFIX {
        true => own.to_owned(),
        false => format!("{parent}{own}"),
    };
    if is_type_name(&name) {
        name
    } else {
        format!("V{name}")
    }
}
