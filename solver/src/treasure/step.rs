//! One second of the player's moves, from every reachable cell at once.
//!
//! He ends on a cell if it is safe and he *passes* one of its neighbours towards it. He passes a
//! safe cell that he starts on (a walk), or that he enters from a safe start one further back (a
//! run).

use fearless_simd::{Simd, prelude::*, u64x4};

use super::board::MARGIN;
use crate::{LANES, is_zero, load};

/// Writes to `next` the cells reached from `reach`, and says whether there are any.
#[inline(always)]
pub fn advance<S: Simd>(simd: S, reach: &[u64], blocked: &[u64], next: &mut [u64]) -> bool {
    const WINDOW: usize = LANES + 2 * MARGIN;
    let windows = reach.windows(WINDOW).step_by(LANES).zip(blocked.windows(WINDOW).step_by(LANES));
    let mut any = u64x4::splat(simd, 0);
    for (next, (reach, blocked)) in next[MARGIN..].as_chunks_mut().0.iter_mut().zip(windows) {
        let (_, far_above) = row(simd, reach, blocked, 0);
        let (safe_above, above) = row(simd, reach, blocked, 1);
        let (safe, here) = row(simd, reach, blocked, 2);
        let (safe_below, below) = row(simd, reach, blocked, 3);
        let (_, far_below) = row(simd, reach, blocked, 4);

        let walks = above | here | below;
        let straight = walks | safe_above & far_above | safe_below & far_below;
        let east =
            walks | safe_above & far_above << 1 | safe & here << 1 | safe_below & far_below << 1;
        let west =
            walks | safe_above & far_above >> 1 | safe & here >> 1 | safe_below & far_below >> 1;
        let reached = safe & (straight | east << 1 | west >> 1);
        reached.store_array(next);
        any |= reached;
    }
    !is_zero(any)
}

/// The safe cells of some rows, and those of them on which the player lives to move.
#[inline(always)]
fn row<S: Simd>(simd: S, reach: &[u64], blocked: &[u64], at: usize) -> (u64x4<S>, u64x4<S>) {
    let safe = !load(simd, blocked, at);
    (safe, safe & load(simd, reach, at))
}
