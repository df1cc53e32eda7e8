//! The board and the rules.

use crate::cells::{self, CEILING, COLUMNS, Cells, above, around, below, beside, flood, hidden_by};

#[derive(Clone, Copy, PartialEq)]
pub enum Colour {
    Red,
    White,
    Blue,
    Yellow,
}

pub const COLOURS: [Colour; 4] = [Colour::Red, Colour::White, Colour::Blue, Colour::Yellow];

/// A value for each of the `COLOURS`.
pub type ByColour<T> = [T; 4];

/// What stays fixed during a game. Groups never split or merge: they only pop or fall whole.
pub struct Layout {
    /// The starting balls of each colour.
    pub colours: ByColour<Cells>,
    /// The balls that are a group on their own. A shot can stick to no other.
    pub lone: Cells,
    /// The group of the ball in each cell.
    groups: [Cells; 128],
}

#[derive(Clone, Copy)]
pub struct Board {
    /// The starting balls that remain.
    pub balls: Cells,
    /// Shots that stuck. Each hangs under a lone ball of its colour, and goes when that ball goes.
    pub stuck: Cells,
}

impl Colour {
    pub fn symbol(self) -> char {
        ['@', '#', '$', '&'][self as usize]
    }

    pub fn parse(symbol: char) -> Option<Self> {
        COLOURS.iter().copied().find(|colour| colour.symbol() == symbol)
    }
}

pub fn parse_row(text: &str) -> Option<Vec<Option<Colour>>> {
    let cell = |symbol| if symbol == '.' { Some(None) } else { Colour::parse(symbol).map(Some) };
    (text.len() == COLUMNS).then(|| text.chars().map(cell).collect())?
}

impl Layout {
    pub fn new(rows: &[Vec<Option<Colour>>]) -> Self {
        let mut layout = Self { colours: [0; 4], lone: 0, groups: [0; 128] };
        for (row, balls) in rows.iter().enumerate() {
            for (column, ball) in balls.iter().enumerate() {
                if let Some(colour) = *ball {
                    layout.colours[colour as usize] |= cells::cell(row, column);
                }
            }
        }
        for balls in layout.colours {
            layout.lone |= balls & !around(balls);
            for ball in cells::each(balls) {
                layout.groups[cells::index(ball)] = flood(ball, balls);
            }
        }
        layout
    }

    pub fn start(&self) -> Board {
        let balls = self.colours.iter().fold(0, |all, balls| all | balls);
        Board { balls: flood(CEILING, balls), stuck: 0 }
    }

    /// The group of the first of `balls`.
    pub fn group(&self, balls: Cells) -> Cells {
        self.groups[cells::index(balls)]
    }

    /// `cells`, together with every group that has a ball in one of them.
    pub fn whole_groups(&self, mut cells: Cells) -> Cells {
        let mut rest = cells & !self.lone;
        while rest != 0 {
            cells |= self.group(rest);
            rest &= (rest - 1) & !self.group(rest);
        }
        cells
    }
}

impl Board {
    /// The balls of one colour, stuck ones too.
    pub fn coloured(self, layout: &Layout, colour: Colour) -> Cells {
        let balls = self.balls & layout.colours[colour as usize];
        balls | (self.stuck & below(balls))
    }

    /// The balls that a shot of `colour` can join: the lowest in their columns.
    pub fn targets(self, layout: &Layout, colour: Colour) -> Cells {
        self.coloured(layout, colour) & !hidden_by(self.balls | self.stuck)
    }

    /// The board after a shot of `colour` lands under one of its `targets`.
    pub fn shoot(self, layout: &Layout, colour: Colour, target: Cells) -> Self {
        let landing = below(target);
        let joined = flood(target | beside(landing), self.coloured(layout, colour));
        if joined == target {
            return Self { stuck: self.stuck | landing, ..self };
        }
        let hanging = flood(CEILING, (self.balls | self.stuck) & !joined);
        Self { balls: self.balls & hanging, stuck: self.stuck & hanging }
    }

    /// The `targets` where a shot is sure to stick, and to leave the board no harder to clear.
    ///
    /// A stuck ball saves a shot later, and can hurt only by holding up a group beside it. It does
    /// not if that group reaches the row above, where it touches the target anyway.
    pub fn harmless(self, layout: &Layout, targets: Cells) -> Cells {
        let tops = layout.colours.iter().fold(0, |all, &own| all | (own & !below(own)));
        targets & layout.lone & self.balls & !above(beside(tops & self.balls))
    }

    /// The lone balls that have a stuck ball under them, so that the next hit pops them.
    pub fn primed(self) -> Cells {
        above(self.stuck)
    }

    /// Tells boards apart exactly. A stuck ball is the lowest in its column, so a flag places it.
    pub fn key(self) -> u128 {
        self.balls | cells::column_flags(self.stuck)
    }
}
