//! Recommendations as text and as JSON.

use std::io::{self, Write};

use clap::builder::styling::Style;
use kubemodel::autoscaler::{self, Estimate, Recommendation};
use kubemodel_check::Resource;
use serde_json::{Map, Value, json};

use super::pod::{Container, Pod};
use super::{RESOURCES, chart};
use crate::forecast::Align::{Left, Right};
use crate::forecast::figures::rounded;
use crate::forecast::{FAINT, GOOD, STRONG, Table, paint, verdicts};

const CAVEAT: [&str; 3] = [
    "A live status can differ: checkpoints lag behind the recommender, their weights are rounded,",
    "the memory peak of the current interval is never saved, and the recommender's flags are not",
    "recorded. A managed recommender, such as GKE's, may work in another way altogether.",
];

pub fn write(out: &mut dyn Write, pods: &[Pod<'_>]) -> io::Result<()> {
    for pod in pods {
        let title = pod.namespace.map_or_else(
            || pod.name.to_owned(),
            |namespace| format!("{namespace}/{}", pod.name),
        );
        let policies = match &pod.policies_at {
            Some(place) => format!("with the policies at {place}"),
            None => "without policies: add the VPA to the input to apply them".to_owned(),
        };
        writeln!(
            out,
            "{}\n{}",
            paint(STRONG, format!("VerticalPodAutoscaler {title}")),
            paint(FAINT, policies)
        )?;
        for container in &pod.containers {
            write_container(out, container)?;
        }
        for name in &pod.turned_off {
            writeln!(
                out,
                "\n  container {}: no recommendation, as its mode is `Off`",
                paint(STRONG, name)
            )?;
        }
        verdicts::write(out, &pod.verdicts)?;
        writeln!(out)?;
    }
    let caveat = if pods.is_empty() { &[][..] } else { &CAVEAT };
    caveat
        .iter()
        .try_for_each(|line| writeln!(out, "{}", paint(FAINT, line)))
}

fn write_container(out: &mut dyn Write, container: &Container) -> io::Result<()> {
    let history = match container.days {
        days @ 1.0.. => format!("{} days", rounded(days, 10.0)),
        days => format!("{} hours", rounded(days.max(0.0) * 24.0, 10.0)),
    };
    let name = paint(STRONG, &container.recommendation.container);
    writeln!(
        out,
        "\n  container {name}: {} samples, which count as {history} of history",
        container.samples
    )?;
    writeln!(out)?;
    figures(&container.recommendation).write(out)?;
    for (resource, histogram) in RESOURCES.into_iter().zip(&container.histograms) {
        writeln!(out)?;
        match container.recommendation.estimate(resource) {
            Some(estimate) => chart::write(out, resource, histogram, estimate)?,
            None => writeln!(
                out,
                "  {}: not among `controlledResources`",
                paint(STRONG, resource.name())
            )?,
        }
    }
    Ok(())
}

/// The figures, to the byte. The uncapped target is shown only if a policy has moved one.
fn figures(recommendation: &Recommendation) -> Table<5> {
    let headings = [
        "",
        "lower bound",
        "target",
        "upper bound",
        "uncapped target",
    ];
    let mut table = Table::new(
        headings.map(|heading| (heading, if heading.is_empty() { Left } else { Right })),
    );
    let estimates = RESOURCES
        .iter()
        .filter_map(|&resource| Some((resource, recommendation.estimate(resource)?)));
    let is_capped = estimates
        .clone()
        .any(|(_, it)| it.target != it.uncapped_target);
    for (resource, it) in estimates {
        let mut row = |name: &str, [usual, target]: [Style; 2], spell: &dyn Fn(u64) -> String| {
            let uncapped = if is_capped {
                spell(it.uncapped_target)
            } else {
                String::new()
            };
            table.push([
                paint(usual, name),
                paint(usual, spell(it.lower_bound)),
                paint(target, spell(it.target)),
                paint(usual, spell(it.upper_bound)),
                paint(usual, uncapped),
            ]);
        };
        row(resource.name(), [Style::new(), GOOD.bold()], &|amount| {
            chart::short(resource, amount)
        });
        if resource == autoscaler::Resource::Memory {
            row("in bytes", [FAINT; 2], &|amount| amount.to_string());
        }
    }
    table
}

pub fn json(pods: &[Pod<'_>], failures: &[Resource]) -> Value {
    let pod = |pod: &Pod<'_>| {
        json!({
            "vpa": pod.name,
            "namespace": pod.namespace,
            "policiesApplied": pod.policies_at.is_some(),
            "containers": pod.containers.iter().map(container_json).collect::<Value>(),
            "issues": verdicts::json(&pod.verdicts),
        })
    };
    json!({"recommendations": pods.iter().map(pod).collect::<Value>(), "issues": verdicts::json(failures)})
}

fn container_json(container: &Container) -> Value {
    let recommendation = &container.recommendation;
    let amounts = |figure: fn(Estimate) -> u64| -> Map<String, Value> {
        let both = [
            ("cpuMillicores", recommendation.cpu),
            ("memoryBytes", recommendation.memory),
        ];
        both.into_iter()
            .filter_map(|(key, estimate)| Some((key.to_owned(), figure(estimate?).into())))
            .collect()
    };
    json!({
        "name": recommendation.container,
        "target": amounts(|estimate| estimate.target),
        "lowerBound": amounts(|estimate| estimate.lower_bound),
        "upperBound": amounts(|estimate| estimate.upper_bound),
        "uncappedTarget": amounts(|estimate| estimate.uncapped_target),
        "samples": container.samples,
        "historyDays": container.days,
    })
}
