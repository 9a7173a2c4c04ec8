//! A set of cells, laid out so that every move is a plain shift.
//!
//! The map is cut into upright strips, one word wide, which lie one after another with two blank
//! rows between them. The cell above is then in the previous word, and the cell to the west is
//! the next lower bit. A strip owns 60 columns and repeats 2 from each neighbour, which is as far
//! as a run goes; [`Shape::stitch`] makes the repeated columns agree.

use patrol_puzzle::{Cell, Grid};

use crate::LANES;

/// The length of a run: blank rows around a strip, and columns repeated on each side of it.
pub const MARGIN: usize = 2;
const OWNED: usize = 64 - 2 * MARGIN;

#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// The words from a strip's first row to the next strip's.
    pitch: usize,
    strips: usize,
}

impl Shape {
    pub fn of(floor: &Grid) -> Self {
        let strips = (floor.cols() as usize).div_ceil(OWNED);
        Self { pitch: floor.rows() as usize + MARGIN, strips }
    }

    /// The length of a board: whole vectors, between two margins.
    pub fn words(self) -> usize {
        (self.strips * self.pitch - MARGIN).next_multiple_of(LANES) + 2 * MARGIN
    }

    /// The word and the bit that own `cell`.
    #[inline(always)]
    pub fn locate(self, cell: Cell) -> (usize, u64) {
        let (row, col) = (cell.row as u16 as usize, cell.col as u16 as u32);
        let (strip, col) = (col / OWNED as u32, col % OWNED as u32);
        (MARGIN + strip as usize * self.pitch + row, 1 << MARGIN << col)
    }

    #[inline(always)]
    pub fn holds(self, board: &[u64], cell: Cell) -> bool {
        let (word, bit) = self.locate(cell);
        board[word] & bit != 0
    }

    /// Makes `board` hold everything but the floor: rocks, and all that is off the map.
    pub fn draw_rocks(self, floor: &Grid, board: &mut Vec<u64>) {
        board.clear();
        board.resize(self.words(), !0);
        for (strip, rocks) in board[MARGIN..].chunks_mut(self.pitch).take(self.strips).enumerate() {
            // Counted from a word before the row, as the first strip begins west of the map.
            let first = 64 + strip * OWNED - MARGIN;
            for (rocks, row) in rocks.iter_mut().zip(floor.row_words()) {
                let word = |index: usize| *row.get(index.wrapping_sub(1)).unwrap_or(&0) as u128;
                let pair = word(first / 64 + 1) << 64 | word(first / 64);
                *rocks = !(pair >> (first % 64)) as u64;
            }
        }
    }

    /// Gives both copies of each repeated column whatever either holds.
    #[inline(always)]
    pub fn stitch(self, board: &mut [u64]) {
        for strip in 1..self.strips {
            let (west, east) = board[MARGIN + (strip - 1) * self.pitch..].split_at_mut(self.pitch);
            for (west, east) in west.iter_mut().zip(east) {
                (*west, *east) = (*west | *east << OWNED, *east | *west >> OWNED);
            }
        }
    }
}
