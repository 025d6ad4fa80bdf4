//! `@kubemodel/cli`, and the package with each platform's binary.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, bail};
use serde_json::json;

use super::package::{Staging, VERSION};
use crate::process::{cargo, run};
use crate::root;

/// Rust's and Node's names for each operating system and processor.
const SYSTEMS: [(&str, &str); 3] = [
    ("linux", "linux"),
    ("macos", "darwin"),
    ("windows", "win32"),
];
const PROCESSORS: [(&str, &str); 2] = [("x86_64", "x64"), ("aarch64", "arm64")];

/// The command, built for the platform that Node calls `os` and `cpu`.
#[derive(Clone)]
pub struct Binary {
    os: &'static str,
    cpu: &'static str,
    file: PathBuf,
}

impl Binary {
    pub fn for_this_machine(file: &Path) -> anyhow::Result<Self> {
        let system = SYSTEMS.into_iter().find(|&(rust, _)| rust == OS);
        let processor = PROCESSORS.into_iter().find(|&(rust, _)| rust == ARCH);
        let (Some((_, os)), Some((_, cpu))) = (system, processor) else {
            bail!("@kubemodel/cli has no package for {OS} on {ARCH}");
        };
        let file = file.to_owned();
        Ok(Self { os, cpu, file })
    }
}

impl FromStr for Binary {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let parsed = text.split_once('=').and_then(|(platform, file)| {
            let (os, cpu) = platform.split_once('-')?;
            Some(Self {
                os: SYSTEMS.into_iter().find(|&(_, node)| node == os)?.1,
                cpu: PROCESSORS.into_iter().find(|&(_, node)| node == cpu)?.1,
                file: file.into(),
            })
        });
        parsed.context("write OS-CPU=FILE, with linux, darwin or win32, and x64 or arm64")
    }
}

/// Builds the command for this machine, and returns its path.
pub fn build() -> anyhow::Result<PathBuf> {
    let folder = root().join("target");
    let arguments = ["build", "--locked", "--release", "--package=kubemodel-cli"];
    run(cargo().args(arguments).arg("--target-dir").arg(&folder))?;
    Ok(folder.join(format!("release/kubemodel{EXE_SUFFIX}")))
}

/// npm installs only the optional dependency whose `os` and `cpu` are the machine's.
pub fn pack(staging: &Staging, binaries: &[Binary]) -> anyhow::Result<()> {
    let mut launcher = staging.copy_of("cli")?;
    for Binary { os, cpu, file } in binaries {
        let name = format!("@kubemodel/cli-{os}-{cpu}");
        let manifest = json!({
            "name": name,
            "description": format!("The binary of @kubemodel/cli for {os} on {cpu}"),
            "os": [os],
            "cpu": [cpu],
            // Yarn would keep it in an archive, where it cannot run.
            "preferUnplugged": true,
        });
        let mut package = staging.package("binary")?;
        package.write("package.json", format!("{manifest:#}\n"))?;
        let suffix = if *os == "win32" { ".exe" } else { "" };
        let program = format!("kubemodel{suffix}");
        package.copy(file, &program)?;
        #[cfg(unix)]
        std::fs::set_permissions(
            package.folder.join(program),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )?;
        package.add_own_licences()?;
        package.pack()?;
        launcher.set(&format!("optionalDependencies.{name}"), VERSION);
    }
    launcher.pack()
}
