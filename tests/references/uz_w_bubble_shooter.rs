//! The rules on a plain grid, and a breadth-first search with no pruning.

use crate::prelude::*;
use std::collections::HashSet;

const COLOURS: &[u8] = b"@#$&";
const EMPTY: u8 = b'.';

/// The 9 rows, and 2 more for shots to land in.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid([[u8; 11]; 11]);

/// Boards small enough, or queues short enough, for plain search.
pub fn inputs() -> impl Strategy<Value = String> {
    let shapes =
        [(1, 11, 9), (2, 4, 20), (3, 3, 24), (4, 4, 16), (3, 6, 12), (9, 2, 30), (9, 11, 5)];
    let density = select(vec![0.7, 0.9, 1.0]);
    (select(shapes.to_vec()), 1..=4_usize, density, any::<u64>(), 0..4_usize).prop_flat_map(
        |((rows, columns, most_balls), colours, density, offset, first_colour)| {
            let colour =
                (0..colours).prop_map(move |c| char::from(COLOURS[(first_colour + c) % 4]));
            let cell = (colour.clone(), 0.0..1.0)
                .prop_map(move |(colour, chance)| if chance < density { colour } else { '.' });
            let margin = ".".repeat(offset as usize % (12 - columns));
            let balls =
                prop_oneof![1 => vec(colour.clone(), 0..=most_balls), 2 => vec(colour, most_balls)];
            (vec(vec(cell, columns), rows), balls).prop_map(move |(cells, balls)| {
                let row = |r: usize| margin.clone() + &cells.get(r).into_iter().flatten().join("");
                let board = (0..9).map(|r| format!("{:.<11}\n", row(r))).join("");
                format!("{board}{}\n{}", balls.len(), line(balls))
            })
        },
    )
}

pub fn corners() -> Vec<String> {
    let game = |rows: &str, balls: &str| {
        let rows = rows.split(' ').pad_using(9, |_| "").map(|row| format!("{row:.<11}\n")).join("");
        format!("{rows}{}\n{}", balls.len(), line(balls.chars()))
    };
    let full = ["$$$$$$$$$$$"; 9].join(" ");
    let games = [
        ("", ""),
        ("", "@"),
        ("@", ""),
        ("@", "@"),
        ("@", "@@"),
        ("##", "@#"),
        (". &&", ""),
        ("..........& ..........#", "&##&&"),
        ("@.@ ..@", "@@"),
        ("@# #@", "##@@##@@"),
        ("@ @ @ @ @ @ @ @ #", "##@"),
        (&full, "$"),
    ];
    games.map(|(rows, balls)| game(rows, balls)).to_vec()
}

pub fn answer(input: &mut Input) -> Result<String> {
    let (grid, balls) = read(input)?;
    Ok(fewest_shots(grid, &balls).map_or("I am sorry".to_owned(), |shots| shots.to_string()))
}

macro_rules! stored {
    ($board:literal) => {
        (
            include_str!(concat!("../cases/uz-w-bubble-shooter/slow/", $board, ".in")),
            include_str!(concat!("../cases/uz-w-bubble-shooter/slow/", $board, ".out")),
        )
    };
}

/// Boards that plain search cannot answer, and that are hard for the solution.
pub fn known_answers() -> Vec<(&'static str, &'static str)> {
    vec![
        stored!("hard/check2-n30-17"),
        stored!("hard/rand3-n50-4"),
        stored!("ordinary/check4-n1000-2"),
        stored!("hard/rand4-n100-4"),
    ]
}

pub fn workloads() -> Vec<Workload> {
    let boards = known_answers().into_iter();
    let names = ["two-colours", "three-colours", "long-game", "four-colours"];
    boards
        .zip(names)
        .map(|((board, _), name)| Workload::new(name, board.into()).without_targets())
        .collect()
}

pub fn read(input: &mut Input) -> Result<(Grid, Vec<u8>)> {
    let mut grid = Grid([[EMPTY; 11]; 11]);
    for row in &mut grid.0[..9] {
        *row = input.word()?.as_bytes().try_into().context("a row has 11 cells")?;
        ensure!(row.iter().all(|cell| *cell == EMPTY || COLOURS.contains(cell)), "unknown colour");
        input.end_line();
    }
    let count = input.line(1, 0..=E9)?[0];
    let balls: Vec<_> = (0..count).map(|_| input.word()).try_collect()?;
    input.end_line();
    ensure!(balls.iter().all(|b| b.len() == 1 && COLOURS.contains(&b.as_bytes()[0])), "bad ball");
    Ok((grid.settled(), balls.concat().into_bytes()))
}

pub fn fewest_shots(start: Grid, balls: &[u8]) -> Option<usize> {
    let mut grids = HashSet::from([start]);
    for used in 0..=balls.len() {
        if grids.iter().any(Grid::is_clear) {
            return Some(used);
        }
        let &ball = balls.get(used)?;
        let shots = grids.iter().cartesian_product(0..11).map(|(grid, c)| grid.shoot(ball, c));
        // The old grids stay: any ball may be wasted.
        grids.extend(shots.collect_vec());
    }
    None
}

impl Grid {
    pub fn is_clear(&self) -> bool {
        self.0.as_flattened().iter().all(|&cell| cell == EMPTY)
    }

    pub fn rows(&self) -> Vec<String> {
        self.0.iter().map(|row| String::from_utf8_lossy(row).into_owned()).collect()
    }

    pub fn shoot(&self, ball: u8, column: usize) -> Self {
        let mut next = self.clone();
        let lowest = (0..11).rfind(|&row| self.0[row][column] != EMPTY);
        let Some(row) = lowest.filter(|&row| self.0[row][column] == ball) else { return next };
        next.0[row + 1][column] = ball;
        let joined = next.connected(vec![(row + 1, column)], |cell| cell == ball);
        if joined.len() >= 3 {
            joined.into_iter().for_each(|(row, column)| next.0[row][column] = EMPTY);
        }
        next.settled()
    }

    fn settled(&self) -> Self {
        let mut settled = Self([[EMPTY; 11]; 11]);
        for (row, column) in self.connected((0..11).map(|c| (0, c)).collect(), |c| c != EMPTY) {
            settled.0[row][column] = self.0[row][column];
        }
        settled
    }

    fn connected(
        &self,
        mut open: Vec<(usize, usize)>,
        fits: impl Fn(u8) -> bool,
    ) -> Vec<(usize, usize)> {
        let (mut found, mut seen) = (Vec::new(), [[false; 11]; 11]);
        while let Some((r, c)) = open.pop() {
            if r < 11 && c < 11 && !seen[r][c] && fits(self.0[r][c]) {
                seen[r][c] = true;
                found.push((r, c));
                open.extend([
                    (r.wrapping_sub(1), c),
                    (r + 1, c),
                    (r, c.wrapping_sub(1)),
                    (r, c + 1),
                ]);
            }
        }
        found
    }
}
