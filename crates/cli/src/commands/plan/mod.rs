//! `kubemodel plan`: what a release will do, and what a MultidimPodAutoscaler will do under load.

mod multidim;
mod rollout;
mod rollout_json;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use kubemodel_check::Resource;
use serde_json::{Value, json};

use self::multidim::Forecast;
use crate::forecast::{FAINT, GroupKind, Input, Object, STRONG, is_of, paint, verdicts};
use crate::input_flags::InputFlags;
use crate::output::{self, Format};

const ROLLOUT: GroupKind = ("argoproj.io", "Rollout");
const MULTIDIM: GroupKind = ("autoscaling.gke.io", "MultidimPodAutoscaler");

/// Show what a Rollout's release will do, step by step
///
/// A MultidimPodAutoscaler is shown as the replicas that it implies for a range of loads. The
/// exit code is 1 if one of the objects has an error; it gets its plan all the same.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Plan for this many replicas, instead of the manifest's
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(0..), allow_negative_numbers = true)]
    replicas: Option<i32>,

    /// The form of the report
    #[arg(long, short, value_enum, value_name = "FORMAT", default_value_t)]
    output: Format,

    #[command(flatten)]
    input: InputFlags,
}

/// An object that decodes: what it will do, and what is wrong with it.
struct Entry<T> {
    outcome: T,
    verdict: Resource,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let input = Input::read(&self.paths, &self.input, |meta| {
            is_of(meta, ROLLOUT) || is_of(meta, MULTIDIM)
        })?;
        let mut failures = Vec::new();
        let rollouts = input.objects(ROLLOUT);
        let rollouts = self.entries(rollouts, rollout::plan, &mut failures);
        let autoscalers = input.objects(MULTIDIM);
        let autoscalers = self.entries(autoscalers, Forecast::new, &mut failures);
        let is_empty = rollouts.is_empty() && autoscalers.is_empty() && failures.is_empty();
        ensure!(
            !is_empty,
            "the input has no Rollout and no MultidimPodAutoscaler"
        );
        output::print(|out| match self.output {
            Format::Text => {
                let shown = rollouts
                    .iter()
                    .map(|entry| entry.text(rollout::subtitle, rollout::write));
                let shown = shown.chain(
                    autoscalers
                        .iter()
                        .map(|entry| entry.text(Forecast::subtitle, multidim::write)),
                );
                out.write_all(&shown.collect::<io::Result<Vec<_>>>()?.join(&b'\n'))
            }
            Format::Json => {
                let rollouts: Value = rollouts
                    .iter()
                    .map(|entry| entry.json(rollout_json::fields))
                    .collect();
                let autoscalers: Value = autoscalers
                    .iter()
                    .map(|entry| entry.json(Forecast::fields))
                    .collect();
                let issues = verdicts::json(&failures);
                kubemodel_report::json::write_pretty(
                    out,
                    &json!({"rollouts": rollouts, "multidimPodAutoscalers": autoscalers, "issues": issues}),
                )
            }
        })?;
        verdicts::print_failures(&failures);
        let beside = rollouts.iter().map(|entry| &entry.verdict);
        Ok(verdicts::exit_code(
            beside
                .chain(autoscalers.iter().map(|entry| &entry.verdict))
                .chain(&failures),
        ))
    }

    /// Works out each object. Those that do not decode join `failures`.
    fn entries<'a, T>(
        &self,
        objects: impl Iterator<Item = Object<'a>>,
        work_out: fn(Object<'_>, Option<i32>) -> Result<T, String>,
        failures: &mut Vec<Resource>,
    ) -> Vec<Entry<T>> {
        let mut entries = Vec::new();
        for object in objects {
            match (work_out(object, self.replicas), object.verdict()) {
                (Ok(outcome), verdict) => entries.push(Entry { outcome, verdict }),
                (Err(_), verdict) if verdict.is_failure() => failures.push(verdict),
                (Err(cause), _) => failures.push(object.unusable(cause)),
            }
        }
        entries
    }
}

impl<T> Entry<T> {
    fn text(
        &self,
        subtitle: fn(&T) -> String,
        write: fn(&mut dyn Write, &T) -> io::Result<()>,
    ) -> io::Result<Vec<u8>> {
        let (mut text, verdict) = (Vec::new(), &self.verdict);
        writeln!(
            text,
            "{}: {}",
            paint(STRONG, verdict.title()),
            subtitle(&self.outcome)
        )?;
        writeln!(
            text,
            "{}\n",
            paint(
                FAINT,
                format!("{}:{}", verdict.file.name, verdict.position.line)
            )
        )?;
        write(&mut text, &self.outcome)?;
        verdicts::write(&mut text, [verdict])?;
        Ok(text)
    }

    fn json(&self, fields: fn(&T) -> Value) -> Value {
        let (mut json, verdict) = (fields(&self.outcome), &self.verdict);
        json["name"] = verdict.name.as_str().into();
        json["namespace"] = Some(verdict.namespace.as_str())
            .filter(|name| !name.is_empty())
            .into();
        json["file"] = verdict.file.name.as_str().into();
        json["line"] = verdict.position.line.into();
        json["issues"] = verdicts::json([verdict]);
        json
    }
}
