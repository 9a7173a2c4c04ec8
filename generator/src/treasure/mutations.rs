//! The edits by which a Treasure case is varied. Most aim at the best route, as elsewhere an edit
//! seldom matters.

use std::iter;

use patrol_puzzle::{
    Cell, Grid,
    treasure::{CONTEST, Draft, Monster},
};

use super::{edit::nudge, fast_forward, monsters};
use crate::{
    Board, Choices, Places, Symmetry,
    reshape::{self, scaled},
    terrain::{self, AROUND, Distances},
};

/// What an edit has to go by.
struct Aim<'a> {
    /// The player's cell at each second of the best route, from the start.
    trail: Vec<Cell>,
    /// One of those seconds, and his cell then.
    second: usize,
    spot: Cell,
    stranger: &'a Draft,
}

type Mutation = fn(&mut Draft, &Aim, &mut Choices);

/// Each with how often it is picked.
const MUTATIONS: &[(usize, Mutation)] = &[
    (12, |draft, _, choices| nudge(draft, choices)),
    (14, add_lurker),
    (8, add_gate),
    (4, add_sweeper),
    (14, change_monster),
    (4, |draft, aim, choices| draft.floor.set(choices.near(&draft.floor, aim.spot, 1), false)),
    (8, |draft, aim, choices| reshape::line(draft, aim.spot, false, |_| true, choices)),
    (3, |draft, aim, choices| reshape::line(draft, aim.spot, true, |_| true, choices)),
    (3, |draft, aim, choices| reshape::room(draft, aim.spot, |_| true, choices)),
    (6, |draft, aim, choices| reshape::stretch(draft, aim.spot, CONTEST.side, choices)),
    (2, |draft, _, choices| reshape::cut(draft, choices)),
    (3, |draft, aim, _| reshape::narrow(draft, &with_middles(&aim.trail))),
    (6, move_an_end),
    (3, shift_clock),
    (2, |draft, _, choices| draft.turn(choices.pick(&Symmetry::ALL))),
    (2, enlarge),
    (1, add_crowd),
    (2, borrow_monster),
    (4, add_escort),
];

pub fn mutate(draft: &mut Draft, route: &[Cell], stranger: &Draft, choices: &mut Choices) {
    let trail: Vec<_> = iter::once(draft.player).chain(route.iter().copied()).collect();
    let second = choices.edgy(0, route.len() as i16) as usize;
    let spot = if route.is_empty() { choices.cell(&draft.floor) } else { trail[second] };
    choices.pick_weighted(MUTATIONS)(draft, &Aim { trail, second, spot, stranger }, choices);
    draft.carve();
}

/// Every cell that the player enters.
fn with_middles(trail: &[Cell]) -> Vec<Cell> {
    let middle = |it: &[Cell]| Cell::new((it[0].row + it[1].row) / 2, (it[0].col + it[1].col) / 2);
    let runs = trail.windows(2).filter(|step| step[0].distance(step[1]) == 2);
    runs.map(middle).chain(trail.iter().copied()).collect()
}

fn add_lurker(draft: &mut Draft, aim: &Aim, choices: &mut Choices) {
    let second = aim.second + choices.below(2);
    draft.monsters.push(monsters::lurker(choices, &draft.floor, aim.spot, second));
}

fn add_gate(draft: &mut Draft, aim: &Aim, choices: &mut Choices) {
    let length = 1 + scaled(choices, CONTEST.route as i16 - 1) as usize;
    draft.monsters.push(monsters::gate(choices, draft, aim.spot, length));
}

/// A monster that meets the player on the spot, walking against him, and drives him back.
fn add_sweeper(draft: &mut Draft, aim: &Aim, choices: &mut Choices) {
    let den = monsters::den(choices, &draft.floor, aim.spot);
    let from_start = Distances::new(&draft.floor, &[draft.player], &AROUND, u16::MAX);
    let mut route = vec![den; aim.second.max(1)];
    let (mut cell, steps) = (aim.spot, scaled(choices, CONTEST.route as i16) as usize);
    for _ in 0..steps {
        route.push(cell);
        let near = AROUND.map(|step| cell.offset(step)).into_iter();
        let onward = near.filter(|it| draft.floor.contains(*it) && !route.contains(it));
        let Some(next) = onward.min_by_key(|&it| from_start.of(it)) else { break };
        cell = next;
    }
    let length = choices.edgy(route.len() as i16, CONTEST.route.max(route.len()) as i16);
    route.resize(CONTEST.route.min(length as usize), den);
    draft.monsters.push(Monster { aggressive: choices.percent(40), route });
}

fn nearest(monsters: &mut [Monster], spot: Cell) -> Option<&mut Monster> {
    monsters.iter_mut().min_by_key(|it| it.route.iter().map(|cell| cell.distance(spot)).min())
}

/// A monster that keeps beside the one nearest to the spot, so that the two threaten together.
fn add_escort(draft: &mut Draft, aim: &Aim, choices: &mut Choices) {
    let Some(leader) = nearest(&mut draft.monsters, aim.spot) else { return };
    let (step, floor) = (choices.pick(&AROUND), &draft.floor);
    let route = leader.route.iter().map(|it| choices.near(floor, it.offset(step), 0)).collect();
    draft.monsters.push(Monster { aggressive: choices.percent(70), route });
}

/// Changes the timing or the route of the monster that comes nearest to the spot.
fn change_monster(draft: &mut Draft, aim: &Aim, choices: &mut Choices) {
    let Draft { floor, monsters, .. } = draft;
    let Some(Monster { route, aggressive }) = nearest(monsters, aim.spot) else { return };
    let (length, entry) = (route.len(), choices.below(route.len()));
    let room = CONTEST.route.saturating_sub(length) as i16;
    match choices.below(8) {
        0 => route.rotate_right(scaled(choices, length as i16) as usize),
        // It lingers, or it cuts a part short.
        1 => drop(route.splice(entry..entry, vec![route[entry]; scaled(choices, room) as usize])),
        2 => drop(route.drain(entry..length.min(entry + scaled(choices, length as i16) as usize))),
        // The same laps written out, which can then differ.
        3 | 4 => {
            let longer = length + choices.edgy(0, room) as usize;
            *route = route.iter().copied().cycle().take(longer).collect();
            route[aim.second % longer] = aim.spot;
        }
        5 => route[aim.second % length] = aim.spot,
        6 => route[choices.pick(&[0, entry])] = far_cell(choices, floor),
        _ => *aggressive ^= true,
    }
}

/// Often on an edge or in a corner.
fn far_cell(choices: &mut Choices, map: &Grid) -> Cell {
    Cell::new(choices.edgy(0, map.rows() - 1), choices.edgy(0, map.cols() - 1))
}

/// Moves the player or the treasure: anywhere, near the other, or as far from it as can be walked.
fn move_an_end(draft: &mut Draft, _: &Aim, choices: &mut Choices) {
    let Draft { floor, player, treasure, .. } = draft;
    let (moved, other) = if choices.percent(50) { (player, treasure) } else { (treasure, player) };
    let reached = || Distances::new(floor, &[*other], &AROUND, u16::MAX).reached;
    *moved = match choices.below(4) {
        0 => far_cell(choices, floor),
        1 => choices.near(floor, *other, 4),
        2 => choices.near(floor, *moved, 4),
        _ => reached().pop().unwrap_or(*moved),
    };
}

/// Starts later along the route, or with every monster a few seconds behind.
fn shift_clock(draft: &mut Draft, aim: &Aim, choices: &mut Choices) {
    if choices.percent(30) {
        return fast_forward(draft, aim.second, aim.spot);
    }
    let seconds = scaled(choices, CONTEST.route as i16) as usize;
    for Monster { route, .. } in &mut draft.monsters {
        let length = route.len();
        route.rotate_right(seconds % length);
    }
}

/// Puts the map on a larger one, of rock or of floor.
fn enlarge(draft: &mut Draft, _: &Aim, choices: &mut Choices) {
    let old = [draft.floor.rows(), draft.floor.cols()];
    let new = old.map(|side| choices.edgy(side, side.max(CONTEST.side)));
    let [row, col] = [0, 1].map(|axis| terrain::offset(choices, old[axis], new[axis]));
    let is_floor = choices.percent(50);
    draft.place_on(Grid::from_fn(new[0], new[1], |_| is_floor), Cell::new(row, col));
}

fn add_crowd(draft: &mut Draft, _: &Aim, choices: &mut Choices) {
    let count = scaled(choices, CONTEST.enemies as i16) as usize;
    if draft.monsters.len() < CONTEST.enemies {
        monsters::add_crowd(choices, draft, draft.floor.clone(), count);
    }
}

/// Brings a monster of another case to the spot.
fn borrow_monster(draft: &mut Draft, aim: &Aim, choices: &mut Choices) {
    let Some(count @ 1..) = Some(aim.stranger.monsters.len()) else { return };
    let mut monster = aim.stranger.monsters[choices.below(count)].clone();
    let anchor = choices.pick(&monster.route);
    let shift = (aim.spot.row - anchor.row, aim.spot.col - anchor.col);
    monster.route.iter_mut().for_each(|it| *it = choices.near(&draft.floor, it.offset(shift), 0));
    draft.monsters.push(monster);
}
