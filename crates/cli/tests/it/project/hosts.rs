//! What real hosts and networks ask of a download.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};
use std::{io, thread};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::fixtures::crd;
use super::mirror::{Mirror, Reply};
use super::sandbox::{Sandbox, expect};

fn explain(url: &str) -> String {
    format!("explain Widget --crd {url}")
}

#[test]
fn retry_after_is_waited_for_unless_it_is_long() {
    let sandbox = Sandbox::new();
    let line = explain(&format!("{}/a", sandbox.mirror.address));
    let busy = |status, wait| Reply::WithHeader(status, format!("Retry-After: {wait}"), Vec::new());
    let past = busy(429, "Sun, 06 Nov 1994 08:49:37 GMT");
    sandbox
        .mirror
        .script("a", &[past, busy(403, "2"), Reply::Body(crd("Widget", 5))]);
    let start = Instant::now();
    sandbox.expect(&line, 0, "Widget");
    assert!(start.elapsed() >= Duration::from_secs(2));
    for wait in ["3600", "Fri, 31 Dec 2100 23:59:59 GMT"] {
        sandbox.mirror.take_requests();
        sandbox.mirror.script("a", &[busy(429, wait)]);
        sandbox.expect(&line, 2, "429 Too Many Requests, and asks for a pause of");
        assert_eq!(sandbox.mirror.take_requests().len(), 1);
    }
}

#[test]
fn gzip_is_asked_for_and_the_hash_is_that_of_the_file() {
    let sandbox = Sandbox::new();
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&crd("Widget", 5)).unwrap();
    let reply = Reply::WithHeader(
        200,
        "Content-Encoding: gzip".into(),
        encoder.finish().unwrap(),
    );
    sandbox
        .mirror
        .script("a", &[reply, Reply::Body(crd("Widget", 5))]);
    sandbox.expect(&format!("add {}/a", sandbox.mirror.address), 0, "1 kind");
    assert_eq!(
        sandbox.mirror.take_headers("accept-encoding"),
        [Some("gzip".into())]
    );
    sandbox.expect("update", 0, "Kept");
}

#[test]
fn netrc_gives_each_host_its_own_credentials_and_the_github_token_goes_to_neither() {
    let (sandbox, other) = (Sandbox::new(), Mirror::start());
    let target = other
        .serve("b", crd("Widget", 5))
        .replace("127.0.0.1", "localhost");
    sandbox
        .mirror
        .script("o/r/v1/a", &[Reply::redirect(&target)]);
    sandbox.write(
        "netrc",
        "machine 127.0.0.1 login me password secret\ndefault login any",
    );
    let mut command = sandbox.command(&explain("https://raw.githubusercontent.com/o/r/v1/a"));
    command
        .env("NETRC", sandbox.path("netrc"))
        .env("GITHUB_TOKEN", "token");
    expect(&mut command, 0, "Widget");
    let basic = Some("Basic bWU6c2VjcmV0".into());
    assert_eq!(sandbox.mirror.take_headers("authorization"), [basic]);
    assert_eq!(other.take_headers("authorization"), [None]);
}

#[test]
fn a_credential_in_an_address_is_stored_with_a_warning_and_never_printed() {
    let sandbox = Sandbox::new();
    let url = sandbox
        .mirror
        .serve("a.yaml?ref=v1&private_token=hunter2", crd("Widget", 5));
    let url = url.replace("://", "://me:hunter2@");
    let (missing, broken) = (url.replace("a.yaml", "b.yaml"), url.replace("a.yaml", "<"));
    for (line, code, words) in [
        (format!("add {url}"), 0, "netrc"),
        ("update".into(), 0, "Kept a"),
        (
            format!("add {missing}"),
            2,
            "b.yaml?ref=v1&private_token=***",
        ),
        (format!("add {missing} --offline"), 2, "--offline"),
        (
            format!("add {broken}"),
            2,
            "is not an http or https address",
        ),
        (
            format!("add {}", url.replace("http", "HTTP")),
            2,
            "cannot read",
        ),
        (format!("remove {missing}"), 2, "b.yaml"),
        (format!("validate {url}"), 2, "a.yaml"),
        (format!("remove {url}"), 0, "Removed a"),
    ] {
        let said = sandbox.expect(&line, code, words);
        assert!(!said.contains("hunter2"), "{said}");
    }
    let plain = sandbox.mirror.serve("c.yaml?ref=v1", crd("Widget", 5));
    assert!(
        !sandbox
            .expect(&format!("add {plain}"), 0, "")
            .contains("warning")
    );
}

#[test]
fn a_project_file_does_not_expand_the_environment() {
    let sandbox = Sandbox::new();
    let url = format!("{}/$SECRET?a=${{SECRET}}", sandbox.mirror.address);
    sandbox.write(
        "kubemodel.toml",
        format!("format = 1\nsources.a.url = '{url}'"),
    );
    expect(sandbox.command("update").env("SECRET", "hunter2"), 2, "404");
    assert_eq!(sandbox.mirror.take_requests(), ["/$SECRET?a=${SECRET}"]);
}

#[test]
fn each_step_of_a_redirect_has_its_own_proxy() {
    let (sandbox, other, proxy) = (Sandbox::new(), Mirror::start(), Mirror::start());
    let target = other.serve("b", crd("Widget", 5));
    sandbox.mirror.script("a", &[Reply::redirect(&target)]);
    let mut command = sandbox.command(&explain(&format!("{}/a", sandbox.mirror.address)));
    command
        .env("ALL_PROXY", &other.address)
        .env("http_proxy", &proxy.address);
    let exempt = sandbox.mirror.address.replace("http://", "example.com, ");
    expect(command.env("NO_PROXY", exempt), 2, "cannot download");
    assert!(!proxy.take_requests().is_empty() && other.take_requests().is_empty());
    expect(command.env("NO_PROXY", "127.0.0.0/8"), 0, "Widget");

    command
        .env_remove("NO_PROXY")
        .env("http_proxy", "ftp://me:hunter2@127.0.0.1:1");
    expect(
        &mut command,
        2,
        "HTTP_PROXY is \"ftp://127.0.0.1:1\", which is not",
    );
}

/// The address of a SOCKS5 proxy that takes every connection to `server`.
pub fn socks_proxy(server: &Mirror) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("socks5h://{}", listener.local_addr().unwrap());
    let target = server.address.replace("http://", "");
    let relay = move |mut client: TcpStream| -> io::Result<()> {
        let mut reader = client.try_clone()?;
        let mut read = |count: usize| {
            let mut bytes = vec![0; count];
            reader.read_exact(&mut bytes).map(|()| bytes)
        };
        let methods = read(2)?[1];
        read(methods.into())?;
        client.write_all(&[5, 0])?;
        let name_length = read(5)?[4];
        read(usize::from(name_length) + 2)?;
        client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])?;
        let mut upstream = TcpStream::connect(&target)?;
        let mut writer = upstream.try_clone()?;
        thread::spawn(move || io::copy(&mut reader, &mut writer));
        io::copy(&mut upstream, &mut client)?;
        client.shutdown(std::net::Shutdown::Both)
    };
    thread::spawn(move || listener.incoming().flatten().for_each(|it| drop(relay(it))));
    address
}

#[test]
fn a_socks_proxy_is_used() {
    let (sandbox, behind) = (Sandbox::new(), Mirror::start());
    behind.serve("a", crd("Widget", 5));
    let url = sandbox.mirror.address.replace("127.0.0.1", "localhost") + "/a";
    let mut command = sandbox.command(&explain(&url));
    expect(command.env("ALL_PROXY", socks_proxy(&behind)), 0, "Widget");
}
