//! NetworkPolicy.
//!
//! Matches `ValidateNetworkPolicy` in Kubernetes' `pkg/apis/networking/validation`, and
//! `SetDefaults_NetworkPolicy` in `pkg/apis/networking/v1`.

use kubemodel_document::Node;

use super::addresses::check_range;
use crate::builtin::pod::PROTOCOLS;
use crate::field::{Field, FieldMut};
use crate::meta::check_selector;

/// Each list of rules, and the field in which its rules name their peers.
const DIRECTIONS: [(&str, &str); 2] = [("ingress", "from"), ("egress", "to")];

pub(super) fn defaults(mut policy: FieldMut<'_>) {
    let mut spec = policy.make("spec");
    let mut types = vec![Node::from("Ingress")];
    if spec
        .get("egress")
        .is_some_and(|rules| !rules.items().is_empty())
    {
        types.push("Egress".into());
    }
    spec.default_if_empty("policyTypes", types);
    for (direction, _) in DIRECTIONS {
        for mut rule in spec.items(direction) {
            for mut port in rule.items("ports") {
                port.default("protocol", "TCP");
            }
        }
    }
}

pub(super) fn check(policy: Field<'_>) {
    let spec = policy.get("spec");
    check_selector(spec.get("podSelector"));
    for (direction, peers) in DIRECTIONS {
        for rule in spec.items(direction) {
            rule.items("ports").for_each(check_port);
            rule.items(peers).for_each(check_peer);
        }
    }
    let types = spec.get("policyTypes");
    for direction in types
        .ensure(
            types.len() <= 2,
            "can have at most `Ingress` and `Egress`, once each",
        )
        .each()
    {
        direction.one_of(&["Ingress", "Egress"]);
    }
}

fn check_port(entry: Field<'_>) {
    entry.get("protocol").one_of(&PROTOCOLS);
    let port = entry.get("port").if_present().port_or_name();
    let is_number = port.node().and_then(Node::as_int).is_some();
    let end = entry.get("endPort").if_present();
    end.ensure(
        is_number,
        "needs a number in `port` for the range to start from",
    )
    .ensure(end.int() >= port.int(), "must not be below `port`")
    .port();
}

fn check_peer(peer: Field<'_>) {
    check_selector(peer.get("podSelector"));
    check_selector(peer.get("namespaceSelector"));
    let selects = peer.has("podSelector") || peer.has("namespaceSelector");
    if let Some(block) = peer.get("ipBlock").present() {
        check_block(block);
        peer.when(selects)
            .forbidden("cannot have a selector with `ipBlock`: make it a peer of its own");
    } else if !selects {
        peer.missing("needs `podSelector`, `namespaceSelector` or `ipBlock`");
    }
}

fn check_block(block: Field<'_>) {
    let Some(range) = check_range(block.get("cidr").required()) else {
        return;
    };
    for exception in block.items("except") {
        if let Some(excepted) = check_range(exception) {
            let is_inside = range.covers(excepted) && range.prefix < excepted.prefix;
            exception.ensure(
                is_inside,
                format_args!("must be a smaller range within {range}"),
            );
        }
    }
}
