//! The flag that forbids downloads, and the progress bar of downloads and builds.

use std::io::{self, IsTerminal};
use std::sync::Mutex;

use indicatif::{HumanBytes, ProgressBar, ProgressStyle};
use kubemodel_catalog::{Progress, Settings, Store};
use kubemodel_workspace::Observer;

use crate::output;

/// The flag that every command which may download takes.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct Downloads {
    /// Never connect: use only what is in the cache
    #[arg(long, env = "KUBEMODEL_OFFLINE", value_parser = clap::builder::FalseyValueParser::new())]
    pub offline: bool,
}

impl Downloads {
    /// The store that the environment describes, for a command that has no workspace.
    pub fn store(self) -> anyhow::Result<Store> {
        let store = Store::new(Settings {
            offline: self.offline,
            ..Settings::from_env()?
        });
        let terminal = Terminal::new();
        Ok(store.on_progress(move |progress| terminal.progress(progress)))
    }
}

/// Writes warnings to standard error, and a progress bar too if that is a terminal.
pub struct Terminal(Option<Mutex<Meter>>);

impl Terminal {
    pub fn new() -> Self {
        let meter = || Meter {
            bar: ProgressBar::hidden(),
            bytes: 0,
        };
        Self(io::stderr().is_terminal().then(meter).map(Mutex::new))
    }
}

impl Observer for Terminal {
    fn progress(&self, progress: Progress) {
        if let Some(Ok(mut meter)) = self.0.as_ref().map(Mutex::lock) {
            meter.show(progress);
        }
    }

    fn rendered(&self, done: usize, known: usize) {
        if let Some(Ok(mut meter)) = self.0.as_ref().map(Mutex::lock) {
            meter.show_roots(done, known);
        }
    }

    fn warning(&self, message: &str) {
        output::warn(message);
    }

    fn note(&self, message: &str) {
        output::note(message);
    }
}

struct Meter {
    bar: ProgressBar,
    bytes: u64,
}

impl Meter {
    fn show_roots(&mut self, done: usize, known: usize) {
        if known == 0 {
            return self.bar.finish_and_clear();
        }
        if self.bar.is_hidden() || self.bar.is_finished() {
            let style = ProgressStyle::with_template("Rendering [{bar:30}] {pos}/{len}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
            self.bar = ProgressBar::new(0).with_style(style.progress_chars("=> "));
        }
        self.bar.set_length(known as u64);
        self.bar.set_position(done as u64);
    }

    fn show(&mut self, progress: Progress) {
        match progress {
            Progress::Began(files) => {
                let style =
                    ProgressStyle::with_template("Downloading [{bar:30}] {pos}/{len} {msg}");
                let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
                self.bar = ProgressBar::new(files as u64).with_style(style.progress_chars("=> "));
                self.bytes = 0;
                self.bar.tick();
            }
            Progress::Received(bytes) => {
                self.bytes += bytes as u64;
                self.bar.set_message(HumanBytes(self.bytes).to_string());
            }
            Progress::Completed => self.bar.inc(1),
            Progress::Ended => self.bar.finish_and_clear(),
        }
    }
}
