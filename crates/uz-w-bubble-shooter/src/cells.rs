//! Sets of cells as bits, so that a rule applies to the whole board at once.
//!
//! ```text
//! column   0   1   2  ...   10
//! row  0   0  11  22  ...  110   at the ceiling
//! row  1   1  12  23  ...  111
//!  ...
//! row  8   8  19  30  ...  118   the last row of the input
//! row  9   9  20  31  ...  119   a ball can stick here
//! row 10  10  21  32  ...  120   always empty: it keeps columns apart when bits shift or carry
//! ```
//!
//! So `<< 1` moves every cell of a set one row down, and `<< 11` one column to the right.

/// Bit `11 * column + row` stands for a cell.
pub type Cells = u128;

pub const COLUMNS: usize = 11;
pub const ROWS: usize = 9;
const HEIGHT: usize = ROWS + 2;

pub const CEILING: Cells = ((1 << (COLUMNS * HEIGHT)) - 1) / ((1 << HEIGHT) - 1);

pub fn cell(row: usize, column: usize) -> Cells {
    1 << (HEIGHT * column + row)
}

/// The position of a set's first cell.
pub fn index(cells: Cells) -> usize {
    cells.trailing_zeros() as usize
}

pub fn column_of(cell: Cells) -> usize {
    index(cell) / HEIGHT
}

/// Each cell of the set, as a set of its own.
pub fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let first = cells & cells.wrapping_neg();
        cells ^= first;
        (first != 0).then_some(first)
    })
}

const fn top_rows(count: usize) -> Cells {
    CEILING * ((1 << count) - 1)
}

pub fn below(cells: Cells) -> Cells {
    cells << 1
}

pub fn above(cells: Cells) -> Cells {
    (cells & !CEILING) >> 1
}

pub fn beside(cells: Cells) -> Cells {
    (cells << HEIGHT) | (cells >> HEIGHT)
}

pub fn around(cells: Cells) -> Cells {
    above(cells) | below(cells) | beside(cells)
}

/// The cells that no shot reaches, because one of `balls` is lower in their column.
pub fn hidden_by(balls: Cells) -> Cells {
    [1, 2, 4, 8]
        .iter()
        .fold(above(balls), |hidden, &rows| hidden | ((hidden & !top_rows(rows)) >> rows))
}

/// One bit, in row 10, for each column that holds any of `balls`.
pub fn column_flags(balls: Cells) -> Cells {
    (balls + top_rows(HEIGHT - 1)) & !top_rows(HEIGHT - 1)
}

/// The balls of `within` that connect to `seeds`.
pub fn flood(seeds: Cells, within: Cells) -> Cells {
    let mut reached = seeds & within;
    loop {
        // The carry of this addition runs down each unbroken stretch of a column in one step.
        reached |= ((within + reached) ^ within) & within;
        let fresh = around(reached) & within & !reached;
        if fresh == 0 {
            return reached;
        }
        reached |= fresh;
    }
}
