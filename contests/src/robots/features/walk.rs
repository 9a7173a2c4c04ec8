//! What is interesting in the robots' ways out.

use patrol_generator::{
    robots::{on_rim, trail},
    terrain::{Distances, STRAIGHT},
};
use patrol_harness::Features;
use patrol_puzzle::{
    Cell,
    robots::{Heading, Maze},
};

use crate::measure::series::{
    count, deepest_retreat, note_distance, note_places, note_steps, rises,
};

/// How far each square is from a gap in the rim.
pub fn ways_out(maze: &Maze) -> Distances {
    let gaps: Vec<_> = maze.floor.iter().filter(|&cell| on_rim(&maze.floor, cell)).collect();
    Distances::new(&maze.floor, &gaps, &STRAIGHT, u16::MAX)
}

/// One robot's way out.
pub struct Walk<'a> {
    pub maze: &'a Maze,
    /// Its square at each minute, until it leaves.
    pub trail: Vec<Cell>,
    /// The steps from there to the outside if there were no guards, to the end of the route.
    to_go: Vec<u64>,
}

impl<'a> Walk<'a> {
    pub fn new(maze: &'a Maze, ways_out: &Distances, route: &[Heading]) -> Self {
        let trail = trail(maze, route);
        let mut to_go: Vec<_> = trail.iter().map(|&it| u64::from(ways_out.of(it)) + 1).collect();
        to_go.resize(route.len() + 1, 0);
        Self { maze, trail, to_go }
    }

    fn is_blocked(&self, minute: usize) -> bool {
        self.trail.get(minute + 1).is_some_and(|next| *next == self.trail[minute])
    }
}

/// Where the robots are at each minute.
pub fn pairs_of_squares(walks: &[Walk; 2]) -> Vec<[Option<Cell>; 2]> {
    let pair = |minute| walks.each_ref().map(|walk| walk.trail.get(minute).copied());
    (0..walks[0].to_go.len()).map(pair).collect()
}

/// What the robots have to do on `route`. The `quicker` of them could be out in so many minutes.
pub fn note(route: &[Heading], walks: &[Walk; 2], quicker: u64, features: &mut Features) {
    let first_out = walks[0].trail.len().min(walks[1].trail.len());
    let held_back = (first_out as u64).saturating_sub(quicker);
    features.emphasize("the first exit is held back", held_back, 2);
    features.note("minutes after the first exit", route.len().saturating_sub(first_out) as u64);
    note_commands(route, walks, first_out, features);
    note_detours(walks, first_out, features);
}

fn note_commands(route: &[Heading], walks: &[Walk; 2], first_out: usize, features: &mut Features) {
    let blocked = |minute| count(walks.iter().map(|walk| walk.is_blocked(minute)));
    note_steps(features, "both robots blocked", (0..first_out).map(|it| blocked(it) == 2));
    note_steps(features, "one robot blocked", (0..first_out).map(|it| blocked(it) == 1));
    let last = (first_out..route.len()).map(|it| blocked(it) > 0);
    note_steps(features, "the last robot blocked", last);
    note_steps(features, "reversals", route.windows(2).map(|it| it[1] == it[0].opposite()));
}

fn note_detours(walks @ [first, second]: &[Walk; 2], first_out: usize, features: &mut Features) {
    let both = |combine: fn(u64, u64) -> u64| -> Vec<_> {
        first.to_go.iter().zip(&second.to_go).map(|(&one, &other)| combine(one, other)).collect()
    };
    let (sum, gap) = (both(|one, other| one + other), both(u64::abs_diff));
    note_distance(features, "a robot's distance", &[&first.to_go, &second.to_go]);
    note_distance(features, "the summed distance", &[&sum]);
    features.note("growth of the gap between the robots", deepest_retreat(&gap[..first_out]));
    features
        .note("retreat after the first exit", deepest_retreat(&sum[first_out.min(sum.len())..]));
    let together = rises(&first.to_go).zip(rises(&second.to_go)).map(|(one, other)| one && other);
    note_steps(features, "both robots step back", together);
    let passed_by = |walk: &Walk| count(walk.to_go.iter().map(|&steps| steps == 1));
    features.note("exits passed by", passed_by(first).max(passed_by(second)));

    note_places(features, "a robot's square", &[&first.trail, &second.trail]);
    note_places(features, "the pair of squares", &[&pairs_of_squares(walks)[..first_out]]);
}
