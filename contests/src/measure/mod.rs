//! What is interesting in a case, as far as the two puzzles share it.
//!
//! Nothing here knows of any fault. A measure names a way in which a case can be extreme: how long
//! the answer is, what the route must put up with, and which enemies decide it.

pub mod series;

use patrol_harness::{Features, contain};
use patrol_puzzle::Cell;
use patrol_reference::check;

use crate::{Model, Sheet};

/// The doubt of a claim that is known to be false.
pub const REFUTED: u64 = u64::MAX;

/// A puzzle whose cases can be measured.
pub trait Measure: Model {
    /// See [`Problem::screening`](patrol_harness::Problem::screening).
    const SCREENING: u64;

    /// The rows and the columns of each map.
    fn sides(&self) -> Vec<i16>;

    /// Whether `route` can be followed without leaving any table.
    fn is_on_map(&self, route: &[Self::Step]) -> bool;

    /// Sets the niche and the cost, and notes the measures of a case with these best `routes`.
    /// Says whether the lack of a route, if that is the claim, has an evident reason.
    fn measure(&self, routes: &[Vec<Self::Step>], features: &mut Features) -> bool;
}

/// The measures all rest on the solver's claims. Where one of those is suspect, the case is not
/// just passed over as dull: its doubt gets it a run.
pub fn features<P: Measure>(sheet: &Sheet<P>, parent: Option<&Sheet<P>>) -> Features {
    let (case, mut features) = (&sheet[0], Features::default());
    let routes = sheet.routes();
    let is_evident = contain(|| case.measure(routes, &mut features));
    let before = parent.map_or(&[][..], Sheet::route);
    let is_worse =
        !before.is_empty() && routes.first().is_none_or(|route| route.len() > before.len());
    features.doubt = match (sheet.claim(), is_evident) {
        (Err(_), _) | (_, Err(_)) => REFUTED,
        _ if is_worse && check(&case.game(P::RULES), before).is_ok() => REFUTED,
        // One small edit has turned an answer into none, and the longer it was the stranger that is.
        (_, Ok(false)) => before.len() as u64,
        _ => 0,
    };
    features
}

/// The cell nearest to `cell` in the box with these two corners.
pub fn nearest_in_box(cell: Cell, one: Cell, other: Cell) -> Cell {
    let clamp = |line: i16, one: i16, other: i16| line.clamp(one.min(other), one.max(other));
    Cell::new(clamp(cell.row, one.row, other.row), clamp(cell.col, one.col, other.col))
}
