//! The replay for `--explain`.

use crate::board::{Board, COLOURS, Colour, Layout};
use crate::cells::{self, COLUMNS, ROWS};
use crate::queue::Queue;
use crate::search::Shot;

/// Shows every ball of a winning `line` on stderr: its column, from 1, and the board after it.
pub fn replay(layout: &Layout, queue: &Queue, balls: &[Colour], line: &[Shot]) {
    let mut board = layout.start();
    let mut used = 0;
    cp_io::note(format!("start\n{}", picture(layout, board)));
    for shot in line {
        for &colour in &balls[used..queue.shots(shot.time)] {
            used += 1;
            let action = if used == queue.shots(shot.time) {
                board = board.shoot(layout, colour, shot.target());
                format!("up column {}", cells::column_of(shot.target()) + 1)
            } else {
                waste(layout, board, colour)
            };
            let picture = picture(layout, board);
            cp_io::note(format!("ball {used}: {} {action}\n{picture}", colour.symbol()));
        }
    }
}

fn waste(layout: &Layout, board: Board, colour: Colour) -> String {
    let hit: Vec<_> = cells::each(board.targets(layout, colour)).map(cells::column_of).collect();
    match (0..COLUMNS).find(|column| !hit.contains(column)) {
        Some(column) => format!("up column {}, wasted", column + 1),
        None => "wasted".to_owned(),
    }
}

/// The 9 rows, and a 10th when a ball is stuck there.
fn picture(layout: &Layout, board: Board) -> String {
    let mut picture = String::new();
    for row in 0..=ROWS {
        let symbol = |column| {
            let is_here =
                |colour: &&Colour| board.coloured(layout, **colour) & cells::cell(row, column) != 0;
            COLOURS.iter().find(is_here).map_or('.', |colour| colour.symbol())
        };
        let line: String = (0..COLUMNS).map(symbol).collect();
        if row < ROWS || line.contains(|symbol| symbol != '.') {
            picture += &line;
            picture.push('\n');
        }
    }
    picture
}
