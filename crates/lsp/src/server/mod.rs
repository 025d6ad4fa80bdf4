//! The state of one session, and the loop that keeps it up to date.

mod messages;

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use kubemodel_catalog::Project;
use kubemodel_check::Resource;
use kubemodel_workspace::manifests::Unsaved;
use kubemodel_workspace::{Check, CheckOptions};
use lsp_server::{Message, Notification, RequestId};
use serde_json::{Value, json};

use crate::diagnostics::Texts;
use crate::document::Document;
use crate::jobs::{self, Index, Permissions, Rendered};
use crate::uri;

/// The workspace is read again once typing has paused for this long.
const PAUSE: Duration = Duration::from_millis(300);

pub(crate) enum Event {
    Message(Message),
    Malformed,
    Closed,
    Indexed(Box<Index>),
    Rendered(Result<Rendered, String>),
    Added(RequestId, Result<(), String>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

/// Work in the background, of which one runs at a time.
#[derive(Default)]
struct Job {
    due: Option<Instant>,
    is_running: bool,
}

pub(crate) struct Server {
    events: Sender<Event>,
    phase: Phase,
    permissions: Permissions,
    can_watch: bool,
    open: HashMap<PathBuf, Document>,
    check: Option<Check>,
    fault: Option<String>,
    renders: bool,
    /// Those of each open text.
    verdicts: HashMap<PathBuf, Vec<Resource>>,
    rendered: Rendered,
    /// These keep the builds from one rendering to the next.
    render_options: CheckOptions,
    /// The files whose diagnostics are out of date.
    stale: BTreeSet<PathBuf>,
    indexing: Job,
    rendering: Job,
}

impl Job {
    fn request(&mut self, delay: Duration) {
        self.due = Some(Instant::now() + delay);
    }

    fn wait(&self) -> Option<Duration> {
        Some(
            self.due
                .filter(|_| !self.is_running)?
                .saturating_duration_since(Instant::now()),
        )
    }

    /// Whether it is to start now, in which case it counts as running.
    fn start(&mut self) -> bool {
        let is_due = self.wait().is_some_and(|it| it.is_zero());
        if is_due {
            (self.due, self.is_running) = (None, true);
        }
        is_due
    }
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

fn notify(method: &str, params: Value) -> io::Result<()> {
    send(Notification::new(method.into(), params))
}

fn warn(message: &str) -> io::Result<()> {
    notify(
        "window/showMessage",
        json!({"type": 2, "message": format!("kubemodel: {message}")}),
    )
}

/// The library's responses need an id, and such a message has none that is known.
fn refuse_malformed() -> io::Result<()> {
    let error = json!({"code": lsp_server::ErrorCode::ParseError as i32, "message": "the message is not JSON-RPC"});
    let (body, mut out) = (
        json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string(),
        io::stdout().lock(),
    );
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    out.flush()
}

impl Server {
    pub fn new(events: Sender<Event>) -> Self {
        Self {
            events,
            phase: Phase::Starting,
            permissions: Permissions::default(),
            can_watch: false,
            open: HashMap::new(),
            check: None,
            fault: None,
            renders: false,
            verdicts: HashMap::new(),
            rendered: Rendered::new(),
            render_options: CheckOptions::default(),
            stale: BTreeSet::new(),
            indexing: Job::default(),
            rendering: Job::default(),
        }
    }

    pub fn run(mut self, events: &Receiver<Event>) -> io::Result<bool> {
        loop {
            let wait = self
                .indexing
                .wait()
                .into_iter()
                .chain(self.rendering.wait())
                .min();
            // A burst of keystrokes is judged once.
            for event in events
                .recv_timeout(wait.unwrap_or(Duration::MAX))
                .into_iter()
                .chain(events.try_iter())
            {
                match event {
                    Event::Message(Message::Notification(it)) if it.method == "exit" => {
                        return Ok(self.phase == Phase::ShutDown);
                    }
                    Event::Closed => return Ok(self.phase == Phase::ShutDown),
                    Event::Message(message) => self.receive(message)?,
                    Event::Malformed => refuse_malformed()?,
                    Event::Indexed(index) => self.set_index(*index)?,
                    Event::Rendered(rendered) => self.set_rendered(rendered)?,
                    Event::Added(id, outcome) => self.finish_adding(id, outcome)?,
                }
            }
            self.publish()?;
            self.start_jobs()?;
        }
    }

    fn unsaved(&self) -> Unsaved {
        self.open
            .iter()
            .map(|(path, it)| (path.clone(), it.text.clone()))
            .collect()
    }

    fn spawn(&self, work: impl FnOnce() -> Event + Send + 'static) -> io::Result<()> {
        let events = self.events.clone();
        jobs::thread()
            .spawn(move || _ = events.send(work()))
            .map(drop)
    }

    fn start_jobs(&mut self) -> io::Result<()> {
        let permissions = self.permissions;
        if self.indexing.start() {
            let unsaved = self.unsaved();
            self.spawn(move || Event::Indexed(jobs::index(permissions, &unsaved).into()))?;
        }
        if self.rendering.start() {
            let options = self.render_options.clone();
            self.spawn(move || Event::Rendered(jobs::render(permissions, options)))?;
        }
        Ok(())
    }

    fn set_index(&mut self, index: Index) -> io::Result<()> {
        (self.check, self.renders, self.indexing.is_running) = (index.check, index.renders, false);
        self.stale.extend(self.open.keys().cloned());
        if !self.renders {
            self.stale
                .extend(std::mem::take(&mut self.rendered).into_keys());
        }
        if index.fault == self.fault {
            return Ok(());
        }
        self.fault = index.fault;
        let advice = if self.permissions.is_trusted {
            ""
        } else {
            "; nothing is downloaded until the workspace is trusted"
        };
        let message = self
            .fault
            .as_ref()
            .map(|it| format!("custom kinds may go unchecked: {it}{advice}"));
        if let Some(file) = Project::find() {
            let start = json!({"line": 0, "character": 0});
            let diagnostic = |it| json!({"range": {"start": start, "end": start}, "severity": 1, "source": "kubemodel", "message": it});
            let diagnostics: Vec<_> = message.iter().map(diagnostic).collect();
            notify(
                "textDocument/publishDiagnostics",
                json!({"uri": uri::of_path(&uri::real(&file)), "diagnostics": diagnostics}),
            )?;
        }
        message.map_or(Ok(()), |it| warn(&it))
    }

    fn set_rendered(&mut self, rendered: Result<Rendered, String>) -> io::Result<()> {
        self.rendering.is_running = false;
        let mut rendered = match rendered {
            Ok(rendered) => rendered,
            Err(cause) => return warn(&format!("nothing is rendered: {cause}")),
        };
        // The places are those of the saved text.
        rendered.retain(|path, _| {
            self.open
                .get(path)
                .is_none_or(|it| it.text == Document::read(path).text)
        });
        self.stale
            .extend(rendered.keys().chain(self.rendered.keys()).cloned());
        self.rendered = rendered;
        Ok(())
    }

    fn publish(&mut self) -> io::Result<()> {
        let Some(check) = &mut self.check else {
            return Ok(());
        };
        for path in std::mem::take(&mut self.stale) {
            let document = self.open.get(&path);
            if let Some(document) = document {
                self.verdicts
                    .insert(path.clone(), check.judge_text(&path, &document.text)?);
            }
            let written = self.verdicts.get(&path).into_iter().flatten();
            let written: Vec<_> = written.flat_map(|it| &it.findings).collect();
            let built = self.rendered.get(&path).map_or(&[][..], Vec::as_slice);
            let document = document.cloned().unwrap_or_else(|| Document::read(&path));
            notify(
                "textDocument/publishDiagnostics",
                Texts::new(&self.open).publication(&document, &written, built),
            )?;
        }
        Ok(())
    }
}
