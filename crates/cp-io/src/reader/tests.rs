use super::*;
use fastrand::Rng;
use std::io::{BufReader, Read};

/// Hands its bytes over in pieces of seeded lengths, and is sometimes interrupted.
struct Pieces<'a>(&'a [u8], Rng);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.1.usize(0..6) {
            0 => Err(ErrorKind::Interrupted.into()),
            length => self.0.read(&mut buffer[..length]),
        }
    }
}

fn reader(input: &[u8], seed: u64) -> Reader<impl FnMut(&mut Vec<u8>) -> io::Result<usize> + '_> {
    let mut input = BufReader::new(Pieces(input, Rng::with_seed(seed)));
    Reader::new(move |bytes: &mut Vec<u8>| take(&mut input, bytes))
}

/// Seeded lines of words, and the bytes of one of the ways to save them.
fn document(seed: u64) -> (Vec<String>, Vec<u8>) {
    let rng = &mut Rng::with_seed(seed);
    let parts = ["7", "-12", "ж", "–", "😀", "\u{10A}", " ", " ", "\t", "\u{A0}"];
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
        let mut reader = reader(&bytes, seed);
        for (number, line) in (1..).zip(&lines) {
            for word in line.split_whitespace() {
                assert_eq!(reader.token(), Some(word), "seed {seed}");
                assert_eq!(reader.place(""), format!("line {number}: "), "seed {seed}");
            }
        }
        assert!(!reader.has_token(), "seed {seed}");
    }
}

#[test]
fn lines_survive_any_cut_and_any_look_ahead() {
    for seed in 0..2000 {
        let (lines, bytes) = document(seed);
        let mut reader = reader(&bytes, seed);
        for (number, line) in (1..).zip(&lines) {
            if seed % 2 == 0 {
                reader.has_token();
            }
            assert_eq!(reader.line(), Some(&line[..]), "seed {seed}");
            assert_eq!(reader.place(""), format!("line {number}: "), "seed {seed}");
        }
        assert_eq!(reader.line(), None, "seed {seed}");
    }
}

#[test]
fn a_line_follows_on_from_the_tokens() {
    let mut reader = reader(b"2 \r\n  a  b\n\n7  rest of it \n", 0);
    assert_eq!(reader.token(), Some("2"));
    assert_eq!(reader.line(), Some("  a  b"));
    assert_eq!(reader.line(), Some(""));
    assert_eq!(reader.token(), Some("7"));
    assert_eq!(reader.line(), Some("rest of it "));
}

#[test]
fn it_takes_only_the_current_line() {
    let mut input = &b"\n1 2\r\n3\n"[..];
    let mut reader = Reader::new(|bytes: &mut Vec<u8>| take(&mut input, bytes));
    assert_eq!(reader.token(), Some("1"));
    assert_eq!(input, b"3\n");
}
