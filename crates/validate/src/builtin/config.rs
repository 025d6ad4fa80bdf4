//! ConfigMap, Secret and ServiceAccount. No message here shows a value.
//!
//! Matches `ValidateConfigMap`, `ValidateConfigMapUpdate`, `ValidateSecret`, `ValidateSecretUpdate`
//! and `ValidateServiceAccount` in Kubernetes' `pkg/apis/core/validation`.

use std::collections::BTreeMap;

use kubemodel_document::{Entry, Map, Node};
use kubemodel_formats::base64;
use kubemodel_formats::names::config_key;
use serde::de::IgnoredAny;

use super::KindRules;
use crate::Reason;
use crate::field::{Field, FieldMut, Names};
use crate::rules::Warning;

const MOST_BYTES: usize = 1024 * 1024;

pub(super) const KINDS: &[KindRules] = &[
    KindRules::new("v1", "ConfigMap")
        .check(check_config_map)
        .on_update(|map, old| check_immutable_data(map, old, &["data", "binaryData"])),
    KindRules::new("v1", "Secret")
        .defaults(default_secret)
        .check(check_secret)
        .on_update(check_secret_update),
    KindRules::new("v1", "ServiceAccount").check(check_service_account),
];

fn check_service_account(account: Field<'_>) {
    let annotations = account.at("metadata.annotations");
    let annotation = annotations.key("kubernetes.io/enforce-mountable-secrets");
    annotation
        .if_present()
        .as_key()
        .when(account.since(32))
        .warn(
            Warning::DEPRECATED_FIELD,
            "is deprecated: keep Secrets apart by namespace",
        );
}

fn check_config_map(map: Field<'_>) {
    let (text, binary) = (map.get("data"), map.get("binaryData"));
    let binary_keys = binary.by_key();
    for (key, value) in text.entries() {
        let name = value.as_key().format(config_key);
        if let Some(binary) = binary_keys.key(key).present() {
            name.see(binary.as_key(), "also used here")
                .invalid("is also a key of `binaryData`");
        }
    }
    let text_bytes: usize = text.entries().map(|(_, value)| value.len()).sum();
    let bytes = text_bytes + check_encoded(binary);
    let larger = if text_bytes * 2 >= bytes {
        text
    } else {
        binary
    };
    check_size(larger.reported_as(map.key("")), bytes);
}

/// Checks the keys of a map of base64 values, and returns how many bytes it holds.
fn check_encoded(data: Field<'_>) -> usize {
    let check = |(_, value): (&str, Field<'_>)| {
        value.as_key().format(config_key);
        decoded(value).len()
    };
    data.entries().map(check).sum()
}

fn decoded(value: Field<'_>) -> Vec<u8> {
    base64::decode(value.str()).unwrap_or_default()
}

fn check_size(data: Field<'_>, bytes: usize) {
    let message = format_args!("the data must be at most 1 MiB in all, not {bytes} bytes");
    data.unless(bytes <= MOST_BYTES, Reason::TooLong, message);
}

/// `stringData` is folded into `data`, where its entries keep their places in the text.
fn default_secret(mut secret: FieldMut<'_>) {
    secret.default_if_empty("type", "Opaque");
    let Some(plain) = secret
        .remove("stringData")
        .filter(|plain| !plain.entries().is_empty())
    else {
        return;
    };
    let replaced: Names<'_> = plain.entries().iter().map(|entry| &*entry.key).collect();
    let encode = |entry: &Entry| {
        let encoded = base64::encode(entry.value.as_str().unwrap_or_default().as_bytes());
        Entry {
            value: Node {
                span: entry.value.span,
                ..encoded.into()
            },
            ..entry.clone()
        }
    };
    let kept = secret.get("data").map_or(&[][..], Node::entries).iter();
    let kept = kept
        .filter(|entry| !replaced.contains(&*entry.key))
        .cloned();
    let entries = kept.chain(plain.entries().iter().map(encode)).collect();
    secret.set("data", Map::from_unique(entries));
}

fn check_secret(secret: Field<'_>) {
    let (data, kind) = (secret.get("data"), secret.get("type").str());
    check_size(data, check_encoded(data));
    let needed = format_args!("is required in a Secret of type `{kind}`");
    let entry = |key| {
        data.key(key)
            .unless(data.has(key), Reason::Required, needed)
    };
    match kind {
        "kubernetes.io/tls" => ["tls.crt", "tls.key"]
            .map(entry)
            .into_iter()
            .for_each(warn_unless_pem),
        "kubernetes.io/dockercfg" => check_json_object(entry(".dockercfg")),
        "kubernetes.io/dockerconfigjson" => check_json_object(entry(".dockerconfigjson")),
        "kubernetes.io/ssh-auth" => _ = entry("ssh-privatekey").required(),
        "kubernetes.io/basic-auth" if !data.has("username") && !data.has("password") => {
            data.key("username")
                .missing(format_args!("{needed}, unless it has a `password`"));
        }
        "kubernetes.io/service-account-token" => {
            let account = secret
                .at("metadata.annotations")
                .key("kubernetes.io/service-account.name");
            account.unless(account.is_set(), Reason::Required, needed);
        }
        _ => {}
    }
}

/// An empty value is a placeholder, which cert-manager and others fill in.
fn warn_unless_pem(value: Field<'_>) {
    let is_pem = String::from_utf8_lossy(&decoded(value)).contains("-----BEGIN ");
    value
        .if_set()
        .when(!is_pem)
        .warn(Warning::TLS_SECRET_NOT_PEM, "has no PEM block");
}

fn check_json_object(value: Field<'_>) {
    let json = decoded(value);
    let is_object = matches!(json.trim_ascii(), [b'{', ..] | b"null");
    let is_json = serde_json::from_slice::<IgnoredAny>(&json).is_ok();
    value.ensure(is_object && is_json, "must hold a JSON object");
}

fn check_secret_update(secret: Field<'_>, old: Field<'_>) {
    secret.get("type").immutable(old.get("type"));
    check_immutable_data(secret, old, &["data"]);
}

/// An object that was marked `immutable` keeps the mark and the entries of its `maps`.
fn check_immutable_data<'a>(object: Field<'a>, old: Field<'_>, maps: &[&'a str]) {
    if !old.get("immutable").is_true() {
        return;
    }
    let mark = object.get("immutable");
    mark.unless(
        mark.is_true(),
        Reason::Forbidden,
        "cannot be undone: delete the object and create it again",
    );
    for name in maps {
        let (map, before) = (object.get(name), old.get(name));
        // The server gives every ConfigMap a `data`.
        map.when(*name != "data" || object.has("type"))
            .not_emptied(before);
        let is_encoded = *name == "binaryData" || object.has("type");
        let held: BTreeMap<_, _> = before.entries().collect();
        let differs = |(key, value): &(&str, Field<'_>)| match held.get(key).copied() {
            Some(held) if is_encoded => decoded(*value) != decoded(held),
            Some(held) => value.str() != held.str(),
            None => true,
        };
        let change = map.entries().find(differs).map(|(_, value)| value.as_key());
        if let Some(change) = change.or((map.len() != before.len()).then_some(map)) {
            change
                .reported_as(map)
                .forbidden("cannot be changed, as the object is `immutable`");
        }
    }
}
