//! A checkpoint that the recommender would fail to load.
//!
//! Matches `AggregateContainerState.LoadFromCheckpoint` in the Vertical Pod Autoscaler's
//! `pkg/recommender/model`, and `histogram.LoadFromCheckpoint` in `pkg/recommender/util`.

use kubemodel_document::Node;
use kubemodel_formats::checkpoint;

use crate::field::{Field, ReadOnly};
use crate::rules::ControllerError;

pub(super) fn check_status(status: ReadOnly<'_>) {
    status
        .get("version")
        .as_error(ControllerError::VPA_CHECKPOINT_VERSION)
        .required()
        .format(checkpoint::version);
    check_histogram(status.get("cpuHistogram"));
    check_histogram(status.get("memoryHistogram"));
}

pub(super) fn check_histogram(histogram: ReadOnly<'_>) {
    let histogram = histogram.as_error(ControllerError::VPA_CHECKPOINT_HISTOGRAM);
    let total = histogram.get("totalWeight");
    if let Err(fault) = checkpoint::total_weight(number(total).unwrap_or_default()) {
        total.invalid(fault);
    }
    for (_, weight) in histogram.get("bucketWeights").entries() {
        weight.as_key().format(checkpoint::bucket);
        if let Err(fault) = checkpoint::weight(number(weight)) {
            weight.if_present().invalid(fault);
        }
    }
}

fn number(field: Field<'_>) -> Option<f64> {
    field.node().and_then(Node::as_number)
}
