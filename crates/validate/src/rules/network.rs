//! Warnings about Services, Ingresses and addresses.

use super::rules;

rules! {
    impl Warning {
        /// An IP address or range is written in a form that programs read differently.
        ///
        /// Some programs read a leading zero as octal, and disagree about IPv4-mapped addresses and
        /// about ranges with host bits. Kubernetes refuses these forms from 1.36.
        ///
        /// ```yaml
        /// externalIPs: [010.0.0.1] # write 10.0.0.1
        /// ```
        AMBIGUOUS_IP = "ambiguous-ip";

        /// A `nodePort` is outside 30000 to 32767.
        ///
        /// The server refuses it unless it runs with another `--service-node-port-range`. Ignore
        /// this rule if yours does.
        ///
        /// ```yaml
        /// type: NodePort
        /// ports:
        ///   - {port: 80, nodePort: 8080}
        /// ```
        NODE_PORT_RANGE = "node-port-range";

        /// A Service has `externalName`, but is not of type `ExternalName`.
        ///
        /// The name is ignored, and the Service gets a cluster IP instead of an alias in DNS.
        ///
        /// ```yaml
        /// spec:
        ///   externalName: db.example.com # needs `type: ExternalName`
        /// ```
        EXTERNAL_NAME_IGNORED = "external-name-ignored";

        /// A Service of type `ExternalName` has `externalIPs`.
        ///
        /// Such a Service is only an alias in DNS, so no traffic to those addresses is routed.
        ///
        /// ```yaml
        /// type: ExternalName
        /// externalName: db.example.com
        /// externalIPs: [192.0.2.10]
        /// ```
        EXTERNAL_IPS_IGNORED = "external-ips-ignored";

        /// A Service has the deprecated annotation `service.kubernetes.io/topology-aware-hints`.
        ///
        /// A later release may stop reading it. Use `service.kubernetes.io/topology-mode`.
        ///
        /// ```yaml
        /// annotations:
        ///   service.kubernetes.io/topology-aware-hints: auto
        /// ```
        TOPOLOGY_HINTS_ANNOTATION = "topology-hints-annotation";

        /// An EndpointSlice has the deprecated address type `FQDN`.
        ///
        /// kube-proxy ignores such a slice. To point at a host name, use a Service of type
        /// `ExternalName`.
        ///
        /// ```yaml
        /// kind: EndpointSlice
        /// addressType: FQDN
        /// ```
        FQDN_ENDPOINT_SLICE = "fqdn-endpoint-slice";

        /// An Ingress chooses its class only by the deprecated annotation.
        ///
        /// `spec.ingressClassName` has replaced it. Ignore this rule if your ingress controller
        /// reads only the annotation.
        ///
        /// ```yaml
        /// annotations:
        ///   kubernetes.io/ingress.class: nginx
        /// ```
        INGRESS_CLASS_ANNOTATION = "ingress-class-annotation";

        /// An IPv6 address or range is not in its shortest, lower-case form.
        ///
        /// Programs that compare addresses as text will not recognise it.
        ///
        /// ```yaml
        /// externalIPs: ["2001:DB8:0::1"] # write 2001:db8::1
        /// ```
        NON_CANONICAL_IP = "non-canonical-ip";

        /// A headless Service has a field that needs a cluster IP.
        ///
        /// kube-proxy does not handle such a Service, so the field has no effect.
        ///
        /// ```yaml
        /// clusterIP: None
        /// sessionAffinity: ClientIP
        /// ```
        HEADLESS_FIELD_IGNORED = "headless-field-ignored";
    }
}
