//! Floors, before anything stands on them.

use patrol_puzzle::{Cell, Grid};

use crate::Choices;

pub const STRAIGHT: [(i16, i16); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
pub const AROUND: [(i16, i16); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// Rows and columns up to `side`: often square, often thin.
pub fn size(choices: &mut Choices, side: i16) -> (i16, i16) {
    let long = if choices.percent(70) { side } else { choices.between(2, side) };
    let short = match choices.below(4) {
        0 => choices.between(1, long.min(3)),
        1 => long,
        _ => choices.between(1, long),
    };
    (short, long)
}

/// Floor with about `rocks` percent of rock.
pub fn scattered(choices: &mut Choices, (rows, cols): (i16, i16), rocks: usize) -> Grid {
    if rows * cols.min(32) > 64 {
        let mut bulk = choices.bulk();
        return Grid::from_fn(rows, cols, |_| !bulk.percent(rocks));
    }
    Grid::from_fn(rows, cols, |_| !choices.percent(rocks))
}

/// Digs passages one cell wide from `start`, as a maze with no loops, where `steps` are the moves
/// that count as touching. `straight` is the chance, in percent, to go on in the same direction.
/// Returns the longest way from `start`.
pub fn dig(
    choices: &mut Choices,
    floor: &mut Grid,
    start: Cell,
    steps: &[(i16, i16)],
    straight: usize,
    may_dig: impl Fn(Cell) -> bool,
) -> Vec<Cell> {
    floor.set(start, true);
    let (mut way, mut longest, mut direction) = (vec![start], Vec::new(), 0);
    while let Some(&cell) = way.last() {
        if !choices.percent(straight) {
            direction = choices.below(steps.len());
        }
        let is_fresh = |next: Cell| {
            let touches = |&step| next.offset(step) != cell && floor.contains(next.offset(step));
            floor.on_map(next)
                && !floor.contains(next)
                && may_dig(next)
                && !steps.iter().any(touches)
        };
        let mut turns = (0..steps.len()).map(|turn| (direction + turn) % steps.len());
        if let Some(found) = turns.find(|&it| is_fresh(cell.offset(steps[it]))) {
            direction = found;
            way.push(cell.offset(steps[found]));
            floor.set(cell.offset(steps[found]), true);
        } else {
            if way.len() > longest.len() {
                longest.clone_from(&way);
            }
            way.pop();
        }
    }
    longest
}

/// Only the cells of `way`.
pub fn corridor(like: &Grid, way: &[Cell]) -> Grid {
    let mut floor = Grid::empty(like.rows(), like.cols());
    way.iter().for_each(|&cell| floor.set(cell, true));
    floor
}

/// Where a line of length `part` starts within one of length `whole`: mostly at an end, so that
/// the first or the last row or column matters.
pub fn offset(choices: &mut Choices, part: i16, whole: i16) -> i16 {
    match choices.below(4) {
        0 => 0,
        1 => choices.between(0, whole - part),
        _ => whole - part,
    }
}
