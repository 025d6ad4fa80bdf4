//! The store of downloads, as the command line sets it up.

use std::io::{self, IsTerminal};
use std::sync::Mutex;

use indicatif::{HumanBytes, ProgressBar, ProgressStyle};
use kubemodel_catalog::{Progress, Settings, Store};

/// The flag that every command which may download takes.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct Downloads {
    /// Never connect: use only what is in the cache
    #[arg(long, env = "KUBEMODEL_OFFLINE", value_parser = clap::builder::FalseyValueParser::new())]
    pub offline: bool,
}

impl Downloads {
    /// The store that the environment describes, with a progress bar if a person is watching.
    pub fn store(self) -> anyhow::Result<Store> {
        let store = Store::new(Settings {
            offline: self.offline,
            ..Settings::from_env()?
        });
        if !io::stderr().is_terminal() {
            return Ok(store);
        }
        let meter = Mutex::new(Meter {
            bar: ProgressBar::hidden(),
            bytes: 0,
        });
        Ok(store.on_progress(move |progress| {
            if let Ok(mut meter) = meter.lock() {
                meter.show(progress);
            }
        }))
    }
}

struct Meter {
    bar: ProgressBar,
    bytes: u64,
}

impl Meter {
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
