//! Timing two commands in turns, so that a change in the machine's load falls on both.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fmt, fs};

use anyhow::{Context, Result, ensure};

pub struct Bench {
    pub kubemodel: PathBuf,
    pub scratch: PathBuf,
    pub runs: usize,
}

/// Prepares one run, untimed, and gives the command to time.
pub type Prepare<'a> = &'a dyn Fn() -> Result<Command>;

struct Cost {
    time: Duration,
    mebibytes: Option<f64>,
}

/// The program of this name on the PATH.
pub fn installed(name: &str) -> Option<PathBuf> {
    let file = Path::new(name).with_extension(env::consts::EXE_EXTENSION);
    let path = env::var_os("PATH")?;
    env::split_paths(&path)
        .map(|folder| folder.join(&file))
        .find(|file| file.is_file())
}

/// The files under `folder`, in the order of their names.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let path = entry?.path();
        found.extend(if path.is_dir() {
            files(&path)?
        } else {
            vec![path]
        });
    }
    found.sort();
    Ok(found)
}

impl Bench {
    /// Prints a row of the table. `other` is `None` if the peer is not installed.
    pub fn compare(
        &self,
        work: &str,
        ours: Prepare<'_>,
        name: &str,
        other: Option<Prepare<'_>>,
    ) -> Result<()> {
        let sides: Vec<Prepare<'_>> = [ours].into_iter().chain(other).collect();
        let mut times = vec![Vec::new(); sides.len()];
        // The first round warms the caches, and does not count.
        for _ in 0..=self.runs {
            for (prepare, times) in sides.iter().zip(&mut times) {
                times.push(time(prepare()?)?);
            }
        }
        let mut costs = Vec::new();
        for (prepare, mut times) in sides.iter().zip(times) {
            times[1..].sort();
            costs.push(Cost {
                time: times[1 + self.runs / 2],
                mebibytes: self.peak_memory(&prepare()?),
            });
        }
        match &costs[..] {
            [ours, other] => {
                let time = ours.time.div_duration_f64(other.time);
                let memory = ours
                    .mebibytes
                    .zip(other.mebibytes)
                    .map(|(a, b)| format!("{:.2}×", a / b));
                println!(
                    "| {work} | {ours} | {name}: {other} | {time:.3}× | {} |",
                    memory.unwrap_or_default()
                );
            }
            _ => println!("| {work} | {} | {name} is not installed | | |", costs[0]),
        }
        Ok(())
    }

    /// Asks GNU time, where there is one.
    fn peak_memory(&self, command: &Command) -> Option<f64> {
        let report = self.scratch.join("memory");
        let mut timed = Command::new(installed("time")?);
        timed
            .args(["--quiet", "--format=%M", "--output"])
            .arg(&report);
        timed.arg(command.get_program()).args(command.get_args());
        timed.envs(
            command
                .get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        );
        if let Some(folder) = command.get_current_dir() {
            timed.current_dir(folder);
        }
        time(timed).ok()?;
        Some(
            fs::read_to_string(report)
                .ok()?
                .trim()
                .parse::<f64>()
                .ok()?
                / 1024.0,
        )
    }
}

/// Exit code 1 is a validator's verdict on the workload, unless it comes with an error message.
fn time(mut command: Command) -> Result<Duration> {
    command.stdout(Stdio::null());
    let began = Instant::now();
    let output = command.output()?;
    let elapsed = began.elapsed();
    let is_verdict = output.status.code() == Some(1) && output.stderr.is_empty();
    let message = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success() || is_verdict,
        "{command:?} failed: {message}"
    );
    Ok(elapsed)
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.time.as_secs_f64() {
            seconds @ 1.0.. => write!(formatter, "{seconds:.2} s")?,
            seconds => write!(formatter, "{:.1} ms", seconds * 1000.0)?,
        }
        self.mebibytes
            .map_or(Ok(()), |size| write!(formatter, ", {size:.0} MiB"))
    }
}
