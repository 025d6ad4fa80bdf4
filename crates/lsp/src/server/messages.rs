//! What each of the client's messages does.

use std::io;
use std::time::Duration;

use kubemodel_files::KUSTOMIZATION_NAMES;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::{Value, json};

use super::{Event, PAUSE, Phase, Server, notify, send};
use crate::document::Document;
use crate::requests::{ADD_PACKAGE, Answers, capabilities};
use crate::{jobs, uri};

const WATCHED: &str = "**/{*.yaml,*.yml,*.json,kubemodel.toml,kubemodel.lock}";

fn refuse(id: RequestId, code: ErrorCode, message: impl ToString) -> io::Result<()> {
    send(Response::new_err(id, code as i32, message.to_string()))
}

impl Server {
    pub(super) fn receive(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Request(request) => self.answer(request),
            Message::Notification(it) if self.phase == Phase::Running => self.take_note(&it),
            _ => Ok(()),
        }
    }

    /// Each request is answered before the next is read, so there is never one to cancel.
    fn answer(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        match (self.phase, method.as_str()) {
            (Phase::Starting, "initialize") => self.initialize(id, &params),
            (Phase::Starting, _) => refuse(
                id,
                ErrorCode::ServerNotInitialized,
                "initialize comes first",
            ),
            (Phase::ShutDown, _) | (_, "initialize") => refuse(
                id,
                ErrorCode::InvalidRequest,
                "it is too late for this request",
            ),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                send(Response::new_ok(id, ()))
            }
            (_, "workspace/executeCommand") => match params["arguments"][0].as_str() {
                Some(name) if params["command"] == ADD_PACKAGE => {
                    let (permissions, name) = (self.permissions, name.to_owned());
                    self.spawn(move || Event::Added(id, jobs::add_package(permissions, &name)))
                }
                _ => refuse(
                    id,
                    ErrorCode::InvalidParams,
                    format!("the only command is {ADD_PACKAGE} NAME"),
                ),
            },
            _ => {
                self.publish()?;
                let Some(check) = &self.check else {
                    return send(Response::new_ok(id, ()));
                };
                let answers = Answers {
                    check,
                    open: &self.open,
                    verdicts: &self.verdicts,
                };
                match answers.to(&method, &params) {
                    Some(Ok(result)) => send(Response::new_ok(id, result)),
                    Some(Err(error)) => refuse(id, ErrorCode::InvalidParams, error),
                    None => refuse(
                        id,
                        ErrorCode::MethodNotFound,
                        format!("there is no method {method}"),
                    ),
                }
            }
        }
    }

    fn initialize(&mut self, id: RequestId, params: &Value) -> io::Result<()> {
        let root = params["workspaceFolders"][0]["uri"]
            .as_str()
            .or(params["rootUri"].as_str());
        self.permissions = jobs::Permissions {
            has_folder: root
                .and_then(uri::to_path)
                .is_some_and(|it| std::env::set_current_dir(it).is_ok()),
            is_trusted: params["initializationOptions"]["trusted"] == true,
        };
        self.can_watch = params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]
            == true;
        self.phase = Phase::Running;
        let about = json!({"name": "kubemodel", "version": env!("CARGO_PKG_VERSION")});
        send(Response::new_ok(
            id,
            json!({"capabilities": capabilities(), "serverInfo": about}),
        ))?;
        self.set_index(jobs::index(self.permissions, &self.unsaved()))
    }

    pub(super) fn finish_adding(
        &mut self,
        id: RequestId,
        outcome: Result<(), String>,
    ) -> io::Result<()> {
        self.indexing.request(Duration::ZERO);
        match outcome {
            Ok(()) => send(Response::new_ok(id, ())),
            Err(cause) => refuse(id, ErrorCode::RequestFailed, cause),
        }
    }

    fn take_note(&mut self, Notification { method, params }: &Notification) -> io::Result<()> {
        let about = &params["textDocument"];
        match method.as_str() {
            "initialized" if self.can_watch => {
                let method = "workspace/didChangeWatchedFiles";
                let watch = json!({"id": method, "method": method, "registerOptions": {"watchers": [{"globPattern": WATCHED}]}});
                send(Request::new(
                    0.into(),
                    "client/registerCapability".into(),
                    json!({"registrations": [watch]}),
                ))?;
            }
            "textDocument/didOpen" => self.set_text(about, &about["text"])?,
            "textDocument/didChange" => {
                let whole = params["contentChanges"].as_array().and_then(|it| it.last());
                if let Some(change) = whole.filter(|it| it["range"].is_null()) {
                    self.set_text(about, &change["text"])?;
                }
            }
            "textDocument/didSave" => {
                self.indexing.request(Duration::ZERO);
                if self.renders {
                    self.rendering.request(Duration::ZERO);
                }
            }
            "textDocument/didClose" => self.close(about)?,
            "workspace/didChangeWatchedFiles" => self.indexing.request(PAUSE),
            _ => {}
        }
        Ok(())
    }

    fn set_text(&mut self, about: &Value, text: &Value) -> io::Result<()> {
        let name = about["uri"].as_str().unwrap_or_default();
        let is_manifest = |path: &std::path::PathBuf| {
            kubemodel_files::has_extension(path)
                || KUSTOMIZATION_NAMES.iter().any(|it| path.ends_with(it))
        };
        let Some((path, text)) = uri::to_path(name).filter(is_manifest).zip(text.as_str()) else {
            return Ok(());
        };
        let document = Document::new(name.into(), about["version"].as_i64(), text);
        let earlier = self
            .open
            .remove(&path)
            .unwrap_or_else(|| Document::read(&path));
        if earlier.text != document.text || !self.permissions.has_folder {
            self.rendered.remove(&path);
            self.indexing.request(PAUSE);
        }
        self.open.insert(path.clone(), document);
        self.stale.insert(path);
        match self.check {
            Some(_) => Ok(()),
            None => self.set_index(jobs::index(self.permissions, &self.unsaved())),
        }
    }

    fn close(&mut self, about: &Value) -> io::Result<()> {
        let path = about["uri"].as_str().and_then(uri::to_path);
        let Some((path, document)) = path.and_then(|it| self.open.remove_entry(&it)) else {
            return Ok(());
        };
        self.verdicts.remove(&path);
        if document.text != Document::read(&path).text {
            self.indexing.request(PAUSE);
        }
        self.stale
            .extend(self.rendered.contains_key(&path).then_some(path));
        notify(
            "textDocument/publishDiagnostics",
            json!({"uri": document.uri, "diagnostics": []}),
        )
    }
}
