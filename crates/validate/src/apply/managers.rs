//! The `managedFields` of a live object.

use kubemodel_document::Node;

use super::FieldSet;

/// What kubectl calls itself when it applies on the server's side.
pub(super) const KUBECTL: &str = "kubectl";

pub(super) struct Managers(Vec<Manager>);

/// One entry. The server keeps a manager's applies apart from its other writes.
pub(super) struct Manager {
    pub name: String,
    /// Whether this is about applies to the object itself.
    applies: bool,
    pub fields: FieldSet,
}

impl Managers {
    /// Takes them off `object`. There are none unless kubectl was asked to show them.
    pub fn take(object: &mut Node) -> Option<Self> {
        let entries = object
            .get_mut("metadata")?
            .as_map_mut()?
            .remove("managedFields")?;
        let manager = |entry: &Node| {
            let text = |name| entry.str_at(&[name]).unwrap_or_default();
            Some(Manager {
                name: text("manager").to_owned(),
                applies: text("operation") == "Apply" && text("subresource").is_empty(),
                fields: FieldSet::read(entry.get("fieldsV1")?),
            })
        };
        let managers: Vec<_> = entries.items().iter().filter_map(manager).collect();
        (!managers.is_empty()).then_some(Self(managers))
    }

    /// Everyone but the one that applies as `name`.
    pub fn other_than<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Manager> {
        self.0.iter().filter(move |it| !it.applies_as(name))
    }

    /// The fields of the one that applies as `name`, and those of all others. Without a name, it
    /// is the only one that applies, or else kubectl.
    pub fn split(&self, name: Option<&str>) -> (FieldSet, FieldSet) {
        let mut appliers = self.0.iter().filter(|it| it.applies);
        let name = name.unwrap_or(match (appliers.next(), appliers.next()) {
            (Some(only), None) => &only.name,
            _ => KUBECTL,
        });
        let (mut own, mut others) = (FieldSet::default(), FieldSet::default());
        for manager in &self.0 {
            let set = if manager.applies_as(name) {
                &mut own
            } else {
                &mut others
            };
            set.extend(manager.fields.clone());
        }
        (own, others)
    }
}

impl Manager {
    fn applies_as(&self, name: &str) -> bool {
        self.applies && self.name == name
    }
}
