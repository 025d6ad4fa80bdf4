//! A sandbox that starts with some files, for tests that read the whole output.

use std::path::PathBuf;

use serde_json::Value;
use snapbox::cmd::Command;

use crate::project::sandbox::Sandbox;

pub struct Folder(pub Sandbox);

pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Sandbox::new();
        files
            .iter()
            .for_each(|(name, text)| sandbox.write(name, text));
        Self(sandbox)
    }

    pub fn path(&self) -> PathBuf {
        self.0.path("")
    }

    pub fn command(&self, line: &str) -> Command {
        Command::from_std(self.0.command(line.trim_end()))
    }

    pub fn run(&self, line: &str) -> Outcome {
        self.pipe("", line)
    }

    pub fn pipe(&self, input: &str, line: &str) -> Outcome {
        Outcome::of(self.command(line).stdin(input))
    }
}

impl Outcome {
    pub fn of(command: Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}
