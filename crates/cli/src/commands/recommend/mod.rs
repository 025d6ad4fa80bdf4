//! `kubemodel recommend`: from VPA checkpoints to the recommender's figures.

mod chart;
mod pod;
mod report;
mod settings;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use kubemodel::autoscaler::Resource;

use self::settings::Settings;
use crate::forecast::{Input, is_of, verdicts};
use crate::input_flags::InputFlags;
use crate::output::{self, Format};

const RESOURCES: [Resource; 2] = [Resource::Cpu, Resource::Memory];

/// Work out what a Vertical Pod Autoscaler recommends, from its checkpoints
///
/// Give it the output of `kubectl get vpa,vpacheckpoints -o yaml`. The policies of a VPA in the
/// input are applied. The exit code is 1 if a checkpoint or its VPA has an error.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The form of the report
    #[arg(long, short, value_enum, value_name = "FORMAT", default_value_t)]
    output: Format,

    #[command(flatten)]
    settings: Settings,

    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let input = Input::read(&self.paths, &self.input, |meta| {
            is_of(meta, pod::AUTOSCALER) || is_of(meta, pod::CHECKPOINT)
        })?;
        let recommender = self.settings.recommender();
        let (mut pods, mut failures) = (Vec::new(), Vec::new());
        for sources in pod::gather(&input) {
            match sources.recommend(&recommender) {
                Ok(pod) => pods.push(pod),
                Err(causes) => failures.extend(causes),
            }
        }
        ensure!(
            !(pods.is_empty() && failures.is_empty()),
            "the input has no VerticalPodAutoscalerCheckpoint: `kubectl get vpacheckpoints -o yaml` lists them"
        );
        output::print(|out| match self.output {
            Format::Text => report::write(out, &pods),
            Format::Json => {
                kubemodel_report::json::write_pretty(out, &report::json(&pods, &failures))
            }
        })?;
        verdicts::print_failures(&failures);
        Ok(verdicts::exit_code(
            pods.iter().flat_map(|pod| &pod.verdicts).chain(&failures),
        ))
    }
}
