//! The recommender's settings, under the names of its own flags, so that they can be pasted there.

use std::time::Duration;

use kubemodel::autoscaler::{Recommender, Resource};
use kubemodel_formats::duration;
use kubemodel_formats::quantity::Quantity;

#[derive(clap::Args)]
#[command(next_help_heading = "The recommender's flags")]
pub struct Settings {
    /// The percentile of CPU behind the target [default: 0.9]
    #[arg(long, value_name = "FRACTION", value_parser = fraction)]
    target_cpu_percentile: Option<f64>,
    /// The percentile of memory behind the target [default: 0.9]
    #[arg(long, value_name = "FRACTION", value_parser = fraction)]
    target_memory_percentile: Option<f64>,
    /// The percentile of CPU behind the lower bound [default: 0.5]
    #[arg(long, value_name = "FRACTION", value_parser = fraction)]
    recommendation_lower_bound_cpu_percentile: Option<f64>,
    /// The percentile of memory behind the lower bound [default: 0.5]
    #[arg(long, value_name = "FRACTION", value_parser = fraction)]
    recommendation_lower_bound_memory_percentile: Option<f64>,
    /// The percentile of CPU behind the upper bound [default: 0.95]
    #[arg(long, value_name = "FRACTION", value_parser = fraction)]
    recommendation_upper_bound_cpu_percentile: Option<f64>,
    /// The percentile of memory behind the upper bound [default: 0.95]
    #[arg(long, value_name = "FRACTION", value_parser = fraction)]
    recommendation_upper_bound_memory_percentile: Option<f64>,
    /// The safety margin that is added to each percentile [default: 0.15]
    #[arg(long, visible_alias = "margin", value_name = "FRACTION", value_parser = margin)]
    recommendation_margin_fraction: Option<f64>,
    /// The least CPU for a pod, shared among its containers [default: 25]
    #[arg(long, value_name = "N")]
    pod_recommendation_min_cpu_millicores: Option<u64>,
    /// The least memory for a pod in MiB, shared among its containers [default: 250]
    #[arg(long, value_name = "N")]
    pod_recommendation_min_memory_mb: Option<u64>,
    /// The most CPU for a container whose policy sets no maximum
    #[arg(long, value_name = "QUANTITY", value_parser = quantity)]
    container_recommendation_max_allowed_cpu: Option<Quantity>,
    /// The most memory for a container whose policy sets no maximum
    #[arg(long, value_name = "QUANTITY", value_parser = quantity)]
    container_recommendation_max_allowed_memory: Option<Quantity>,
    /// The history that counts as one unit of confidence for CPU [default: 24h]
    #[arg(long, value_name = "DURATION", value_parser = interval)]
    confidence_interval_cpu: Option<Duration>,
    /// The history that counts as one unit of confidence for memory [default: 24h]
    #[arg(long, value_name = "DURATION", value_parser = interval)]
    confidence_interval_memory: Option<Duration>,
    /// Round CPU up to a multiple of this [default: 1]
    #[arg(long, value_name = "N")]
    round_cpu_millicores: Option<u64>,
    /// Round memory up to a multiple of this [default: 1]
    #[arg(long, value_name = "N")]
    round_memory_bytes: Option<u64>,
    /// Round CPU up to whole cores where a VPA's annotation asks for it
    #[arg(long)]
    cpu_integer_post_processor_enabled: bool,
}

impl Settings {
    pub fn recommender(&self) -> Recommender {
        let mut it = Recommender::default().whole_cores(self.cpu_integer_post_processor_enabled);
        it = self
            .recommendation_margin_fraction
            .into_iter()
            .fold(it, Recommender::margin);
        it = apply(
            it,
            Recommender::target_percentile,
            [self.target_cpu_percentile, self.target_memory_percentile],
        );
        let lower = [
            self.recommendation_lower_bound_cpu_percentile,
            self.recommendation_lower_bound_memory_percentile,
        ];
        it = apply(it, Recommender::lower_bound_percentile, lower);
        let upper = [
            self.recommendation_upper_bound_cpu_percentile,
            self.recommendation_upper_bound_memory_percentile,
        ];
        it = apply(it, Recommender::upper_bound_percentile, upper);
        let least_bytes = self
            .pod_recommendation_min_memory_mb
            .map(|mebibytes| mebibytes.saturating_mul(1 << 20));
        it = apply(
            it,
            Recommender::pod_minimum,
            [self.pod_recommendation_min_cpu_millicores, least_bytes],
        );
        let most = [
            self.container_recommendation_max_allowed_cpu
                .map(|cpu| cpu.milli_value().unsigned_abs()),
            self.container_recommendation_max_allowed_memory
                .map(|memory| memory.value().unsigned_abs()),
        ];
        it = apply(it, Recommender::maximum, most);
        it = apply(
            it,
            Recommender::confidence_interval,
            [
                self.confidence_interval_cpu,
                self.confidence_interval_memory,
            ],
        );
        apply(
            it,
            Recommender::round_up_to,
            [self.round_cpu_millicores, self.round_memory_bytes],
        )
    }
}

/// Sets what was given of a setting for CPU and for memory.
fn apply<T>(
    recommender: Recommender,
    set: fn(Recommender, Resource, T) -> Recommender,
    values: [Option<T>; 2],
) -> Recommender {
    let given = super::RESOURCES
        .into_iter()
        .zip(values)
        .filter_map(|(resource, value)| Some((resource, value?)));
    given.fold(recommender, |recommender, (resource, value)| {
        set(recommender, resource, value)
    })
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    let number = text
        .parse()
        .ok()
        .filter(|number| (0.0..=1.0).contains(number));
    number.ok_or("it must be from 0 to 1: the 95th percentile is 0.95")
}

fn margin(text: &str) -> Result<f64, &'static str> {
    let number = text
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or("it must be a number that is not negative: 20% is 0.2")
}

fn quantity(text: &str) -> Result<Quantity, String> {
    match text.parse::<Quantity>() {
        Ok(quantity) if quantity.is_negative() => Err("it must not be negative".to_owned()),
        other => other.map_err(|fault| format!("it {fault}")),
    }
}

fn interval(text: &str) -> Result<Duration, String> {
    match duration::parse(text).map_err(|fault| format!("it {fault}"))? {
        nanoseconds @ 1.. => Ok(Duration::from_nanos(nanoseconds.unsigned_abs())),
        _ => Err("it must be longer than nothing".to_owned()),
    }
}
