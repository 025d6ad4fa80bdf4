//! Moving findings from the built text, which nobody wrote, to the lines that made it.

use std::sync::Arc;

use kubemodel_check::{File, Finding, Ignores, Place, RelatedPlace, Resource};
use kubemodel_document::{Path, Span, Step};
use kubemodel_render::{Location, Mark, Mistake};
use kubemodel_validate::Reason;

use super::{Address, Built};

/// A valid resource with no name, at `location`.
pub(in crate::check) fn resource_of(location: &Location) -> Resource {
    let place = location.place();
    Resource::at(&place.file, place.start)
}

pub(in crate::check) fn add_mistake(
    mut resource: Resource,
    mistake: &Mistake,
    ignores: &Ignores,
) -> Resource {
    let alone = Resource {
        findings: vec![mistake.finding()],
        ..resource_of(&mistake.location)
    };
    let alone = ignores.apply(alone, |it| mistake.location.ignores(it.rule));
    resource.ignored += alone.ignored;
    resource.findings.extend(alone.findings);
    resource
}

impl Built {
    /// `resource`, which is the verdict on the object at `address`, in the terms of the repository.
    pub(super) fn placed(
        &self,
        mut resource: Resource,
        address: Address,
        ignores: &Ignores,
    ) -> Resource {
        let (root, object) = self.at(address);
        let start = resource_of(&object.field.location());
        (resource.file, resource.position, resource.root) =
            (start.file, start.position, Some(root.name.clone()));
        let mut commented = Vec::new();
        for finding in &mut resource.findings {
            if let Some(location) = self
                .place(finding, &root.name)
                .filter(|it| it.ignores(finding.rule))
            {
                commented.push((finding.rule, location.start().1));
            }
        }
        resource = ignores.apply(resource, |it| {
            commented.contains(&(it.rule, it.place.start))
        });
        resource = object
            .mistakes
            .iter()
            .fold(resource, |resource, it| add_mistake(resource, it, ignores));
        resource
            .findings
            .iter_mut()
            .for_each(|it| root.secrets.hide_in(it));
        resource.settle()
    }

    fn place(&self, finding: &mut Finding, root: &str) -> Option<Location> {
        let location = self.locate(&finding.place, Some(finding))?;
        for related in &mut finding.related {
            if let Some(location) = self.locate(&related.place, None) {
                related.place = shown_like(location.place(), &related.place);
            }
        }
        let built = std::mem::replace(&mut finding.place, location.place());
        finding.place = shown_like(finding.place.clone(), &built);
        finding.path_position = finding.place.start;
        let is_same_text = location.is_exact
            && built
                .excerpt
                .as_ref()
                .is_some_and(|it| it.marked == location.text());
        if let Some(suggestion) = finding.suggestion.as_mut().filter(|_| !is_same_text) {
            suggestion.replacement = None;
        }
        let others = location.related.iter();
        finding
            .related
            .extend(others.map(|(label, it)| RelatedPlace {
                label,
                place: shown_like(it.place(), &built),
            }));
        if !location.is_exact {
            let file = Arc::new(File {
                name: format!("output of {root}"),
                ..File::default()
            });
            finding.related.push(RelatedPlace {
                label: "as it is built",
                place: Place { file, ..built },
            });
        }
        Some(location)
    }

    fn locate(&self, built: &Place, finding: Option<&Finding>) -> Option<Location> {
        let object = self.at(Address::of(&built.file)?).1;
        if built.span == Span::NONE || built.span == object.node().span {
            return Some(object.field.location());
        }
        let (mut path, node) = Path::to(built.span, object.node());
        let is_on_value = node.span.start <= built.span.start
            && node.entries().is_empty()
            && node.items().is_empty();
        let (reason, named) =
            finding.map_or((Reason::Invalid, &[][..]), |it| (it.reason, &it.path.0[..]));
        // An item, and the object itself, are marked by their first key.
        let parent = Path(path.0[..path.0.len().saturating_sub(1)].to_vec());
        let is_first_key = parent.0.last().is_none_or(|it| it.name().is_none())
            && parent
                .find(object.node())
                .and_then(|it| it.entries().first())
                .is_some_and(|it| it.key_span == built.span);
        let is_item =
            is_first_key && named.last().and_then(Step::name) != path.0.last().and_then(Step::name);
        if is_item {
            path = parent;
        }
        let is_scalar = !is_item && node.as_map().is_none() && node.as_list().is_none();
        let mark = match reason {
            _ if is_on_value => Mark::Value,
            Reason::Required => Mark::Lacks(
                named
                    .get(path.0.len())
                    .or(named.last())
                    .and_then(Step::name)
                    .unwrap_or_default()
                    .into(),
            ),
            Reason::UnknownField => Mark::Key,
            _ if is_scalar => Mark::Key,
            _ => Mark::Value,
        };
        Some(object.field.with_path(path).locate(&mark))
    }
}

/// The line that made a Secret's text stays hidden as that text does.
fn shown_like(mut place: Place, built: &Place) -> Place {
    place.excerpt.take_if(|_| built.excerpt.is_none());
    place
}
