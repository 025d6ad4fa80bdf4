//! The feature gates that change a verdict, and their state on the server to answer for.

use std::sync::OnceLock;

use kubemodel_schema::{FeatureGates, KubernetesVersion};

macro_rules! features {
    ($($name:ident)*) => {
        /// A feature gate, under Kubernetes' name for it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Feature { $($name),* }

        const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

features! {
    AtomicWriteVolumeUserFields
    AuthorizeWithSelectors
    CRDValidationRatcheting
    CSIServiceAccountTokenSecrets
    ClusterTrustBundleProjection
    ContainerRestartRules
    ContainerStopSignals
    CoordinatedLeaderElection
    CrossNamespaceVolumeDataSource
    DRAAdminAccess
    DRAConsumableCapacity
    DRADeviceBindingConditions
    DRADeviceTaints
    DRAExtendedResource
    DRAListTypeAttributes
    DRANodeAllocatableResources
    DRAOptionalNodeOperations
    DRAPartitionableDevices
    DRAPartitionableDevicesType
    DRAPrioritizedList
    DynamicResourceAllocation
    EmptyDirVolumeMode
    EnvFiles
    EvictionRequestAPI
    GRPCContainerProbeTLS
    GenericWorkload
    H2CContainerProbe
    HPAConfigurableTolerance
    HPAScaleToZero
    HostnameOverride
    ImageVolume
    InPlacePodVerticalScaling
    InPlacePodVerticalScalingSchedulerPreemption
    JobManagedBy
    MatchLabelKeysInPodAffinity
    MatchLabelKeysInPodTopologySpread
    MatchLabelKeysInPodTopologySpreadSelectorMerge
    MaxUnavailableStatefulSet
    MutableCSINodeAllocatableCount
    MutablePVNodeAffinity
    MutablePodResourcesForSuspendedJobs
    MutableSchedulingDirectivesForSuspendedJobs
    NodeInclusionPolicyInPodTopologySpread
    PodCertificateRequest
    PodLevelResources
    PodLifecycleSleepActionAllowZero
    PreferSameTrafficDistribution
    ProcMountType
    RecoverVolumeExpansionFailure
    RecursiveReadOnlyMounts
    RelaxedDNSSearchValidation
    RelaxedEnvironmentVariableValidation
    RelaxedServiceNameValidation
    RestartAllContainersOnContainerExits
    SELinuxChangePolicy
    SELinuxMount
    SELinuxMountReadWriteOncePod
    StrictIPCIDRValidation
    SupplementalGroupsPolicy
    TaintTolerationComparisonOperators
    UserNamespacesHostNetworkSupport
    UserNamespacesSupport
    VolumeAttributesClass
    VolumeBindMountOptions
    VolumeLimitScaling
    WorkloadWithJob
}

const _: () = assert!(NAMES.len() <= u128::BITS as usize);

impl Feature {
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }
}

/// A release of the server, with the state of its gates.
#[derive(Clone, Copy)]
pub(crate) struct Server {
    pub version: KubernetesVersion,
    /// A bit for each [`Feature`].
    on: u128,
    off: u128,
}

impl Server {
    pub fn new(version: KubernetesVersion, gates: &FeatureGates) -> Self {
        match gates.is_empty() {
            true => Self::by_default(version),
            false => Self::resolve(version, gates),
        }
    }

    pub fn by_default(version: KubernetesVersion) -> Self {
        const OLDEST: u16 = KubernetesVersion::OLDEST.minor();
        const COUNT: usize = (KubernetesVersion::NEWEST.minor() - OLDEST + 1) as usize;
        static KNOWN: [OnceLock<Server>; COUNT] = [const { OnceLock::new() }; COUNT];
        let resolve = || Self::resolve(version, &FeatureGates::default());
        let known = KNOWN.get(usize::from(version.minor().wrapping_sub(OLDEST)));
        known.map_or_else(resolve, |known| *known.get_or_init(resolve))
    }

    fn resolve(version: KubernetesVersion, gates: &FeatureGates) -> Self {
        let (mut on, mut off) = (0, 0);
        for (bit, name) in NAMES.iter().enumerate() {
            match gates.is_on(name, version) {
                Some(true) => on |= 1 << bit,
                Some(false) => off |= 1 << bit,
                None => {}
            }
        }
        Self { version, on, off }
    }

    pub fn is_on(self, feature: Feature) -> bool {
        self.on >> feature as u32 & 1 == 1
    }

    /// Whether the release has the gate, and it is off.
    pub fn is_off(self, feature: Feature) -> bool {
        self.off >> feature as u32 & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_feature_is_in_the_table_of_gates() {
        for name in super::NAMES {
            assert!(kubemodel_schema::builtin::gate(name).is_some(), "{name}");
        }
    }
}
