//! Cells, and sets of cells on a rectangular map.

use std::fmt;

/// A position, counted from 0 and ordered as a map is read. It displays counted from 1, as the
/// contests write it, and may lie off the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: i16,
    pub col: i16,
}

impl Cell {
    #[inline]
    pub const fn new(row: i16, col: i16) -> Self {
        Self { row, col }
    }

    #[inline]
    pub const fn offset(self, (down, right): (i16, i16)) -> Self {
        Self::new(self.row + down, self.col + right)
    }

    /// How many king's moves apart the two cells are.
    #[inline]
    pub fn distance(self, other: Self) -> i16 {
        (self.row - other.row).abs().max((self.col - other.col).abs())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({},{})", i32::from(self.row) + 1, i32::from(self.col) + 1)
    }
}

/// A set of cells on a map of at least 1×1, one bit each.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: i16,
    cols: i16,
    /// Each row starts a new word. Bits past its last column are 0.
    words: Vec<u64>,
}

impl Grid {
    /// # Panics
    /// If `rows` or `cols` is below 1.
    pub fn empty(rows: i16, cols: i16) -> Self {
        assert!(rows > 0 && cols > 0, "a map has at least one cell");
        Self { rows, cols, words: vec![0; rows as usize * (cols as usize).div_ceil(64)] }
    }

    pub fn from_fn(rows: i16, cols: i16, mut holds: impl FnMut(Cell) -> bool) -> Self {
        let mut grid = Self::empty(rows, cols);
        for row in 0..rows {
            for col in 0..cols {
                let cell = Cell::new(row, col);
                grid.insert_run(cell, holds(cell).into());
            }
        }
        grid
    }

    #[inline]
    pub fn rows(&self) -> i16 {
        self.rows
    }

    #[inline]
    pub fn cols(&self) -> i16 {
        self.cols
    }

    pub fn area(&self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// How many cells the set holds.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn on_map(&self, cell: Cell) -> bool {
        (cell.row as u16) < self.rows as u16 && (cell.col as u16) < self.cols as u16
    }

    /// False for any cell off the map.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.on_map(cell) && self.words[self.word_of(cell)] >> (cell.col & 63) & 1 == 1
    }

    /// Does nothing for a cell off the map.
    #[inline]
    pub fn set(&mut self, cell: Cell, held: bool) {
        if self.on_map(cell) {
            let (index, bit) = (self.word_of(cell), cell.col & 63);
            self.words[index] = self.words[index] & !(1 << bit) | u64::from(held) << bit;
        }
    }

    /// Every cell of the map, held or not, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    /// The cells that the set holds, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.contains(cell))
    }

    /// Each row as text, with `.` for the cells that the set holds and `#` for the others.
    pub fn lines(&self) -> Vec<String> {
        let symbol = |row, col| if self.contains(Cell::new(row, col)) { '.' } else { '#' };
        let line = |row| (0..self.cols).map(|col| symbol(row, col)).collect::<String>();
        (0..self.rows).map(line).collect()
    }

    /// Each row as words: column `c` is bit `c % 64` of word `c / 64`.
    #[inline]
    pub fn row_words(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.words_per_row())
    }

    /// Adds cells from `first` eastwards, one per set bit. They lie within one word of the map.
    #[inline]
    pub(crate) fn insert_run(&mut self, first: Cell, bits: u64) {
        let index = self.word_of(first);
        self.words[index] |= bits << (first.col & 63);
    }

    #[inline]
    fn words_per_row(&self) -> usize {
        (self.cols as u16 as usize).div_ceil(64)
    }

    #[inline]
    fn word_of(&self, cell: Cell) -> usize {
        cell.row as u16 as usize * self.words_per_row() + cell.col as u16 as usize / 64
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.lines()).finish()
    }
}
