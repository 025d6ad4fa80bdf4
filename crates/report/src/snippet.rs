//! One finding, drawn as a compiler draws it.

use annotate_snippets::{
    Annotation, AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet,
};
use kubemodel_check::{Excerpt, Finding, Place, Resource};

use crate::escape::plain;
use crate::{location, subject};

/// Wide enough for any excerpt, which is cut short already.
const RENDERER: Renderer = Renderer::styled().term_width(10_000);

/// The finding with its source line, its related places and its hint, styled with terminal escapes.
pub(crate) fn draw(resource: &Resource, finding: &Finding) -> String {
    let level = if finding.is_error() {
        Level::ERROR
    } else {
        Level::WARNING
    };
    let title = level
        .clone()
        .primary_title(plain(&finding.headline()).into_owned());
    let title = RENDERER.render(&[Group::with_title(title.id(finding.rule.id()))]);

    let heading = match subject(resource) {
        subject if subject.is_empty() => location(&finding.place),
        subject => format!("{} ({subject})", location(&finding.place)),
    };
    // A location is a group of its own. Within a snippet's, the library would work the column out
    // from the excerpt, which may lack the start of its line. The library ends the first group with
    // a spacer, so that one is left empty.
    let mut groups = vec![vec![], vec![origin(&heading)]];
    groups.extend(snippet(&finding.place, AnnotationKind::Primary, None).map(|it| vec![it]));
    let mut remarks = Vec::new();
    for related in &finding.related {
        let place = location(&related.place);
        match snippet(&related.place, AnnotationKind::Context, Some(related.label)) {
            Some(snippet) => groups.extend([vec![origin(&place)], vec![snippet]]),
            None => remarks.push(remark("note", &format!("{}: {place}", related.label))),
        }
    }
    if finding.origin == kubemodel_validate::Origin::Controller {
        remarks.push(remark(
            "note",
            "this is a rule of the controller, not of the API server",
        ));
    }
    remarks.extend(finding.hint().map(|hint| remark("hint", hint)));
    if let Some(last) = groups.last_mut() {
        last.append(&mut remarks);
    }
    let group = |elements| Group::with_level(level.clone()).elements(elements);
    let groups: Vec<Group<'_>> = groups.into_iter().map(group).collect();
    format!("{title}{}", RENDERER.render(&groups))
}

fn origin(text: &str) -> Element<'static> {
    Origin::path(plain(text).into_owned()).into()
}

fn remark(name: &'static str, text: &str) -> Element<'static> {
    Level::HELP
        .with_name(name)
        .message(plain(text).into_owned())
        .into()
}

fn snippet(
    place: &Place,
    kind: AnnotationKind,
    label: Option<&'static str>,
) -> Option<Element<'static>> {
    let Excerpt {
        before,
        marked,
        after,
    } = place.excerpt.as_ref()?;
    let shown = |text: String| plain(&text.replace('\t', "⇥")).into_owned();
    let line = shown(format!("{before}{marked}{after}"));
    // An escape may depend on the text after it, so the offsets can be slightly off.
    let offset = |text: String| line.floor_char_boundary(shown(text).len());
    let span = offset(before.clone())..offset(format!("{before}{marked}"));
    let snippet = Snippet::<Annotation<'_>>::source(line).line_start(place.start.line);
    Some(snippet.annotation(kind.span(span).label(label)).into())
}
