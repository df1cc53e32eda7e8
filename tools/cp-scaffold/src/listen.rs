//! Takes the extension's POSTs, on loopback only.
//!
//! This is a few lines on `httparse`, not a server crate, to keep every read bounded in size and time.

use anyhow::{Context, Result, anyhow};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

const MAX_HEAD: u64 = 16 << 10;
const MAX_BODY: u64 = 16 << 20;
const PATIENCE: Duration = Duration::from_secs(5);
const EXTENSION_ORIGINS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

pub struct Listener(TcpListener);

struct Refusal {
    status: &'static str,
    reason: &'static str,
}

const MALFORMED: Refusal =
    Refusal { status: "400 Bad Request", reason: "it is malformed or cut short" };

impl Listener {
    pub fn bind(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        Ok(Self(listener.with_context(|| format!("cannot listen on port {port}"))?))
    }

    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.0.local_addr()?)
    }

    /// Gives `handle` each body, or the reason for refusing a request, one at a time and for ever.
    /// It returns whether it could use the body.
    pub fn serve(&self, handle: impl FnMut(Result<Vec<u8>>) -> bool + Send) {
        let handle = &Mutex::new(handle);
        thread::scope(|scope| {
            // A thread each, so that one stalled client holds up no other.
            for stream in self.0.incoming().flatten() {
                scope.spawn(move || {
                    let request = read_body(&stream);
                    let refused = request.as_ref().err().map(|refusal| refusal.status);
                    let body =
                        request.map_err(|refusal| anyhow!("refused a request: {}", refusal.reason));
                    let was_used = handle.lock().is_ok_and(|mut handle| handle(body));
                    let _ = respond(
                        &stream,
                        refused.unwrap_or(if was_used { "200 OK" } else { MALFORMED.status }),
                    );
                });
            }
        });
    }
}

fn read_body(mut stream: &TcpStream) -> Result<Vec<u8>, Refusal> {
    stream.set_read_timeout(Some(PATIENCE)).or(Err(MALFORMED))?;
    let mut reader = BufReader::new(stream).take(MAX_HEAD);
    let mut head = Vec::new();
    while httparse::Request::new(&mut [httparse::EMPTY_HEADER; 64])
        .parse(&head)
        .or(Err(MALFORMED))?
        .is_partial()
    {
        reader.read_until(b'\n', &mut head).ok().filter(|&count| count > 0).ok_or(MALFORMED)?;
    }
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head).or(Err(MALFORMED))?;
    let values = |name: &'static str| {
        let matching =
            request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
        matching.map(|header| String::from_utf8_lossy(header.value))
    };

    // A browser names the origin of every POST, and a page cannot pose as an extension.
    if !values("Origin")
        .all(|origin| EXTENSION_ORIGINS.iter().any(|scheme| origin.starts_with(scheme)))
    {
        return Err(Refusal { status: "403 Forbidden", reason: "it comes from a web page" });
    }
    if request.method != Some("POST") {
        return Err(Refusal { status: "405 Method Not Allowed", reason: "it is not a POST" });
    }
    let no_length =
        Refusal { status: "411 Length Required", reason: "it has no valid Content-Length" };
    let length: u64 =
        values("Content-Length").next().and_then(|n| n.parse().ok()).ok_or(no_length)?;
    if length > MAX_BODY {
        return Err(Refusal { status: "413 Content Too Large", reason: "its body is over 16 MiB" });
    }
    if values("Expect").next().is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").or(Err(MALFORMED))?;
    }
    let mut body = Vec::new();
    reader.set_limit(length);
    reader.read_to_end(&mut body).ok().filter(|&count| count as u64 == length).ok_or(MALFORMED)?;
    Ok(body)
}

fn respond(mut stream: &TcpStream, status: &str) -> io::Result<()> {
    stream.write_all(
        format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").as_bytes(),
    )?;
    stream.shutdown(Shutdown::Write)?;
    // Closing with a body still unread would reset the connection, and the client lose the status.
    io::copy(&mut stream.take(8 * MAX_BODY), &mut io::sink()).map(drop)
}
