//! Checks each of Bubble shooter's bounds and shortcuts against the reference's plain search.
//!
//! It takes the solution's modules as they are, so that the solution need not know the references.

#[allow(dead_code, reason = "some of it serves only the solution's `main`")]
#[path = "../../../crates/uz-w-bubble-shooter/src"]
mod solution {
    pub mod board;
    pub mod bounds;
    pub mod cells;
    pub mod queue;
    pub mod search;
    pub mod table;
}

use crate::board::{Board, Colour, Layout, parse_row};
use crate::bounds::{Planner, Scheduler, Volley};
use crate::queue::{Queue, Time};
use cp_references::Input;
use cp_references::prelude::sample;
use cp_references::references::uz_w_bubble_shooter as reference;
use solution::{board, bounds, cells, queue, search, table};
use std::cell::RefCell;
use std::collections::HashMap;

const GAMES: u64 = 600;

struct Game {
    text: String,
    layout: Layout,
    balls: Vec<Colour>,
    grid: reference::Grid,
    symbols: Vec<u8>,
}

fn games() -> impl Iterator<Item = Game> {
    (0..GAMES).map(|seed| {
        let text = sample(reference::inputs(), seed);
        let rows: Vec<_> = text.lines().take(9).map(|row| parse_row(row).unwrap()).collect();
        let (grid, symbols) = reference::read(&mut Input::new(&text)).unwrap();
        let balls = symbols.iter().map(|&b| Colour::parse(b.into()).unwrap()).collect();
        Game { layout: Layout::new(&rows), text, balls, grid, symbols }
    })
}

/// The positions along one seeded line of play, each in both representations.
fn line_of_play(game: &Game, seed: u64) -> Vec<(Board, reference::Grid)> {
    let mut line = vec![(game.layout.start(), game.grid.clone())];
    for (time, &ball) in game.balls.iter().enumerate() {
        let (board, grid) = &line[time];
        let targets: Vec<_> = cells::each(board.targets(&game.layout, ball)).collect();
        line.push(match targets.get(sample(0..=targets.len(), 100 * seed + time as u64)) {
            Some(&target) => (
                board.shoot(&game.layout, ball, target),
                grid.shoot(game.symbols[time], cells::column_of(target)),
            ),
            None => line[time].clone(),
        });
    }
    line
}

/// Covers the dominance rules as well: next ball of a colour only, sooner is no worse, and a ball
/// that can stick harmlessly is not wasted.
#[test]
fn the_search_agrees_with_plain_search() {
    for game in games() {
        let queue = Queue::new(&game.balls);
        let win = search::quickest_win(&game.layout, &queue, &|_| ());
        let shots = win.map(|line| search::balls_used(&queue, &line));
        assert_eq!(shots, reference::fewest_shots(game.grid, &game.symbols), "{}", game.text);
    }
}

#[test]
fn no_bound_exceeds_the_true_distance() {
    let (mut checked, mut tight) = (0, 0);
    for (seed, game) in games().enumerate() {
        let (layout, queue) = (&game.layout, &Queue::new(&game.balls));
        let (mut planner, mut volley) = (Planner::new(layout, queue), Volley::new(layout, queue));
        let mut scheduler = Scheduler::new(queue);
        let line = line_of_play(&game, seed as u64);
        for (time, (board, grid)) in line.iter().enumerate().filter(|(_, at)| at.0.balls != 0) {
            let Some(more) = reference::fewest_shots(grid.clone(), &game.symbols[time..]) else {
                break;
            };
            let mut allows = |planned_at: usize, deadline: usize| {
                volley.start(line[planned_at].0, planned_at as Time);
                let duties = planner.plan(&mut volley, deadline as Time);
                volley.start(*board, time as Time);
                duties.and_then(|duties| scheduler.slack(&duties, &mut volley)).is_ok()
            };
            // Duties are inherited, so those of every earlier board must hold here too.
            for earlier in 0..=time {
                assert!(allows(earlier, time + more + 1), "at {time} of\n{}", game.text);
            }
            checked += 1;
            tight += usize::from(!allows(time, time + more));
        }
    }
    assert!(checked > 1000 && 2 * tight > checked, "{tight} of {checked} bounds were tight");
}

#[test]
fn boards_share_a_key_only_if_they_are_equal() {
    for game in games() {
        let mut seen = HashMap::new();
        for (board, grid) in (0..8).flat_map(|seed| line_of_play(&game, seed)) {
            assert!(*seen.entry(board.key()).or_insert(grid.clone()) == grid, "{}", game.text);
        }
    }
}

#[test]
fn dropping_balls_from_a_long_queue_keeps_the_answer() {
    for (seed, game) in games().filter(|game| game.balls.len() >= 20).take(25).enumerate() {
        let lengths: Vec<_> =
            (0..8).map(|run| sample(1..=2_usize, 8 * seed as u64 + run).pow(8)).collect();
        let runs = game.symbols.iter().zip(lengths.iter().chain(&[1; 30]));
        let symbols: Vec<u8> = runs.flat_map(|(&symbol, &count)| vec![symbol; count]).collect();
        let balls: Vec<_> = symbols.iter().map(|&b| Colour::parse(b.into()).unwrap()).collect();
        let queue = Queue::new(&balls);
        let win = search::quickest_win(&game.layout, &queue, &|_| ());
        let shots = win.map(|line| search::balls_used(&queue, &line));
        assert_eq!(shots, reference::fewest_shots(game.grid, &symbols), "{}", game.text);
    }
}

/// The colour and the time that each duty is due, for the top left corner of a board.
fn dues(rows: &str, balls: &str) -> Vec<(char, Time)> {
    let rows: Vec<_> = rows.split(' ').flat_map(|row| parse_row(&format!("{row:.<11}"))).collect();
    let balls: Vec<_> = balls.chars().filter_map(Colour::parse).collect();
    let (layout, queue) = (Layout::new(&rows), Queue::new(&balls));
    let mut volley = Volley::new(&layout, &queue);
    volley.start(layout.start(), 0);
    let duties = Planner::new(&layout, &queue).plan(&mut volley, queue.end() + 1).unwrap();
    duties.iter().map(|duty| (duty.colour.symbol(), duty.due)).collect()
}

/// The worked example in the documentation of `Planner::examine`.
#[test]
fn the_planner_finds_the_duties_of_its_example() {
    assert_eq!(dues("@@ ##", "#@#@"), [('#', 3), ('@', 4)]);
    assert_eq!(dues("@ ##", "#@#@"), [('#', 1), ('@', 2), ('@', 4)]);
}

/// The example of rule 7 in the solution's header.
#[test]
fn a_way_that_opens_too_late_is_no_way() {
    assert_eq!(dues("@@@ ##$ ..$", "#@$"), [('#', 1), ('@', 2)]);
    assert_eq!(dues("@@@ ##$ ..$", "#$@"), [('@', 3)]);
}

#[test]
fn each_better_win_is_reported_and_the_last_is_the_answer() {
    let mut improved = 0;
    for game in games() {
        let (queue, reported) = (Queue::new(&game.balls), RefCell::new(Vec::new()));
        let on_win = |shots| reported.borrow_mut().push(shots);
        let win = search::quickest_win(&game.layout, &queue, &on_win);
        let reported = reported.into_inner();
        assert_eq!(reported.last().copied(), win.map(|line| search::balls_used(&queue, &line)));
        assert!(reported.is_sorted_by(|earlier, later| earlier > later), "{}", game.text);
        improved += usize::from(reported.len() > 1);
    }
    assert!(improved > 0);
}

/// Rule 3, in both its uses.
#[test]
fn a_harmless_ball_sticks_and_never_delays_the_win() {
    let mut checked = 0;
    for (seed, game) in games().enumerate() {
        let (layout, line) = (&game.layout, line_of_play(&game, seed as u64));
        let time = line.len() / 8;
        let (board, grid) = &line[time];
        let distance = |grid| reference::fewest_shots(grid, &game.symbols[time..]);
        let Some(bare) = distance(grid.clone()) else { continue };
        for colour in board::COLOURS {
            for target in cells::each(board.harmless(layout, board.targets(layout, colour))) {
                assert_eq!(board.shoot(layout, colour, target).balls, board.balls);
                let stuck = grid.shoot(colour.symbol() as u8, cells::column_of(target));
                assert!(distance(stuck).is_some_and(|more| more <= bare), "{}", game.text);
                checked += 1;
            }
        }
    }
    assert!(checked > 100, "only {checked} harmless shots were tried");
}
