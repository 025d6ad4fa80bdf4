//! How a pod finds other hosts, and what it calls itself.
//!
//! Matches `validateDNSPolicy`, `validatePodDNSConfig`, `ValidateHostAliases` and
//! `validatePodHostName` in Kubernetes' `pkg/apis/core/validation`.

use crate::features::Feature;
use kubemodel_formats::names::{dns_subdomain, dns_subdomain_with_underscore};

use crate::builtin::network::check_address;
use crate::field::{Field, Seen};
use crate::rules::Warning;

pub(super) fn check_resolver(spec: Field<'_>) {
    let policies = ["ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"];
    let policy = spec.get("dnsPolicy").one_of(&policies);
    let config = spec.get("dnsConfig");
    let servers = config.get("nameservers");
    if policy.str() == "None" && !servers.is_set() {
        let place = if config.is_present() { servers } else { config };
        place.missing("must give a name server, as dnsPolicy is `None`");
    }
    check_count(servers, 3);
    for server in servers.each() {
        check_address(server);
    }
    check_searches(config.get("searches"));
    for option in config.items("options") {
        option.get("name").required_at(option);
    }
    let mut aliased = Seen::new();
    for alias in spec.items("hostAliases") {
        let address = alias.get("ip");
        address
            .when(check_address(address).is_some())
            .as_warning(Warning::DUPLICATE_HOST_ALIAS)
            .unique_in(&mut aliased);
        for hostname in alias.items("hostnames") {
            hostname.format(dns_subdomain);
        }
    }
}

fn check_count(list: Field<'_>, most: usize) {
    let count = list.len();
    list.ensure(
        count <= most,
        format_args!("can have {most} entries at most, and has {count}"),
    );
}

fn check_searches(searches: Field<'_>) {
    check_count(searches, 32);
    let line: usize = searches.each().map(|domain| domain.len() + 1).sum();
    searches.ensure(
        line <= 2049,
        "must fit in 2048 characters, with a space between domains",
    );
    for domain in searches.each() {
        let is_relaxed = domain.is_relaxed_by(Feature::RelaxedDNSSearchValidation);
        let rule = if is_relaxed {
            dns_subdomain_with_underscore
        } else {
            dns_subdomain
        };
        let domain = domain.when(!is_relaxed || domain.str() != ".");
        domain.format(|name| rule(name.strip_suffix('.').unwrap_or(name)));
    }
}

pub(super) fn check_hostname_override(spec: Field<'_>) {
    if let Some(name) = spec.get("hostnameOverride").present() {
        name.max_bytes(64).format(dns_subdomain);
        for other in ["setHostnameAsFQDN", "hostNetwork"] {
            name.when(spec.get(other).is_true())
                .forbidden(format_args!("cannot be given with `{other}: true`"));
        }
    }
}
