//! A fixed-size memory of boards already searched. Forgetting one costs time, never correctness.

use crate::board::Board;
use crate::queue::{NEVER, Time};

/// 60 bytes each, so 7.5 MB.
const BUCKET_BITS: u32 = 17;

/// A board's whole key, so there is no false match. As a `u128` it would pad each slot to 32 bytes.
/// No unfinished board has the key 0.
type Key = [u32; 4];

/// A board, and the earliest time that it was searched from.
type Slot = (Key, Time);

/// The slots that share a hash.
type Bucket = [Slot; 3];

/// A slot is a tuple and not a struct, as a `Vec` of plain zeros takes no memory until it is used.
const FREE: Slot = ([0; 4], 0);

pub struct Table {
    buckets: Vec<Bucket>,
}

impl Table {
    pub fn new() -> Self {
        Self { buckets: vec![[FREE; 3]; 1 << BUCKET_BITS] }
    }

    /// Whether `board` was searched from `time` or sooner. Sooner is as good: balls can be wasted.
    pub fn covers(&self, board: Board, time: Time) -> bool {
        let (index, key) = locate(board);
        self.buckets[index].iter().any(|&(held, since)| held == key && since <= time)
    }

    /// Takes the board's own slot, a free one, or else the latest, which saves the least search.
    pub fn insert(&mut self, board: Board, time: Time) {
        let (index, key) = locate(board);
        let preference = |slot: &&mut Slot| match **slot {
            (held, _) if held == key => NEVER,
            (held, _) if held == FREE.0 => NEVER - 1,
            (_, since) => since,
        };
        if let Some(slot) = self.buckets[index].iter_mut().max_by_key(preference) {
            *slot = (key, time);
        }
    }
}

fn locate(board: Board) -> (usize, Key) {
    let key = board.key();
    let scramble = |bits: u64| bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let hash = scramble(key as u64 ^ scramble((key >> 64) as u64).rotate_left(29));
    ((hash >> (64 - BUCKET_BITS)) as usize, [0, 32, 64, 96].map(|shift| (key >> shift) as u32))
}
