//! APIService.
//!
//! Matches `ValidateAPIService` in `k8s.io/kube-aggregator/pkg/apis/apiregistration/validation`.

use kubemodel_formats::names::{dns_subdomain, dns1035_label};

use crate::Reason;
use crate::field::Field;
use crate::messages::Quoted;

pub(super) fn check(api: Field<'_>) {
    let spec = api.get("spec");
    let (version, group) = (spec.get("version").format(dns1035_label), spec.get("group"));
    let is_core = version.str() == "v1";
    group
        .unless(group.is_set() || is_core, Reason::Required, "is required")
        .if_set()
        .format(dns_subdomain);
    let expected = format!("{}.{}", version.str(), group.str());
    let message = format_args!(
        "must be {}: the version, a dot and the group",
        Quoted(&expected)
    );
    for name in ["metadata.name", "metadata.generateName"].map(|name| api.at(name)) {
        name.if_set().ensure(name.str() == expected, message);
    }
    spec.get("groupPriorityMinimum").within(1..=20_000);
    spec.get("versionPriority").within(1..=1000);
    check_service(spec);
}

fn check_service(spec: Field<'_>) {
    let (bundle, insecure) = (spec.get("caBundle"), spec.get("insecureSkipTLSVerify"));
    let Some(service) = spec.get("service").present() else {
        for setting in [bundle, insecure] {
            setting
                .if_set()
                .invalid("needs a `service`: without one, the API server serves the group itself");
        }
        return;
    };
    service.get("namespace").required();
    service.get("name").required();
    service.get("port").port();
    insecure
        .if_set()
        .ensure(!bundle.is_set(), "cannot be true with a `caBundle`");
}
