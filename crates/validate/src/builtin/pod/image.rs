//! What the name of an image says about pulling it.
//!
//! Matches `SetDefaults_Container` in Kubernetes' `pkg/apis/core/v1`, and `ParseImageName` in
//! `pkg/util/parsers`.

use kubemodel_formats::names::dns_label;

pub(super) const PULL_POLICIES: [&str; 3] = ["Always", "IfNotPresent", "Never"];

/// `Always` for the tag `latest`, written or implied, of a name that can be read.
pub(super) fn default_pull_policy(image: &str) -> &'static str {
    let (name, digest) = image.split_once('@').unwrap_or((image, ""));
    let tagged = name.rsplit_once(':').filter(|(_, tag)| !tag.contains('/'));
    let (repository, is_latest) = match tagged {
        Some((repository, tag)) => (repository, tag == "latest"),
        None => (name, !image.contains('@')),
    };
    let is_readable = || is_repository(repository) && (name == image || digest.contains(':'));
    if is_latest && is_readable() {
        "Always"
    } else {
        "IfNotPresent"
    }
}

/// Why the kubelet cannot read the name of this image, if it cannot.
pub(crate) fn image_fault(image: &str) -> Option<&'static str> {
    let (name, digest) = image
        .split_once('@')
        .map_or((image, None), |it| (it.0, Some(it.1)));
    let tagged = name.rsplit_once(':').filter(|(_, tag)| !tag.contains('/'));
    let (repository, tag) = tagged.map_or((name, None), |it| (it.0, Some(it.1)));
    let is_word = |it: char| it.is_ascii_alphanumeric() || it == '_';
    let is_tag = |tag: &str| {
        tag.len() <= 128
            && tag.starts_with(is_word)
            && tag.chars().all(|it| is_word(it) || ".-".contains(it))
    };
    let is_digest = |digest: &str| {
        let (algorithm, hex) = digest.split_once(':').unwrap_or_default();
        matches!(
            (algorithm, hex.len()),
            ("sha256", 64) | ("sha384", 96) | ("sha512", 128)
        ) && hex
            .bytes()
            .all(|it| matches!(it, b'0'..=b'9' | b'a'..=b'f'))
    };
    if !is_repository(repository) {
        Some("its repository must be lower-case words between slashes")
    } else if !tag.is_none_or(is_tag) {
        Some("its tag must be 1 to 128 letters, digits, '_', '.' and '-'")
    } else {
        (!digest.is_none_or(is_digest))
            .then_some("its digest must be `sha256:` and 64 hexadecimal digits")
    }
}

fn is_repository(name: &str) -> bool {
    let path = name
        .split_once('/')
        .filter(|(first, _)| is_host(first))
        .map_or(name, |(_, path)| path);
    let is_image_id = name.len() == 64 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    let implied_prefix = if name.contains('/') {
        0
    } else {
        "library/".len()
    };
    implied_prefix + path.len() <= 255 && !is_image_id && path.split('/').all(is_component)
}

/// A domain or an IPv6 address in brackets, perhaps with a port.
fn is_host(text: &str) -> bool {
    let is_port = |port: &str| !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit());
    let with_port = text.rsplit_once(':').filter(|(_, port)| is_port(port));
    let host = with_port
        .map_or(text, |(host, _)| host)
        .to_ascii_lowercase();
    let is_address = host.starts_with('[') && host.ends_with(']');
    is_address || host.split('.').all(|label| dns_label(label).is_ok())
}

/// Lower-case words with `.`, `_`, `__` or dashes between them.
fn is_component(text: &str) -> bool {
    let is_plain = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit();
    let is_separator =
        |run: &str| matches!(run, "." | "_" | "__") || run.bytes().all(|byte| byte == b'-');
    text.starts_with(is_plain) && text.ends_with(is_plain) && text.split(is_plain).all(is_separator)
}

#[cfg(test)]
mod tests {
    use super::default_pull_policy;

    #[test]
    fn only_latest_is_pulled_every_time() {
        for image in [
            "nginx",
            "nginx:latest",
            "localhost:5000/a/b",
            "Example.com/a_b--c",
            "a:latest@sha256:00",
        ] {
            assert_eq!(default_pull_policy(image), "Always", "{image}");
        }
        for image in [
            "",
            "nginx:1.27",
            "localhost:5000/a:1",
            "a@sha256:00",
            "Nginx",
            "{{image}}",
            "a/",
            "a.io:port/b",
        ] {
            assert_eq!(default_pull_policy(image), "IfNotPresent", "{image}");
        }
    }
}
