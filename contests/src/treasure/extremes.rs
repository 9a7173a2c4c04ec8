//! What a strong Treasure test set covers.

use patrol_generator::Profile;
use patrol_puzzle::{
    Treasure,
    treasure::{CONTEST, HORIZON},
};

use crate::suite::{Batch, Extremes};

impl Extremes for Treasure {
    const EXTREMES: &[&str] = &[
        "one row",
        "one column",
        "100 rows",
        "100 columns",
        "100×100",
        "no monsters",
        "100 monsters",
        "a route of 1",
        "a route of 100",
        "answer 1",
        "answer 100",
        "impossible",
    ];
    const BATCHES: &[Batch] = &[
        Batch { profile: Profile::Small, cases: 8000, per_file: 1000 },
        Batch { profile: Profile::Large, cases: 600, per_file: 25 },
        Batch { profile: Profile::Max, cases: 60, per_file: 10 },
    ];
    const BRED: usize = 20_000;

    fn extremes(&self, time: Option<u32>) -> Vec<bool> {
        let (rows, cols, side) = (self.floor.rows(), self.floor.cols(), CONTEST.side);
        let has_route = |length| self.monsters.iter().any(|it| it.route.len() == length);
        vec![
            rows == 1,
            cols == 1,
            rows == side,
            cols == side,
            (rows, cols) == (side, side),
            self.monsters.is_empty(),
            self.monsters.len() == CONTEST.enemies,
            has_route(1),
            has_route(CONTEST.route),
            time == Some(1),
            time == Some(HORIZON),
            time.is_none(),
        ]
    }
}
