//! The ports of containers.
//!
//! Matches `validateContainerPorts` and `checkHostPortConflicts` in Kubernetes'
//! `pkg/apis/core/validation`.

use std::collections::BTreeMap;

use crate::rules::Warning;
use kubemodel_document::Span;
use kubemodel_formats::names::port_name;

use super::all_containers;
use crate::Reason;
use crate::field::{Field, Seen};
use crate::messages::Quoted;

pub(crate) const PROTOCOLS: [&str; 3] = ["TCP", "UDP", "SCTP"];

pub(super) fn check_ports(ports: Field<'_>) {
    let mut names = Seen::new();
    for port in ports.each() {
        let (inside, outside) = (port.get("containerPort"), port.get("hostPort"));
        port.get("name")
            .if_set()
            .format(port_name)
            .unique_in(&mut names);
        inside
            .when(!inside.is_set())
            .missing("is required, and must be from 1 to 65535");
        inside.if_set().port();
        outside.if_set().when(outside.int() != inside.int()).port();
        port.get("protocol").one_of(&PROTOCOLS);
        let address = port.get("hostIP").if_set();
        address.when(!outside.is_set()).warn(
            Warning::HOST_IP_WITHOUT_PORT,
            "does nothing without hostPort",
        );
    }
}

pub(super) fn check_across_containers(spec: Field<'_>) {
    if all_containers(spec)
        .map(|it| it.get("ports").len())
        .sum::<usize>()
        < 2
    {
        return;
    }
    check_host_ports(
        spec.items("containers")
            .flat_map(|container| container.items("ports")),
    );
    // Init containers run one at a time. The server numbers each as if it were the only one.
    for container in spec.items("initContainers") {
        let alone = container.reported_as(spec.get("initContainers").index(0));
        check_host_ports(alone.items("ports"));
    }
    warn_of_shared_names(spec);
    warn_of_shared_numbers(spec);
}

/// A port may be listed twice only to bind it to two different places on the host.
fn warn_of_shared_numbers(spec: Field<'_>) {
    let mut earlier = BTreeMap::<_, (Span, Seen<_>, bool)>::new();
    for port in all_containers(spec).flat_map(|container| container.items("ports")) {
        let (number, protocol) = (port.get("containerPort"), port.get("protocol").str());
        let host = (port.get("hostIP").str(), port.get("hostPort").int());
        let is_unbound = host.1 == 0;
        let (first, hosts, has_unbound) = (earlier.entry((number.int(), protocol))).or_insert((
            number.span(),
            Seen::new(),
            false,
        ));
        let message = format_args!("port {}/{protocol} is listed twice", number.int());
        let repeat = number.if_set().as_warning(Warning::DUPLICATE_PORT);
        if hosts.len() > 0 && (is_unbound || *has_unbound) {
            repeat.repeats(*first).report(Reason::Duplicate, message);
        } else {
            repeat.unique_by(host, hosts, Reason::Duplicate, message);
        }
        *has_unbound |= is_unbound;
    }
}

fn check_host_ports<'a>(ports: impl Iterator<Item = Field<'a>>) {
    let mut taken = Seen::new();
    for port in ports.filter(|port| port.has("hostPort")) {
        let (number, protocol) = (port.get("hostPort").int(), port.get("protocol").str());
        let socket = (number, protocol, port.get("hostIP").str());
        let message = format_args!("{protocol} port {number} of the host is taken twice");
        port.get("hostPort")
            .if_set()
            .unique_by(socket, &mut taken, Reason::Duplicate, message);
    }
}

fn warn_of_shared_names(spec: Field<'_>) {
    let mut earlier = Seen::new();
    for container in all_containers(spec) {
        let names = container.items("ports").map(|port| port.get("name"));
        for name in names.clone().filter(|name| name.is_set()) {
            if let Some(first) = earlier.span_of(name.str()) {
                let message = format_args!(
                    "{} names a port of an earlier container, which Services will use",
                    Quoted(name.str())
                );
                name.as_warning(Warning::DUPLICATE_PORT_NAME)
                    .repeats(first)
                    .report(Reason::Duplicate, message);
            }
        }
        names.for_each(|name| earlier.insert(name.str(), name.span()));
    }
}
