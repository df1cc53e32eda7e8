//! The reader, on a fake stdin that delivers its bytes in small pieces.

use crate::local::{Input, lines_read};
use crate::lock_reader;
use fastrand::Rng;
use proconio::source::Source;
use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind, Read};
use std::sync::{Mutex, MutexGuard, PoisonError};

static INPUT: Mutex<VecDeque<u8>> = Mutex::new(VecDeque::new());

/// It offers a few bytes at a time, and is sometimes interrupted.
pub struct Pieces(Vec<u8>);

pub fn stdin() -> Pieces {
    Pieces(Vec::new())
}

impl Pieces {
    pub fn lock(self) -> Self {
        self
    }
}

impl BufRead for Pieces {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let length = fastrand::usize(0..6);
        self.0 = INPUT.lock().unwrap().iter().copied().take(length).collect();
        if length == 0 { Err(ErrorKind::Interrupted.into()) } else { Ok(&self.0) }
    }

    fn consume(&mut self, count: usize) {
        INPUT.lock().unwrap().drain(..count);
    }
}

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        INPUT.lock().unwrap().read(buffer)
    }
}

/// Starts the reader afresh. There is only one, so other tests wait until the result is dropped.
fn start(input: &[u8], seed: u64) -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    fastrand::seed(seed);
    *INPUT.lock().unwrap() = input.to_vec().into();
    let reader = &mut lock_reader().0;
    (reader.line, reader.position) = (String::new(), 0);
    reader.input = Input::restarted();
    turn
}

fn token() -> Option<String> {
    lock_reader().next_token().map(String::from)
}

fn has_token() -> bool {
    lock_reader().0.has_token()
}

fn next_line() -> Option<String> {
    lock_reader().0.next_line()
}

/// Seeded lines of words, and the bytes of one of the ways to save them.
fn document(seed: u64) -> (Vec<String>, Vec<u8>) {
    let rng = &mut Rng::with_seed(seed);
    let parts = ["7", "-12", "ж", "—", "😀", "\u{10A}", " ", " ", "\t", "\u{A0}"];
    let line = |rng: &mut Rng| (0..rng.u8(0..6)).map(|_| parts[rng.usize(..parts.len())]).collect();
    let lines: Vec<String> = (0..rng.u8(0..6)).map(|_| line(rng)).collect();
    let ending = ["\n", "\r\n", "\r"][rng.usize(..3)];
    let mut text: String = lines.iter().map(|line| line.clone() + ending).collect();
    if rng.bool() && lines.last().is_some_and(|last| !last.is_empty()) {
        text.truncate(text.len() - ending.len());
    }
    text.extend(rng.bool().then_some('\x1A'));
    let marked = format!("\u{FEFF}{text}");
    let bytes = match rng.u8(0..4) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => marked.into_bytes(),
        _ => text.into_bytes(),
    };
    (lines, bytes)
}

#[test]
fn tokens_and_their_line_numbers_survive_any_cut() {
    for seed in 0..2000 {
        let (lines, bytes) = document(seed);
        let _turn = start(&bytes, seed);
        for (number, line) in (1..).zip(&lines) {
            for word in line.split_whitespace() {
                assert_eq!(token().as_deref(), Some(word), "seed {seed}");
                assert_eq!(lines_read(), number, "seed {seed}");
            }
        }
        assert!(!has_token(), "seed {seed}");
    }
}

#[test]
fn lines_survive_any_cut_and_any_look_ahead() {
    for seed in 0..2000 {
        let (lines, bytes) = document(seed);
        let _turn = start(&bytes, seed);
        for line in lines {
            if seed % 2 == 0 {
                has_token();
            }
            assert_eq!(next_line(), Some(line), "seed {seed}");
        }
        assert_eq!(next_line(), None, "seed {seed}");
    }
}

#[test]
fn a_line_follows_on_from_the_tokens() {
    let _turn = start(b"2 \r\n  a  b\n\n7  rest of it \n", 0);
    let read = [token(), next_line(), next_line(), token(), next_line()];
    assert_eq!(read.map(Option::unwrap), ["2", "  a  b", "", "7", "rest of it "]);
}

#[test]
fn it_takes_only_the_current_line() {
    let _turn = start(b"\n1 2\r\n3\n", 0);
    assert_eq!(token().unwrap(), "1");
    assert_eq!(*INPUT.lock().unwrap(), b"3\n");
}

/// If each look went over the blank lines again, this would take hours.
#[test]
fn a_long_run_of_blank_lines_is_scanned_once() {
    let _turn = start(("\n".repeat(300_000) + "end").as_bytes(), 0);
    let mut lines = 0;
    while has_token() {
        next_line().unwrap();
        lines += 1;
    }
    assert_eq!(lines, 300_001);
}

#[test]
fn many_blanks_after_the_last_token_are_not_scanned_for_each_token() {
    let _turn = start(("7 ".repeat(300_000) + &" ".repeat(300_000)).as_bytes(), 0);
    let mut tokens = 0;
    while has_token() {
        token().unwrap();
        tokens += 1;
    }
    assert_eq!(tokens, 300_000);
}

#[test]
fn the_buffer_for_a_line_is_reused() {
    let _turn = start("10 20\n".repeat(50).as_bytes(), 0);
    let buffer = || {
        token();
        lock_reader().0.line.as_ptr()
    };
    let first = buffer();
    assert!((1..100).all(|_| buffer() == first));
}

#[test]
fn threads_that_read_at_the_same_time_take_turns() {
    let _turn = start("1 2\n".repeat(2000).as_bytes(), 0);
    let read = || {
        crate::input! { first: u32, others: [u32; 3] }
        first + others.iter().sum::<u32>()
    };
    let threads =
        [(); 4].map(|()| std::thread::spawn(move || (0..250).map(|_| read()).sum::<u32>()));
    assert_eq!(threads.map(|thread| thread.join().unwrap()).iter().sum::<u32>(), 6000);
}

#[test]
fn the_reader_still_works_after_a_read_inside_a_read() {
    let _turn = start(b"1 2", 0);
    let panic = std::panic::catch_unwind(|| {
        crate::input! { _outer: with crate::token("a value", |_| token()) }
    });
    assert!(panic.unwrap_err().downcast_ref::<&str>().unwrap().contains("inside another"));
    assert_eq!(token().unwrap(), "2");
}
