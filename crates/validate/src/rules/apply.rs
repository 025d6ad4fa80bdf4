//! What depends on how an object is applied, or on what the stored object holds.

use super::rules;

rules! {
    impl Warning {
        /// `kubectl apply` would refuse this update, and server-side apply would not.
        ///
        /// Say which of them you use with `--apply`. This is then an error, or no finding at all.
        ///
        /// ```yaml
        /// kind: ConfigMap
        /// data:
        ///   dashboard.json: "..." # 300 KiB, too much for the last-applied annotation
        /// ```
        REFUSED_BY_CLIENT_SIDE_APPLY = "refused-by-client-side-apply";

        /// Server-side apply would refuse this update, and `kubectl apply` would not.
        ///
        /// Flux and Helm 4 apply on the server's side. Say which you use with `--apply`. This is
        /// then an error, or no finding at all.
        ///
        /// ```yaml
        /// # The old Deployment had no strategy, so the server gave it a `rollingUpdate`, which stays.
        /// strategy:
        ///   type: Recreate
        /// ```
        REFUSED_BY_SERVER_SIDE_APPLY = "refused-by-server-side-apply";

        /// `kubectl apply` cannot tell two items of a list apart, and stores another list than this.
        ///
        /// It merges the list by one field, such as a port's number without its protocol. The
        /// server accepts the result. Apply on the server's side, or replace the object.
        ///
        /// ```yaml
        /// ports:
        ///   - {name: dns-tcp, port: 53, protocol: TCP}
        ///   - {name: dns-udp, port: 53, protocol: UDP} # new in this update
        /// ```
        AMBIGUOUS_MERGE_KEY = "ambiguous-merge-key";

        /// An update sets a field that the old manifest left to the cluster, and that cannot change.
        ///
        /// The server refuses it unless it is the value that the cluster chose. For a certain
        /// verdict, give the live object as the old one.
        ///
        /// ```yaml
        /// kind: Service
        /// spec:
        ///   clusterIP: 10.96.0.20 # not in the old manifest
        /// ```
        SERVER_CHOSEN_VALUE = "server-chosen-value";

        /// A patch sets a 32-bit field to a number that does not fit.
        ///
        /// The server refuses this in a create. In a patch it keeps the lowest 32 bits, and so stores
        /// another number.
        ///
        /// ```yaml
        /// replicas: 4294967297 # is stored as 1
        /// ```
        INTEGER_OVERFLOW = "integer-overflow";
    }

    impl ServerError {
        /// A server-side apply changes a field that another manager owns.
        ///
        /// The server refuses it, unless the request forces conflicts. Leave the field out, or
        /// ignore this rule if your tool forces them, as Flux and Argo CD do.
        ///
        /// ```yaml
        /// spec:
        ///   replicas: 3 # an autoscaler has set it to 5
        /// ```
        FIELD_MANAGER_CONFLICT = "field-manager-conflict";
    }
}
