//! Renewing the ID token of a kubeconfig's `oidc` provider, as client-go's plugin does.
//!
//! kube can renew it too, but does not save the result. An issuer may accept a refresh token only
//! once, so that would sign the user out of kubectl.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use jiff::Timestamp;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::http::{Response, Uri};
use ureq::tls::{Certificate, RootCerts};
use ureq::{Agent, Body};

use super::AnyError;
use super::config::certificates;
use crate::net::{self, Proxies};

/// A token that ends within this many seconds counts as expired.
const MARGIN: i64 = 10;

/// The provider's `config`.
type Provider = HashMap<String, String>;

#[derive(Deserialize)]
struct Claims {
    exp: f64,
}

#[derive(Deserialize)]
struct Discovery {
    token_endpoint: String,
}

#[derive(Deserialize)]
struct Tokens {
    id_token: String,
    refresh_token: Option<String>,
}

/// Replaces an expired token in `provider`, and in the kubeconfig `files`.
pub(super) fn refresh_if_expired(
    provider: &mut Provider,
    files: &[PathBuf],
    proxies: &Proxies,
    timeout: Duration,
) -> Result<(), AnyError> {
    if provider.get("id-token").is_some_and(|it| !has_expired(it)) {
        return Ok(());
    }
    let tokens = refresh(provider, proxies, timeout)?;
    let renewed = [
        ("id-token", Some(tokens.id_token)),
        ("refresh-token", tokens.refresh_token),
    ];
    for (key, new) in renewed {
        let Some(new) = new.filter(|it| !it.is_empty()) else {
            continue;
        };
        if let Some(old) = provider.insert(key.to_owned(), new.clone()) {
            save(files, key, &old, &new)?;
        }
    }
    Ok(())
}

/// A token that is no JWT is left for the cluster to judge.
fn has_expired(token: &str) -> bool {
    let payload = token.split('.').nth(1).unwrap_or_default();
    let json = BASE64_URL_SAFE_NO_PAD.decode(payload.trim_end_matches('='));
    let claims = serde_json::from_slice::<Claims>(&json.unwrap_or_default());
    token.is_empty()
        || claims.is_ok_and(|it| (it.exp as i64) < Timestamp::now().as_second() + MARGIN)
}

fn refresh(provider: &Provider, proxies: &Proxies, timeout: Duration) -> Result<Tokens, AnyError> {
    let setting = |key: &str| {
        provider
            .get(key)
            .ok_or_else(|| format!("the kubeconfig has no `{key}`"))
    };
    let (refresh_token, client) = (setting("refresh-token")?, setting("client-id")?);
    let authority = certificates(
        provider.get("idp-certificate-authority-data"),
        provider.get("idp-certificate-authority"),
    )?;
    let roots = authority.map_or(RootCerts::PlatformVerifier, |all| {
        RootCerts::from(all.iter().map(|der| Certificate::from_der(der).to_owned()))
    });
    let agent = |target: &Uri| -> Result<Agent, AnyError> {
        let config = net::client(roots.clone(), timeout).proxy(proxies.for_cluster(target)?);
        Ok(config.build().new_agent())
    };
    let issuer = setting("idp-issuer-url")?.trim_end_matches('/');
    let address: Uri = format!("{issuer}/.well-known/openid-configuration").parse()?;
    let discovery: Discovery = decode(agent(&address)?.get(&address).call()?)?;

    // Issuers differ in where they want the client's name. Go's oauth2 tries both, in this order.
    let endpoint: Uri = discovery.token_endpoint.parse()?;
    let secret = provider.get("client-secret").map_or("", String::as_str);
    let grant = [
        ("grant_type", "refresh_token"),
        ("refresh_token", refresh_token),
    ];
    let basic = BASE64_STANDARD.encode(format!("{client}:{secret}"));
    let request = agent(&endpoint)?.post(&endpoint);
    let response = (request.header("authorization", format!("Basic {basic}"))).send_form(grant)?;
    if response.status().is_success() {
        return decode(response);
    }
    let names = [("client_id", client.as_str()), ("client_secret", secret)];
    let form = grant.into_iter().chain(names).filter(|it| !it.1.is_empty());
    decode(agent(&endpoint)?.post(&endpoint).send_form(form)?)
}

fn decode<T: DeserializeOwned>(response: Response<Body>) -> Result<T, AnyError> {
    if !response.status().is_success() {
        return Err(format!("the issuer answered {}", response.status()).into());
    }
    // serde's message could quote a token.
    let decoded = serde_json::from_slice(&response.into_body().read_to_vec()?);
    Ok(decoded.map_err(|_| "the issuer's answer lacks a token endpoint or an ID token")?)
}

/// Changes the value of `key` where it is `old`, and no other text. The file keeps its permissions.
fn save(files: &[PathBuf], key: &str, old: &str, new: &str) -> Result<(), AnyError> {
    if old.is_empty() || old == new {
        return Ok(());
    }
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_.~+/=*!$".contains(it);
    if !new.chars().all(is_plain) {
        return Err(format!("the issuer's new `{key}` has characters that no token has").into());
    }
    for file in files {
        let text = fs::read_to_string(file).unwrap_or_default();
        let is_value = |&(at, _): &(usize, &str)| {
            let before = text[..at]
                .trim_end_matches(|it: char| it.is_whitespace() || "\"':>|-".contains(it));
            before.ends_with(key) && !text[at + old.len()..].starts_with(is_plain)
        };
        let places: Vec<_> = text.match_indices(old).filter(is_value).collect();
        let mut changed = text.clone();
        for (at, _) in places.iter().rev() {
            changed.replace_range(*at..at + old.len(), new);
        }
        if changed != text {
            let failed = |error| format!("cannot write {}: {error}", file.display());
            fs::write(file, changed).map_err(failed)?;
        }
    }
    Ok(())
}
