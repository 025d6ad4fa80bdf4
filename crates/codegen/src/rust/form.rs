//! The options of generated Rust, and the two forms that its types take: whole and partial.

use std::collections::{HashMap, HashSet};

use crate::Error;
use crate::plan::{OBJECT_META, PlaceId, Plan, Shape, Ty, is_rust_path};

/// The module that holds the partial form.
pub(super) const PARTIAL: &str = "partial";

/// What the user chooses about generated Rust.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub edition: u16,
    pub partial: bool,
    pub derives: Vec<String>,
}

/// How one tree of modules is written.
#[derive(Clone, Copy)]
pub(super) struct Form<'a> {
    pub options: &'a Options,
    /// The bundled family that this is, whose schemas the runtime has already.
    pub family: Option<&'a str>,
    /// In the partial form, the places whose types differ from the whole ones.
    pub partial: Option<&'a HashSet<PlaceId>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            edition: 1,
            partial: false,
            derives: Vec::new(),
        }
    }
}

impl Options {
    pub(super) fn check(&self) -> Result<(), Error> {
        if !(1..=2).contains(&self.edition) {
            return Err(Error::new(format!(
                "there is no edition {}: choose 1 or 2",
                self.edition
            )));
        }
        match self
            .derives
            .iter()
            .find(|it| !is_rust_path(it) || it.contains('<'))
        {
            Some(text) => Err(Error::new(format!(
                "cannot derive {text:?}: it is not the path of a trait"
            ))),
            None => Ok(()),
        }
    }
}

impl Form<'_> {
    pub fn is_edition_2(self) -> bool {
        self.options.edition >= 2
    }

    /// Whether the type at a place is declared in this form, and not taken from the whole one.
    pub fn declares(self, id: PlaceId) -> bool {
        self.partial.is_none_or(|differing| differing.contains(&id))
    }

    /// Whether the user asked for this trait of the standard library.
    pub fn derives(self, name: &str) -> bool {
        (self.options.derives.iter()).any(|path| path.rsplit("::").next() == Some(name))
    }

    /// The list for `#[derive]`: `own`, and the user's traits that are not among them or `implemented`.
    pub fn derive_list(self, own: &[&str], implemented: &[&str]) -> String {
        let mut list = own.to_vec();
        for path in &self.options.derives {
            let name = path.rsplit("::").next().unwrap_or(path);
            if !list.contains(&name)
                && !list.contains(&path.as_str())
                && !implemented.contains(&name)
            {
                list.push(path);
            }
        }
        list.join(", ")
    }
}

/// Whether a built-in type has a partial form of its own.
pub(super) fn has_partial_built_in(ty: &Ty) -> bool {
    matches!(ty.innermost(), Ty::BuiltIn(built_in) if &*built_in.id != OBJECT_META)
}

/// The places that have a required field or a built-in type, at any depth.
pub(super) fn differing_when_partial(plan: &Plan) -> HashSet<PlaceId> {
    let (mut pending, mut holders) = (Vec::new(), HashMap::<PlaceId, Vec<PlaceId>>::new());
    for (id, place) in plan.iter() {
        let (types, has_required): (Vec<&Ty>, bool) = match &place.shape {
            Shape::Struct(fields) => {
                let fields = &fields[usize::from(place.kind.is_some())..];
                (
                    fields.iter().map(|it| &it.ty).collect(),
                    fields.iter().any(|it| it.required),
                )
            }
            Shape::Alias(ty) => (vec![ty], false),
            Shape::Enum(_) => continue,
        };
        if has_required || types.iter().any(|ty| has_partial_built_in(ty)) {
            pending.push(id);
        }
        for ty in types {
            if let Ty::Place(inner) = ty.innermost() {
                holders.entry(*inner).or_default().push(id);
            }
        }
    }
    let mut differing = HashSet::new();
    while let Some(id) = pending.pop() {
        if differing.insert(id) {
            pending.extend(holders.remove(&id).unwrap_or_default());
        }
    }
    differing
}
