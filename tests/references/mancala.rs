//! Plays the statement's rules to the letter, with a side for each player.

use crate::prelude::*;

/// Six pits and then the bank, for A and for B.
struct Game {
    sides: [[u32; 7]; 2],
    player: usize,
}

/// Random picks are mostly rejected, and hardly ever make a lap. So most games here are steered.
pub fn inputs() -> impl Strategy<Value = String> {
    let steered =
        (0..6_usize, vec((0..10_u8, 1..=12_i64), 0..=25)).prop_map(|(hoarded, choices)| {
            let mut game = Game::new();
            let pick = |(style, wild): (u8, i64)| {
                let stones = |pit: &usize| game.sides[game.player][*pit];
                // Leaving one pit alone lets it collect enough stones for a lap.
                let legal = (0..6).filter(|pit| stones(pit) > 0).collect_vec();
                let others = legal.iter().copied().filter(|&pit| pit != hoarded).collect_vec();
                let pit = match style {
                    0 => None,
                    1..=5 if stones(&hoarded) >= 13 => Some(hoarded),
                    _ => others.get(wild as usize % others.len().max(1)).or(legal.first()).copied(),
                };
                let pick = pit.map_or(wild, |pit| (6 * game.player + pit + 1) as i64);
                game.pick(pick);
                pick
            };
            choices.into_iter().map(pick).collect_vec()
        });
    prop_oneof![1 => list(1..=12_i64, 0..=25), 5 => steered].prop_map(counted)
}

pub fn corners() -> Vec<String> {
    // No pick, each first pick, a pit picked twice, and a capture by B.
    let games = (1..=12).map(|pit| vec![pit]).chain([
        vec![],
        vec![9, 9, 12],
        vec![9, 12, 2, 3, 7],
        vec![12; 25],
    ]);
    games.map(counted).collect()
}

pub fn answer(input: &mut Input) -> Result<String> {
    let mut game = Game::new();
    input.counted(0..=25, 1..=12)?.into_iter().for_each(|pick| game.pick(pick));
    Ok(game.sides.concat().iter().join(" "))
}

impl Game {
    fn new() -> Self {
        Self { sides: [[4, 4, 4, 4, 4, 4, 0]; 2], player: 1 }
    }

    fn pick(&mut self, label: i64) {
        let (own, other, pit) = (self.player, 1 - self.player, (label as usize - 1) % 6);
        let hand = self.sides[own][pit] as usize;
        if (label as usize - 1) / 6 != own || hand == 0 {
            return;
        }
        self.sides[own][pit] = 0;
        let lap = (0..7).map(|hole| (own, hole)).chain((0..6).map(|hole| (other, hole)));
        let (mut last, mut was_empty) = ((own, pit), false);
        for (side, hole) in lap.cycle().skip(pit + 1).take(hand) {
            (last, was_empty) = ((side, hole), self.sides[side][hole] == 0);
            self.sides[side][hole] += 1;
        }
        let (side, hole) = last;
        if last == (own, 6) {
            return;
        }
        if side == own && was_empty && self.sides[other][5 - hole] > 0 {
            self.sides[own][6] += self.sides[own][hole] + self.sides[other][5 - hole];
            (self.sides[own][hole], self.sides[other][5 - hole]) = (0, 0);
        }
        self.player = other;
    }
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", counted((0..25).map(|turn| turn * 7 % 12 + 1).collect()))]
}
