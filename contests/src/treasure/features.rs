//! What is interesting in a Treasure case.

use num_integer::lcm;
use patrol_generator::terrain::{AROUND, Distances};
use patrol_harness::Features;
use patrol_puzzle::{
    Backend, Cell, Puzzle, Treasure,
    treasure::{HORIZON, Monster},
};

use crate::{
    Model,
    measure::{
        Measure, nearest_in_box,
        series::{
            count, deepest_retreat, forced, most_often, note_distance, note_places, note_steps,
            waits,
        },
    },
};

/// The most cells in each niche but the last.
const NICHES: [usize; 3] = [64, 600, 3000];
/// How many of the monsters nearest to the route are tested for whether they decide the answer.
const SUSPECTS: usize = 4;

impl Measure for Treasure {
    const SCREENING: u64 = 150;

    fn sides(&self) -> Vec<i16> {
        vec![self.floor.rows(), self.floor.cols()]
    }

    fn is_on_map(&self, route: &[Cell]) -> bool {
        route.iter().all(|&cell| self.floor.contains(cell))
    }

    fn measure(&self, routes: &[Vec<Cell>], features: &mut Features) -> bool {
        let entries: usize = self.monsters.iter().map(|monster| monster.route.len()).sum();
        features.niche = NICHES.partition_point(|&most| most < self.floor.area()) as u8;
        features.cost = (10 + self.floor.area() / 40 + entries / 20) as u64;
        let solver = &mut Self::solver(Backend::best());
        let time = &mut |case: &Self| case.answer(solver).time();
        let Some(unhindered) = self.changed(|it| it.monsters.clear()).ok().and_then(|it| time(&it))
        else {
            return true;
        };
        let to_treasure = Distances::new(&self.floor, &[self.treasure], &AROUND, u16::MAX);
        let open_cells = to_treasure.reached.len() as u64;
        let Some(route) = routes.first() else {
            features.note("cut off: time without monsters", unhindered.into());
            features.note("cut off: open cells", open_cells);
            return false;
        };

        let answer = route.len() as u64;
        let trail = |route: &[Cell]| [&[self.player], route].concat();
        let trails: Vec<_> = routes.iter().map(|route| trail(route)).collect();
        let delay = answer.saturating_sub(unhindered.into());
        features.note("answer", answer);
        features.note("delay by monsters", delay);
        features.note("time and delay both", delay.min(unhindered.into()));
        features.note("open cells times delay", open_cells * delay);
        features.note("open cells times forced seconds", open_cells * forced(&trails));
        features.note_least(&trails, |trail, features| {
            note_moves(trail, features);
            note_detours(self, trail, &to_treasure, features);
            features.note("a wait's distance from every monster", loneliest_wait(self, trail));
            features.emphasize("a walk's room", roomiest_walk(self, trail), 2);
        });
        // Monsters that change nothing show no mistake, whatever they are like.
        if delay > 0 {
            note_danger(self, &trails[0], features);
            note_periods(self, delay, features);
            note_deciders(self, &trails[0], time, features);
        }
        true
    }
}

fn note_moves(trail: &[Cell], features: &mut Features) {
    let lengths = || trail.windows(2).map(|step| step[0].distance(step[1]));
    note_steps(features, "waits", lengths().map(|cells| cells == 0));
    note_steps(features, "walks", lengths().map(|cells| cells == 1));
    note_steps(features, "runs", lengths().map(|cells| cells == 2));
    let stays = trail.chunk_by(Cell::eq);
    features.note("separate waits", count(stays.map(|stay| stay.len() > 1)));
    note_places(features, "the player's cell", &[trail]);
}

fn note_detours(case: &Treasure, trail: &[Cell], to_treasure: &Distances, features: &mut Features) {
    let along = |measure: &dyn Fn(Cell) -> usize| -> Vec<_> {
        trail.iter().map(|&cell| measure(cell) as u64).collect()
    };
    note_distance(features, "the way to go", &[&along(&|cell| to_treasure.of(cell).into())]);
    let straight = along(&|cell| cell.distance(case.treasure) as usize);
    note_distance(features, "the way as the crow flies", &[&straight]);
    features.note("stray", trail.iter().map(|&cell| outside(case, cell)).max().unwrap_or(0));
    // A search that prefers cells near the treasure must keep at least so many.
    let nearer =
        |cell| to_treasure.reached.partition_point(|&it| to_treasure.of(it) < to_treasure.of(cell));
    features.emphasize("ground given up", deepest_retreat(&along(&nearer)), 2);
}

/// How far `cell` is outside the box that the player and the treasure span.
fn outside(case: &Treasure, cell: Cell) -> u64 {
    cell.distance(nearest_in_box(cell, case.player, case.treasure)) as u64
}

/// How many cells lie between `cell` and what `monster` endangers at `second`.
fn clearance(monster: &Monster, second: usize, cell: Cell) -> i16 {
    monster.route[second % monster.route.len()].distance(cell) - i16::from(monster.aggressive)
}

fn loneliest_wait(case: &Treasure, trail: &[Cell]) -> u64 {
    let room = |at| case.monsters.iter().map(|it| clearance(it, at, trail[at])).min();
    waits(trail).filter_map(room).max().unwrap_or(0) as u64
}

/// How far from monsters and the treasure he walks where no rock keeps him from running.
fn roomiest_walk(case: &Treasure, trail: &[Cell]) -> u64 {
    let is_open = |cell: Cell| AROUND.iter().all(|&step| case.floor.contains(cell.offset(step)));
    let is_walk = |&at: &usize| trail[at].distance(trail[at + 1]) == 1 && is_open(trail[at]);
    let room = |at: usize| {
        let monsters = case.monsters.iter().map(|it| clearance(it, at + 1, trail[at]));
        monsters.fold(trail[at].distance(case.treasure), i16::min)
    };
    (0..trail.len() - 1).filter(is_walk).map(room).max().unwrap_or(0) as u64
}

/// What goes on where the player passes, and on the treasure.
fn note_danger(case: &Treasure, trail: &[Cell], features: &mut Features) {
    let is_near = |it: &&Monster| it.route.iter().any(|cell| cell.distance(case.treasure) <= 1);
    let near: Vec<_> = case.monsters.iter().filter(is_near).collect();
    let threats = |second| count(near.iter().map(|it| clearance(it, second, case.treasure) <= 0));
    let threats: Vec<_> = (0..trail.len()).map(threats).collect();
    features.note("monsters over the treasure", threats.iter().copied().max().unwrap_or(0));
    let entries =
        |it: &&Monster| count((0..it.route.len()).map(|at| clearance(it, at, case.treasure) <= 0));
    features.emphasize("entries that threaten the treasure", near.iter().map(entries).sum(), 2);
    features.note("monsters that come to the treasure", near.len() as u64);
    let spells = threats.chunk_by(|one, other| (*one == 0) == (*other == 0)).count();
    features.note("spells of danger on the treasure", spells as u64);
    let is_close = |(second, &cell): (usize, &Cell)| {
        case.monsters.iter().any(|it| clearance(it, second + 1, cell) <= 1)
    };
    features.note("close calls", count(trail.iter().enumerate().map(is_close)));
}

/// A program that takes the clock modulo something has these lengths to go by.
fn note_periods(case: &Treasure, delay: u64, features: &mut Features) {
    let lengths = || case.monsters.iter().map(|monster| monster.route.len() as u128);
    // It stops growing well before it would overflow here.
    let common = lengths().fold(1, |all, it| if all >> 100 == 0 { lcm(all, it) } else { all });
    features.note("delay times the bits of the common period", delay * u64::from(common.ilog2()));
    features.note(
        "delay in laps of the longest route",
        4 * delay / lengths().max().unwrap_or(1) as u64,
    );
    features.note("delay times the routes of one length", delay * most_often(lengths()));
}

/// The monsters without any one of which the answer would be less.
fn note_deciders(
    case: &Treasure,
    trail: &[Cell],
    time: &mut dyn FnMut(&Treasure) -> Option<u32>,
    features: &mut Features,
) {
    let nearness = |&index: &usize| {
        let seconds = trail.iter().enumerate().skip(1);
        seconds.map(|(second, &cell)| clearance(&case.monsters[index], second - 1, cell)).min()
    };
    let mut deciders: Vec<_> = (0..case.monsters.len()).collect();
    deciders.sort_by_cached_key(nearness);
    deciders.truncate(SUSPECTS);
    deciders.retain(|&index| {
        let without = case.changed(|draft| drop(draft.monsters.remove(index)));
        without.is_ok_and(|it| time(&it) != Some(trail.len() as u32 - 1))
    });
    let monsters = || deciders.iter().map(|&index| &case.monsters[index]);
    let most = |measure: &dyn Fn(&Monster) -> u64| monsters().map(measure).max().unwrap_or(0);
    let period = monsters().fold(1, |period, it| lcm(period, it.route.len() as u64));
    features.note("deciders times answer", (deciders.len() * trail.len()) as u64);
    features.note("deciders' common period", period.min(u64::from(HORIZON * HORIZON)));
    features.note("laps of the deciders", trail.len() as u64 * 8 / period * u64::from(period > 1));
    features.note(
        "a decider's longest route in play",
        most(&|it| it.route.len().min(trail.len()) as u64),
    );
    features.note("a decider's home, outside the box", most(&|it| outside(case, it.route[0])));
    features
        .note("a decider's place in the list", deciders.iter().max().map_or(0, |&it| it as u64));
}
