//! What a puzzle and an answer are: types, text formats and guarantees. No rules of play.
//!
//! Each puzzle has a `Draft`, which anyone may edit, and a checked type made from it with
//! [`Puzzle::new`], which cannot hold nonsense. Whether that also keeps the contest's tighter
//! limits is a separate question, for [`Puzzle::keeps_contest_rules`].
//!
//! ```
//! use patrol_puzzle::{Cell, Puzzle, Treasure};
//!
//! let cases = Treasure::read("2 2  #t p#  0  0 0".as_bytes())?;
//! assert_eq!(cases[0].player, Cell::new(1, 0));
//! assert_eq!(Treasure::text(&cases), "2 2\n#t\np#\n0\n\n0 0\n");
//! # Ok::<(), patrol_puzzle::ReadError>(())
//! ```

mod answer;
mod backend;
mod grid;
pub mod robots;
mod text;
pub mod treasure;

use std::{fmt::Debug, hash::Hash, io::Read, ops::Deref};

pub use answer::{Answer, Output, Words};
pub use backend::Backend;
pub use grid::{Cell, Grid};
pub use robots::Robots;
pub use text::{ParseError, ReadError, decode};
pub use treasure::Treasure;

/// One case of a contest problem.
pub trait Puzzle:
    Clone + Debug + Eq + Hash + Send + Sync + Deref<Target = Self::Draft> + 'static
{
    /// The same data, unchecked and open to edits.
    type Draft: Clone + Debug + Send;
    /// Why a draft makes no sense.
    type Flaw: std::error::Error;
    /// One second or minute of a route.
    type Step: Copy + Debug + Eq + Send + Sync + std::fmt::Display;

    /// The name in commands and folders.
    const NAME: &'static str;
    /// What a step of the clock is called.
    const TIME_UNIT: &'static str;
    /// Whether an input file may hold more than one case.
    const MANY_CASES: bool;
    /// Whether the contest's output lists the route after its length.
    const PRINTS_ROUTE: bool;
    /// What the contest's output says when there is no route.
    const IMPOSSIBLE: &'static str;
    /// An input file from the problem's statement.
    const SAMPLE: &'static str;

    fn new(draft: Self::Draft) -> Result<Self, Self::Flaw>;

    /// Reads an input file, in any layout of white space.
    fn read_with(backend: Backend, input: impl Read) -> Result<Vec<Self>, ReadError>;

    /// Appends this case's part of an input file.
    fn write(&self, out: &mut Vec<u8>);

    /// Checks the contest's limits and every guarantee that can be seen without solving.
    fn keeps_contest_rules(&self) -> Result<(), Breach>;

    /// Reads one step of a printed route.
    fn read_step(_words: &mut Words) -> Option<Self::Step> {
        None
    }

    fn draft(&self) -> Self::Draft {
        (**self).clone()
    }

    /// [`read_with`](Self::read_with) the fastest back end.
    fn read(input: impl Read) -> Result<Vec<Self>, ReadError> {
        Self::read_with(Backend::best(), input)
    }

    /// A whole input file in the contest's canonical layout.
    fn text(cases: &[Self]) -> String {
        let mut out = Vec::new();
        cases.iter().for_each(|case| case.write(&mut out));
        out.extend(Self::CLOSING.as_bytes());
        String::from_utf8(out).expect("the formats are ASCII")
    }

    /// What follows the last case of an input file.
    const CLOSING: &'static str;
}

/// A limit or guarantee of the contest that a puzzle breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Breach(pub String);

/// The sizes that a puzzle may have.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Rows, and columns.
    pub side: i16,
    /// Enemies on one map.
    pub enemies: usize,
    /// Entries of a monster's route, or squares of a guard's patrol.
    pub route: usize,
}

impl Limits {
    fn hold(&self, floor: &Grid, enemies: usize, called: &str) -> Result<(), String> {
        let (rows, cols, side) = (floor.rows(), floor.cols(), self.side);
        if rows.max(cols) > side {
            return Err(format!("the map is {rows}×{cols}, and the limit is {side}×{side}"));
        }
        if enemies > self.enemies {
            return Err(format!("there are {enemies} {called}, and the limit is {}", self.enemies));
        }
        Ok(())
    }
}
