//! The bytes of a request to a warden, and of its reply.
//!
//! A message is a series of fields. A number takes 8 bytes, and a text is its length and then its
//! bytes. This is not JSON because `cargo cp` is built unoptimised, and JSON then costs as much as
//! running a small program does.

use super::execution::{Ending, Execution};
use super::launch::{Call, Launch, Role};
use cp_workspace::Limits;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

/// A run's figures, or why the program could not be run.
pub type Reply = Result<Execution, String>;

pub fn encode_request(launch: &Launch) -> Vec<u8> {
    let Launch { call: Call { path, args, variables }, dir, role, limits, .. } = launch;
    let mut message = Writer(Vec::with_capacity(512));
    // The role is first, so that the first byte is never a space, which is a heartbeat.
    message.number(*role as u64);
    message.number(launch.is_shell_line.into());
    message.number(launch.limits_files.into());
    message.duration(limits.time);
    message.number(limits.memory_kib);
    message.text(dir.as_bytes());
    message.text(path.as_bytes());
    message.number(args.len() as u64);
    for arg in args {
        message.text(arg.as_bytes());
    }
    message.number(variables.len() as u64);
    for (name, value) in variables {
        message.text(name.as_bytes());
        message.text(value.as_bytes());
    }
    message.0
}

/// `None` if only part of the request has arrived. Heartbeats before and after it are ignored.
pub fn decode_request(bytes: &[u8]) -> Option<Launch> {
    let mut message = Reader(bytes.trim_ascii_start());
    let role = match message.number()? {
        0 => Role::Judged,
        1 => Role::InDialogue,
        _ => Role::Trusted,
    };
    let (is_shell_line, limits_files) = (message.number()? != 0, message.number()? != 0);
    let limits = Limits { time: message.duration()?, memory_kib: message.number()? };
    let dir = message.os_string()?;
    let mut call = Call { path: message.os_string()?, ..Call::default() };
    for _ in 0..message.number()? {
        call.args.push(message.os_string()?);
    }
    for _ in 0..message.number()? {
        call.variables.push((message.string()?, message.string()?));
    }
    Some(Launch { call, is_shell_line, dir, role, limits, limits_files })
}

pub fn encode_reply(reply: &Reply) -> Vec<u8> {
    let mut message = Writer(Vec::with_capacity(64));
    message.number(reply.is_ok().into());
    match reply {
        Err(error) => message.text(error.as_bytes()),
        Ok(execution) => {
            let (kind, code) = match execution.ending {
                Ending::Exited(code) => (0, code),
                Ending::Signalled(signal) => (1, signal),
                Ending::OutOfTime => (2, 0),
                Ending::OutOfMemory => (3, 0),
                Ending::TooMuchOutput => (4, 0),
            };
            message.number(kind);
            message.number(code as u64);
            message.duration(execution.time);
            // A warden always measures these two.
            message.duration(execution.cpu.unwrap_or_default());
            message.number(execution.memory_kib.unwrap_or_default());
        }
    }
    message.0
}

/// `None` if only part of the reply has arrived.
pub fn decode_reply(bytes: &[u8]) -> Option<Reply> {
    let mut message = Reader(bytes);
    if message.number()? == 0 {
        return Some(Err(message.string()?));
    }
    let ending = match (message.number()?, message.number()? as i32) {
        (0, code) => Ending::Exited(code),
        (1, signal) => Ending::Signalled(signal),
        (2, _) => Ending::OutOfTime,
        (3, _) => Ending::OutOfMemory,
        _ => Ending::TooMuchOutput,
    };
    let mut execution = Execution::new(ending, message.duration()?);
    execution.cpu = Some(message.duration()?);
    execution.memory_kib = Some(message.number()?);
    Some(Ok(execution))
}

struct Writer(Vec<u8>);

impl Writer {
    fn number(&mut self, number: u64) {
        self.0.extend_from_slice(&number.to_le_bytes());
    }

    fn duration(&mut self, duration: Duration) {
        self.number(duration.as_nanos().try_into().unwrap_or(u64::MAX));
    }

    fn text(&mut self, text: &[u8]) {
        self.number(text.len() as u64);
        self.0.extend_from_slice(text);
    }
}

/// Each method returns `None` if the bytes end before its field does.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn number(&mut self) -> Option<u64> {
        let (number, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(u64::from_le_bytes(*number))
    }

    fn duration(&mut self) -> Option<Duration> {
        self.number().map(Duration::from_nanos)
    }

    fn text(&mut self) -> Option<&'a [u8]> {
        let length = self.number()? as usize;
        self.0.split_off(..length)
    }

    fn os_string(&mut self) -> Option<OsString> {
        Some(OsStr::from_bytes(self.text()?).into())
    }

    fn string(&mut self) -> Option<String> {
        Some(String::from_utf8_lossy(self.text()?).into())
    }
}

#[test]
fn a_request_is_decoded_only_when_it_is_whole() {
    for role in [Role::Judged, Role::InDialogue, Role::Trusted] {
        let args = vec!["".into(), " two\nlines ".into(), OsStr::from_bytes(b"\xFF").into()];
        let call = Call { path: "ўн".into(), args, variables: vec![("A".into(), "b=c".into())] };
        let (dir, limits) = ("dir".into(), Limits::HELPER);
        let launch = Launch { call, is_shell_line: false, dir, role, limits, limits_files: true };
        let bytes = encode_request(&launch);
        assert!((0..bytes.len()).all(|end| decode_request(&bytes[..end]).is_none()));
        assert!(decode_request(&[b"  ", &bytes[..], b" "].concat()) == Some(launch));
    }
}
