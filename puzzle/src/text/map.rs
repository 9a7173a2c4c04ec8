//! Maps: rows of `#`, `.` and a few letters. A row is one token, or one token for each cell.

use fearless_simd::{Simd, dispatch, prelude::*, u8x32};
use fearless_simd_macros::simd;

use super::{Misread, Scan, Scanner, quote, write_number};
use crate::{Cell, Grid};

const LANES: usize = 32;

/// A letter on a map.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    /// In lower case.
    pub symbol: u8,
    pub cell: Cell,
    pub offset: usize,
}

impl Mark {
    /// The cell of the one mark among `symbols`, on the map that starts at offset `start`.
    #[inline]
    pub fn only(marks: &[Self], symbols: &[u8], name: &str, start: usize) -> Scan<Cell> {
        let mut found = marks.iter().filter(|mark| symbols.contains(&mark.symbol));
        match (found.next(), found.next()) {
            (Some(mark), None) => Ok(mark.cell),
            (None, _) => Err(Misread::at(start, format!("the map has no {name}"))),
            (Some(first), Some(second)) => Err(Misread::at(
                second.offset,
                format!("the map has a second {name}; the first is at {}", first.cell),
            )),
        }
    }
}

impl Scanner<'_> {
    /// Reads a map's floor, and into `marks` its letters: at most `most`, each one of `symbols`.
    #[inline]
    pub fn map(
        &mut self,
        (rows, cols): (i16, i16),
        symbols: &[u8],
        most: usize,
        marks: &mut Vec<Mark>,
    ) -> Scan<Grid> {
        marks.clear();
        let mut map = MapReader { floor: Grid::empty(rows, cols), symbols, most, marks };
        dispatch!(self.backend.0, simd => read_rows(simd, self, &mut map))?;
        Ok(map.floor)
    }
}

struct MapReader<'a> {
    floor: Grid,
    symbols: &'a [u8],
    most: usize,
    marks: &'a mut Vec<Mark>,
}

#[simd]
fn read_rows<S: Simd>(simd: S, scanner: &mut Scanner, map: &mut MapReader) -> Scan<()> {
    let (rows, cols) = (map.floor.rows(), map.floor.cols());
    for row in 0..rows {
        let start = scanner.token_start();
        let mut length = map.token(simd, scanner, Cell::new(row, 0));
        if length != cols as usize {
            if length == 1 {
                length = map.spaced_row(simd, scanner, row, start);
            }
            if length != cols as usize {
                return Err(map.bad_row(scanner, row, start, length));
            }
        }
        if map.marks.len() > map.most {
            break;
        }
    }
    map.check_marks(scanner)?;
    if matches!(scanner.peek(), Some(b'#' | b'.')) {
        let problem = format!("the map goes on past its stated size of {rows}×{cols}");
        return Err(Misread::at(scanner.offset, problem));
    }
    Ok(())
}

impl MapReader<'_> {
    /// Reads one token into the map from `first` on, and returns its length. What does not fit in
    /// the row is only counted.
    #[inline(always)]
    fn token<S: Simd>(&mut self, simd: S, scanner: &mut Scanner, first: Cell) -> usize {
        let room = (self.floor.cols() - first.col) as usize;
        let mut length = 0;
        loop {
            let rest = &scanner.text[scanner.offset..];
            let bytes =
                u8x32::load_array(simd, rest.first_chunk().map_or_else(|| pad(rest), |b| *b));
            let visible = (bytes - b'!').simd_le(b'~' - b'!').to_bitmask();
            let run = visible.trailing_ones() as usize;
            if length < room {
                let cell = first.offset((0, length as i16));
                let floor = !bytes.simd_eq(b'#').to_bitmask() & ((1 << run.min(room - length)) - 1);
                self.floor.insert_run(cell, floor);
                let mut letters = floor & !bytes.simd_eq(b'.').to_bitmask();
                while letters != 0 {
                    let lane = letters.trailing_zeros() as usize;
                    self.marks.push(Mark {
                        symbol: rest[lane].to_ascii_lowercase(),
                        cell: cell.offset((0, lane as i16)),
                        offset: scanner.offset + lane,
                    });
                    letters &= letters - 1;
                }
            }
            if run < LANES {
                scanner.offset += run;
                return length + run;
            }
            scanner.offset += LANES;
            length += LANES;
        }
    }

    /// Reads the rest of a row with a space between cells, and returns the row's length.
    #[cold]
    fn spaced_row<S: Simd>(
        &mut self,
        simd: S,
        scanner: &mut Scanner,
        row: i16,
        start: usize,
    ) -> usize {
        let cols = self.floor.cols() as usize;
        // A row with a line to itself ends with that line. Rows that share one end where they are
        // full; they are told from a long first row by the line holding the whole map.
        let holds_map = || {
            let line = scanner.text[start..].iter().take_while(|&&byte| byte != b'\n');
            line.filter(|byte| byte.is_ascii_graphic()).nth(self.floor.area() - 1).is_some()
        };
        let owns_line =
            opens_line(scanner.text, start) && (row > 0 || self.floor.rows() == 1 || !holds_map());
        let mut length = 1;
        loop {
            let mut next = scanner.clone();
            let more = next.peek().is_some_and(|byte| !byte.is_ascii_digit())
                && !next.text[scanner.offset..next.offset].contains(&b'\n');
            if !more || length >= cols && !owns_line {
                return length;
            }
            let run = self.token(simd, &mut next, Cell::new(row, length.min(cols) as i16));
            scanner.offset = next.offset;
            if run == 0 {
                return length;
            }
            length += run;
        }
    }

    #[cold]
    fn bad_row(
        &self,
        scanner: &mut Scanner,
        row: i16,
        start: usize,
        length: usize,
    ) -> Box<Misread> {
        let (rows, cols, number) = (self.floor.rows(), self.floor.cols(), row + 1);
        if scanner.text.get(start).is_none_or(u8::is_ascii_digit) {
            scanner.offset = start;
            return scanner.expected(format!("row {number} of the map's {rows}"));
        }
        if let Err(unknown) = self.check_marks(scanner) {
            return unknown;
        }
        if scanner.offset == scanner.text.len() && length < cols as usize {
            return scanner.expected(format!("the rest of row {number}"));
        }
        if scanner.offset < scanner.text.len() && scanner.blank_here().is_none() {
            return self.unknown(scanner, scanner.offset);
        }
        let size = if length < cols as usize { "short" } else { "long" };
        let problem = format!("row {number} is too {size}: expected {cols} cells, found {length}");
        Misread::at(start, problem)
    }

    #[inline]
    fn check_marks(&self, scanner: &Scanner) -> Scan<()> {
        let known = |symbol| self.symbols.iter().fold(false, |known, &it| known | (it == symbol));
        if let Some(mark) = self.marks.iter().find(|mark| !known(mark.symbol)) {
            return Err(self.unknown(scanner, mark.offset));
        }
        match self.marks.get(self.most) {
            Some(mark) => Err(Misread::at(mark.offset, "the map has more enemies than the limit")),
            None => Ok(()),
        }
    }

    #[cold]
    fn unknown(&self, scanner: &Scanner, offset: usize) -> Box<Misread> {
        let ahead = Scanner { offset, ..*scanner }.text_ahead(4);
        let found = quote(&ahead.chars().take(1).collect::<String>());
        let letters: String = self.symbols.iter().map(|&it| format!(" {}", it as char)).collect();
        Misread::at(
            offset,
            format!("unknown symbol {found} on the map: expected one of # .{letters}"),
        )
    }
}

#[cold]
fn pad(rest: &[u8]) -> [u8; LANES] {
    std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(b' '))
}

fn opens_line(text: &[u8], offset: usize) -> bool {
    text[..offset].iter().rev().take_while(|byte| !byte.is_ascii_graphic()).any(|&it| it == b'\n')
}

/// Appends a map's size and rows, with `marks` drawn on the floor.
pub(crate) fn write_map(out: &mut Vec<u8>, floor: &Grid, marks: impl Iterator<Item = (Cell, u8)>) {
    write_number(out, floor.rows(), b' ');
    write_number(out, floor.cols(), b'\n');
    let (start, cols) = (out.len(), floor.cols() as usize);
    for words in floor.row_words() {
        out.extend((0..cols).map(|col| b"#."[(words[col / 64] >> (col % 64) & 1) as usize]));
        out.push(b'\n');
    }
    for (cell, symbol) in marks {
        out[start + cell.row as usize * (cols + 1) + cell.col as usize] = symbol;
    }
}
