//! The pods and the traffic at one step of a Rollout.

use kubemodel::argo_rollouts::v1alpha1::Rollout;
use kubemodel_decode::Decode;
use kubemodel_document::{Step, parse_all};

use crate::cursor::Cursor;
use crate::hover::escaped;
use crate::outline::ends_with;

/// What `kubemodel plan` says of the step that `path` leads into.
pub(crate) fn step(cursor: &Cursor<'_>, path: &[Step]) -> Option<String> {
    let (steps, [Step::Index(index), ..]) = path.split_at_checked(4)? else {
        return None;
    };
    if cursor.of_object("kind") != Some("Rollout")
        || !ends_with(steps, &["strategy", "canary", "steps"])
    {
        return None;
    }
    let document = parse_all(&cursor.outline.text[cursor.document.clone()])
        .ok()?
        .pop()?;
    let plan = Rollout::decode(&document.root).ok()?.plan();
    let step = plan.steps.get(*index)?;
    let mut text = format!(
        "**Step {index}**: {} canary and {} stable pods, with {:.0}% of the traffic on the canary",
        step.canary_replicas,
        step.stable_replicas,
        step.canary_share * 100.0
    );
    for surprise in plan.surprises.iter().filter(|it| it.step == Some(*index)) {
        text += &format!("\n\n{}", escaped(&surprise.message));
    }
    Some(text)
}
