//! The steps that Robots cases are built from.

use std::iter;

use patrol_puzzle::{
    Backend, Cell, Grid, Puzzle, Robots,
    robots::{CONTEST, Draft, Guard, Heading, Maze},
};
use patrol_reference::{
    check,
    robots::{Play, RULES},
};

use super::edit::{guard_through, nudge, open_square};
use crate::{Board, Choices, Generate, Places, guide, terrain};

pub fn pair(mazes: [Maze; 2]) -> Robots {
    Robots::new(Draft { mazes }).expect("the mazes are built on their floor")
}

pub fn route(case: &Robots) -> Option<Vec<Heading>> {
    guide(case, || patrol_solver::robots::route(Backend::best(), case))
}

/// The minutes that the first robot takes by itself, which are much quicker to find than a route.
pub fn first_alone(case: &Robots) -> Option<usize> {
    guide(case, || patrol_solver::robots::minutes_alone(Backend::best(), &case.mazes[0]))
}

/// Rows and columns up to `side`, nearly always with room for a wall all round.
pub fn size(choices: &mut Choices, side: i16) -> (i16, i16) {
    let least = if choices.percent(8) { 1 } else { 4 };
    (choices.edgy(least, side), choices.edgy(least.max(side / 2), side))
}

pub fn on_rim(floor: &Grid, cell: Cell) -> bool {
    [0, floor.rows() - 1].contains(&cell.row) || [0, floor.cols() - 1].contains(&cell.col)
}

/// Scattered walls inside a rim with few gaps, to one of which a way is cleared.
pub fn room(choices: &mut Choices, size: (i16, i16)) -> Maze {
    let walls = choices.pick(&[0, 10, 25, 40]);
    let mut floor = terrain::scattered(choices, size, walls);
    let gaps = choices.pick(&[0, 0, 0, 5, 20]);
    for cell in floor.cells() {
        if on_rim(&floor, cell) {
            floor.set(cell, gaps > 0 && choices.percent(gaps));
        }
    }
    let mut inner = |length: i16| if length > 2 { choices.between(1, length - 2) } else { 0 };
    let robot = Cell::new(inner(size.0), inner(size.1));
    let (mut cell, headings) = (robot, [0, 2].map(|at| Heading::ALL[at + choices.below(2)]));
    floor.set(cell, true);
    while !on_rim(&floor, cell) {
        cell = cell.offset(choices.pick(&headings).times(1));
        floor.set(cell, true);
    }
    Maze { floor, robot, guards: Vec::new() }
}

/// Passages from one gap in the rim, on `floor`, with the robot at the far end of the longest.
pub fn passages(choices: &mut Choices, mut floor: Grid, may_dig: impl Fn(Cell) -> bool) -> Maze {
    let shape = floor.clone();
    let (last_row, last_col) = (floor.rows() - 1, floor.cols() - 1);
    let gap =
        Cell::new(last_row, choices.edgy(last_col.min(1), (last_col - 1).max(last_col.min(1))));
    let straight = choices.pick(&[0, 50, 80, 95, 100]);
    let inside = |cell| !on_rim(&shape, cell) && may_dig(cell);
    let way =
        terrain::dig(&mut choices.bulk(), &mut floor, gap, &terrain::STRAIGHT, straight, inside);
    Maze { floor, robot: way[way.len() - 1], guards: Vec::new() }
}

/// One passage that folds back and forth through the whole maze, along its rows or its diagonals.
/// A staircase is the longest way that fits.
pub fn serpentine(choices: &mut Choices, side: i16) -> Maze {
    let (slope, pitch) = choices.pick(&[(0, 2), (1, 3), (1, 3), (1, 3), (1, 4)]);
    let line = |cell: Cell| (cell.row - 1) + slope * (cell.col - 1) + 1;
    let mut floor = Grid::empty(side, side);
    let inside: Vec<_> = floor.cells().filter(|&cell| !on_rim(&floor, cell)).collect();
    inside.iter().for_each(|&cell| floor.set(cell, line(cell) % pitch != 0));
    for fold in 1..2 * side / pitch {
        let mut wall = inside.iter().filter(|&&cell| line(cell) == fold * pitch);
        let gap = if fold % 2 == 0 { wall.next() } else { wall.next_back() };
        gap.into_iter().for_each(|&gap| floor.set(gap, true));
    }
    (side - 2..side).for_each(|row| floor.set(Cell::new(row, side - 2), true));
    Maze { floor, robot: Cell::new(1, 1), guards: Vec::new() }
}

/// Tries `tries` guards on the floor of one maze, up to the contest's number.
pub fn add_guards(choices: &mut Choices, mut case: Robots, maze: usize, tries: usize) -> Robots {
    for _ in 0..tries {
        let floor = &case.mazes[maze].floor;
        let cell = choices.cell(floor);
        let guard = guard_through(choices, cell);
        if guard.patrol().all(|cell| floor.contains(cell)) {
            case = case.edited(|draft| draft.mazes[maze].guards.push(guard)).unwrap_or(case);
        }
    }
    case
}

/// Hill-climbs towards a longer answer, mostly by posting guards across the best route. Changes
/// that keep the answer stay too, so the route ends up brushing past many guards.
pub fn climb(choices: &mut Choices, case: Robots, steps: usize) -> Robots {
    climb_through(choices, case, steps, Some)
}

/// [`climb`], with each change passed through `adjust`.
pub fn climb_through(
    choices: &mut Choices,
    mut case: Robots,
    steps: usize,
    adjust: impl Fn(Robots) -> Option<Robots>,
) -> Robots {
    let Some(mut best) = route(&case) else { return case };
    for _ in 0..steps {
        let Some(next) = harder(choices, &case, &best).and_then(&adjust) else { continue };
        match route(&next) {
            Some(route) if route.len() >= best.len() => (case, best) = (next, route),
            // The solver's word is not enough to throw away a case on which the old route plays.
            None if check(&Play::new(&next), &best).is_ok() => return next,
            _ => (),
        }
    }
    case
}

/// One maze, made as slow as `steps` of climbing can make it.
pub fn climb_alone(choices: &mut Choices, maze: Maze, steps: usize) -> Maze {
    let [maze, _] = climb(choices, pair([maze, open_square()]), steps).draft().mazes;
    maze
}

/// `case` with one change that may get in the way of `route`.
pub fn harder(choices: &mut Choices, case: &Robots, route: &[Heading]) -> Option<Robots> {
    let index = either_maze(choices, case);
    let mut maze = case.mazes[index].clone();
    if choices.percent(35) {
        nudge(&mut maze, choices);
    } else {
        let trail = trail(&maze, route);
        let cell = trail[choices.edgy(0, trail.len() as i16 - 1) as usize];
        post_guard(choices, &mut maze, cell)?;
    }
    case.edited(|draft| draft.mazes[index] = maze)
}

/// One of the two, but not a 1×1 maze beside a larger one.
pub fn either_maze(choices: &mut Choices, draft: &Draft) -> usize {
    let index = choices.below(2);
    if draft.mazes[index].floor.area() == 1 { 1 - index } else { index }
}

/// The robot's square at each minute of `route`, from the start until it leaves.
pub fn trail(maze: &Maze, route: &[Heading]) -> Vec<Cell> {
    let walk = |cell: &mut Cell, &command| {
        *cell = (RULES.move_robot)(maze, *cell, command);
        maze.floor.on_map(*cell).then_some(*cell)
    };
    iter::once(maze.robot).chain(route.iter().scan(maze.robot, walk)).collect()
}

/// Adds a guard whose patrol includes `cell`, perhaps in place of another, if one fits.
pub fn post_guard(choices: &mut Choices, maze: &mut Maze, cell: Cell) -> Option<()> {
    // A patrol may dig its own niche, but not a new way out.
    let fits =
        |cell| maze.floor.contains(cell) || maze.floor.on_map(cell) && !on_rim(&maze.floor, cell);
    let guard = (0..4).map(|_| guard_through(choices, cell)).find(|it| it.patrol().all(fits))?;
    let guards = &mut maze.guards;
    if guards.len() == CONTEST.enemies || !guards.is_empty() && choices.percent(25) {
        guards.remove(choices.below(guards.len()));
    }
    guards.push(guard);
    maze.carve();
    Some(())
}

/// Places `core` in a maze of this size. Its gaps become corridors to the new rim, and guards that
/// do not matter are walled in around it, listed before its own.
pub fn surround(choices: &mut Choices, mut core: Maze, (rows, cols): (i16, i16)) -> Maze {
    let (height, width) = (core.floor.rows(), core.floor.cols());
    let corner =
        Cell::new(terrain::offset(choices, height, rows), terrain::offset(choices, width, cols));
    let floor = Grid::from_fn(rows, cols, |cell| {
        let (row, col) = (cell.row - corner.row, cell.col - corner.col);
        let nearest = Cell::new(row.clamp(0, height - 1), col.clamp(0, width - 1));
        (nearest.row == row || nearest.col == col) && core.floor.contains(nearest)
    });
    core.place_on(floor, corner);
    let wanted = choices.pick(&[0, CONTEST.enemies, CONTEST.enemies]);
    let choices = &mut choices.bulk();
    for _ in 0..200 {
        let cell = choices.cell(&core.floor);
        let guard: Guard = guard_through(choices, cell);
        let is_solid = |cell: Cell| {
            let touches = |&step| core.floor.contains(cell.offset(step));
            core.floor.on_map(cell)
                && !core.floor.contains(cell)
                && !terrain::STRAIGHT.iter().any(touches)
        };
        if core.guards.len() >= wanted {
            break;
        }
        if guard.patrol().all(is_solid) {
            core.guards.insert(0, guard);
            core.carve();
        }
    }
    core
}
