//! An endless, seeded stream of cases that builds on the best so far.
//!
//! The [climbs](super::climb) of a generation all see the same pool, and are merged into it in
//! order. So they can run on any number of threads, and the stream is the same.

use std::{num::NonZeroUsize, sync::Arc};

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use super::{
    Kept, Pool, Standing,
    climb::{Climb, climb, measured},
};
use crate::{Choices, Error, Features, Name, Problem, Specimen, policy};

const CLIMBS_IN_A_GENERATION: u64 = 16;
/// How often, in percent, a climb starts from a fresh case.
const FRESH_SHARE: usize = 30;
/// A climb has the screening time of this many cases.
const CLIMB_LENGTH: u64 = 2;
/// A case that is dear to vary gets this many variants all the same, as it is dear to run too.
const LEAST_VARIANTS: u64 = 12;
/// The first n cases get the screening of n, and of this many times the root of n more. A slow
/// subject gets no further than the first ones, so they must be good.
const HEAD_START: u64 = 100;
/// So many cases wait for their turn. The least urgent make room.
const MOST_DUE: usize = 256;
/// Streams of a seed from here on are the breeder's. Those below are fresh cases'.
const FIRST_STREAM: u64 = 1 << 63;

pub struct Breeder<'a, P: Problem> {
    problem: &'a P,
    pub pool: Pool<P::Case>,
    seed: u64,
    climbs: u64,
    /// The cost of all climbs, and the number of cases that has paid for.
    spent: u64,
    bred: u64,
    /// With their urgency, the most urgent last.
    due: Vec<(u64, Specimen<P::Case>)>,
    threads: Option<ThreadPool>,
}

/// The choices of a climb, and where it starts unless that is a fresh case.
type Start<Case> = (Choices<'static>, Option<(Arc<Kept<Case>>, Name)>);

impl<'a, P: Problem> Breeder<'a, P> {
    pub fn new(problem: &'a P, seed: u64, jobs: NonZeroUsize) -> Self {
        let threads = (jobs.get() > 1).then(|| ThreadPoolBuilder::new().num_threads(jobs.get()));
        // Without threads the stream is only slower.
        let threads = threads.and_then(|builder| builder.build().ok());
        let (pool, climbs, spent, bred, due) = Default::default();
        Self { problem, pool, seed, climbs, spent, bred, due, threads }
    }

    /// The next case that is worth a run.
    pub fn breed(&mut self) -> Result<Specimen<P::Case>, Error> {
        self.bred += 1;
        let owed = self.problem.screening() * screenings(self.bred);
        loop {
            match self.due.pop_if(|_| self.spent >= owed) {
                Some((_, specimen)) => return Ok(specimen),
                None => self.generation()?,
            }
        }
    }

    /// Offers the pool a case from elsewhere.
    pub fn adopt(&mut self, specimen: Specimen<P::Case>) {
        self.pool.offer(&measured(self.problem, specimen, None));
    }

    fn generation(&mut self) -> Result<(), Error> {
        let affordable = self.usual_budget() / LEAST_VARIANTS;
        let start = |number| {
            let mut choices = Choices::seeded(self.seed, FIRST_STREAM + number);
            let is_fresh = choices.percent(FRESH_SHARE);
            let parent = if is_fresh { None } else { self.pool.pick(affordable, &mut choices) };
            (choices, parent)
        };
        let starts: Vec<_> =
            (self.climbs..).take(CLIMBS_IN_A_GENERATION as usize).map(start).collect();
        self.climbs += CLIMBS_IN_A_GENERATION;
        let climb = |start| self.climb(start);
        let climbs: Vec<_> = match &self.threads {
            Some(threads) => threads.install(|| starts.into_par_iter().map(climb).collect()),
            None => starts.into_iter().map(climb).collect(),
        };
        climbs.into_iter().try_for_each(|climb| climb.map(|climb| self.merge(climb)))?;
        self.due.sort_by_key(|(urgency, _)| *urgency);
        self.due.drain(..self.due.len().saturating_sub(MOST_DUE));
        Ok(())
    }

    fn climb(&self, (mut choices, parent): Start<P::Case>) -> Result<Climb<P::Case>, Error> {
        let usual = self.usual_budget();
        let (start, budget) = match parent {
            Some((kept, goal)) => {
                let budget =
                    (LEAST_VARIANTS * kept.features.cost).clamp(usual, LEAST_VARIANTS * usual);
                ((kept, Some(goal)), budget)
            }
            None => {
                let source = Choices::seeded(self.seed, choices.below(1 << 31) as u64 + (1 << 62));
                let fresh = Specimen::fresh(self.problem, source.numbered(self.climbs))?;
                ((measured(self.problem, fresh, None), None), usual)
            }
        };
        climb(self.problem, &self.pool, start, budget, &mut choices)
    }

    /// A climb's summit is due for a run, as are its most doubtful case and its best find.
    fn merge(&mut self, Climb { summit, most_doubtful, finds, spent }: Climb<P::Case>) {
        self.spent += spent;
        let mut offer = |kept| (self.pool.offer(&kept), kept);
        // The latest finds mostly outdo the earlier ones, which then set no record.
        let mut due: Vec<_> = summit.into_iter().chain(most_doubtful).map(&mut offer).collect();
        let best = finds.into_iter().rev().map(offer).max_by_key(|(standing, _)| *standing);
        due.extend(best.filter(|(standing, _)| *standing > Standing::Ordinary));
        due.dedup_by(|(_, one), (_, other)| Arc::ptr_eq(one, other));
        due.retain(|(standing, kept)| *standing > Standing::Ordinary || self.is_worth_a_run(kept));
        for (standing, kept) in due {
            let urgency = self.climbs.saturating_add(precedence(standing, &kept.features));
            self.due.push((urgency, kept.specimen.clone()));
        }
    }

    /// Of screened cases that are ordinary and n times as heavy as is usual, about one in n is.
    fn is_worth_a_run(&self, kept: &Kept<P::Case>) -> bool {
        let times = || self.problem.weight(&kept.specimen.case) / policy::HEAVY + 1;
        self.problem.screening() == 0
            || kept.features.doubt > 0
            || self.spent.is_multiple_of(times())
    }

    fn usual_budget(&self) -> u64 {
        CLIMB_LENGTH * self.problem.screening()
    }
}

/// How many times the usual screening the first so many `cases` get in all.
fn screenings(cases: u64) -> u64 {
    cases + (HEAD_START.pow(2) * cases).isqrt()
}

/// A case runs before the ordinary ones of so many later climbs.
fn precedence(standing: Standing, features: &Features) -> u64 {
    let of_standing = match standing {
        Standing::Ordinary => 0,
        Standing::Novel | Standing::BestOfNiche => 64,
        Standing::Best => 256,
    };
    features.doubt.saturating_add(of_standing)
}
