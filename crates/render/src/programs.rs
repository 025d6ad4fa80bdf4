//! Running kustomize, helm and git: in a temporary folder, with no shell, and for a limited time.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sha2::{Digest, Sha256};
use tempfile::TempDir;
use wait_timeout::ChildExt;

use crate::Error;
use crate::files::lock;

const MOST_OUTPUT_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Program {
    pub name: &'static str,
    source: &'static str,
}

pub(crate) const KUSTOMIZE: Program = Program {
    name: "kustomize",
    source: "https://kubectl.docs.kubernetes.io/installation/kustomize/, or install kubectl",
};
pub(crate) const HELM: Program = Program {
    name: "helm",
    source: "https://helm.sh/docs/intro/install/",
};
pub(crate) const GIT: Program = Program {
    name: "git",
    source: "https://git-scm.com/downloads",
};

/// What a program printed: its output if it succeeded, and otherwise its complaint.
pub(crate) type Printed = Result<Arc<str>, String>;

/// One build: the program's arguments, and every file that it may read.
pub(crate) struct Invocation {
    pub program: Program,
    pub arguments: Vec<String>,
    pub files: Vec<(PathBuf, Vec<u8>)>,
}

pub(crate) struct Programs {
    time_limit: Duration,
    printed: Builds,
}

/// What builds have printed, by the hash of all that went in. What did not change is built only once.
#[derive(Clone, Debug, Default)]
pub struct Builds(Arc<Mutex<HashMap<[u8; 32], Printed>>>);

impl Program {
    pub fn failed_to_start(self, error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::NotFound => Error::NoProgram {
                program: self.name,
                source_of_it: self.source,
            },
            _ => Error::Run(self.name, error),
        }
    }
}

impl Invocation {
    fn hash(&self) -> [u8; 32] {
        let mut hasher = Sha256::new();
        let files = self
            .files
            .iter()
            .flat_map(|(name, bytes)| [name.as_os_str().as_encoded_bytes(), bytes]);
        for part in self.arguments.iter().map(String::as_bytes).chain(files) {
            hasher.update(part.len().to_le_bytes());
            hasher.update(part);
        }
        hasher.finalize().into()
    }

    fn write_files(&self) -> io::Result<TempDir> {
        let folder = TempDir::with_prefix("kubemodel-")?;
        for (name, bytes) in &self.files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, bytes)?;
        }
        Ok(folder)
    }
}

impl Programs {
    pub fn new(time_limit: Duration, printed: Builds) -> Self {
        Self {
            time_limit,
            printed,
        }
    }

    pub fn has_built(&self, invocation: &Invocation) -> bool {
        lock(&self.printed.0).contains_key(&invocation.hash())
    }

    pub fn build(&self, invocation: &Invocation) -> Result<Printed, Error> {
        let hash = invocation.hash();
        if let Some(printed) = lock(&self.printed.0).get(&hash) {
            return Ok(printed.clone());
        }
        let printed = self.build_again(invocation)?;
        lock(&self.printed.0).insert(hash, printed.clone());
        Ok(printed)
    }

    pub fn build_again(&self, invocation: &Invocation) -> Result<Printed, Error> {
        let Invocation {
            program, arguments, ..
        } = invocation;
        let folder = invocation
            .write_files()
            .map_err(|error| Error::Run(program.name, error))?;
        let run = |name, first: &[&str]| {
            let mut command = Command::new(name);
            command.args(first).args(arguments);
            self.run(command, folder.path())
        };
        let printed = match *program {
            KUSTOMIZE => match run(KUSTOMIZE.name, &["build"]) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    run("kubectl", &["kustomize"])
                }
                printed => printed,
            },
            _ => run(program.name, &[]),
        };
        printed.map_err(|error| program.failed_to_start(error))
    }

    /// Runs `command` in `folder`, with no plugin and no cluster in its reach.
    pub fn run(&self, mut command: Command, folder: &Path) -> io::Result<Printed> {
        let (out, err) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let nowhere = folder.join("nowhere");
        command
            .current_dir(folder)
            .envs([("HELM_PLUGINS", &nowhere), ("KUBECONFIG", &nowhere)]);
        for name in [
            "HELM_DEBUG",
            "HELM_NAMESPACE",
            "GIT_DIR",
            "GIT_INDEX_FILE",
            "GIT_WORK_TREE",
        ] {
            command.env_remove(name);
        }
        command
            .stdin(Stdio::null())
            .stdout(out.try_clone()?)
            .stderr(err.try_clone()?);
        let mut child = command.spawn()?;
        let Some(status) = child.wait_timeout(self.time_limit)? else {
            child.kill()?;
            child.wait()?;
            let seconds = self.time_limit.as_secs();
            return Ok(Err(format!(
                "it did not end within {seconds} s; --render-timeout allows more"
            )));
        };
        if out.metadata()?.len() > MOST_OUTPUT_BYTES {
            return Ok(Err("its output is larger than 256 MiB".into()));
        }
        if status.success() {
            return Ok(Ok(read(out)?.into()));
        }
        let said = read(err)?.replace(&format!("{}/", folder.canonicalize()?.display()), "");
        // Warnings come before the error.
        let error = said
            .strip_prefix("Error: ")
            .or_else(|| Some(said.split_once("\nError: ")?.1));
        Ok(Err(error.unwrap_or(&said).trim().to_owned()))
    }
}

fn read(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MOST_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
