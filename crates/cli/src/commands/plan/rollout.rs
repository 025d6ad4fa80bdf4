//! A Rollout's plan as a table.

use std::io::{self, Write};

use kubemodel::argo_rollouts::v1alpha1::Rollout;
use kubemodel::argo_rollouts::{Plan, PlannedStep, Strategy, Wait};
use kubemodel::k8s::core::v1::PodTemplateSpec;
use kubemodel_decode::Decode;

use crate::forecast::Align::{Left, Right};
use crate::forecast::figures::{counted, cpu, memory, percent, time};
use crate::forecast::{ASIDE, FAINT, GOOD, NOTABLE, Object, Table, paint, plain};

const BAR_CELLS: usize = 20;

pub fn plan(object: Object<'_>, replicas: Option<i32>) -> Result<Plan, String> {
    let mut rollout: Rollout = object.decode()?;
    rollout.spec.replicas = replicas.or(rollout.spec.replicas);
    let workload = object.follow("workloadRef");
    let template = workload
        .as_ref()
        .and_then(|it| it.at(&["spec", "template"]).or(it.get("template")));
    Ok(
        match template.and_then(|template| PodTemplateSpec::decode(template).ok()) {
            Some(template) => rollout.plan_with_template(&template),
            None => rollout.plan(),
        },
    )
}

pub fn subtitle(plan: &Plan) -> String {
    let strategy = match plan.strategy {
        Strategy::Canary => "canary without a router",
        Strategy::RoutedCanary => "canary with traffic routing",
        Strategy::BlueGreen => "blue-green",
        _ => "no strategy",
    };
    format!(
        "{strategy}, {}",
        counted(plan.replicas, "replica", "replicas")
    )
}

pub fn write(out: &mut dyn Write, plan: &Plan) -> io::Result<()> {
    table(plan).write(out)?;
    writeln!(out)?;
    for (label, text) in totals(plan) {
        writeln!(
            out,
            "  {}  {}",
            paint(FAINT, format!("{label:<10}")),
            plain(text)
        )?;
    }
    if !plan.surprises.is_empty() {
        writeln!(out)?;
    }
    for surprise in &plan.surprises {
        let step = surprise
            .step
            .map(|index| format!(" at step {index}"))
            .unwrap_or_default();
        let label = paint(NOTABLE.bold(), format!("warning{step}"));
        // What happens goes on one line, and why on the next.
        let message = plain(&surprise.message).replacen(": ", "\n    ", 1);
        writeln!(out, "  {label}: {message}")?;
    }
    Ok(())
}

fn table(plan: &Plan) -> Table<9> {
    let is_canary = plan.strategy != Strategy::BlueGreen;
    let [new, old] = if is_canary {
        ["canary", "stable"]
    } else {
        ["new", "old"]
    };
    let mut table = Table::new([
        ("#", Right),
        ("step", Left),
        (new, Right),
        (old, Right),
        ("experiment", Right),
        ("weight", Right),
        ("share", Right),
        ("traffic", Left),
        ("waits for", Left),
    ]);
    let numbered = plan
        .steps
        .iter()
        .enumerate()
        .map(|(index, step)| (Some(index), step));
    for (index, step) in numbered.chain([(None, &plan.end)]) {
        let surprising =
            index.is_some() && plan.surprises.iter().any(|surprise| surprise.step == index);
        let number = index.map(|index| index.to_string()).unwrap_or_default();
        let experiment = (step.experiment_replicas > 0)
            .then(|| paint(ASIDE, step.experiment_replicas.to_string()));
        table.push([
            if surprising {
                paint(NOTABLE.bold(), format!("! {number}"))
            } else {
                paint(FAINT, number)
            },
            plain(shortened(&step.summary)),
            paint(GOOD, step.canary_replicas.to_string()),
            step.stable_replicas.to_string(),
            experiment.unwrap_or_default(),
            if is_canary {
                step.canary_weight.to_string()
            } else {
                String::new()
            },
            percent(step.canary_share),
            bar(step),
            wait(step.wait),
        ]);
    }
    table
}

fn shortened(summary: &str) -> String {
    const LONGEST: usize = 36;
    match summary.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", &summary[..cut]),
        None => summary.to_owned(),
    }
}

/// The canary's share, an experiment's and the rest, told apart by texture as well as by colour.
fn bar(step: &PlannedStep) -> String {
    // A sliver is never drawn as nothing, nor most as all.
    let cells = |share: f64| {
        let (least, most) = (
            usize::from(share > 0.0),
            BAR_CELLS - usize::from(share < 1.0),
        );
        ((share * BAR_CELLS as f64).round() as usize).clamp(least, most)
    };
    let canary = cells(step.canary_share);
    let experiment = cells(step.experiment_share).min(BAR_CELLS - canary);
    let stable = BAR_CELLS - canary - experiment;
    paint(GOOD, "█".repeat(canary))
        + &paint(ASIDE, "▒".repeat(experiment))
        + &paint(FAINT, "·".repeat(stable))
}

fn wait(wait: Wait) -> String {
    match wait {
        Wait::Time(length) => time(length),
        Wait::Promotion => paint(NOTABLE, "manual promotion"),
        Wait::Analysis => "analysis".to_owned(),
        Wait::Plugin => "plugin".to_owned(),
        Wait::Termination => paint(NOTABLE, "never ends"),
        Wait::Invalid => paint(NOTABLE, "invalid duration"),
        _ => String::new(),
    }
}

fn totals(plan: &Plan) -> Vec<(&'static str, String)> {
    let mut totals = vec![("peak", peak(plan)), ("least time", least_time(plan))];
    if !plan.background_analysis.is_empty() {
        totals.push((
            "background",
            format!("analysis {}", plan.background_analysis.join(", ")),
        ));
    }
    if !plan.scale_down_delay.is_zero() {
        totals.push((
            "old pods",
            format!(
                "stay for {} after losing their traffic",
                time(plan.scale_down_delay)
            ),
        ));
    }
    totals
}

fn peak(plan: &Plan) -> String {
    let pods = counted(plan.peak_pods, "pod", "pods");
    match plan
        .peak_requests()
        .map(|requests| (requests.cpu_millicores, requests.memory_bytes))
    {
        Some((0, 0)) => format!("{pods}, which request no CPU or memory"),
        Some((millicores, bytes)) => format!(
            "{pods}, requesting {} CPU and {} of memory",
            cpu(millicores),
            memory(bytes)
        ),
        None => format!(
            "{pods}; their requests are unknown without a readable pod template in the input"
        ),
    }
}

fn least_time(plan: &Plan) -> String {
    let open_ended = [
        (Wait::Analysis, "analysis", "analyses"),
        (Wait::Plugin, "plugin step", "plugin steps"),
        (Wait::Promotion, "manual gate", "manual gates"),
        (
            Wait::Termination,
            "endless experiment",
            "endless experiments",
        ),
    ];
    let mut parts = vec![time(plan.least_time)];
    for (wait, one, many) in open_ended {
        let count = plan.steps.iter().filter(|step| step.wait == wait).count();
        parts.extend((count > 0).then(|| counted(count as u64, one, many)));
    }
    parts.join(" + ")
}
