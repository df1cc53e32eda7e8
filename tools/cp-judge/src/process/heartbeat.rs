//! Lets a warden notice that the judge is suspended, as by Ctrl-Z.
//!
//! A warden has its own session, so the terminal's signals do not reach it or its program. Without
//! this, the program would wait for a judge that reads nothing, and get TLE for waiting. So during
//! a run the judge keeps sending spaces, and the warden pauses the program while none arrives.
//! A space that arrives after the run does no harm, because the next request is JSON.

use super::parallel::locked;
use rustix::io::Errno;
use rustix::net::{RecvFlags, SendFlags, recv, send};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex, Once};
use std::thread;
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(100);

/// After this long without a beat, the judge counts as suspended.
pub const SILENCE: Duration = INTERVAL.saturating_mul(3);

/// The sockets of the wardens that are running a program.
static SOCKETS: Mutex<Vec<Arc<UnixStream>>> = Mutex::new(Vec::new());

/// Beats are sent to a warden for as long as this exists.
pub struct Heartbeat(Arc<UnixStream>);

impl Heartbeat {
    /// The whole request must have been sent, or a beat could land in the middle of it.
    pub fn start(socket: Arc<UnixStream>) -> Self {
        static THREAD: Once = Once::new();
        THREAD.call_once(|| drop(thread::spawn(send_beats)));
        locked(&SOCKETS).push(socket.clone());
        Self(socket)
    }
}

impl Drop for Heartbeat {
    fn drop(&mut self) {
        locked(&SOCKETS).retain(|socket| !Arc::ptr_eq(socket, &self.0));
    }
}

fn send_beats() {
    loop {
        thread::sleep(INTERVAL);
        for socket in locked(&SOCKETS).iter() {
            let _ = send(socket, b" ", SendFlags::DONTWAIT);
        }
    }
}

/// What the warden has received from the judge since it last listened.
pub enum Heard {
    Beat,
    Nothing,
    /// The judge has exited, or wants the program to be killed.
    HangUp,
}

/// Call this only during a run. At any other time it could consume part of a request.
pub fn listen(socket: impl AsFd) -> Heard {
    match recv(socket, &mut [0_u8; 256], RecvFlags::DONTWAIT) {
        Ok((1.., _)) => Heard::Beat,
        Err(Errno::AGAIN | Errno::INTR) => Heard::Nothing,
        _ => Heard::HangUp,
    }
}
