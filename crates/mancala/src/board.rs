//! The board and the rules.

const HOLES: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    A,
    B,
}

/// A pit's number in the statement: 1 to 12.
#[derive(Clone, Copy)]
pub struct Pit(pub usize);

/// What a pick did.
#[derive(Clone, Copy)]
pub enum Outcome {
    WrongSide,
    EmptyPit,
    Sown,
    ExtraTurn,
    Capture { stones: u8 },
}

pub struct Board {
    /// The stones in pits 1 to 6, A's bank, pits 7 to 12 and B's bank.
    pub holes: [u8; HOLES],
    pub to_move: Player,
}

impl Player {
    pub fn bank(self) -> usize {
        match self {
            Self::A => 6,
            Self::B => 13,
        }
    }

    fn opponent(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    fn has_pit_at(self, hole: usize) -> bool {
        (self.bank() - 6..self.bank()).contains(&hole)
    }
}

impl Pit {
    /// Its place in the ring, where A's bank comes between pits 6 and 7.
    pub fn hole(self) -> usize {
        if self.0 <= 6 { self.0 - 1 } else { self.0 }
    }
}

impl Board {
    pub fn new() -> Self {
        Self { holes: [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0], to_move: Player::B }
    }

    pub fn play(&mut self, pit: Pit) -> Outcome {
        let player = self.to_move;
        if !player.has_pit_at(pit.hole()) {
            return Outcome::WrongSide;
        }
        if self.holes[pit.hole()] == 0 {
            return Outcome::EmptyPit;
        }
        let last = self.sow(pit.hole());
        if last == player.bank() {
            return Outcome::ExtraTurn;
        }
        self.to_move = player.opponent();
        // Facing pits lie either side of A's bank, equally far from it.
        let facing = |hole| 2 * Player::A.bank() - hole;
        if player.has_pit_at(last) && self.holes[last] == 1 && self.holes[facing(last)] > 0 {
            let stones = self.take(last) + self.take(facing(last));
            self.holes[player.bank()] += stones;
            return Outcome::Capture { stones };
        }
        Outcome::Sown
    }

    /// Sows the stones of `hole`, and returns where the last one landed.
    fn sow(&mut self, mut hole: usize) -> usize {
        let mut hand = self.take(hole);
        while hand > 0 {
            hole = (hole + 1) % HOLES;
            if hole != self.to_move.opponent().bank() {
                self.holes[hole] += 1;
                hand -= 1;
            }
        }
        hole
    }

    fn take(&mut self, hole: usize) -> u8 {
        std::mem::take(&mut self.holes[hole])
    }
}
