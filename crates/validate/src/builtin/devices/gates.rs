//! The fields of the device kinds that are behind feature gates.
//!
//! The paths with `basic`, and those of a request without `exactly`, are those of v1beta1.
//!
//! Matches `dropDisabledFields` in Kubernetes' `pkg/registry/resource/resourceclaim`,
//! `dropDisabledFields` in `pkg/registry/resource/deviceclass`, and `dropDisabledFields` in
//! `pkg/registry/resource/resourceslice`.

use crate::builtin::gates::{Gate, gate};
use crate::features::Feature;

pub(super) const CLAIM: &[Gate] = &[
    gate(
        Feature::DRAConsumableCapacity,
        &[
            "spec.devices.requests[].exactly.capacity",
            "spec.devices.requests[].capacity",
            "spec.devices.requests[].firstAvailable[].capacity",
        ],
    ),
    gate(
        Feature::DRAAdminAccess,
        &[
            "spec.devices.requests[].exactly.adminAccess",
            "spec.devices.requests[].adminAccess",
        ],
    ),
    gate(
        Feature::DRAPrioritizedList,
        &["spec.devices.requests[].firstAvailable"],
    ),
];

pub(super) const TEMPLATE: &[Gate] = &[
    gate(
        Feature::DRAConsumableCapacity,
        &[
            "spec.spec.devices.requests[].exactly.capacity",
            "spec.spec.devices.requests[].capacity",
            "spec.spec.devices.requests[].firstAvailable[].capacity",
        ],
    ),
    gate(
        Feature::DRAAdminAccess,
        &[
            "spec.spec.devices.requests[].exactly.adminAccess",
            "spec.spec.devices.requests[].adminAccess",
        ],
    ),
    gate(
        Feature::DRAPrioritizedList,
        &["spec.spec.devices.requests[].firstAvailable"],
    ),
];

pub(super) const CLASS: &[Gate] = &[gate(
    Feature::DRAExtendedResource,
    &["spec.extendedResourceName"],
)];

pub(super) const SLICE: &[Gate] = &[
    gate(
        Feature::DRAConsumableCapacity,
        &[
            "spec.devices[].allowMultipleAllocations",
            "spec.devices[].basic.allowMultipleAllocations",
            "spec.devices[].capacity{}.requestPolicy",
            "spec.devices[].basic.capacity{}.requestPolicy",
        ],
    ),
    gate(
        Feature::DRAPartitionableDevicesType,
        &["spec.partitionTypeAttribute"],
    ),
    gate(
        Feature::DRAOptionalNodeOperations,
        &["spec.skipNodeOperations"],
    ),
    gate(
        Feature::DRANodeAllocatableResources,
        &[
            "spec.devices[].nodeAllocatableResourceMappings",
            "spec.devices[].basic.nodeAllocatableResourceMappings",
            "spec.devices[].nodeAllocatableResources",
            "spec.devices[].basic.nodeAllocatableResources",
        ],
    ),
    gate(
        Feature::DRAListTypeAttributes,
        &[
            "spec.devices[].attributes{}.bools",
            "spec.devices[].basic.attributes{}.bools",
            "spec.devices[].attributes{}.ints",
            "spec.devices[].basic.attributes{}.ints",
            "spec.devices[].attributes{}.strings",
            "spec.devices[].basic.attributes{}.strings",
            "spec.devices[].attributes{}.versions",
            "spec.devices[].basic.attributes{}.versions",
        ],
    ),
    gate(
        Feature::DRADeviceTaints,
        &["spec.devices[].taints", "spec.devices[].basic.taints"],
    ),
    gate(
        Feature::DRADeviceBindingConditions,
        &[
            "spec.devices[].bindsToNode",
            "spec.devices[].basic.bindsToNode",
            "spec.devices[].bindingConditions",
            "spec.devices[].basic.bindingConditions",
            "spec.devices[].bindingFailureConditions",
            "spec.devices[].basic.bindingFailureConditions",
        ],
    ),
    gate(
        Feature::DRAPartitionableDevices,
        &[
            "spec.sharedCounters",
            "spec.perDeviceNodeSelection",
            "spec.devices[].consumesCounters",
            "spec.devices[].basic.consumesCounters",
            "spec.devices[].nodeName",
            "spec.devices[].basic.nodeName",
            "spec.devices[].nodeSelector",
            "spec.devices[].basic.nodeSelector",
            "spec.devices[].allNodes",
            "spec.devices[].basic.allNodes",
        ],
    ),
];
