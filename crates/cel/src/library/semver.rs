//! Semantic versions.

use std::cmp::Ordering;

use kubemodel_formats::Fault;

use super::{Cost, Function, read};
use crate::budget::Run;
use crate::value::Outcome;
use crate::value::Value::{self, Bool, String as Text};

pub(super) const FUNCTIONS: &[Function] = &[
    function!("isSemver(string) -> bool; isSemver(string, bool) -> bool", Cost::Scan(1), |_|
        [Text(text)] | [Text(text), Bool(false)] => Semver::parse(text).is_some(),
        [Text(text), Bool(true)] => Semver::parse(&normalised(text)).is_some(),
    ),
    function!("semver(string) -> Semver; semver(string, bool) -> Semver", Cost::Scan(1), |run|
        [Text(text)] | [Text(text), Bool(false)] => version(run, text)?,
        [Text(text), Bool(true)] => version(run, run.keep_text(&normalised(text))?)?,
    ),
    function!("Semver.major() -> int", Cost::Unit, |_| [Value::Semver(version)] => version.numbers[0] as i64),
    function!("Semver.minor() -> int", Cost::Unit, |_| [Value::Semver(version)] => version.numbers[1] as i64),
    function!("Semver.patch() -> int", Cost::Unit, |_| [Value::Semver(version)] => version.numbers[2] as i64),
];

/// A version without its build, which no function looks at.
#[derive(Clone, Copy)]
pub(crate) struct Semver<'a> {
    numbers: [u64; 3],
    prerelease: Option<&'a str>,
}

impl<'a> Semver<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (text, build) = text.split_once('+').unwrap_or((text, "0"));
        let (core, prerelease) = text
            .split_once('-')
            .map_or((text, None), |(core, tag)| (core, Some(tag)));
        let numbers: Vec<u64> = core.split('.').map(number).collect::<Option<_>>()?;
        let is_tag = |tag: &str| is_word(tag) && (number(tag).is_some() || !is_digits(tag));
        let is_valid = build.split('.').all(is_word)
            && prerelease.is_none_or(|tags| tags.split('.').all(is_tag));
        is_valid.then_some(Self {
            numbers: numbers.try_into().ok()?,
            prerelease,
        })
    }

    pub fn precedence(&self, other: &Self) -> Ordering {
        // A release follows its prereleases, and a word follows any number.
        let key = |version: &Self| (version.numbers, version.prerelease.is_none());
        let tags = |version: &Self| {
            let tags = version.prerelease.unwrap_or_default().split('.');
            tags.map(|tag| number(tag).ok_or(tag))
        };
        key(self)
            .cmp(&key(other))
            .then_with(|| tags(self).cmp(tags(other)))
    }
}

/// Whether `text` is a version as semver.org defines one.
pub fn is_semantic_version(text: &str) -> bool {
    Semver::parse(text).is_some()
}

/// The order of two semantic versions, or `None` if either is not one.
pub fn compare_semantic_versions(left: &str, right: &str) -> Option<Ordering> {
    Some(Semver::parse(left)?.precedence(&Semver::parse(right)?))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_word(text: &str) -> bool {
    !text.is_empty()
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

fn number(text: &str) -> Option<u64> {
    text.parse()
        .ok()
        .filter(|_| is_digits(text) && (text == "0" || !text.starts_with('0')))
}

fn version<'a>(run: &'a Run, text: &'a str) -> Outcome<'a> {
    let fault = || Fault::new("must be a semantic version, such as 1.2.3");
    Ok(Value::Semver(run.keep(read(text, |text| {
        Semver::parse(text).ok_or_else(fault)
    })?)))
}

/// Drops a `v` and leading zeros, and fills in a missing minor and patch.
fn normalised(text: &str) -> String {
    let tidy = |part: &str| match part.trim_start_matches('0') {
        _ if part.len() <= 1 => part.to_owned(),
        rest if rest.starts_with(|c: char| c.is_ascii_digit()) => rest.to_owned(),
        rest => format!("0{rest}"),
    };
    let mut parts: Vec<String> = text
        .strip_prefix('v')
        .unwrap_or(text)
        .splitn(3, '.')
        .map(tidy)
        .collect();
    parts.resize(3, "0".into());
    parts.join(".")
}
