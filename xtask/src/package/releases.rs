//! Trying the releases before the pinned one, as `NAME@REF` would read them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;
use kubemodel_catalog::{GitRef, Repository, full_name};

use super::checkout::Checkout;

/// How much older than the pin a release may be and still be tried: three years.
const OLDEST_SECONDS: i64 = 3 * 366 * 24 * 60 * 60;

/// Adds to `repository` the last release that served each kind which its pin does not serve. Returns
/// a line for each release that its paths do not fit.
pub fn record(checkout: &Checkout, repository: &mut Repository) -> Result<Vec<String>> {
    let pinned = repository.kinds.values().flatten();
    let mut settled = BTreeSet::from_iter(pinned.filter(|it| it.served).map(full_name));
    let mut last_served = Vec::new();
    let mut report = Vec::new();
    let releases = earlier(&checkout.refs()?, repository.pin.version());
    for release in &releases {
        let found = match repository.find(release, |it| checkout.scan(release, it)) {
            Ok(found) => found,
            Err(error) => {
                report.push(format!("{release} cannot be read: {error:#}"));
                continue;
            }
        };
        let kinds = found.kinds();
        if let [first, others @ ..] = &repository.outside_paths(kinds.keys())?[..] {
            let others = others.len();
            report.push(format!(
                "{release} needs a search, which finds {first} and {others} more: see --earlier-path"
            ));
        }
        let served = kinds.values().flatten().filter(|it| it.served);
        let mut served = Vec::from_iter(served.map(full_name));
        served.retain(|kind| settled.insert(kind.clone()));
        last_served.push((release.parse::<GitRef>()?, served));
    }
    // What an earlier run recorded stays, since its releases may by now be too old to try.
    for (release, mut kinds) in std::mem::take(&mut repository.last_served) {
        kinds.retain(|kind| settled.insert(kind.clone()));
        last_served.push((release, kinds));
    }
    for (release, kinds) in last_served.into_iter().filter(|it| !it.1.is_empty()) {
        let listed = repository.last_served.entry(release).or_default();
        listed.extend(kinds);
        listed.sort();
    }
    report.push(format!("{} earlier releases tried", releases.len()));
    Ok(report)
}

/// The last release of each minor version before that of `pinned`, the newest first.
fn earlier(refs: &[(String, i64)], pinned: &str) -> Vec<String> {
    let pinned_at = refs.iter().find(|(name, _)| name == pinned);
    let (Some((_, pinned_at)), Some((prefix, pinned))) = (pinned_at, split_version(pinned)) else {
        return Vec::new();
    };
    let release = |(name, time): &(String, i64)| {
        let (other_prefix, version) = split_version(name)?;
        let is_earlier = other_prefix == prefix && version[..2] < pinned[..2];
        (is_earlier && pinned_at - time <= OLDEST_SECONDS).then(|| (version, name.clone()))
    };
    let mut releases = Vec::from_iter(refs.iter().filter_map(release));
    releases.sort_by_key(|(version, _)| Reverse(version.clone()));
    releases.dedup_by_key(|(version, _)| (version[0], version[1]));
    releases.into_iter().map(|(_, name)| name).collect()
}

/// `("knative-v", [1, 23, 0])` for `knative-v1.23.0`. A release candidate has no version.
fn split_version(name: &str) -> Option<(&str, Vec<u32>)> {
    let (prefix, version) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let numbers = version.split('.').map(|number| number.parse().ok());
    let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
    (numbers.len() >= 2).then_some((prefix, numbers))
}
