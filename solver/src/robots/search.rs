//! The joint search: round by round, each stop of the leader with a board of the follower.

use fearless_simd::{Simd, prelude::*, u64x4};
use fearless_simd_macros::simd;
use patrol_puzzle::robots::Heading;

use super::{
    history::History,
    lead::Lead,
    moves::{MARGIN, Moves, insert},
};
use crate::{LANES, is_zero};

/// A move adds at most 2 to the round, so three rounds are open at a time.
const OPEN_ROUNDS: usize = 3;

/// Boards that start empty, and take memory only from their first use. Most are never used, and
/// touching fresh memory costs as much as the search does.
struct Boards {
    /// Where each board ends in `words`, or 0.
    ends: Vec<u32>,
    words: Vec<u64>,
    length: usize,
}

impl Boards {
    fn new(count: usize, length: usize) -> Self {
        Self { ends: vec![0; count], words: Vec::with_capacity(count * length), length }
    }

    #[inline(always)]
    fn get(&mut self, index: usize) -> &mut [u64] {
        if self.ends[index] == 0 {
            self.words.resize(self.words.len() + self.length, 0);
            self.ends[index] = self.words.len() as u32;
        }
        let end = self.ends[index] as usize;
        &mut self.words[end - self.length..end]
    }
}

/// The least minutes in which both robots leave, and every position met on the way.
#[simd]
pub fn run<S: Simd>(simd: S, lead: &Lead, follower: &Moves) -> (History, Option<usize>) {
    let (words, period, stops) = (follower.words, follower.period, lead.stops.len());
    let flag_words = stops.div_ceil(64);
    // For each stop, a board per phase and a board per open round. Flags mark the latter in use.
    let mut seen = Boards::new(stops * period, words);
    let mut waiting = Boards::new(stops * OPEN_ROUNDS, words);
    let mut flags = vec![0; OPEN_ROUNDS * flag_words];
    let mut padded = vec![0; words + 2 * MARGIN];
    let slot = |stop: usize, round: usize| stop * OPEN_ROUNDS + round % OPEN_ROUNDS;
    let flag_row = |round: usize| round % OPEN_ROUNDS * flag_words;

    let start = lead.stop_of(lead.moves.start);
    let mut round = lead.stops[start].distance;
    let mut history = History::new(round, words);
    insert(waiting.get(slot(start, round)), follower.start);
    insert(&mut flags[flag_row(round)..], start);

    while flags.iter().any(|&word| word != 0) {
        history.begin_round();
        for at in 0..flag_words {
            while let word @ 1.. = flags[flag_row(round) + at] {
                flags[flag_row(round) + at] = word & (word - 1);
                let stop = at * 64 + word.trailing_zeros() as usize;
                let minute = round - lead.stops[stop].distance;
                let phase = (minute as u32 % period as u32) as usize;

                let board = &mut padded[MARGIN..MARGIN + words];
                let seen = seen.get(stop * period + phase);
                if !take_new(simd, waiting.get(slot(stop, round)), seen, board) {
                    continue;
                }
                history.record(stop, board);
                if stop == lead.outside() && has_left(follower, board) {
                    return (history, Some(minute));
                }
                for command in Heading::ALL {
                    let Some(next) = lead.after(stop, phase, command) else { continue };
                    let round = minute + 1 + lead.stops[next].distance;
                    follower.advance(simd, phase, command, &padded, waiting.get(slot(next, round)));
                    insert(&mut flags[flag_row(round)..], next);
                }
            }
        }
        round += 1;
    }
    (history, None)
}

/// The least minutes in which this robot leaves if the other does not matter.
#[simd]
pub fn minutes_alone<S: Simd>(simd: S, moves: &Moves) -> Option<usize> {
    let words = moves.words;
    let (mut seen, mut waiting) = (vec![0; moves.period * words], vec![0; words]);
    let mut padded = vec![0; words + 2 * MARGIN];
    insert(&mut waiting, moves.start);
    for (minute, phase) in (0..moves.period).cycle().enumerate() {
        let board = &mut padded[MARGIN..MARGIN + words];
        if !take_new(simd, &mut waiting, &mut seen[phase * words..], board) {
            break;
        }
        if has_left(moves, board) {
            return Some(minute);
        }
        for command in Heading::ALL {
            moves.advance(simd, phase, command, &padded, &mut waiting);
        }
    }
    None
}

/// Empties `waiting` into `seen`. What was not there yet goes to `new`; says if there was any.
#[inline(always)]
fn take_new<S: Simd>(simd: S, waiting: &mut [u64], seen: &mut [u64], new: &mut [u64]) -> bool {
    let mut any = u64x4::splat(simd, 0);
    let boards = waiting.as_chunks_mut().0.iter_mut().zip(seen.as_chunks_mut().0);
    for ((waiting, seen), new) in boards.zip(new.as_chunks_mut().0) {
        let (now, old) = (u64x4::load_array(simd, *waiting), u64x4::load_array(simd, *seen));
        *waiting = [0; LANES];
        (now | old).store_array(seen);
        (now & !old).store_array(new);
        any |= now & !old;
    }
    !is_zero(any)
}

fn has_left(moves: &Moves, board: &[u64]) -> bool {
    board.iter().zip(&moves.ring).any(|(board, ring)| board & ring != 0)
}
