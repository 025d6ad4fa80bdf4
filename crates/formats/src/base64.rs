//! Standard base64, as Go decodes it.

use base64::Engine;
use base64::alphabet::{Alphabet, STANDARD, URL_SAFE};
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

use crate::Fault;

const fn engine(alphabet: &Alphabet) -> GeneralPurpose {
    GeneralPurpose::new(
        alphabet,
        GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
    )
}

static STANDARD_ENGINE: GeneralPurpose = engine(&STANDARD);
static URL_ENGINE: GeneralPurpose = engine(&URL_SAFE);

/// Decodes padded base64. Line breaks may stand anywhere.
pub fn decode(text: &str) -> Result<Vec<u8>, Fault> {
    decode_with(&STANDARD_ENGINE, text)
}

/// Decodes padded base64 that has `-` and `_` instead of `+` and `/`.
pub fn decode_url_safe(text: &str) -> Result<Vec<u8>, Fault> {
    decode_with(&URL_ENGINE, text)
}

/// Encodes with padding.
pub fn encode(bytes: &[u8]) -> String {
    STANDARD_ENGINE.encode(bytes)
}

fn decode_with(engine: &GeneralPurpose, text: &str) -> Result<Vec<u8>, Fault> {
    let decoded = if text.contains(['\r', '\n']) {
        engine.decode(text.replace(['\r', '\n'], ""))
    } else {
        engine.decode(text)
    };
    // The text is often a secret, so the fault quotes none of it.
    decoded.map_err(|_| Fault::new("must be base64, padded with '='"))
}
