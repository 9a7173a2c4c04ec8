//! Picking tests greedily. A merit is worth less each time that it is picked.

use std::collections::HashMap;

use super::Test;
use crate::Name;

/// What makes a test worth having.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Merit {
    /// It is in the statement, so it stays.
    Sample,
    /// The subject with this index fails it.
    Rejects(usize),
    /// That subject runs out of time on it, which a judge with another limit may not see.
    Slows(usize),
    /// It exposes this known mistake. [`Merit::ENOUGH`] tests should.
    Exposes(&'static str),
    /// It meets this limit, or is of this kind. One test should.
    Meets(&'static str),
    /// It reaches this step on the way to a measure's record.
    Reaches(Name, u64),
    /// One of many small ways to differ, as a kind and which one of that kind.
    Varies(&'static str, usize),
}

/// A merit that is worth this much is had even if the suite must grow for it.
const ESSENTIAL: u64 = 1 << 40;

impl Merit {
    pub const ENOUGH: usize = 3;

    /// What it adds to a suite that has it so many times already.
    fn worth(self, held: usize) -> u64 {
        let fading = |first: u64| first >> (2 * held).min(32);
        match (self, held) {
            (Self::Sample | Self::Rejects(_) | Self::Slows(_), 0) => ESSENTIAL,
            (Self::Sample | Self::Rejects(_) | Self::Slows(_), _) => 0,
            (Self::Exposes(_) | Self::Meets(_), 0) => 1_000_000,
            (Self::Exposes(_), ..Self::ENOUGH) => 100_000 / held as u64,
            (Self::Exposes(_) | Self::Meets(_), _) => 1000 / held as u64,
            // A solution with a bound that is too low fails only past that bound.
            (Self::Reaches(_, step), _) => fading(2000 * step),
            (Self::Varies(..), _) => fading(6000),
        }
    }
}

/// Up to `most` of the `candidates`, the most valuable first. There are more only if it takes more
/// to reject every subject.
pub fn cover<Case>(mut candidates: Vec<Test<Case>>, most: usize) -> Vec<Test<Case>> {
    let (mut chosen, mut held) = (Vec::new(), HashMap::new());
    loop {
        let worth_of = |merit: &Merit| merit.worth(held.get(merit).copied().unwrap_or(0));
        let worths = candidates.iter().map(|test| test.merits.iter().map(worth_of).sum::<u64>());
        let least = if chosen.len() < most { 1 } else { ESSENTIAL };
        let Some((_, best)) = worths.zip(0..).max().filter(|&(worth, _)| worth >= least) else {
            return chosen;
        };
        let test = candidates.swap_remove(best);
        test.merits.iter().for_each(|&merit| *held.entry(merit).or_insert(0) += 1);
        chosen.push(test);
    }
}

#[cfg(test)]
mod tests {
    use super::{Merit::*, *};

    fn chosen(merits: &[&[Merit]], most: usize) -> Vec<usize> {
        let test = |(at, merits): (usize, &&[Merit])| Test::new(at, "", merits.iter().copied());
        cover(merits.iter().enumerate().map(test).collect(), most)
            .iter()
            .map(|it| it.case)
            .collect()
    }

    #[test]
    fn one_test_serves_for_subjects_that_fail_alike() {
        assert_eq!(chosen(&[&[Rejects(0)], &[Rejects(0), Rejects(1)], &[Rejects(1)]], 3), [1]);
    }

    #[test]
    fn a_new_merit_beats_one_that_is_held() {
        let (wide, deep) = (Reaches("width".into(), 1), Reaches("depth".into(), 1));
        assert_eq!(chosen(&[&[deep], &[wide, Meets("a limit")], &[wide]], 2), [1, 0]);
    }

    #[test]
    fn only_a_rejection_or_the_sample_makes_a_full_suite_grow() {
        assert_eq!(chosen(&[&[Sample], &[Rejects(0)], &[Exposes("a slip")]], 1), [1, 0]);
    }
}
