//! The fast solvers: periodicity reduction, precomputed danger masks and bit-parallel search.
//!
//! ```
//! use patrol_puzzle::{Backend, Puzzle, Robots, Treasure, treasure::HORIZON};
//! use patrol_solver::{robots, treasure};
//!
//! let mut solver = treasure::Solver::new(Backend::best());
//! let cases = Treasure::read(Treasure::SAMPLE.as_bytes())?;
//! let seconds: Vec<_> = cases.iter().map(|case| solver.seconds(case, HORIZON)).collect();
//! assert_eq!(seconds, [Some(8), None, Some(1)]);
//!
//! let case = &Robots::read(Robots::SAMPLE.as_bytes())?[0];
//! assert_eq!(robots::route(Backend::best(), case).map(|route| route.len()), Some(8));
//! # Ok::<(), patrol_puzzle::ReadError>(())
//! ```

pub mod robots;
pub mod treasure;

use fearless_simd::{Simd, prelude::*, u64x4};

/// Which route is given, where several are as short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// The one that is quickest to find.
    Any,
    /// One that stands still where it can.
    Calm,
    /// One that keeps moving where it can.
    Restless,
}

/// Words in a vector. Every bit board is a whole number of vectors long.
const LANES: usize = 4;

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64], at: usize) -> u64x4<S> {
    u64x4::from_slice(simd, &words[at..at + LANES])
}

#[inline(always)]
fn is_zero<S: Simd>(vector: u64x4<S>) -> bool {
    vector.simd_eq(0).all_true()
}
