//! The clock: a mask of blocked cells for each second, and the reasons to stop early.
//!
//! When the routes have a short common period, each phase's mask is built once and kept, beside
//! all the cells ever reached at that phase. A second that adds none ends the search, as all that
//! follows from it has happened before, earlier. A longer period, which can be near 7e40, is
//! neither computed nor tabulated: each second's mask is built and dropped.

use std::{mem, ops::Range};

use fearless_simd::{Simd, dispatch, prelude::*, u64x4};
use fearless_simd_macros::simd;
use num_integer::lcm;
use patrol_puzzle::{Backend, Treasure, treasure::Monster};

use super::{board::Shape, step};
use crate::is_zero;

/// The most words that the masks of one period may take.
const LARGEST_TABLE: usize = 1 << 20;

/// Sees each second, the cells reached by then, and the mask that they were reached under.
pub type Watcher<'a> = &'a mut dyn FnMut(u32, &[u64], &[u64]);

pub struct Sweep {
    backend: Backend,
    pub shape: Shape,
    /// The cells that the player can be on.
    pub reach: Vec<u64>,
    next: Vec<u64>,
    rocks: Vec<u64>,
    /// One board for each phase met so far, or just the current one.
    masks: Vec<u64>,
    seen: Vec<u64>,
    /// Each monster's place in its route, for the latest mask.
    entries: Vec<usize>,
}

impl Sweep {
    pub fn new(backend: Backend) -> Self {
        let (shape, reach, next, rocks, masks, seen, entries) = Default::default();
        Self { backend, shape, reach, next, rocks, masks, seen, entries }
    }

    /// Draws the map, with the player on his start.
    pub fn load(&mut self, case: &Treasure) {
        self.shape = Shape::of(&case.floor);
        self.shape.draw_rocks(&case.floor, &mut self.rocks);
        for board in [&mut self.reach, &mut self.next] {
            board.clear();
            board.resize(self.shape.words(), 0);
        }
        let (word, bit) = self.shape.locate(case.player);
        self.reach[word] = bit;
        self.shape.stitch(&mut self.reach);
    }

    /// Takes `reach` through the `seconds`, and returns the one at which it touches the treasure.
    pub fn run(
        &mut self,
        case: &Treasure,
        seconds: Range<u32>,
        watch: Option<Watcher>,
    ) -> Option<u32> {
        self.masks.clear();
        self.seen.clear();
        self.entries.clear();
        let entry = |monster: &Monster| (seconds.start % monster.route.len() as u32) as usize;
        self.entries.extend(case.monsters.iter().map(entry));
        dispatch!(self.backend.0, simd => run(simd, self, case, seconds, watch))
    }

    /// Moves the monsters on, and appends the mask of rocks and danger to `masks`.
    #[inline(always)]
    fn build_mask(&mut self, monsters: &[Monster]) {
        let start = self.masks.len();
        self.masks.extend_from_slice(&self.rocks);
        let mask = &mut self.masks[start..];
        for (monster, entry) in monsters.iter().zip(&mut self.entries) {
            *entry = if *entry + 1 == monster.route.len() { 0 } else { *entry + 1 };
            let (word, bit) = self.shape.locate(monster.route[*entry]);
            let around = (bit >> 1) * (0b111 * u64::from(monster.aggressive));
            let rows = &mut mask[word - 1..word + 2];
            rows[0] |= around;
            rows[1] |= around | bit;
            rows[2] |= around;
        }
        self.shape.stitch(mask);
    }
}

#[simd]
fn run<S: Simd>(
    simd: S,
    sweep: &mut Sweep,
    case: &Treasure,
    seconds: Range<u32>,
    mut watch: Option<Watcher>,
) -> Option<u32> {
    let (shape, words) = (sweep.shape, sweep.shape.words());
    let period = short_period(&case.monsters, (seconds.len() / 2).min(LARGEST_TABLE / words));
    let mut phase = 0;
    for second in seconds.start + 1..seconds.end + 1 {
        let slot = phase * words..(phase + 1) * words;
        if period.is_none() {
            sweep.masks.clear();
        }
        if sweep.masks.len() < slot.end {
            sweep.build_mask(&case.monsters);
        }
        let blocked = &sweep.masks[slot.clone()];
        let mut goes_on = step::advance(simd, &sweep.reach, blocked, &mut sweep.next);
        mem::swap(&mut sweep.reach, &mut sweep.next);
        shape.stitch(&mut sweep.reach);

        if let Some(watch) = &mut watch {
            watch(second, &sweep.reach, blocked);
        }
        if shape.holds(&sweep.reach, case.treasure) {
            return Some(second);
        }
        if let Some(period) = period {
            match sweep.seen.get_mut(slot) {
                Some(seen) => goes_on = remember(simd, seen, &sweep.reach),
                None => sweep.seen.extend_from_slice(&sweep.reach),
            }
            phase = if phase + 1 == period { 0 } else { phase + 1 };
        }
        if !goes_on {
            break;
        }
    }
    None
}

/// The common period of the routes, if it is at most `longest`.
fn short_period(monsters: &[Monster], longest: usize) -> Option<usize> {
    monsters.iter().try_fold(1, |period, monster| {
        Some(lcm(period, monster.route.len())).filter(|&period| period <= longest)
    })
}

/// Adds `frontier` to `seen`, and says whether any of it was new.
#[inline(always)]
fn remember<S: Simd>(simd: S, seen: &mut [u64], frontier: &[u64]) -> bool {
    let mut new = u64x4::splat(simd, 0);
    for (seen, frontier) in seen.as_chunks_mut().0.iter_mut().zip(frontier.as_chunks().0) {
        let (old, now) = (u64x4::load_array(simd, *seen), u64x4::load_array(simd, *frontier));
        new |= now & !old;
        (now | old).store_array(seen);
    }
    !is_zero(new)
}
