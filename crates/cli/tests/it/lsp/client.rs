//! A small client of the language server.

use std::ffi::OsStr;
use std::io::{BufReader, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use kubemodel_testbed::Running;
use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

use crate::folder::Folder;

pub struct Client {
    input: ChildStdin,
    messages: Receiver<Message>,
    published: Vec<Value>,
    root: String,
    last_number: i32,
    _server: Running,
}

impl Client {
    pub fn start(folder: &Folder, is_trusted: bool) -> Self {
        Self::launch(folder.0.command("lsp"), folder, is_trusted)
    }

    pub fn start_with_mirror(folder: &Folder, mirror: &OsStr) -> Self {
        let mut command = folder.0.command("lsp");
        command.env("KUBEMODEL_MIRROR", mirror);
        Self::launch(command, folder, false)
    }

    fn launch(mut command: Command, folder: &Folder, is_trusted: bool) -> Self {
        command.env("PATH", std::env::var_os("PATH").unwrap());
        let mut server = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut output, (sender, messages)) = (
            BufReader::new(server.stdout.take().unwrap()),
            mpsc::channel(),
        );
        std::thread::spawn(move || {
            while let Some(read) = Message::read(&mut output).transpose() {
                read.into_iter().for_each(|it| _ = sender.send(it));
            }
        });
        let mut client = Self {
            input: server.stdin.take().unwrap(),
            messages,
            published: Vec::new(),
            root: format!("file://{}", folder.path().canonicalize().unwrap().display()),
            last_number: 0,
            _server: Running(server),
        };
        let params = json!({"rootUri": client.root, "capabilities": {}, "initializationOptions": {"trusted": is_trusted}});
        client.request("initialize", params).unwrap();
        client.notify("initialized", json!({}));
        client
    }

    pub fn document(&self, file: &str) -> Value {
        json!({"uri": format!("{}/{file}", self.root)})
    }

    pub fn send_raw(&mut self, body: &str) {
        write!(self.input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params))
            .write(&mut self.input)
            .unwrap();
    }

    fn next(&mut self) -> Message {
        let message = self.messages.recv_timeout(Duration::from_secs(60));
        let message = message.unwrap_or_else(|it| {
            panic!(
                "{it}, after {:?}",
                self.published.iter().rev().take(3).collect::<Vec<_>>()
            )
        });
        if let Message::Notification(it) = &message {
            self.published.push(it.params.clone());
        }
        message
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.last_number += 1;
        let request = Request::new(self.last_number.into(), method.into(), params);
        Message::from(request).write(&mut self.input).unwrap();
        loop {
            if let Message::Response(response) = self.next() {
                return response.response_result;
            }
        }
    }

    /// Opens `file` with `text`, or changes it to that.
    pub fn set(&mut self, file: &str, text: &str) {
        let mut document = self.document(file);
        (document["text"], document["version"]) = (text.into(), self.last_number.into());
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn save(&mut self, file: &str) {
        self.notify(
            "textDocument/didSave",
            json!({"textDocument": self.document(file)}),
        );
    }

    /// Asks about the end of `before`, with which the file starts.
    pub fn ask(&mut self, method: &str, file: &str, before: &str) -> Value {
        let line = before.rsplit('\n').next().unwrap();
        let position =
            json!({"line": before.matches('\n').count(), "character": line.encode_utf16().count()});
        let params = json!({"textDocument": self.document(file), "position": position, "range": {"start": position, "end": position}});
        self.request(&format!("textDocument/{method}"), params)
            .unwrap()
    }

    /// Sets a text, and asks about the place of its `‸`.
    pub fn ask_at(&mut self, method: &str, file: &str, marked: &str) -> Value {
        self.set(file, &marked.replace('‸', ""));
        self.ask(method, file, marked.split('‸').next().unwrap())
    }

    /// The diagnostics of `file`, once they are as `LINE:COLUMN RULE` in `expected`.
    pub fn expect(&mut self, file: &str, expected: &[&str]) -> Value {
        self.ask("hover", file, "");
        let uri = self.document(file)["uri"].take();
        let describe = |it: &Value| {
            format!(
                "{}:{} {}",
                it["range"]["start"]["line"],
                it["range"]["start"]["character"],
                it["code"].as_str().unwrap_or("-")
            )
        };
        loop {
            let latest = self
                .published
                .iter()
                .rfind(|it| it["uri"] == uri)
                .map(|it| &it["diagnostics"]);
            if let Some(all) = latest.filter(|it| {
                it.as_array()
                    .unwrap()
                    .iter()
                    .map(describe)
                    .eq(expected.iter().copied())
            }) {
                return all.clone();
            }
            self.next();
        }
    }
}
