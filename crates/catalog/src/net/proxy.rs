//! Which proxy an address goes through.

use std::fmt;
use std::net::IpAddr;

use ipnet::IpNet;
use ureq::Proxy;
use ureq::http::Uri;

/// What the proxy variables say.
#[derive(Clone, Default)]
pub struct Proxies {
    /// The variables that are set, each with its value, in the order in which they are tried.
    variables: Vec<(&'static str, String)>,
    no_proxy: String,
}

impl Proxies {
    /// Reads the variables through `variable`. A name in upper case wins over one in lower case.
    pub fn read(variable: impl Fn(&str) -> Option<String>) -> Self {
        let read = |name: &str| variable(name).or_else(|| variable(&name.to_lowercase()));
        let names = ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY"].into_iter();
        Self {
            variables: names.filter_map(|it| Some((it, read(it)?))).collect(),
            no_proxy: read("NO_PROXY").unwrap_or_default().to_lowercase(),
        }
    }

    /// The proxy for a download: that of its scheme, or else the first that is set.
    pub(crate) fn for_download(&self, target: &Uri) -> Result<Option<Proxy>, String> {
        let chosen = self.of_scheme(target).or(self.variables.first());
        chosen
            .filter(|_| !self.exempts(target))
            .map(parse)
            .transpose()
    }

    /// The proxy that kubectl uses: only that of the scheme, and none for this machine.
    #[cfg(feature = "cluster")]
    pub(crate) fn for_cluster(&self, target: &Uri) -> Result<Option<Proxy>, String> {
        let host = host_of(target);
        let is_local = host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        let chosen = self.of_scheme(target);
        let chosen = chosen.filter(|_| !is_local && !self.exempts(target));
        chosen.map(parse).transpose()
    }

    fn of_scheme(&self, target: &Uri) -> Option<&(&'static str, String)> {
        let name = if is_https(target) {
            "HTTPS_PROXY"
        } else {
            "HTTP_PROXY"
        };
        self.variables.iter().find(|it| it.0 == name)
    }

    /// Whether `NO_PROXY` lists `target`. Matches Go's `golang.org/x/net/http/httpproxy`.
    fn exempts(&self, target: &Uri) -> bool {
        let host = host_of(target);
        let ip = host.parse::<IpAddr>().ok();
        let port = (target.port_u16()).unwrap_or(if is_https(target) { 443 } else { 80 });
        self.no_proxy.split(',').map(str::trim).any(|entry| {
            if let Ok(range) = entry.parse::<IpNet>() {
                return ip.is_some_and(|ip| range.contains(&ip));
            }
            let (name, only_port) = split_port(entry);
            let is_host = match (
                name.parse::<IpAddr>(),
                name.strip_prefix('*').unwrap_or(name),
            ) {
                (Ok(listed), _) => ip == Some(listed),
                _ if ip.is_some() || name.is_empty() => false,
                (_, suffix) if suffix.starts_with('.') => host.ends_with(suffix),
                _ => host == name || host.ends_with(&format!(".{name}")),
            };
            entry == "*" || (is_host && only_port.is_none_or(|it| it.parse() == Ok(port)))
        })
    }
}

/// A proxy's address may hold a password.
impl fmt::Debug for Proxies {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Proxies").finish_non_exhaustive()
    }
}

fn parse((name, address): &(&str, String)) -> Result<Proxy, String> {
    Proxy::new(address).map_err(|_| {
        let shown = super::redacted(address);
        format!("{name} is {shown:?}, which is not the address of an HTTP or SOCKS proxy")
    })
}

fn is_https(target: &Uri) -> bool {
    target.scheme_str() == Some("https")
}

fn host_of(target: &Uri) -> String {
    let host = target.host().unwrap_or_default();
    host.trim_matches(['[', ']']).to_lowercase()
}

fn split_port(entry: &str) -> (&str, Option<&str>) {
    match entry.rsplit_once(':') {
        Some((host, port)) if host.ends_with(']') || !host.contains(':') => {
            (host.trim_matches(['[', ']']), Some(port))
        }
        _ => (entry, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn proxies(variables: &[(&str, &str)]) -> Proxies {
        Proxies::read(|name| Some(variables.iter().find(|it| it.0 == name)?.1.to_owned()))
    }

    #[test]
    fn the_variable_of_the_scheme_comes_first() {
        let host = |variables: &[(&str, &str)], target: &str| {
            let proxy = proxies(variables).for_download(&target.parse().unwrap());
            proxy.unwrap().unwrap().host().to_owned()
        };
        let all = [
            ("ALL_PROXY", "all"),
            ("https_proxy", "tls"),
            ("HTTP_PROXY", "plain"),
        ];
        assert_eq!(host(&all, "https://a.io"), "tls");
        assert_eq!(host(&all, "http://a.io"), "plain");
        assert_eq!(host(&all[..2], "http://a.io"), "all");
        assert_eq!(host(&all[2..], "https://a.io"), "plain");
    }

    #[test]
    fn no_proxy_is_read_as_go_reads_it() {
        for (list, target, is_exempt) in [
            ("a.io", "https://A.io", true),
            ("a.io", "https://b.a.io", true),
            ("a.io", "https://ba.io", false),
            (".a.io", "https://a.io", false),
            (".a.io", "https://b.a.io", true),
            ("*.A.io", "https://b.a.io", true),
            (", b.io , a.io:443,", "https://a.io", true),
            ("a.io:443", "http://a.io", false),
            ("10.0.0.0/8", "https://10.1.2.3:6443", true),
            ("10.0.0.0/8", "https://11.1.2.3", false),
            ("2.3", "https://10.1.2.3", false),
            ("10.1.2.3:80", "http://10.1.2.3", true),
            ("fd00::1", "http://[fd00:0::1]:81", true),
            ("[fd00::1]:80", "http://[fd00::1]:81", false),
            ("b.io,*", "https://10.1.2.3", true),
            (",", "https://a.io", false),
        ] {
            let proxies = proxies(&[("no_proxy", list)]);
            assert_eq!(
                proxies.exempts(&target.parse().unwrap()),
                is_exempt,
                "{list} {target}"
            );
        }
    }
}
