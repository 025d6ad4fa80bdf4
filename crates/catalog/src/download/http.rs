//! One GET, with its redirects. Each step has its own proxy and its own credentials.

use std::collections::HashMap;
use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use flate2::read::MultiGzDecoder;
use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use ureq::http::{Response, Uri, header};
use ureq::tls::RootCerts;
use ureq::{Agent, Body, Proxy};

use super::Settings;
use super::location::Host;
use crate::{Failure, Url, net};

const MAX_REDIRECTS: usize = 10;

pub(super) struct Http {
    /// A client for each proxy, and for none.
    agents: Mutex<HashMap<Option<Proxy>, Agent>>,
    settings: Settings,
    /// Whether GitHub has given a file without the token that it refused with it.
    is_token_bad: AtomicBool,
}

impl Http {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            agents: Mutex::default(),
            settings: settings.clone(),
            is_token_bad: AtomicBool::new(false),
        }
    }

    /// The body at `url`, unless it is said to have more than `limit` bytes.
    pub(super) fn open(&self, url: &Url, host: Host, limit: u64) -> Result<Box<dyn Read>, Failure> {
        // Some servers call a compressed file's own compression an encoding, so theirs is left alone.
        let may_encode = ![".gz", ".tgz"]
            .iter()
            .any(|it| url.without_query().ends_with(it));
        let (mut url, mut host) = (url.clone(), host);
        for _ in 0..=MAX_REDIRECTS {
            let response = self.ask_with_credentials(&url, host, may_encode)?;
            let status = response.status();
            if let Some(target) =
                text_of(&response, header::LOCATION).filter(|_| status.is_redirection())
            {
                let not_valid = "it redirects to what is not an http or https address";
                url = (url.redirected_to(target)).ok_or(Failure::Unusable(not_valid.into()))?;
                host = Host::Other;
                continue;
            }
            if !status.is_success() {
                return Err(match retry_after(&response) {
                    Some(wait) => Failure::Busy { status, wait },
                    None => Failure::Status(status),
                });
            }
            let encoding = text_of(&response, header::CONTENT_ENCODING);
            let is_encoded =
                may_encode && encoding.is_some_and(|it| it.eq_ignore_ascii_case("gzip"));
            let body = response.into_body();
            return match body.content_length() {
                Some(length) if length > limit => Err(Failure::TooLarge(limit)),
                _ if is_encoded => Ok(Box::new(MultiGzDecoder::new(body.into_reader()))),
                _ => Ok(Box::new(body.into_reader())),
            };
        }
        Err(Failure::Unusable(format!(
            "it redirects more than {MAX_REDIRECTS} times"
        )))
    }

    /// Credentials that are out of date must not hide a public file, so a refusal is tried without them.
    fn ask_with_credentials(
        &self,
        url: &Url,
        host: Host,
        may_encode: bool,
    ) -> Result<Response<Body>, Failure> {
        let uri: Uri = url
            .as_str()
            .parse()
            .map_err(|_| Failure::Unusable("the address is not valid".into()))?;
        let token = self.settings.github_token.as_ref();
        let token =
            token.filter(|_| host != Host::Other && !self.is_token_bad.load(Ordering::Relaxed));
        let has_its_own = uri.authority().is_some_and(|it| it.as_str().contains('@'));
        let authorization = token.map(|token| format!("Bearer {}", token.0));
        let authorization =
            authorization.or_else(|| self.settings.netrc.authorization(uri.host()?));
        let ask = |authorization| self.ask(&uri, host, authorization, may_encode);
        let Some(authorization) = authorization.filter(|_| !has_its_own) else {
            return ask(None);
        };
        let response = ask(Some(authorization))?;
        let is_refused = match response.status().as_u16() {
            401 | 403 => true,
            // This is how GitHub's file host answers a token that has expired.
            404 => host != Host::Other,
            _ => false,
        };
        if !is_refused {
            return Ok(response);
        }
        let anonymous = ask(None)?;
        if anonymous.status().is_client_error() && anonymous.status() != 429 {
            return Ok(response);
        }
        if token.is_some() && anonymous.status().is_success() {
            self.is_token_bad.store(true, Ordering::Relaxed);
        }
        Ok(anonymous)
    }

    fn ask(
        &self,
        uri: &Uri,
        host: Host,
        authorization: Option<String>,
        may_encode: bool,
    ) -> Result<Response<Body>, Failure> {
        let proxy = (self.settings.proxies.for_download(uri)).map_err(Failure::Unusable)?;
        let mut request = self.agent(proxy).get(uri);
        if may_encode {
            request = request.header(header::ACCEPT_ENCODING, "gzip");
        }
        if host == Host::GitHubAsset {
            request = request.header(header::ACCEPT, "application/octet-stream");
        }
        if let Some(value) = authorization {
            request = request.header(header::AUTHORIZATION, value);
        }
        Ok(request.call()?)
    }

    fn agent(&self, proxy: Option<Proxy>) -> Agent {
        let new = |proxy: &Option<Proxy>| {
            let config = net::client(RootCerts::PlatformVerifier, self.settings.timeout)
                .proxy(proxy.clone())
                .max_idle_connections_per_host(super::PARALLEL_DOWNLOADS)
                .max_redirects(0);
            config.build().new_agent()
        };
        let mut agents = self.agents.lock().unwrap_or_else(PoisonError::into_inner);
        agents.entry(proxy).or_insert_with_key(new).clone()
    }
}

fn text_of(response: &Response<Body>, name: header::HeaderName) -> Option<&str> {
    Some(response.headers().get(name)?.to_str().ok()?.trim())
}

/// `Retry-After`, which is a number of seconds or a date.
fn retry_after(response: &Response<Body>) -> Option<Duration> {
    let text = text_of(response, header::RETRY_AFTER)?;
    if let Ok(seconds) = text.parse() {
        return Some(Duration::from_secs(seconds));
    }
    let date = DateTimeParser::new().parse_timestamp(text).ok()?;
    Some((date.duration_since(Timestamp::now()).try_into()).unwrap_or_default())
}
