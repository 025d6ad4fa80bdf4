//! Where the new files of a check are, and the old.

use std::path::PathBuf;

use kubemodel_render::{Checkout, Revision};

use super::{CheckOptions, ProjectFolder};
use crate::Error;
use crate::manifests::Selection;

pub(super) struct Side {
    pub selection: Selection,
    pub checkouts: Vec<Checkout>,
}

pub(super) struct Sides {
    pub new: Side,
    pub old: Option<Side>,
    /// The files of `--since`, which last as long as this does.
    pub revision: Option<Revision>,
}

impl Side {
    fn new(options: &CheckOptions, paths: &[PathBuf]) -> Self {
        let mut selection = options.selection(paths);
        let checkouts: Vec<_> = paths.iter().filter_map(|path| Checkout::of(path)).collect();
        if options.render == Some(true) {
            selection.bounds = checkouts.iter().map(|it| it.top.clone()).collect();
        }
        Self {
            selection,
            checkouts,
        }
    }
}

impl Sides {
    pub fn new(options: &CheckOptions, project: Option<&ProjectFolder>) -> Result<Self, Error> {
        let mut new = Side::new(options, &options.paths);
        let (mut old, revision) = match &options.since {
            Some(name) => at_revision(options, &new, name)
                .map(|(side, revision)| (Some(side), Some(revision)))?,
            None => (
                (!options.old.is_empty()).then(|| Side::new(options, &options.old)),
                None,
            ),
        };
        if let Some(project) = project {
            project.exclude_from(&mut new.selection.walk);
            // The old side is usually another checkout, so the project's patterns start at its folder.
            old.iter_mut().for_each(|old| {
                old.selection
                    .walk
                    .exclude
                    .extend_from_slice(&project.table.exclude)
            });
        }
        let shares_top = |old: &&mut Side| {
            old.checkouts
                .iter()
                .any(|it| new.checkouts.iter().any(|other| other.top == it.top))
        };
        if let Some(old) = old.as_mut().filter(shares_top) {
            // Two folders of one repository are compared from there.
            old.checkouts
                .iter_mut()
                .chain(&mut new.checkouts)
                .for_each(|it| it.base.clone_from(&it.path));
        }
        Ok(Self { new, old, revision })
    }
}

/// The paths of `new` as they were at the revision `name`. Reports call them `NAME:PATH`, as git does.
fn at_revision(options: &CheckOptions, new: &Side, name: &str) -> Result<(Side, Revision), Error> {
    let first = new
        .checkouts
        .first()
        .filter(|it| it.top.join(".git").exists());
    let is_in_it = |path: &&PathBuf| {
        Checkout::of(path)
            .zip(first)
            .is_some_and(|(it, first)| it.top == first.top)
    };
    let outside = options.paths.iter().find(|path| !is_in_it(path));
    let (Some(first), None) = (first, outside) else {
        return Err(Error::NotInGit(
            outside
                .map(|it| it.display().to_string())
                .unwrap_or_default(),
        ));
    };
    let revision = first.at(name)?;
    let earlier = |new: &Checkout| {
        let relative = new.path.strip_prefix(&new.top).ok()?;
        let (path, top) = (revision.top.join(relative), revision.top.clone());
        let name = format!("{name}:./{}", relative.display()).into();
        path.exists().then(|| Checkout {
            name,
            path: path.components().collect(),
            base: top.clone(),
            top,
        })
    };
    let checkouts: Vec<_> = new.checkouts.iter().filter_map(earlier).collect();
    let mut selection = options.selection(
        &checkouts
            .iter()
            .map(|it| it.path.clone())
            .collect::<Vec<_>>(),
    );
    selection.alias = Some((revision.top.clone(), format!("{name}:./")));
    selection.bounds = vec![revision.top.clone()];
    Ok((
        Side {
            selection,
            checkouts,
        },
        revision,
    ))
}
