//! The Treasure, by moving the set of all reachable cells one second at a time.
//!
//! That set is a bit board (`board`), and a second is a few shifts of it against a mask of
//! blocked cells (`step`). `sweep` builds the masks and runs the clock. A route is found
//! afterwards, by walking back through the sets.

mod board;
mod step;
mod sweep;

use patrol_puzzle::{Backend, Cell, Grid, Treasure};
use sweep::Sweep;

/// Seconds between the sets that are kept for finding a route. Those in between are computed
/// again, so that memory grows with the square root of the largest horizon.
const CHECKPOINT_EVERY: u32 = 100;

/// Keeps its memory from case to case, and only ever touches as much of it as a case needs.
pub struct Solver {
    sweep: Sweep,
}

impl Solver {
    pub fn new(backend: Backend) -> Self {
        Self { sweep: Sweep::new(backend) }
    }

    /// The least seconds to the treasure, if that is at most `horizon`.
    pub fn seconds(&mut self, case: &Treasure, horizon: u32) -> Option<u32> {
        self.sweep.load(case);
        self.sweep.run(case, 0..horizon, None)
    }

    /// Where the player is after each second of a shortest route.
    pub fn route(&mut self, case: &Treasure, horizon: u32) -> Option<Vec<Cell>> {
        self.sweep.load(case);
        let mut checkpoints = vec![self.sweep.reach.clone()];
        let mut keep = |second: u32, reach: &[u64], _: &[u64]| {
            if second.is_multiple_of(CHECKPOINT_EVERY) {
                checkpoints.push(reach.to_vec());
            }
        };
        let mut end = self.sweep.run(case, 0..horizon, Some(&mut keep))?;

        let mut route = vec![case.treasure];
        while let Some(mut reaches) = checkpoints.pop() {
            let (start, words) = (checkpoints.len() as u32 * CHECKPOINT_EVERY, reaches.len());
            let mut masks = Vec::new();
            self.sweep.reach.clone_from(&reaches);
            let mut keep = |_, reach: &[u64], blocked: &[u64]| {
                reaches.extend(reach);
                masks.extend(blocked);
            };
            self.sweep.run(case, start..end, Some(&mut keep));
            for (reach, blocked) in reaches.chunks(words).zip(masks.chunks(words)).rev() {
                route.push(self.cell_before(case, route[route.len() - 1], reach, blocked));
            }
            end = start;
        }
        route.pop();
        route.reverse();
        Some(route)
    }

    /// The cells that the player can be on at each second, until the search ends.
    pub fn spread(&mut self, case: &Treasure, horizon: u32) -> Vec<Grid> {
        self.sweep.load(case);
        let (shape, floor) = (self.sweep.shape, &case.floor);
        let grid = |reach: &[u64]| {
            Grid::from_fn(floor.rows(), floor.cols(), |cell| shape.holds(reach, cell))
        };
        let mut grids = vec![grid(&self.sweep.reach)];
        self.sweep.run(case, 0..horizon, Some(&mut |_, reach, _| grids.push(grid(reach))));
        grids
    }

    /// A cell of `reach` from which the player gets to `end` in a second with this mask.
    fn cell_before(&self, case: &Treasure, end: Cell, reach: &[u64], blocked: &[u64]) -> Cell {
        const BACK: [(i16, i16); 9] =
            [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let shape = self.sweep.shape;
        let is_safe = |&cell: &Cell| case.floor.on_map(cell) && !shape.holds(blocked, cell);
        let line = |back| [end.offset(back), end.offset(back).offset(back)];
        BACK.into_iter()
            .flat_map(|back| line(back).into_iter().take_while(is_safe))
            .find(|&cell| shape.holds(reach, cell))
            .expect("a reachable cell was reached from somewhere")
    }
}
