//! Addresses as messages may show them.

/// Query parameters that say which file is meant. Any other may be a token or a signature.
const HARMLESS: &str =
    "api-version at branch download format inline path raw ref ref_type tag version";

/// `address` without its user name, password and fragment, and with the values in its query hidden.
/// It need not be valid, since the message that refuses it must not show them either.
pub(crate) fn redacted(address: &str) -> String {
    let (scheme, rest) = (address.find("://")).map_or(("", address), |at| address.split_at(at + 3));
    let rest = &rest[user_info_length(rest)..];
    let rest = rest.split('#').next().unwrap_or_default();
    let Some((path, query)) = rest.split_once('?') else {
        return format!("{scheme}{rest}");
    };
    let shown = query.split('&').map(|pair| match pair.split_once('=') {
        _ if is_harmless(pair) => pair.to_owned(),
        Some((name, value)) if !value.trim_matches('=').is_empty() => format!("{name}=***"),
        _ => "***".to_owned(),
    });
    format!("{scheme}{path}?{}", Vec::from_iter(shown).join("&"))
}

/// Whether [`redacted`] hides more of `address` than a fragment.
pub(crate) fn has_credential(address: &str) -> bool {
    redacted(address) != address.split('#').next().unwrap_or_default()
}

/// `text` with the credentials hidden in every address that it has.
pub fn hide_credentials(text: &str) -> String {
    let hide = |word: &str| {
        let address =
            word.trim_end_matches(|it: char| it.is_whitespace() || "\"'`:,;.)".contains(it));
        match address.contains("://") {
            true => redacted(address) + &word[address.len()..],
            false => word.to_owned(),
        }
    };
    text.split_inclusive(char::is_whitespace)
        .map(hide)
        .collect()
}

fn is_harmless(pair: &str) -> bool {
    let name = pair.split('=').next().unwrap_or_default();
    pair.is_empty() || HARMLESS.split(' ').any(|known| known == name)
}

/// The length of `USER:PASSWORD@` at the start of what follows the scheme.
fn user_info_length(rest: &str) -> usize {
    let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let host = authority.rsplit(['@', ']']).next().unwrap_or_default();
    // What is no port is a password that goes on past a `/` which was not escaped.
    let is_cut = (host.split_once(':')).is_some_and(|(_, port)| port.parse::<u16>().is_err());
    let searched = if is_cut { rest } else { authority };
    searched.rfind('@').map_or(0, |at| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_credentials_are_hidden() {
        for (address, shown) in [
            ("https://me:secret@a.io/b@c", "https://a.io/b@c"),
            ("https://secret@a.io:8443", "https://a.io:8443"),
            ("https://me:sec/r@t@a.io/b", "https://a.io/b"),
            ("https://me:sec#ret@a.io/b", "https://a.io/b"),
            (
                "https://a.io/b?ref=v1&sig=secret",
                "https://a.io/b?ref=v1&sig=***",
            ),
            ("https://a.io/b?c2VjcmV0==", "https://a.io/b?***"),
        ] {
            assert_eq!(redacted(address), shown);
            assert_eq!(redacted(shown), shown);
            assert!(has_credential(address), "{address}");
        }
        for address in [
            "http://[::1]:80/a@b",
            "https://a.io/b?raw=true#L1",
            "https://a.io/?",
        ] {
            assert!(!has_credential(address), "{address}");
        }
    }

    #[test]
    fn a_message_keeps_its_other_text() {
        let said = hide_credentials("no \"HTTPS://me:pw@a.io/b?key=k\": try\nme@a.io?a=b.");
        assert_eq!(said, "no \"HTTPS://a.io/b?key=***\": try\nme@a.io?a=b.");
    }
}
