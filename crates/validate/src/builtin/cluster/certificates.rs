//! CertificateSigningRequest. The signature of the request itself is not verified.
//!
//! Matches `ValidateCertificateSigningRequestCreate` in Kubernetes'
//! `pkg/apis/certificates/validation`.

use kubemodel_formats::base64;
use kubemodel_formats::names::{dns_label, dns_subdomain};

use crate::Reason;
use crate::field::{Field, Seen};

const USAGES: &[&str] = &[
    "digital signature",
    "key encipherment",
    "client auth",
    "server auth",
    "signing",
    "content commitment",
    "key agreement",
    "data encipherment",
    "cert sign",
    "crl sign",
    "encipher only",
    "decipher only",
    "any",
    "code signing",
    "email protection",
    "s/mime",
    "ipsec end system",
    "ipsec tunnel",
    "ipsec user",
    "timestamping",
    "ocsp signing",
    "microsoft sgc",
    "netscape sgc",
];

pub(super) fn check(request: Field<'_>) {
    let spec = request.get("spec");
    let message = "must be a PEM block of type CERTIFICATE REQUEST, encoded once more as base64";
    spec.get("request")
        .ensure(is_request(spec.get("request").str()), message);
    let signer = check_signer(spec.get("signerName").required());
    signer.ensure(
        signer.str() != "kubernetes.io/legacy-unknown",
        "cannot be asked for in this version of the API",
    );
    spec.get("expirationSeconds").if_present().at_least(600);
    let mut seen = Seen::new();
    for usage in spec.get("usages").required().each() {
        usage.one_of(USAGES).unique_in(&mut seen);
    }
}

fn is_request(encoded: &str) -> bool {
    let bytes = base64::decode(encoded).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    matches!(
        pem_blocks(&text).next(),
        Some(("CERTIFICATE REQUEST", Some(_)))
    )
}

/// The type of each PEM block, and its content if that is whole.
pub(super) fn pem_blocks(text: &str) -> impl Iterator<Item = (&str, Option<Vec<u8>>)> {
    let mut lines = text.lines().map(str::trim_end);
    std::iter::from_fn(move || {
        let label =
            lines.find_map(|line| line.strip_prefix("-----BEGIN ")?.strip_suffix("-----"))?;
        let (end, mut body) = (format!("-----END {label}-----"), String::new());
        loop {
            match lines.next()? {
                line if line == end => break,
                line if line.contains(':') => {}
                line => body.extend(line.split_whitespace()),
            }
        }
        Some((
            label,
            base64::decode(&body)
                .ok()
                .filter(|der| is_whole_sequence(der)),
        ))
    })
}

/// Whether this is one DER sequence, as long as its header says: no line of it has been lost.
fn is_whole_sequence(der: &[u8]) -> bool {
    match der {
        [0x30, 0x81, length, body @ ..] => body.len() == usize::from(*length),
        [0x30, 0x82, high, low, body @ ..] => {
            body.len() == usize::from(u16::from_be_bytes([*high, *low]))
        }
        [0x30, ..] => true,
        _ => false,
    }
}

pub(super) fn check_signer(signer: Field<'_>) -> Field<'_> {
    let (domain, path) = signer.str().split_once('/').unwrap_or_default();
    let is_well_formed = domain.contains('.')
        && domain.split('.').all(|label| dns_label(label).is_ok())
        && path.split('.').all(|part| dns_subdomain(part).is_ok());
    signer
        .ensure(
            is_well_formed,
            "must be a lower-case domain, a slash and a name, such as `example.com/signer`",
        )
        .unless(
            domain.len() <= 253,
            Reason::TooLong,
            "must have a domain of at most 253 characters",
        )
        .max_bytes(571)
}
