//! An HTTP server on loopback that answers, well or badly, as a test tells it to.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

/// One answer.
#[derive(Clone)]
pub enum Reply {
    /// 200, with this body.
    Body(Vec<u8>),
    /// This status, with no body.
    Status(u16),
    /// This status, one line of header, and a body.
    WithHeader(u16, String, Vec<u8>),
    /// Half of this body, and then the connection is closed.
    Cut(Vec<u8>),
    /// Half of this body, and then silence until the client leaves.
    Stall(Vec<u8>),
    /// A header that promises a terabyte.
    Huge,
}

impl Reply {
    /// A redirect to `target`.
    pub fn redirect(target: &str) -> Self {
        Self::WithHeader(302, format!("location: {target}"), Vec::new())
    }
}

#[derive(Default)]
struct State {
    replies: HashMap<String, Vec<Reply>>,
    /// The lines of each request, with its body as the last.
    requests: Vec<Vec<String>>,
}

/// The server, which answers 404 unless it is told otherwise.
pub struct Server {
    /// Its address, with no slash at the end.
    pub address: String,
    state: Arc<Mutex<State>>,
}

impl Server {
    /// Starts one on a free port.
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
        self.take().iter().map(|it| target(it).to_owned()).collect()
    }

    /// The header `name` of each request since the last call.
    pub fn take_headers(&self, name: &str) -> Vec<Option<String>> {
        let value = |request: &Vec<String>| header(request, name).map(String::from);
        self.take().iter().map(value).collect()
    }

    /// The body of each request since the last call.
    pub fn take_bodies(&self) -> Vec<String> {
        self.take()
            .into_iter()
            .filter_map(|mut it| it.pop())
            .collect()
    }

    fn take(&self) -> Vec<Vec<String>> {
        std::mem::take(&mut self.state.lock().unwrap().requests)
    }
}

fn target(request: &[String]) -> &str {
    request[0].split(' ').nth(1).unwrap_or_default()
}

fn header<'a>(request: &'a [String], name: &str) -> Option<&'a str> {
    let mut pairs = request.iter().filter_map(|line| line.split_once(": "));
    Some(pairs.find(|pair| pair.0.eq_ignore_ascii_case(name))?.1)
}

fn answer(mut stream: &TcpStream, state: &Mutex<State>) -> io::Result<()> {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let mut request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let length = header(&request, "content-length").map_or(0, |it| it.parse().unwrap());
    request.push(io::read_to_string(reader.take(length))?);
    let is_head = request[0].starts_with("HEAD ");
    let reply = state.lock().unwrap().reply_to(request);
    let (status, length, sent) = match &reply {
        Reply::Body(body) => (200, body.len() as u64, &body[..]),
        Reply::Status(status) => (*status, 0, &[][..]),
        Reply::WithHeader(status, _, body) => (*status, body.len() as u64, &body[..]),
        Reply::Cut(body) | Reply::Stall(body) => (200, body.len() as u64, &body[..body.len() / 2]),
        Reply::Huge => (200, 1 << 40, &[][..]),
    };
    let extra = match &reply {
        Reply::WithHeader(_, line, _) => format!("{line}\r\n"),
        _ => String::new(),
    };
    write!(
        stream,
        "HTTP/1.1 {status} -\r\n{extra}content-length: {length}\r\nconnection: close\r\n\r\n"
    )?;
    stream.write_all(if is_head { &[] } else { sent })?;
    if matches!(reply, Reply::Stall(_)) {
        io::copy(&mut stream, &mut io::sink())?;
    }
    Ok(())
}

impl State {
    fn reply_to(&mut self, request: Vec<String>) -> Reply {
        let replies = self.replies.get_mut(target(&request));
        self.requests.push(request);
        match replies {
            Some(replies) if replies.len() > 1 => replies.remove(0),
            Some(replies) => replies[0].clone(),
            None => Reply::Status(404),
        }
    }
}
