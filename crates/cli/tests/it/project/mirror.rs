//! An HTTP server on loopback that answers, well or badly, as a test tells it to.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Clone)]
pub enum Reply {
    Body(Vec<u8>),
    Status(u16),
    /// Half of this body, and then the connection is closed.
    Cut(Vec<u8>),
    /// Half of this body, and then silence until the client leaves.
    Stall(Vec<u8>),
    /// A header that promises a terabyte.
    Huge,
}

#[derive(Default)]
struct State {
    replies: HashMap<String, Vec<Reply>>,
    requests: Vec<String>,
}

pub struct Mirror {
    pub address: String,
    state: Arc<Mutex<State>>,
}

impl Mirror {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let state = Arc::<Mutex<State>>::default();
        let shared = state.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = shared.clone();
                thread::spawn(move || answer(&stream, &state));
            }
        });
        Self { address, state }
    }

    /// Gives these replies in turn, and the last from then on.
    pub fn script(&self, path: &str, replies: &[Reply]) {
        let mut state = self.state.lock().unwrap();
        state.replies.insert(format!("/{path}"), replies.to_vec());
    }

    /// Serves `body`, and gives its address.
    pub fn serve(&self, path: &str, body: impl Into<Vec<u8>>) -> String {
        self.script(path, &[Reply::Body(body.into())]);
        format!("{}/{path}", self.address)
    }

    /// What was asked for since the last call.
    pub fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().unwrap().requests)
    }
}

fn answer(mut stream: &TcpStream, state: &Mutex<State>) -> io::Result<()> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let target = head.first().and_then(|line| line.split(' ').nth(1));
    let reply = state.lock().unwrap().reply_to(target.unwrap_or_default());
    let (status, length, sent) = match &reply {
        Reply::Body(body) => (200, body.len() as u64, &body[..]),
        Reply::Status(status) => (*status, 0, &[][..]),
        Reply::Cut(body) | Reply::Stall(body) => (200, body.len() as u64, &body[..body.len() / 2]),
        Reply::Huge => (200, 1 << 40, &[][..]),
    };
    write!(
        stream,
        "HTTP/1.1 {status} -\r\ncontent-length: {length}\r\nconnection: close\r\n\r\n"
    )?;
    stream.write_all(sent)?;
    if matches!(reply, Reply::Stall(_)) {
        io::copy(&mut stream, &mut io::sink())?;
    }
    Ok(())
}

impl State {
    fn reply_to(&mut self, target: &str) -> Reply {
        self.requests.push(target.to_owned());
        match self.replies.get_mut(target) {
            Some(replies) if replies.len() > 1 => replies.remove(0),
            Some(replies) => replies[0].clone(),
            None => Reply::Status(404),
        }
    }
}
