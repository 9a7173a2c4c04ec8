//! Long lists of small numbers, which are most of a Treasure file, read 32 bytes at a time.
//!
//! Every byte works out the value that a number would have if it ended just before that byte.
//! The values where one really does end are then packed together.

use std::fmt::Display;

use fearless_simd::{Simd, dispatch, prelude::*, u8x32, u16x16};
use fearless_simd_macros::simd;

use super::{Scan, Scanner};

const LANES: usize = 32;
/// Four digits, and one more byte to see that there is no fifth.
const BEHIND: usize = 5;
const LARGEST: usize = 9999;

impl Scanner<'_> {
    /// Reads the `count` numbers that follow the one just read, into `space`.
    #[inline]
    pub fn numbers<'s>(
        &mut self,
        what: impl Display + Copy,
        count: usize,
        space: &'s mut Vec<u16>,
    ) -> Scan<&'s [u16]> {
        if space.len() < count + LANES {
            space.resize(count + LANES, 0);
        }
        let mut done = 0;
        loop {
            let out = &mut space[done..];
            done += dispatch!(self.backend.0, simd => plain_numbers(simd, self, count - done, out));
            if done < count {
                space[done] = self.number(what, 0..=LARGEST)? as u16;
                done += 1;
            }
            if done == count {
                return Ok(&space[..count]);
            }
        }
    }
}

/// Reads up to `wanted` numbers, and says how many. It stops before anything unusual, and near
/// either end of the text, where [`Scanner::number`] takes over.
#[simd]
fn plain_numbers<S: Simd>(simd: S, scanner: &mut Scanner, wanted: usize, out: &mut [u16]) -> usize {
    let (mut start, mut done) = (scanner.offset, 0);
    // The number before the cursor has been read already.
    let mut unread = !1;
    while let Some(window) = scanner.text.get(start.wrapping_sub(BEHIND)..start + LANES) {
        let bytes = u8x32::from_slice(simd, &window[BEHIND..]);
        let ones = u8x32::from_slice(simd, &window[4..][..LANES]) - b'0';
        let tens = u8x32::from_slice(simd, &window[3..][..LANES]) - b'0';
        let hundreds = u8x32::from_slice(simd, &window[2..][..LANES]) - b'0';
        let zero = u8x32::splat(simd, 0);

        let is_digit = (bytes - b'0').simd_le(9);
        let is_plain = is_digit | bytes.simd_eq(b' ') | (bytes - b'\t').simd_le(b'\r' - b'\t');
        let is_end = ones.simd_le(9) & !is_digit;
        let has_tens = tens.simd_le(9);
        let has_hundreds = is_end & has_tens & hundreds.simd_le(9);
        let all_ends = is_end.to_bitmask() as u32;
        let mut unusual = !is_plain.to_bitmask() as u32;

        // Lanes are packed from the first unread end on.
        let is_end = is_end & u8x32::from_fn(simd, |lane| lane as u8).simd_ge(!unread as u8);
        let (mut first, mut second) =
            two_digits(has_tens.select(tens, zero), ones).compress(is_end).widen();
        if has_hundreds.any_true() {
            let thousands = u8x32::from_slice(simd, &window[1..][..LANES]) - b'0';
            let fifth = u8x32::from_slice(simd, &window[..LANES]) - b'0';
            let has_thousands = has_hundreds & thousands.simd_le(9);
            unusual |= (has_thousands & fifth.simd_le(9)).to_bitmask() as u32;
            let upper = two_digits(
                has_thousands.select(thousands, zero),
                has_hundreds.select(hundreds, zero),
            );
            let upper = upper.compress(is_end).widen();
            first += upper.0 * 100;
            second += upper.1 * 100;
        }
        let slots = &mut out[done..][..LANES];
        first.store_slice(&mut slots[..LANES / 2]);
        second.store_slice(&mut slots[LANES / 2..]);

        let before_unusual = unusual.wrapping_sub(1) & !unusual;
        let mut ends = all_ends & unread & before_unusual;
        let found = ends.count_ones() as usize;
        if done + found >= wanted {
            for _ in done + 1..wanted {
                ends &= ends - 1;
            }
            scanner.offset = start + ends.trailing_zeros() as usize;
            return wanted;
        }
        if let Some(last) = ends.checked_ilog2() {
            scanner.offset = start + last as usize;
        }
        done += found;
        if unusual != 0 {
            break;
        }
        (start, unread) = (start + LANES, !0);
    }
    done
}

/// `tens * 10 + ones`. Digits never carry into the next byte, so a cheap 16-bit product will do.
#[inline(always)]
fn two_digits<S: Simd>(tens: u8x32<S>, ones: u8x32<S>) -> u8x32<S> {
    (tens.bitcast::<u16x16<S>>() * 10).bitcast::<u8x32<S>>() + ones
}
