//! What is interesting in a Robots case.

use patrol_generator::{
    robots::{on_rim, trail},
    terrain::{Distances, STRAIGHT},
    watched,
};
use patrol_harness::Features;
use patrol_puzzle::{
    Backend, Cell, Robots,
    robots::{Guard, Heading, Maze},
};
use patrol_solver::robots::minutes_alone;

use super::period;
use crate::measure::{
    Measure, nearest_in_box,
    series::{count, deepest_retreat, forced, note_distance, note_places, note_steps, rises},
};

/// The most pairs of squares in each niche but the last.
const NICHES: [u64; 2] = [600, 6000];

impl Measure for Robots {
    const SCREENING: u64 = 1000;

    fn sides(&self) -> Vec<i16> {
        self.mazes.iter().flat_map(|maze| [maze.floor.rows(), maze.floor.cols()]).collect()
    }

    fn is_on_map(&self, _: &[Heading]) -> bool {
        true
    }

    fn measure(&self, routes: &[Vec<Heading>], features: &mut Features) -> bool {
        let squares = self.mazes.each_ref().map(|maze| maze.floor.count() as u64);
        let (area, pairs) = (squares[0] + squares[1], squares[0] * squares[1]);
        features.niche = NICHES.partition_point(|&most| most < pairs) as u8;
        features.cost = 15 + area / 4;
        let alone = |maze| watched(self, || minutes_alone(Backend::best(), maze));
        let [Some(first), Some(second)] = self.mazes.each_ref().map(alone) else { return true };
        let (quicker, slower) = (first.min(second) as u64, first.max(second) as u64);
        let Some(route) = routes.first() else {
            features.cost += pairs / 100;
            features.note("deadlock: the quicker robot alone", quicker);
            features.note("deadlock: pairs of squares", pairs);
            return false;
        };

        let answer = route.len() as u64;
        let ways_out = self.mazes.each_ref().map(ways_out);
        let exits = [0, 1].map(|maze| u64::from(ways_out[maze].of(self.mazes[maze].robot)) + 1);
        let (further_exit, exits) = (exits[0].max(exits[1]), exits[0] + exits[1]);
        // The solver goes through each square of one robot for each minute that is lost.
        features.cost +=
            squares[0].min(squares[1]) * (answer.saturating_sub(further_exit) + 8) / 25;
        features.note("answer", answer);
        // Climbing the answer alone wears the walls away, wherever guards happen to shut the gap.
        let emphasis = [4, 2, 24][usize::from(features.niche)];
        features.emphasize("answer and distance", 2 * answer + exits, emphasis);
        features.emphasize(
            "the slower robot alone",
            slower,
            if features.niche == 0 { 6 } else { 1 },
        );
        features.emphasize("delay by the other robot", answer.saturating_sub(slower), 2);
        features.emphasize("delay beyond both alone", answer.saturating_sub(quicker + slower), 2);
        features.emphasize("delay by guards", answer.saturating_sub(exits), 2);
        features.emphasize("answer over the slower alone", 16 * answer / (slower + 3), 2);
        features.note("answer over the distance", 16 * answer / (further_exit + 3));
        features.note("answer over the squares", 16 * answer / (area + 4));

        let walk = |route: &Vec<_>| {
            [0, 1].map(|maze| Walk::new(&self.mazes[maze], &ways_out[maze], route))
        };
        let ways: Vec<_> = routes.iter().map(|route| (route, walk(route))).collect();
        let places: Vec<_> = ways.iter().map(|(_, walks)| pairs_of_squares(walks)).collect();
        note_search(self, answer, quicker, forced(&places), features);
        features.note_least(&ways, |(route, walks), features| {
            let first_out = walks[0].trail.len().min(walks[1].trail.len());
            let held_back = (first_out as u64).saturating_sub(quicker);
            features.emphasize("the first exit is held back", held_back, 2);
            features.note("minutes after the first exit", answer.saturating_sub(first_out as u64));
            note_commands(route, walks, first_out, features);
            note_detours(walks, first_out, features);
            note_guards(walks, features);
        });
        true
    }
}

/// How far each square is from a gap in the rim.
fn ways_out(maze: &Maze) -> Distances {
    let gaps: Vec<_> = maze.floor.iter().filter(|&cell| on_rim(&maze.floor, cell)).collect();
    Distances::new(&maze.floor, &gaps, &STRAIGHT, u16::MAX)
}

/// One robot's way out.
struct Walk<'a> {
    maze: &'a Maze,
    /// Its square at each minute, until it leaves.
    trail: Vec<Cell>,
    /// The steps from there to the outside if there were no guards, to the end of the route.
    to_go: Vec<u64>,
}

impl<'a> Walk<'a> {
    fn new(maze: &'a Maze, ways_out: &Distances, route: &[Heading]) -> Self {
        let trail = trail(maze, route);
        let mut to_go: Vec<_> = trail.iter().map(|&it| u64::from(ways_out.of(it)) + 1).collect();
        to_go.resize(route.len() + 1, 0);
        Self { maze, trail, to_go }
    }

    fn is_blocked(&self, minute: usize) -> bool {
        self.trail.get(minute + 1).is_some_and(|next| *next == self.trail[minute])
    }

    /// The guards whose patrols the robot crosses, each with the minute when it first does.
    fn met(&self) -> impl Iterator<Item = (&Guard, usize)> {
        self.maze.guards.iter().filter_map(|guard| {
            Some((guard, self.trail.iter().position(|&cell| steps_to_patrol(guard, cell) == 0)?))
        })
    }

    /// How far the robot is from every patrol in this minute, if it is still inside and there is one.
    fn clearance(&self, minute: usize) -> Option<u64> {
        let &cell = self.trail.get(minute)?;
        self.maze.guards.iter().map(|guard| steps_to_patrol(guard, cell)).min()
    }
}

/// Walls do not count.
fn steps_to_patrol(guard: &Guard, cell: Cell) -> u64 {
    steps_between(cell, nearest_in_box(cell, guard.start, guard.reversed().start))
}

fn steps_between(one: Cell, other: Cell) -> u64 {
    (one.row.abs_diff(other.row) + one.col.abs_diff(other.col)).into()
}

/// Where the robots are at each minute.
fn pairs_of_squares(walks: &[Walk; 2]) -> Vec<[Option<Cell>; 2]> {
    let pair = |minute| walks.each_ref().map(|walk| walk.trail.get(minute).copied());
    (0..walks[0].to_go.len()).map(pair).collect()
}

fn note_commands(route: &[Heading], walks: &[Walk; 2], first_out: usize, features: &mut Features) {
    let blocked = |minute| count(walks.iter().map(|walk| walk.is_blocked(minute)));
    note_steps(features, "both robots blocked", (0..first_out).map(|it| blocked(it) == 2));
    note_steps(features, "one robot blocked", (0..first_out).map(|it| blocked(it) == 1));
    note_steps(
        features,
        "the last robot blocked",
        (first_out..route.len()).map(|it| blocked(it) > 0),
    );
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

fn note_guards(walks: &[Walk; 2], features: &mut Features) {
    let met: Vec<_> = walks.iter().flat_map(|walk| walk.met().map(move |it| (walk, it))).collect();
    let most = |measure: &dyn Fn(&Walk, &Guard, usize) -> u64| {
        met.iter().map(|&(walk, (guard, minute))| measure(walk, guard, minute)).max().unwrap_or(0)
    };
    features.note("guards met", met.len() as u64);
    features.note("the minute when a guard is met", most(&|_, _, minute| minute as u64));
    features.note(
        "a met guard's distance from the start",
        most(&|walk, guard, _| steps_between(walk.maze.robot, guard.start)),
    );
    let crossing = |walk: &Walk, guard: &Guard, _| {
        let patrols =
            |cell| count(walk.maze.guards.iter().map(|it| steps_to_patrol(it, cell) == 0));
        guard.patrol().map(patrols).max().unwrap_or(0)
    };
    features.emphasize("patrols on one square of a met guard's", most(&crossing), 2);

    let pairs = pairs_of_squares(walks);
    let is_repeat =
        |&minute: &usize| pairs[minute.saturating_sub(2)..minute].contains(&pairs[minute]);
    let clearance = |minute| walks.iter().filter_map(|walk| walk.clearance(minute)).min();
    let furthest = (0..pairs.len()).filter(is_repeat).filter_map(clearance).max();
    features.emphasize("a wait's distance from every patrol", furthest.unwrap_or(0), 2);
}

/// Estimates of what a plain search goes through before it finds the route, which is what fills its
/// queue and its tables.
fn note_search(case: &Robots, answer: u64, quicker: u64, forced: u64, features: &mut Features) {
    let period = period(case);
    let reach = case.mazes.each_ref().map(|maze| {
        let from_robot = Distances::new(&maze.floor, &[maze.robot], &STRAIGHT, u16::MAX);
        from_robot.reached.iter().map(|&it| u64::from(from_robot.of(it))).collect::<Vec<_>>()
    });
    let within = |maze: usize, minutes| reach[maze].partition_point(|&it| it <= minutes) as u64;
    // The robots cannot both go straight to their squares.
    let pairs = |minutes: u64| within(0, minutes * 3 / 5) * within(1, minutes * 3 / 5);
    // A pair is in the queue for a period from when it is first reached.
    let frontier = |minutes: u64| pairs(minutes) - pairs(minutes.saturating_sub(period));
    let widest = (1..answer.min(60)).step_by(2).map(frontier).max().unwrap_or(0);
    // The longer it goes on, the more pairs that are out of step it comes to.
    let states = |minutes| pairs(minutes) * period * minutes / (minutes + 8);
    features.emphasize("the search's widest frontier", widest, 2);
    features.emphasize("the search's states", states(answer), 4);
    features.emphasize("the search's states before the first exit", states(quicker), 2);
    features.emphasize("the search's states times forced minutes", states(answer) * forced, 2);
}
