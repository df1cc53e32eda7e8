//! A fixed-size memory of boards already searched. Forgetting one costs time, never correctness.

use crate::board::Board;
use crate::queue::{NEVER, Time};

/// 60 bytes each, so 7.5 MB.
const BUCKET_BITS: u32 = 17;

/// The whole key is kept, so there is no false match. No unfinished board has the key 0.
type Key = [u32; 4];

pub struct Table {
    /// Each slot is a key and then a time. As plain zeros, they take no memory until they are used.
    buckets: Vec<[[u32; 5]; 3]>,
}

impl Table {
    pub fn new() -> Self {
        Self { buckets: vec![[[0; 5]; 3]; 1 << BUCKET_BITS] }
    }

    /// Whether `board` was searched from `time` or sooner. Sooner is as good: balls can be wasted.
    pub fn covers(&self, board: Board, time: Time) -> bool {
        let (index, key) = locate(board);
        self.buckets[index].iter().any(|slot| slot[..4] == key && slot[4] <= time)
    }

    /// Takes the board's own slot, a free one, or else the latest, which saves the least search.
    pub fn insert(&mut self, board: Board, time: Time) {
        let (index, key) = locate(board);
        let spare = |slot: &&mut [u32; 5]| match &slot[..4] {
            held if held == key => NEVER,
            [0, 0, 0, 0] => NEVER - 1,
            _ => slot[4],
        };
        if let Some(slot) = self.buckets[index].iter_mut().max_by_key(spare) {
            *slot = [key[0], key[1], key[2], key[3], time];
        }
    }
}

fn locate(board: Board) -> (usize, Key) {
    let key = board.key();
    let scramble = |bits: u64| bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let hash = scramble(key as u64 ^ scramble((key >> 64) as u64).rotate_left(29));
    ((hash >> (64 - BUCKET_BITS)) as usize, [0, 32, 64, 96].map(|shift| (key >> shift) as u32))
}
