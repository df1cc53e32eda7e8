//! The words and the picture for `--explain`.

use crate::board::{Board, Outcome, Pit, Player};
use itertools::Itertools;

pub fn step(player: Player, pit: Pit, outcome: Outcome, board: &Board) -> String {
    let result = match outcome {
        Outcome::WrongSide => "rejected, it is on the other side".to_owned(),
        Outcome::EmptyPit => "rejected, it is empty".to_owned(),
        Outcome::Sown => "sown".to_owned(),
        Outcome::ExtraTurn => "ends in the bank, extra turn".to_owned(),
        Outcome::Capture { stones } => format!("captures {stones} stones"),
    };
    format!("{player:?} picks pit {}: {result}\n{}", pit.0, picture(board))
}

/// A's pits run right to left along the top, so that sowing goes anticlockwise.
fn picture(board: &Board) -> String {
    let (top, bottom) = ([6, 5, 4, 3, 2, 1], [7, 8, 9, 10, 11, 12]);
    let labels = |pits: [usize; 6]| pits.iter().map(|pit| format!("{pit:3}")).join("  ");
    let stones = |pits: [usize; 6]| {
        pits.iter().map(|&pit| format!("({:2})", board.holes[Pit(pit).hole()])).join(" ")
    };
    let bank = |player: Player| board.holes[player.bank()];
    format!(
        "       {}\nA [{:2}] {}\n       {} [{:2}] B\n       {}\n",
        labels(top),
        bank(Player::A),
        stones(top),
        stones(bottom),
        bank(Player::B),
        labels(bottom),
    )
}
