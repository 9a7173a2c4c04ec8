//! The ways in which something that changes along a route can be extreme.
//!
//! A puzzle names its series: a distance that is still to go, a kind of step, a place. Each series
//! then gets every measure of its kind, as a program's bound or pruning may rest on any of them.

use std::{collections::HashMap, hash::Hash};

use fnv::FnvBuildHasher;
use patrol_harness::Features;

/// How a distance that is still to go fails to fall. Of several `series`, the worst counts.
pub fn note_distance(features: &mut Features, subject: &'static str, series: &[&[u64]]) {
    type Aspect = fn(&[u64]) -> u64;
    const ASPECTS: [(&str, Aspect); 5] = [
        ("deepest retreat", deepest_retreat),
        ("rise above its start", |it| it.iter().max().map_or(0, |most| most - it[0])),
        ("steps back", |it| count(rises(it))),
        ("steps back in a row", |it| longest_run(rises(it))),
        ("longest stall", |it| longest_run(lowest_before(it).map(|(low, now)| now >= low))),
    ];
    for (aspect, measure) in ASPECTS {
        features.note((subject, aspect), series.iter().map(|it| measure(it)).max().unwrap_or(0));
    }
}

/// How often a kind of step is taken.
pub fn note_steps(
    features: &mut Features,
    subject: &'static str,
    flags: impl Iterator<Item = bool> + Clone,
) {
    features.note((subject, "in all"), count(flags.clone()));
    features.note((subject, "in a row"), longest_run(flags));
}

/// How a route comes back to where it has been. Of several `series`, the worst counts.
pub fn note_places<T: Hash + Eq>(features: &mut Features, subject: &'static str, series: &[&[T]]) {
    let (mut entries, mut absence, mut homecoming, mut staleness) = (0, 0, 0, 0);
    for places in series {
        // For each place: how often it was entered, and when it was last left.
        let mut visits = HashMap::with_capacity_and_hasher(places.len(), FnvBuildHasher::default());
        let mut last_new = 0;
        for (time, place) in places.iter().enumerate() {
            let (entered, left) = visits.entry(place).or_insert((1, time));
            last_new = if *left == time { time } else { last_new };
            staleness = staleness.max(time - last_new);
            *entered += u64::from(time > *left + 1);
            (entries, absence) = (entries.max(*entered), absence.max(time - *left));
            *left = time;
        }
        homecoming = homecoming.max(places.iter().rposition(|it| *it == places[0]).unwrap_or(0));
    }
    features.note((subject, "entries"), entries);
    features.note((subject, "longest absence"), absence as u64);
    features.note((subject, "longest time with no new one"), staleness as u64);
    features.note((subject, "last time at the start"), homecoming as u64);
}

/// The times at which a route has stood still, or has come back to the place that it just left.
pub fn waits<T: Eq>(places: &[T]) -> impl Iterator<Item = usize> {
    (0..places.len()).filter(|&at| places[at.saturating_sub(2)..at].contains(&places[at]))
}

/// At how many times the first and the last of some routes are in one place. There a search that
/// loses a state mostly loses the answer.
pub fn forced<T: Eq>(routes: &[Vec<T>]) -> u64 {
    count(routes[0].iter().zip(&routes[routes.len() - 1]).map(|(one, other)| one == other))
}

/// How often the commonest item comes.
pub fn most_often<T: Ord>(items: impl Iterator<Item = T>) -> u64 {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items.chunk_by(T::eq).map(<[T]>::len).max().unwrap_or(0) as u64
}

pub fn count(flags: impl Iterator<Item = bool>) -> u64 {
    flags.map(u64::from).sum()
}

/// The furthest that `distances` rise above their lowest so far.
pub fn deepest_retreat(distances: &[u64]) -> u64 {
    lowest_before(distances).map(|(lowest, now)| now.saturating_sub(lowest)).max().unwrap_or(0)
}

pub fn rises(distances: &[u64]) -> impl Iterator<Item = bool> + Clone {
    distances.windows(2).map(|step| step[1] > step[0])
}

/// Each distance, after the lowest of those before it.
fn lowest_before(distances: &[u64]) -> impl Iterator<Item = (u64, u64)> {
    distances
        .iter()
        .scan(u64::MAX, |lowest, &now| Some((std::mem::replace(lowest, now.min(*lowest)), now)))
}

fn longest_run(flags: impl Iterator<Item = bool>) -> u64 {
    let run = |length: &mut u64, flag| {
        *length = if flag { *length + 1 } else { 0 };
        Some(*length)
    };
    flags.scan(0, run).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values<const N: usize>(features: &Features, aspects: [&'static str; N]) -> [u64; N] {
        aspects.map(|aspect| features.get(("it", aspect)).unwrap())
    }

    #[test]
    fn a_distance_is_measured_by_how_it_fails_to_fall() {
        let mut features = Features::default();
        note_distance(&mut features, "it", &[&[3, 2, 1], &[5, 2, 3, 4, 4, 6, 2, 1, 0]]);
        let aspects = ["deepest retreat", "rise above its start", "longest stall"];
        assert_eq!(values(&features, aspects), [4, 1, 5]);
        assert_eq!(values(&features, ["steps back", "steps back in a row"]), [3, 2]);
    }

    #[test]
    fn staying_in_a_place_is_not_entering_it() {
        let mut features = Features::default();
        note_places(&mut features, "it", &[b"aabcbbdecb"]);
        let aspects = ["entries", "longest absence", "last time at the start"];
        assert_eq!(values(&features, aspects), [3, 5, 1]);
        assert_eq!(values(&features, ["longest time with no new one"]), [2]);
    }
}
