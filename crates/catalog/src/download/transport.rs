//! Reading a location, with time-outs, a size limit and a few attempts.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::http::Http;
use super::location::Location;
use super::{Progress, Settings};
use crate::{Error, Failure};

const ATTEMPTS: u32 = 3;

pub(super) struct Transport {
    http: Http,
    backoff: Duration,
    /// When a server that asked for a pause may be asked again. All threads wait for it.
    resume_at: Mutex<Instant>,
}

impl Transport {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            http: Http::new(settings),
            backoff: settings.backoff,
            resume_at: Mutex::new(Instant::now()),
        }
    }

    /// Has `consume` read up to `limit` bytes from `location`, from the start on each attempt.
    pub(super) fn read<T>(
        &self,
        location: &Location,
        limit: u64,
        report: &(dyn Fn(Progress) + Sync),
        mut consume: impl FnMut(&mut dyn Read) -> io::Result<T>,
    ) -> Result<T, Error> {
        let mut attempts = 1;
        loop {
            let outcome = self.open(location, limit).and_then(|inner| {
                let mut body = Body::new(inner, limit, report);
                consume(&mut body).map_err(|error| body.explain(&error))
            });
            match outcome {
                Ok(value) => return Ok(value),
                Err(cause) if cause.is_transient() && attempts < ATTEMPTS => {
                    if let Failure::Busy { wait, .. } = cause {
                        let mut resume_at = self.resume_at();
                        *resume_at = resume_at.max(Instant::now() + wait);
                    }
                    thread::sleep(self.backoff * attempts);
                    attempts += 1;
                }
                Err(cause) => {
                    return Err(Error::Download {
                        address: location.to_string(),
                        cause,
                        attempts,
                    });
                }
            }
        }
    }

    fn open(&self, location: &Location, limit: u64) -> Result<Box<dyn Read>, Failure> {
        match location {
            Location::Disk(path) => match File::open(path) {
                Ok(file) => Ok(Box::new(file)),
                Err(error) if error.kind() == ErrorKind::NotFound => Err(Failure::NotInFolder),
                Err(error) => Err(Failure::Unusable(error.to_string())),
            },
            Location::Web(url, host) => {
                let resume_at = *self.resume_at();
                thread::sleep(resume_at.saturating_duration_since(Instant::now()));
                self.http.open(url, *host, limit)
            }
        }
    }

    fn resume_at(&self) -> MutexGuard<'_, Instant> {
        self.resume_at
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// Counts what is read, and keeps the cause of a failure, which a decoder above it would hide.
struct Body<'a> {
    inner: Box<dyn Read>,
    received: u64,
    limit: u64,
    report: &'a dyn Fn(Progress),
    failure: Option<Failure>,
}

impl<'a> Body<'a> {
    fn new(inner: Box<dyn Read>, limit: u64, report: &'a dyn Fn(Progress)) -> Self {
        Self {
            inner,
            received: 0,
            limit,
            report,
            failure: None,
        }
    }

    fn explain(self, error: &io::Error) -> Failure {
        let unusable = || Failure::Unusable(error.to_string());
        self.failure.unwrap_or_else(unusable)
    }
}

impl Read for Body<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let failure = match self.inner.read(buffer) {
            Ok(count) if self.received + count as u64 <= self.limit => {
                self.received += count as u64;
                (self.report)(Progress::Received(count));
                return Ok(count);
            }
            Ok(_) => Failure::TooLarge(self.limit),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => ureq::Error::from(error).into(),
        };
        self.failure = Some(failure);
        Err(ErrorKind::Other.into())
    }
}

impl From<ureq::Error> for Failure {
    fn from(error: ureq::Error) -> Self {
        use ureq::Error as Http;
        match error {
            Http::Timeout(_) => Self::TimedOut,
            Http::Io(error) => match error.kind() {
                ErrorKind::TimedOut | ErrorKind::WouldBlock => Self::TimedOut,
                ErrorKind::UnexpectedEof
                | ErrorKind::ConnectionReset
                | ErrorKind::ConnectionAborted
                | ErrorKind::BrokenPipe => Self::Cut,
                // The first is how rustls refuses a certificate.
                ErrorKind::InvalidData | ErrorKind::IsADirectory => {
                    Self::Unusable(error.to_string())
                }
                _ => Self::Connection(error.to_string()),
            },
            Http::HostNotFound | Http::ConnectionFailed | Http::ConnectProxyFailed(_) => {
                Self::Connection(error.to_string())
            }
            _ => Self::Unusable(error.to_string()),
        }
    }
}
