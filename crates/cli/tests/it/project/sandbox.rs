//! A folder to work in, with a cache and a mirror of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::mirror::Mirror;

pub struct Sandbox {
    root: TempDir,
    pub mirror: Mirror,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self {
            root: TempDir::new().unwrap(),
            mirror: Mirror::start(),
        };
        fs::create_dir(sandbox.path("")).unwrap();
        sandbox
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.path().join("work").join(path)
    }

    pub fn cache(&self) -> PathBuf {
        self.root.path().join("cache")
    }

    pub fn empty_cache(&self) {
        fs::remove_dir_all(self.cache()).unwrap();
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    /// Copies the files under `folder` to `path`.
    pub fn copy(&self, folder: &Path, path: &str) {
        for (file, content) in files_under(folder) {
            self.write(Path::new(path).join(file).to_str().unwrap(), content);
        }
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn replace(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{text}");
        self.write(path, text.replace(from, to));
    }

    /// Every file with content, in the cache and in the working folder.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut files = BTreeMap::new();
        collect(self.root.path(), &mut files);
        files.retain(|_, content| !content.is_empty());
        files
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kubemodel"));
        command
            .args(line.split(' '))
            .current_dir(self.path(""))
            .env_clear();
        command.envs(std::env::var_os("SYSTEMROOT").map(|value| ("SYSTEMROOT", value)));
        command
            .env("KUBEMODEL_MIRROR", &self.mirror.address)
            .env("KUBEMODEL_CACHE", self.cache());
        command.env("KUBECONFIG", self.path("kubeconfig"));
        command
    }

    /// Runs `kubemodel line`, and expects it to exit with `code` and to say `words`.
    #[track_caller]
    pub fn expect(&self, line: &str, code: i32, words: &str) -> String {
        expect(&mut self.command(line), code, words)
    }
}

#[track_caller]
pub fn expect(command: &mut Command, code: i32, words: &str) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(code), "{said}");
    assert!(said.contains(words), "expected {words:?} in: {said}");
    said
}

/// Each file's content, by its path within `folder`.
pub fn files_under(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    collect(folder, &mut files);
    let within =
        |(path, content): (PathBuf, _)| (path.strip_prefix(folder).unwrap().into(), content);
    files.into_iter().map(within).collect()
}

fn collect(folder: &Path, files: &mut BTreeMap<PathBuf, Vec<u8>>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        match fs::read(&path) {
            Ok(content) => drop(files.insert(path, content)),
            Err(_) => collect(&path, files),
        }
    }
}
