//! What the engine needs to know of a puzzle in order to tell right from wrong.

use patrol_generator::{Generate, terrain::Distances};
use patrol_puzzle::{Answer, Backend, Cell, Grid};
use patrol_reference::Game;

use crate::{Mistake, audit::Law};

/// A rough measure of the reference's work, which does not depend on the machine. A unit is
/// about a nanosecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(pub u64);

impl Effort {
    /// For loops that live on their speed.
    pub const BRIEF: Self = Self(5_000_000);
    /// Past this a case is heavy, for a slow program too.
    pub const MODERATE: Self = Self(patrol_harness::HEAVY);
    /// For each candidate while a failure of the solver is shrunk.
    pub const GENEROUS: Self = Self(300_000_000);
    /// For a case that is looked at once.
    pub const PATIENT: Self = Self(2_000_000_000);
    pub const UNLIMITED: Self = Self(u64::MAX);
}

pub trait Model: Generate {
    /// The fast solver's memory, which is reused so that an incomplete reset shows.
    type Solver;
    type Rules: Copy + Sync;
    type Game<'a>: Game<Step = Self::Step>;

    const RULES: Self::Rules;
    const LAWS: &'static [Law<Self>];
    /// The longest answer that the contest can have.
    const LONGEST: u32;

    fn enemies(&self) -> usize;

    fn solver(backend: Backend) -> Self::Solver;

    /// The fast solver's shortest route.
    fn route(&self, solver: &mut Self::Solver) -> Option<Vec<Self::Step>>;

    /// Shortest routes that differ where they can, or none. What all of them do, a route mostly must.
    fn unlike_routes(&self) -> Vec<Vec<Self::Step>>;

    /// The fast solver's answer, with a route only if the contest prints one.
    fn answer(&self, solver: &mut Self::Solver) -> Answer<Self::Step>;

    /// This case as the reference plays it under `rules`.
    fn game(&self, rules: Self::Rules) -> Self::Game<'_>;

    /// A bound on what it takes the reference to search `time` steps deep, or to the end.
    fn effort(&self, time: Option<u32>) -> Effort;

    /// Checks whatever the solver does beyond the contest's question, which it answered in `time`.
    fn check_beyond_contest(
        &self,
        _: &mut Self::Solver,
        _time: Option<u32>,
    ) -> Result<(), Mistake> {
        Ok(())
    }
}

/// How many cells of `floor` are within `most` of these `steps` from `start`.
pub(crate) fn cells_within(floor: &Grid, start: Cell, steps: &[(i16, i16)], most: u32) -> u64 {
    Distances::new(floor, &[start], steps, most.min(u16::MAX.into()) as u16).reached.len() as u64
}
