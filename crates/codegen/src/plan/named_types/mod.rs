//! Upstream's named Go types, and the places of a plan where each is used.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use kubemodel_document::Text;
use kubemodel_schema::{Additional, SchemaRef};

use super::names::{from_go, is_type_name};
use super::{PlaceId, Plan, Shape, Ty};
use crate::type_names::{GoType, TypeNames, TypeRefs};

/// A type that has a name in upstream's Go. Kubernetes' own types are not among them.
#[derive(Debug)]
pub(crate) struct NamedType {
    /// The import path of its package.
    pub go_package: String,
    /// The API group and version that its package defines, if any.
    pub api_version: Option<String>,
    /// Go's name, made fit for a type in every language.
    pub name: String,
    /// Its doc comment, if the Go source was read.
    pub doc: Option<String>,
    /// Never empty. Sorted by role, and then the least nested first.
    pub uses: Vec<Use>,
}

/// One position of a [`NamedType`] in a kind.
#[derive(Clone, Debug)]
pub(crate) struct Use {
    /// The kind.
    pub root: PlaceId,
    /// The fields that lead here from the kind.
    pub keys: Vec<Text>,
    /// How many lists or maps are entered after the last key.
    pub depth: usize,
    /// What the plan has here, null aside.
    pub ty: Ty,
    pub schema: SchemaRef,
    pub role: Role,
}

/// How a [`NamedType`] relates to the value at a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It is the type of the field, the item or the kind.
    Declared,
    /// It is a second name here: `B` where the declared type is `type A B`, or the alias `A` in
    /// `type A = B`.
    Underlying,
    /// It is embedded in the struct here, and has only these of its keys.
    Embedded(Vec<Text>),
}

/// A position that is yet to be visited, with the Go types that stand at it or at its items.
struct Position<'a> {
    at: Use,
    types: Vec<Candidate<'a>>,
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    names: &'a TypeNames,
    package: &'a str,
    name: &'a str,
    /// How many lists or maps lie between the position and this type.
    depth: usize,
}

#[derive(Default)]
struct Finder<'a> {
    found: Vec<NamedType>,
    /// Indices into `found`, by package and Go name.
    indices: HashMap<(&'a str, &'a str), usize>,
    pending: VecDeque<Position<'a>>,
}

/// The named types of `plan`, whose equal places must not be shared yet. Of the `sources` that
/// know a kind, the last one's names come first.
///
/// Where two compete for a name, the earlier one should get it: types from packages that declare
/// a kind come first, and then the least nested.
pub(super) fn find(plan: &Plan, sources: &[Arc<TypeNames>]) -> Vec<NamedType> {
    let mut finder = Finder::default();
    for (id, place) in plan.iter() {
        let Some(kind) = &place.kind else { continue };
        let key = format!("{}/{}", kind.api_version(), kind.name);
        let known =
            (sources.iter().rev()).filter_map(|names| Some((names, names.kinds.get(&key)?)));
        let types = known.flat_map(|(names, types)| candidates(names, "", types));
        let at = Use {
            root: id,
            keys: Vec::new(),
            depth: 0,
            ty: Ty::Place(id),
            schema: place.schema.clone(),
            role: Role::Declared,
        };
        finder.push(at, types.collect());
    }
    while let Some(position) = finder.pending.pop_front() {
        finder.visit(plan, position);
    }
    let mut found = finder.found;
    for named in &mut found {
        named.uses.sort_by_key(Use::rank);
    }
    let kinds = found.iter().filter(|named| named.is_kind());
    let api_packages: HashSet<String> = kinds.map(|named| named.go_package.clone()).collect();
    found.sort_by_key(|it| (!api_packages.contains(&it.go_package), it.uses[0].rank()));
    found
}

impl NamedType {
    /// Whether it is the Go type of a kind.
    pub fn is_kind(&self) -> bool {
        self.uses[0].keys.is_empty() && self.uses[0].role == Role::Declared
    }
}

impl Use {
    /// Sorts the uses that define a type best first: declared ones, and then the least nested.
    pub fn rank(&self) -> (u8, usize) {
        let role = match self.role {
            Role::Declared => 0,
            Role::Underlying => 1,
            Role::Embedded(_) => 2,
        };
        (role, self.keys.len())
    }
}

impl<'a> Candidate<'a> {
    fn declaration(&self) -> Option<&'a GoType> {
        self.names.packages.get(self.package)?.types.get(self.name)
    }

    fn resolve(&self, types: &'a TypeRefs) -> impl Iterator<Item = Candidate<'a>> + use<'a> {
        candidates(self.names, self.package, types)
    }
}

fn candidates<'a>(
    names: &'a TypeNames,
    own_package: &'a str,
    types: &'a TypeRefs,
) -> impl Iterator<Item = Candidate<'a>> {
    types.0.iter().map(move |ty| Candidate {
        names,
        package: ty.package.as_deref().unwrap_or(own_package),
        name: &ty.name,
        depth: ty.depth,
    })
}

impl<'a> Finder<'a> {
    fn push(&mut self, at: Use, types: Vec<Candidate<'a>>) {
        if !types.is_empty() {
            self.pending.push_back(Position { at, types });
        }
    }

    fn visit(&mut self, plan: &Plan, Position { at, types }: Position<'a>) {
        let fields = match &at.ty {
            // A named definition has a name already, and may contain itself.
            Ty::Place(id) if plan[*id].root == *id && !at.keys.is_empty() => return,
            Ty::Place(id) => match &plan[*id].shape {
                Shape::Struct(fields) => &fields[..],
                _ => &[],
            },
            _ => &[],
        };
        let mut in_fields = HashMap::<&str, Vec<Candidate>>::new();
        let mut in_items = Vec::new();
        let mut seen = HashSet::new();
        // With each type go the structs that embed it, whose own fields hide its fields.
        let start = |ty| (ty, Role::Declared, Vec::<&GoType>::new());
        let mut here: VecDeque<_> = types.into_iter().map(start).collect();
        while let Some((ty, role, outer)) = here.pop_front() {
            if let Some(depth) = ty.depth.checked_sub(1) {
                in_items.push(Candidate { depth, ..ty });
                continue;
            }
            let Some(declaration) = ty.declaration() else {
                continue;
            };
            if !seen.insert(std::ptr::from_ref(declaration)) {
                continue;
            }
            let is_visible = |key: &str| !outer.iter().any(|it| it.fields.contains_key(key));
            for (key, types) in declaration.fields.iter().filter(|(key, _)| is_visible(key)) {
                in_fields.entry(key).or_default().extend(ty.resolve(types));
            }
            let (role, role_below) = match role {
                Role::Declared if declaration.alias && !at.keys.is_empty() => {
                    (Role::Underlying, Role::Declared)
                }
                Role::Declared => (Role::Declared, Role::Underlying),
                other => (other.clone(), other),
            };
            for underlying in ty.resolve(&declaration.underlying) {
                here.push_back((underlying, role_below.clone(), outer.clone()));
            }
            for embedded in ty.resolve(&declaration.embeds) {
                let own = embedded.declaration().map_or(&[][..], |it| &it.keys);
                let keys = fields.iter().map(|field| &field.property.name);
                let keys = keys.filter(|&key| own.iter().any(|it| it == key));
                let role = Role::Embedded(keys.cloned().collect());
                here.push_back((embedded, role, [&outer[..], &[declaration]].concat()));
            }
            if !declaration.anonymous && role != Role::Embedded(Vec::new()) {
                self.record(ty, declaration, Use { role, ..at.clone() });
            }
        }
        if let Some(items) = items_of(&at) {
            self.push(items, in_items);
        }
        for field in fields {
            let key = &field.property.name;
            if let Some(types) = in_fields.remove(key.as_str()) {
                let at = Use {
                    keys: [&at.keys[..], std::slice::from_ref(key)].concat(),
                    depth: 0,
                    ty: field.ty.clone(),
                    schema: field.property.schema.clone(),
                    root: at.root,
                    role: Role::Declared,
                };
                self.push(at, types);
            }
        }
    }

    fn record(&mut self, ty: Candidate<'a>, declaration: &GoType, at: Use) {
        if let Some(&index) = self.indices.get(&(ty.package, ty.name)) {
            return self.found[index].uses.push(at);
        }
        let name = from_go(ty.name);
        if is_type_name(&name) {
            self.indices.insert((ty.package, ty.name), self.found.len());
            self.found.push(NamedType {
                go_package: ty.package.to_owned(),
                api_version: ty.names.packages[ty.package].api_version.clone(),
                name,
                doc: declaration.doc.clone(),
                uses: vec![at],
            });
        }
    }
}

/// The position of the items of a list, or of the values of a map.
fn items_of(at: &Use) -> Option<Use> {
    let (ty, schema) = match (&at.ty, &at.schema.additional) {
        (Ty::List(ty), _) => (ty, at.schema.items.as_ref()?),
        (Ty::Map(ty), Additional::Values(schema)) => (ty, schema),
        _ => return None,
    };
    let ty = match &**ty {
        Ty::Nullable(inner) => inner,
        _ => ty,
    };
    Some(Use {
        depth: at.depth + 1,
        ty: Ty::clone(ty),
        schema: schema.clone(),
        ..at.clone()
    })
}

#[cfg(test)]
mod tests;
