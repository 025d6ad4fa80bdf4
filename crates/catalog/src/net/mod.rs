//! What downloads and clusters share: proxies, credentials, and the HTTP client.

mod netrc;
mod proxy;
mod redact;

use std::env;
use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::config::ConfigBuilder;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;

pub use self::netrc::Netrc;
pub use self::proxy::Proxies;
pub use self::redact::hide_credentials;
pub(crate) use self::redact::{has_credential, redacted};

/// A server that sends very slowly is never silent for long, so the whole transfer has a limit too.
const TIMEOUTS_PER_TRANSFER: u32 = 60;

/// A client that trusts `roots`, uses no proxy, and gives every answer to its caller.
pub(crate) fn client(roots: RootCerts, timeout: Duration) -> ConfigBuilder<AgentScope> {
    #[allow(deprecated, reason = "ring builds without cmake, and kube uses it too")]
    let provider = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .root_certs(roots)
        .unversioned_rustls_crypto_provider(Arc::new(provider));
    Agent::config_builder()
        .tls_config(tls.build())
        .proxy(None)
        .http_status_as_error(false)
        .user_agent(concat!("kubemodel/", env!("CARGO_PKG_VERSION")))
        .timeout_resolve(Some(timeout))
        .timeout_connect(Some(timeout))
        .timeout_per_read(Some(timeout))
        .timeout_per_write(Some(timeout))
        .timeout_global(Some(timeout * TIMEOUTS_PER_TRANSFER))
}

/// The value of an environment variable, unless it is blank.
pub(crate) fn variable(name: &str) -> Option<String> {
    let value = env::var(name).ok()?;
    Some(value.trim().to_owned()).filter(|value| !value.is_empty())
}
