//! The Treasure, by moving the set of all reachable cells one second at a time.
//!
//! That set is a bit board (`board`), and a second is a few shifts of it against a mask of
//! blocked cells (`step`). `sweep` builds the masks and runs the clock. A route is found
//! afterwards, by walking back through the sets.

mod board;
mod step;
mod sweep;

use board::Shape;
use patrol_puzzle::{Backend, Cell, Grid, Treasure};
use sweep::Sweep;

use crate::Manner;

/// The seconds that are kept at a time for finding a route. Of each earlier reel only the first
/// set is kept, and the rest is computed again, so that a long horizon takes little memory.
const REEL: u32 = 100;

/// Keeps its memory from case to case, and only ever touches as much of it as a case needs.
pub struct Solver {
    sweep: Sweep,
    /// Reachable cells at each second of a reel, with the mask of that second between each two.
    film: Vec<u64>,
}

impl Solver {
    pub fn new(backend: Backend) -> Self {
        Self { sweep: Sweep::new(backend), film: Vec::new() }
    }

    /// The least seconds to the treasure, if that is at most `horizon`.
    pub fn seconds(&mut self, case: &Treasure, horizon: u32) -> Option<u32> {
        self.sweep.load(case);
        self.sweep.run(case, 0..horizon, None)
    }

    /// Where the player is after each second of a shortest route.
    pub fn route(&mut self, case: &Treasure, horizon: u32) -> Option<Vec<Cell>> {
        self.routes(case, horizon, [Manner::Any]).map(|[route]| route)
    }

    /// A shortest route in each of these `manners`, from one search.
    pub fn routes<const N: usize>(
        &mut self,
        case: &Treasure,
        horizon: u32,
        manners: [Manner; N],
    ) -> Option<[Vec<Cell>; N]> {
        let Self { sweep, film } = self;
        sweep.load(case);
        let (shape, words) = (sweep.shape, sweep.shape.words());
        let mut checkpoints = Vec::new();
        film.clone_from(&sweep.reach);
        let mut keep = |second: u32, reach: &[u64], blocked: &[u64]| {
            if second > 1 && second % REEL == 1 {
                checkpoints.push(film[..words].to_vec());
                film.drain(..film.len() - words);
            }
            [blocked, reach].into_iter().for_each(|board| film.extend_from_slice(board));
        };
        let seconds = sweep.run(case, 0..horizon, Some(&mut keep))?;

        let mut walks = manners.map(|it| (it, case.treasure, Vec::with_capacity(seconds as usize)));
        loop {
            for (manner, cell, route) in &mut walks {
                for frame in film.chunks_exact(2 * words).rev() {
                    route.push(*cell);
                    *cell = cell_before(case, shape, *cell, *manner, frame.split_at(words));
                }
            }
            let Some(checkpoint) = checkpoints.pop() else { break };
            let start = checkpoints.len() as u32 * REEL;
            film.clone_from(&checkpoint);
            sweep.reach = checkpoint;
            let mut keep =
                |_, reach: &[u64], blocked: &[u64]| film.extend(blocked.iter().chain(reach));
            sweep.run(case, start..start + REEL, Some(&mut keep));
        }
        walks.iter_mut().for_each(|(.., route)| route.reverse());
        Some(walks.map(|(.., route)| route))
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
}

/// A cell of `reach` from which the player gets to `end` in a second with this mask.
fn cell_before(
    case: &Treasure,
    shape: Shape,
    end: Cell,
    manner: Manner,
    (reach, blocked): (&[u64], &[u64]),
) -> Cell {
    const BACK: [(i16, i16); 9] =
        [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let is_safe = |&cell: &Cell| case.floor.on_map(cell) && !shape.holds(blocked, cell);
    let line = |back| [end.offset(back), end.offset(back).offset(back)];
    let cells = BACK.into_iter().flat_map(|back| line(back).into_iter().take_while(is_safe));
    let mut cells = cells.filter(|&cell| shape.holds(reach, cell));
    let cell = match manner {
        Manner::Any | Manner::Calm => cells.next(),
        Manner::Restless => cells.max_by_key(|cell| cell.distance(end)),
    };
    cell.expect("a reachable cell was reached from somewhere")
}
