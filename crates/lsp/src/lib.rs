//! Internal to kubemodel: the language server.
//!
//! One thread answers the client, from an index of the workspace: a `Check` whose input has been read and
//! not judged. After a keystroke it judges only that text. Other threads read the client's messages, read
//! the workspace again once typing pauses, and render. Each sends the first an `Event`.

mod diagnostics;
mod document;
mod jobs;
mod requests;
mod server;
mod uri;

use std::io::{self, ErrorKind};
use std::sync::mpsc::{self, Sender};

use lsp_server::Message;

use server::{Event, Server};

/// Serves one client on standard input and output. It gives whether the client shut it down in order.
pub fn serve() -> io::Result<bool> {
    let (sender, events) = mpsc::channel();
    let for_reader = sender.clone();
    std::thread::spawn(move || read_messages(&for_reader));
    let run = move || Server::new(sender).run(&events);
    jobs::thread()
        .spawn(run)?
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// The library's own reader would stop at the first message that it cannot decode.
fn read_messages(events: &Sender<Event>) {
    loop {
        _ = match Message::read(&mut io::stdin().lock()) {
            Ok(Some(message)) => events.send(Event::Message(message)),
            Err(error) if error.kind() == ErrorKind::InvalidData => events.send(Event::Malformed),
            Ok(None) | Err(_) => break,
        };
    }
    _ = events.send(Event::Closed);
}
