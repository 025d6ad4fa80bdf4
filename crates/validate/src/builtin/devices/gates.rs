//! The fields of the device kinds that are behind feature gates.
//!
//! Matches `dropDisabledFields` in Kubernetes' `pkg/registry/resource/resourceclaim`,
//! `dropDisabledFields` in `pkg/registry/resource/deviceclass`, and `dropDisabledFields` in
//! `pkg/registry/resource/resourceslice`.

use crate::builtin::gates::{Gate, gate};

const fn capacity(paths: &'static [&'static str]) -> Gate {
    gate("DRAConsumableCapacity", 36, paths)
}

pub(super) const CLAIM: &[Gate] = &[capacity(&[
    "spec.devices.requests[].exactly.capacity",
    "spec.devices.requests[].firstAvailable[].capacity",
])];

pub(super) const TEMPLATE: &[Gate] = &[capacity(&[
    "spec.spec.devices.requests[].exactly.capacity",
    "spec.spec.devices.requests[].firstAvailable[].capacity",
])];

pub(super) const CLASS: &[Gate] = &[gate(
    "DRAExtendedResource",
    36,
    &["spec.extendedResourceName"],
)];

pub(super) const SLICE: &[Gate] = &[
    capacity(&["spec.devices[].allowMultipleAllocations"]),
    gate("DRADeviceTaints", 36, &["spec.devices[].taints"]),
    gate(
        "DRADeviceBindingConditions",
        36,
        &[
            "spec.devices[].bindsToNode",
            "spec.devices[].bindingConditions",
            "spec.devices[].bindingFailureConditions",
        ],
    ),
    gate(
        "DRAPartitionableDevices",
        36,
        &[
            "spec.sharedCounters",
            "spec.perDeviceNodeSelection",
            "spec.devices[].consumesCounters",
            "spec.devices[].nodeName",
            "spec.devices[].nodeSelector",
            "spec.devices[].allNodes",
        ],
    ),
];
