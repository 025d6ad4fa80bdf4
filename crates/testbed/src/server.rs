//! Starting and stopping an empty control plane.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Client, Reply, TOKEN};
use crate::programs::{program, server_version};

const TIMEOUT: Duration = Duration::from_secs(180);
const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/// Admission plugins whose answer depends on what else the cluster holds.
const STATEFUL_PLUGINS: [&str; 10] = [
    "DefaultIngressClass",
    "DefaultStorageClass",
    "DefaultTolerationSeconds",
    "LimitRanger",
    "NamespaceLifecycle",
    "PodSecurity",
    "Priority",
    "ResourceQuota",
    "RuntimeClass",
    "ServiceAccount",
];

/// kube-apiserver and etcd, which stop when this is dropped.
pub struct ApiServer {
    client: Client,
    version: String,
    _server: Running,
    _etcd: Running,
    home: TempDir,
}

/// A process that ends when this is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl ApiServer {
    /// Starts the release that [`server_version`] names.
    pub fn start() -> Self {
        Self::start_with(&server_version(), &[])
    }

    /// Starts release `version`, giving kube-apiserver these further `flags`.
    pub fn start_with(version: &str, flags: &[&str]) -> Self {
        Self::launch(version, flags, &[])
    }

    /// Starts the usual release with these of the plugins that are otherwise off.
    pub fn start_with_admission(plugins: &[&str]) -> Self {
        Self::launch(&server_version(), &[], plugins)
    }

    fn launch(version: &str, flags: &[&str], plugins: &[&str]) -> Self {
        let home = TempDir::with_prefix("kubemodel-server-").expect("a temporary folder");
        let [etcd_port, peer_port, port] = free_ports();
        let address = format!("https://127.0.0.1:{port}");
        write_credentials(home.path(), &address);
        let etcd = spawn(etcd(version, etcd_port, peer_port), home.path(), "etcd.log");
        let mut command = kube_apiserver(version, etcd_port, port);
        let disabled = STATEFUL_PLUGINS.iter().filter(|it| !plugins.contains(it));
        command.args(disabled.map(|it| format!("--disable-admission-plugins={it}")));
        command.args(flags);
        let mut server = spawn(command, home.path(), "server.log");
        Self {
            client: connect(&mut server, home.path(), &address),
            version: version.to_owned(),
            _server: server,
            _etcd: etcd,
            home,
        }
    }

    /// Sends a request as the administrator. The body of a `PATCH` is a merge patch.
    pub fn request(&self, method: &str, path: &str, body: Option<&Value>) -> Reply {
        let reply = self.client.send(method, path, body);
        reply.unwrap_or_else(|error| panic!("{method} {path}: {error}"))
    }

    /// The path of a kubeconfig file for this server, whose one context is `local`.
    pub fn kubeconfig(&self) -> PathBuf {
        self.home.path().join("kubeconfig")
    }

    /// kubectl, pointed at this server.
    pub fn kubectl(&self) -> Command {
        let mut kubectl = program(&self.version, "kubectl");
        kubectl.env("KUBECONFIG", self.kubeconfig());
        kubectl.env("KUBECACHEDIR", self.home.path().join("cache"));
        kubectl
    }

    /// Creates a CRD, and waits until its kind is served.
    pub fn install(&self, crd: &Value) {
        let created = self.request("POST", CRDS, Some(crd));
        assert!(
            created.is_success(),
            "the CRD was refused: {}",
            created.body["message"]
        );
        self.await_established(&created.body);
        self.await_discovery(&created.body["spec"]);
    }

    /// Discovery, on which kubectl relies, lists a kind a little after it is established.
    fn await_discovery(&self, spec: &Value) {
        let versions = spec["versions"].as_array().into_iter().flatten();
        for version in versions.filter(|version| version["served"] == true) {
            let [group, version] =
                [&spec["group"], &version["name"]].map(|it| it.as_str().unwrap_or_default());
            let is_ours = |resource: &Value| resource["name"] == spec["names"]["plural"];
            let listed = poll(|| {
                let list = self
                    .request("GET", &format!("/apis/{group}/{version}"), None)
                    .body;
                list["resources"]
                    .as_array()?
                    .iter()
                    .any(is_ours)
                    .then_some(())
            });
            assert!(listed.is_some(), "{group}/{version} never listed its kind");
        }
    }

    /// Waits until the stored `crd` is established, from when on stricter rules guard its updates.
    pub fn await_established(&self, crd: &Value) {
        let name = crd["metadata"]["name"].as_str().unwrap_or_default();
        let established = |c: &Value| c["type"] == "Established" && c["status"] == "True";
        let ready = poll(|| {
            let stored = self.request("GET", &format!("{CRDS}/{name}"), None).body;
            stored["status"]["conditions"]
                .as_array()?
                .iter()
                .any(established)
                .then_some(())
        });
        assert!(ready.is_some(), "{name} was never established");
    }
}

fn etcd(version: &str, port: u16, peer_port: u16) -> Command {
    let mut etcd = program(version, "etcd");
    etcd.args([
        format!("--listen-client-urls=http://127.0.0.1:{port}"),
        format!("--advertise-client-urls=http://127.0.0.1:{port}"),
        format!("--listen-peer-urls=http://127.0.0.1:{peer_port}"),
        format!("--initial-advertise-peer-urls=http://127.0.0.1:{peer_port}"),
        format!("--initial-cluster=default=http://127.0.0.1:{peer_port}"),
        "--unsafe-no-fsync".to_owned(),
    ]);
    etcd
}

fn kube_apiserver(version: &str, etcd_port: u16, port: u16) -> Command {
    let mut server = program(version, "kube-apiserver");
    server.args([
        &format!("--etcd-servers=http://127.0.0.1:{etcd_port}"),
        &format!("--secure-port={port}"),
        "--advertise-address=127.0.0.1",
        "--allow-privileged",
        "--bind-address=127.0.0.1",
        "--cert-dir=.",
        "--endpoint-reconciler-type=none",
        "--service-account-issuer=https://kubernetes.default.svc",
        "--service-account-key-file=accounts.key",
        "--service-account-signing-key-file=accounts.key",
        "--service-cluster-ip-range=10.96.0.0/16,fd00::/108",
        "--token-auth-file=tokens.csv",
    ]);
    server
}

fn write_credentials(home: &Path, address: &str) {
    let key = Command::new("openssl")
        .args(["ecparam", "-name", "prime256v1", "-genkey", "-noout"])
        .output()
        .expect("openssl must be on PATH");
    let cluster = json!({"server": address, "certificate-authority": home.join("apiserver.crt")});
    let kubeconfig = json!({
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "local",
        "clusters": [{"name": "local", "cluster": cluster}],
        "users": [{"name": "local", "user": {"token": TOKEN}}],
        "contexts": [{"name": "local", "context": {"cluster": "local", "user": "local"}}],
    });
    for (name, content) in [
        ("accounts.key", key.stdout),
        (
            "tokens.csv",
            format!("{TOKEN},admin,admin,system:masters\n").into(),
        ),
        ("kubeconfig", kubeconfig.to_string().into()),
    ] {
        fs::write(home.join(name), content).expect("a writable temporary folder");
    }
}

fn spawn(mut command: Command, home: &Path, log: &str) -> Running {
    let log = File::create(home.join(log)).expect("a writable temporary folder");
    let output = log.try_clone().expect("a second handle on the log");
    let child = command.current_dir(home).stdout(output).stderr(log).spawn();
    Running(child.unwrap_or_else(|error| panic!("{command:?}: {error}")))
}

fn connect(server: &mut Running, home: &Path, address: &str) -> Client {
    let log = || fs::read_to_string(home.join("server.log")).unwrap_or_default();
    let client = poll(|| {
        assert!(
            matches!(server.0.try_wait(), Ok(None)),
            "kube-apiserver stopped:\n{}",
            log()
        );
        let client = Client::new(address, &fs::read(home.join("apiserver.crt")).ok()?);
        client
            .send("GET", "/readyz", None)
            .ok()?
            .is_success()
            .then_some(client)
    });
    client.unwrap_or_else(|| panic!("kube-apiserver never became ready:\n{}", log()))
}

/// The first result of `attempt`, or none after a timeout.
pub fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < TIMEOUT {
        if let Some(result) = attempt() {
            return Some(result);
        }
        sleep(Duration::from_millis(100));
    }
    None
}

fn free_ports<const COUNT: usize>() -> [u16; COUNT] {
    let listeners = [(); COUNT].map(|()| TcpListener::bind("127.0.0.1:0").expect("a free port"));
    listeners
        .each_ref()
        .map(|listener| listener.local_addr().expect("a bound address").port())
}
