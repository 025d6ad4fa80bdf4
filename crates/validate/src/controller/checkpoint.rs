//! A checkpoint that the recommender would fail to load.

use kubemodel_document::Node;
use kubemodel_formats::checkpoint;

use crate::field::Field;

pub(super) fn check_status(status: Field<'_>) {
    status.get("version").required().format(checkpoint::version);
    check_histogram(status.get("cpuHistogram"));
    check_histogram(status.get("memoryHistogram"));
}

pub(super) fn check_histogram(histogram: Field<'_>) {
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
