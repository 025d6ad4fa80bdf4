//! Remote bases, files and charts, which are downloaded only on request and then kept.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::builder::Builder;
use crate::field::only;
use crate::files::{Repository, lock};
use crate::mistake::{Outcome, Stop};
use crate::programs::{GIT, HELM, Program};
use crate::{Error, Field, Mistake};

/// A branch or a range of versions is asked for again after this long.
const FRESH_FOR: Duration = Duration::from_secs(60 * 60);

pub(crate) enum Remote {
    Git {
        address: String,
        revision: String,
    },
    /// `name` is empty if `address` is that of the chart itself, in a registry.
    Chart {
        address: String,
        name: String,
        version: String,
        is_insecure: bool,
    },
    File(String),
}

/// `address` without its scheme, its user and `.git`, by which two are compared.
pub(crate) fn canonical_address(address: &str) -> String {
    let (has_scheme, rest) = address
        .split_once("://")
        .map_or((false, address), |it| (true, it.1));
    let (host, path) = rest
        .split_once(if has_scheme { &['/'][..] } else { &['/', ':'] })
        .unwrap_or((rest, ""));
    let host = host
        .rsplit('@')
        .next()
        .unwrap_or(host)
        .trim_end_matches(":22");
    let path = path.split('?').next().unwrap_or(path).trim_matches('/');
    format!("{host}/{}", path.trim_end_matches(".git")).to_lowercase()
}

impl Remote {
    /// What kustomize would download for `reference`, and the path in that.
    ///
    /// Matches `NewRepoSpecFromURL` in kustomize's `api/internal/git`.
    pub fn of_base(reference: &str) -> Option<(Self, &str)> {
        let text = reference.strip_prefix("git::").unwrap_or(reference);
        let (text, query) = text.split_once('?').unwrap_or((text, ""));
        let lower = text.to_ascii_lowercase();
        let host_start = text.find("://").map_or(0, |at| at + "://".len());
        let is_github = lower.starts_with("github.com/") || lower.starts_with("github.com:");
        let has_user = text
            .split_once('@')
            .is_some_and(|(user, rest)| !user.contains('/') && rest.contains(':'));
        if host_start == 0 && !is_github && !has_user {
            return None;
        }
        let rest = &text[host_start..];
        let is_file = [".yaml", ".yml", ".json"]
            .iter()
            .any(|it| lower.ends_with(it));
        if lower.starts_with("http") && is_file {
            return Some((Self::File(reference.into()), ""));
        }
        let separators = if host_start == 0 {
            &['/', ':'][..]
        } else {
            &['/']
        };
        let end = (rest.find("//"))
            .or_else(|| Some(rest.find(".git/")? + ".git".len()))
            .or_else(|| {
                rest.match_indices(separators)
                    .nth(2)
                    .map(|it| it.0)
                    .filter(|_| !rest.ends_with(".git"))
            });
        let (address, path) = text.split_at(end.map_or(text.len(), |end| host_start + end));
        let parameter = |name| query.split('&').find_map(|it| it.strip_prefix(name));
        let revision = parameter("ref=")
            .or(parameter("version="))
            .unwrap_or("HEAD");
        let address = match is_github {
            true => format!("https://{}", address.replacen(':', "/", 1)),
            false => address.into(),
        };
        Some((
            Self::Git {
                address,
                revision: revision.into(),
            },
            path.trim_start_matches('/'),
        ))
    }

    /// The address, the name and the version.
    fn parts(&self) -> [&str; 3] {
        match self {
            Self::Git { address, revision } => [address, "", revision],
            Self::Chart {
                address,
                name,
                version,
                ..
            } => [address, name, version],
            Self::File(address) => [address, "", ""],
        }
    }

    fn can_change(&self) -> bool {
        let version = self.parts()[2].trim_start_matches('v');
        let is_commit = version.len() == 40 && version.bytes().all(|it| it.is_ascii_hexdigit());
        let numbers: Vec<_> = version
            .split(['-', '+'])
            .next()
            .unwrap_or_default()
            .split('.')
            .collect();
        let is_release = numbers.len() == 3 && numbers.iter().all(|it| it.parse::<u64>().is_ok());
        !is_commit && (!is_release || version.contains(' '))
    }

    /// Any other scheme could read this machine's files, or run a program.
    fn is_on_a_network(&self) -> bool {
        let [address, name, _] = self.parts();
        let schemes = ["https://", "http://", "oci://", "ssh://", "git://", "git@"];
        schemes.iter().any(|it| address.starts_with(it))
            && !name.starts_with(['.', '/'])
            && !name.contains("..")
    }
}

impl Builder<'_> {
    /// The folder of `remote`, which `reference` asks for. A file is in it as `file`.
    pub fn download(&self, remote: &Remote, reference: &Field) -> Outcome<Repository> {
        let not_rendered = |reason: &str| Mistake::not_rendered(reference, reason);
        let absent = || {
            let what = if matches!(remote, Remote::Chart { .. }) {
                "chart"
            } else {
                "source"
            };
            not_rendered(&format!("it needs a remote {what}"))
                .advising("--fetch-remote downloads it")
        };
        if !remote.is_on_a_network() {
            return Err(not_rendered("the address of its source is not on a network").into());
        }
        let (renderer, parts) = (self.side.renderer.ok_or_else(absent)?, remote.parts());
        let hash = Sha256::digest(parts.join("\0"));
        let name: String = hash[..16]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        let folder = renderer.options.cache.join(name);
        // One thread downloads it, and the others then find it.
        let turn = lock(&renderer.downloads)
            .entry(folder.clone())
            .or_default()
            .clone();
        let _turn = lock(&turn);
        let age = folder
            .metadata()
            .ok()
            .and_then(|it| it.modified().ok()?.elapsed().ok());
        let is_stale = remote.can_change() && age.is_some_and(|age| age > FRESH_FOR);
        if renderer.options.fetch_remote && (!folder.is_dir() || is_stale) {
            let failure = self
                .fetch(remote, &folder)?
                .err()
                .filter(|_| !folder.is_dir());
            if let Some(said) = failure {
                let said = said.replace(parts[0], &canonical_address(parts[0]));
                let message = format!(
                    "the download failed: {}",
                    said.lines().next().unwrap_or_default()
                );
                return Err(Mistake::failure(reference, message).into());
            }
        }
        let top = folder.canonicalize().map_err(|_| absent())?;
        self.side
            .files
            .call(&top, Path::new(&canonical_address(parts[0])).join(parts[1]));
        Ok(Repository {
            top,
            is_remote: true,
        })
    }

    fn fetch(&self, remote: &Remote, folder: &Path) -> Outcome<Result<(), String>> {
        let (renderer, failed) = (self.renderer()?, |error| Error::Run("a download", error));
        fs::create_dir_all(&renderer.options.cache).map_err(failed)?;
        let scratch = TempDir::new_in(&renderer.options.cache).map_err(failed)?;
        let content = scratch.path().join("content");
        fs::create_dir(&content).map_err(failed)?;
        let run = |program: Program, arguments: &[&str]| -> Outcome<Result<(), String>> {
            let mut command = Command::new(program.name);
            command.args(arguments).env("GIT_TERMINAL_PROMPT", "0");
            command.env("GIT_ALLOW_PROTOCOL", "https:http:ssh:git");
            command.env("HELM_CACHE_HOME", scratch.path().join("helm"));
            let printed = renderer.programs.run(command, &content);
            Ok(printed
                .map_err(|error| Stop::from(program.failed_to_start(error)))?
                .map(drop))
        };
        let fetched: Result<PathBuf, String> = match remote {
            Remote::File(address) => (renderer.options.get)(address)
                .and_then(|bytes| {
                    fs::write(content.join("file"), bytes).map_err(|it| it.to_string())
                })
                .map(|()| content.clone()),
            Remote::Git { address, revision } => {
                let fetch = ["fetch", "--quiet", "--depth=1", "--", address, revision];
                for step in [
                    &["init", "--quiet"][..],
                    &fetch,
                    &["checkout", "--quiet", "FETCH_HEAD"],
                ] {
                    if let Err(said) = run(GIT, step)? {
                        return Ok(Err(said));
                    }
                }
                fs::remove_dir_all(content.join(".git")).map_err(failed)?;
                Ok(content.clone())
            }
            Remote::Chart { .. } => {
                let arguments = pull_arguments(remote);
                run(
                    HELM,
                    &arguments.iter().map(String::as_str).collect::<Vec<_>>(),
                )?
                .and_then(|()| {
                    let folders = fs::read_dir(&content)
                        .into_iter()
                        .flatten()
                        .flatten()
                        .map(|it| it.path());
                    only(folders.filter(|it| it.join("Chart.yaml").is_file()))
                        .ok_or("it is no chart".into())
                })
            }
        };
        Ok(fetched.and_then(|fetched| {
            // The old copy goes with the scratch folder.
            _ = fs::rename(folder, scratch.path().join("old"));
            fs::rename(fetched, folder).map_err(|error| error.to_string())
        }))
    }
}

fn pull_arguments(remote: &Remote) -> Vec<String> {
    let [address, name, version] = remote.parts();
    let mut arguments = vec!["pull".to_owned(), "--untar".to_owned()];
    arguments.extend((!version.is_empty()).then(|| format!("--version={version}")));
    let Some(registry) = address.strip_prefix("oci://") else {
        arguments.extend([format!("--repo={address}"), "--".into(), name.into()]);
        return arguments;
    };
    let is_loopback =
        ["127.0.0.1", "localhost"].contains(&registry.split([':', '/']).next().unwrap_or_default());
    if is_loopback
        || matches!(
            remote,
            Remote::Chart {
                is_insecure: true,
                ..
            }
        )
    {
        arguments.push("--plain-http".into());
    }
    let chart = format!("{}/{name}", address.trim_end_matches('/'));
    arguments.push(chart.trim_end_matches('/').into());
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_address_are_equal() {
        for address in [
            "https://example.com/org/repo",
            "https://user:token@Example.com/org/repo.git/",
            "ssh://git@example.com:22/org/repo.git",
            "git@example.com:org/repo.git",
        ] {
            assert_eq!(canonical_address(address), "example.com/org/repo");
        }
    }

    #[test]
    fn a_base_is_split_as_kustomize_splits_it() {
        let split = |text| {
            Remote::of_base(text).map(|(it, path)| format!("{} {path}", it.parts().join(" ")))
        };
        for (reference, parts) in [
            (
                "github.com/a/b/c/d?ref=v1",
                "https://github.com/a/b  v1 c/d",
            ),
            (
                "https://example.com/a/b/c//d",
                "https://example.com/a/b/c  HEAD d",
            ),
            (
                "git@example.com:a/b.git/c?version=main",
                "git@example.com:a/b.git  main c",
            ),
            (
                "https://example.com/a/b/c.yaml",
                "https://example.com/a/b/c.yaml   ",
            ),
        ] {
            assert_eq!(split(reference).as_deref(), Some(parts));
        }
        assert_eq!(split("../base/a@b.yaml"), None);
    }
}
