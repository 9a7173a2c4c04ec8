//! Which cases a search is to run.

use std::{num::NonZeroUsize, str::FromStr, time::Duration};

#[derive(Clone, Debug)]
pub struct Plan {
    pub seed: u64,
    pub source: Source,
    pub time: Option<Duration>,
    /// Only case numbers below this are run, by all shards together.
    pub cases: Option<u64>,
    pub shard: Shard,
    pub jobs: NonZeroUsize,
    /// Whether a slow program may be kept to light cases for most of the time.
    pub may_spare: bool,
}

/// Where the cases come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// From the generator and the [`Breeder`](crate::Breeder), if the problem has features.
    Learning,
    /// All from the generator.
    Fresh,
    /// [Every case there is](crate::Problem::every), in order of size.
    Every,
}

impl Plan {
    /// The first `count` cases of seed 1, on one thread.
    pub fn cases(count: u64) -> Self {
        Self { cases: Some(count), ..Self::new(1) }
    }

    /// A learning search on one thread, with no bound yet.
    pub fn new(seed: u64) -> Self {
        let (source, shard, jobs) = (Source::Learning, Shard::ALL, NonZeroUsize::MIN);
        Self { seed, source, time: None, cases: None, shard, jobs, may_spare: false }
    }
}

/// One of several parts of a seed's cases, with no overlap and no gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const ALL: Self = Self { index: 0, count: 1 };

    /// The number of this shard's `nth` case. Cases are dealt in pairs, which keeps an echo with
    /// the case that it echoes.
    pub(crate) fn case_number(self, nth: u64) -> u64 {
        (nth / 2 * self.count + self.index) * 2 + nth % 2
    }

    pub(crate) fn holds(self, number: u64) -> bool {
        number / 2 % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').map(|(k, n)| (k.parse::<u32>(), n.parse::<u32>()));
        match numbers {
            Some((Ok(k @ 1..), Ok(n))) if k <= n => {
                Ok(Self { index: (k - 1).into(), count: n.into() })
            }
            _ => Err("expected K/N, with K from 1 to N"),
        }
    }
}
