//! Warnings about volumes and claims.

use super::rules;

rules! {
    impl Warning {
        /// A volume uses a plugin that Kubernetes has removed.
        ///
        /// The server still stores the object, but no node can mount the volume. Use the storage
        /// system's CSI driver, or an init container instead of `gitRepo`.
        ///
        /// ```yaml
        /// volumes:
        ///   - name: data
        ///     glusterfs: {endpoints: gluster, path: data}
        /// ```
        REMOVED_VOLUME_PLUGIN = "removed-volume-plugin";

        /// A PersistentVolume has the deprecated reclaim policy `Recycle`.
        ///
        /// Few volume types support it. Provision volumes with a StorageClass instead.
        ///
        /// ```yaml
        /// persistentVolumeReclaimPolicy: Recycle
        /// ```
        RECYCLE_POLICY = "recycle-policy";

        /// A claim chooses its class by the deprecated annotation.
        ///
        /// The annotation wins over `spec.storageClassName`, which has replaced it, and a later
        /// release may stop reading it.
        ///
        /// ```yaml
        /// annotations:
        ///   volume.beta.kubernetes.io/storage-class: fast
        /// ```
        STORAGE_CLASS_ANNOTATION = "storage-class-annotation";

        /// A claim's `dataSource` is neither a claim nor a VolumeSnapshot.
        ///
        /// The server silently drops it, so you get an empty volume. Other kinds of source go in
        /// `dataSourceRef`.
        ///
        /// ```yaml
        /// dataSource:
        ///   kind: VolumeSnapshot # needs `apiGroup: snapshot.storage.k8s.io`
        ///   name: nightly
        /// ```
        DATA_SOURCE_DROPPED = "data-source-dropped";

        /// A StatefulSet is accepted although one of its claim templates is invalid.
        ///
        /// The server does not check claim templates before Kubernetes 1.34. It then refuses each
        /// claim, so no pod starts, and the template cannot be changed.
        ///
        /// ```yaml
        /// volumeClaimTemplates:
        ///   - metadata: {name: data}
        ///     spec:
        ///       accessModes: [ReadWriteOnce] # has no `resources.requests.storage`
        /// ```
        STATEFULSET_CLAIM_TEMPLATE = "statefulset-claim-template";
    }
}
