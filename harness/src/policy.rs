//! The engine's numbers, and its decisions as plain functions of counts. Nothing here reads a clock.

use std::time::Duration;

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// How long a batch should take: long enough to hide a program's start, and no longer.
const BATCH_TIME: Duration = ms(60);
const LARGEST_BATCH: u64 = 8192;
/// A judge's file may hold this many cases, so memory that grows must last through them.
pub const JUDGES_FILE: usize = 20;
/// How many parts a batch is split into when it runs out of time or memory.
const PARTS: usize = 16;

/// Past this [weight](crate::Problem::weight), a case is heavy for a slow program.
pub const HEAVY: u64 = 50_000_000;
/// What a run may take, beyond three starts, before it counts as slow.
const SLOW_RUN: Duration = ms(200);
/// One part in this many of a search's time goes to the hunt for the worst case.
const HUNT_SHARE: u32 = 6;

/// How often a case that hung once is run again, to catch a hang that is rare.
pub const STALL_RERUNS: usize = 200;
/// One stall may be the machine's doing. This many, at separate times, are the program's.
pub const FLAKY_STALLS: u32 = 2;
/// The most findings of one run, as shrinking may meet other bugs on its way.
pub const MOST_FINDINGS: usize = 4;

/// The cases for the next batch, after one of `length` that `took` so long.
pub fn next_batch(length: u64, took: Duration, quickest: Duration) -> u64 {
    let room = BATCH_TIME.max(3 * quickest).div_duration_f64(took.max(Duration::from_micros(1)));
    let wanted = (length as f64 * room.clamp(0.5, 4.0)) as u64;
    // Batches grow to the size of a judge's file even where that is slow, but not very slow.
    let least = if took < 10 * BATCH_TIME { (2 * length).min(JUDGES_FILE as u64) } else { 2 };
    wanted.clamp(least, LARGEST_BATCH)
}

/// One case in this many is bred. With `screening` those cost more, and fresh ones in a batch cost
/// next to nothing. Fresh ones must keep their share of the time, as many rare mistakes need no
/// extreme, but only many cases.
pub fn bred_one_in(screening: u64, is_batched: bool) -> u64 {
    match (screening, is_batched) {
        (0, _) => 2,
        (_, false) => 4,
        (_, true) => 5,
    }
}

/// The length of the parts in which a batch of `length` is run again, if it is to be.
pub fn part_length(length: usize, ran_out_of_memory: bool) -> Option<usize> {
    let shortest = if ran_out_of_memory { JUDGES_FILE } else { 1 };
    (length > shortest).then(|| length.div_ceil(PARTS).max(shortest))
}

/// What a batch may take, if its parts took `parts` together.
pub fn batch_limit(limit: Duration, parts: Duration) -> Duration {
    limit + 4 * parts
}

/// Whether a run is so far inside the limit that a timeout on the same input is a stall. A batch
/// gets more room, as it is made to take several times as long as a slow start.
pub fn is_far_inside(took: Duration, limit: Duration, is_batch: bool) -> bool {
    took < limit / if is_batch { 2 } else { 4 }
}

pub fn is_slow_run(took: Duration, quickest: Duration) -> bool {
    took > SLOW_RUN + 3 * quickest
}

/// Whether slow runs have had their third of the `spent` time.
pub fn is_bogged(slow_runs: Duration, spent: Duration) -> bool {
    3 * slow_runs > spent
}

/// Whether a batch was so quick that none of its `cases` is worth a run of its own.
pub fn is_cheap(took: Duration, cases: usize) -> bool {
    took < Duration::from_micros(20) * cases as u32
}

pub fn may_hunt(hunted: Duration, spent: Duration) -> bool {
    HUNT_SHARE * hunted < spent
}

/// Whether a measure is enough above the `record` to be more than noise.
pub fn beats(measure: u64, record: u64) -> bool {
    measure > record + record / 16
}

/// How long one candidate may run while a failure that `took` so long is shrunk. A hang is paid for
/// in full each time, so it is cut short, but never within the program's `start_up`.
pub fn shrinking_patience(is_hang: bool, took: Duration, start_up: Duration) -> Duration {
    if is_hang { took / 16 + start_up * 3 / 2 } else { (4 * took).max(ms(250)) }
}

/// How much fruitless work a stage of shrinking may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patience {
    pub candidates: usize,
    /// Starts of a program, each of which costs as much as a thousand candidates in process.
    pub starts: usize,
}

/// A case that is still large has more to gain.
pub fn patience(size: usize) -> Patience {
    Patience { candidates: 12_000, starts: (12 * size).clamp(100, 2000) }
}

/// Whether a case of this size can be followed by hand.
pub fn is_readable(size: usize) -> bool {
    size <= 100
}

/// Whether to rerun a shrunk failure once more, to see if it is flaky.
pub fn reruns_again(runs: usize, spent: Duration) -> bool {
    runs < 2 || runs < 20 && spent < ms(100)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_grow_until_they_hide_the_start() {
        assert_eq!(next_batch(1, ms(1), ms(1)), 4);
        assert_eq!(next_batch(1000, ms(120), ms(1)), 500);
        assert_eq!(next_batch(8000, ms(1), ms(1)), LARGEST_BATCH);
        // A program that takes 300 ms to start is given batches of three times that.
        assert_eq!(next_batch(100, ms(300), ms(300)), 300);
    }

    #[test]
    fn batches_reach_a_judges_file_unless_that_is_very_slow() {
        assert_eq!(next_batch(16, ms(400), ms(25)), 20);
        assert_eq!(next_batch(4, ms(3000), ms(25)), 2);
    }

    #[test]
    fn memory_is_not_excused_within_a_judges_file() {
        assert_eq!(part_length(20, true), None);
        assert_eq!(part_length(48, true), Some(20));
        assert_eq!(part_length(1600, true), Some(100));
        assert_eq!(part_length(20, false), Some(2));
        assert_eq!(part_length(1, false), None);
    }

    #[test]
    fn a_hang_is_not_cut_short_within_the_start() {
        assert!(shrinking_patience(true, ms(2000), ms(300)) > ms(450));
        assert!(shrinking_patience(true, ms(2000), ms(1)) < ms(200));
    }

    #[test]
    fn slow_runs_and_the_hunt_keep_to_their_shares() {
        assert!(is_bogged(ms(34), ms(100)) && !is_bogged(ms(33), ms(100)));
        assert!(may_hunt(ms(16), ms(100)) && !may_hunt(ms(17), ms(100)));
        assert!(beats(107, 100) && !beats(106, 100));
    }
}
