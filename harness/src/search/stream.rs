//! The case of each number. It depends on the seed alone: not on the jobs, the shard or the clock.

use std::{collections::HashMap, sync::Mutex};

use super::{Plan, Source};
use crate::{Breeder, Choices, Error, Problem, Specimen, policy};

/// Learning waits for this many runs' worth of fresh cases, which catch most mistakes.
const OPENING: u64 = 64;
/// The same where cases share a file, and are that much cheaper.
const BATCHED_OPENING: u64 = 1024;
/// A problem is taken to have no features if this many cases have none.
const PROBES: u64 = 64;
/// One fresh case in this many is an echo, where cases share a file.
const ECHO_PERIOD: u64 = 16;

type Sequence<'a, Case> = Box<dyn FnMut() -> Result<Specimen<Case>, Error> + Send + 'a>;

pub struct Stream<'a, P: Problem> {
    problem: &'a P,
    plan: &'a Plan,
    pub is_batched: bool,
    /// The cases that can only be made in order, if there are any.
    sequence: Option<Mutex<Backlog<'a, P::Case>>>,
}

struct Backlog<'a, Case> {
    next: Sequence<'a, Case>,
    /// Every number below this has been made.
    made: u64,
    waiting: HashMap<u64, Specimen<Case>>,
}

/// Fresh case `number` of `seed`, which is the same on every platform.
///
/// Where a file holds many cases, some are an *echo*, a near copy of the one before: that is what
/// shows state left over from it.
pub fn fresh<P: Problem>(problem: &P, seed: u64, number: u64) -> Result<Specimen<P::Case>, Error> {
    let mut choices = Choices::seeded(seed, number).numbered(number);
    if !is_echo(problem, number) {
        return Specimen::fresh(problem, choices);
    }
    let before = fresh(problem, seed, number - 1)?;
    Ok(before.variant(problem, &before, &mut choices)?.unwrap_or(before))
}

fn is_echo<P: Problem>(problem: &P, number: u64) -> bool {
    number % ECHO_PERIOD == ECHO_PERIOD - 1 && problem.join(&[]).is_some()
}

impl<'a, P: Problem> Stream<'a, P> {
    pub fn new(problem: &'a P, plan: &'a Plan) -> Result<Self, Error> {
        let has_features = || -> Result<_, Error> {
            for number in 0..PROBES {
                if !problem
                    .features(&fresh(problem, plan.seed, number)?.case, None)
                    .measures
                    .is_empty()
                {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        let next: Option<Sequence<_>> = match plan.source {
            Source::Learning if has_features()? => {
                let mut breeder = None;
                let start = || Breeder::new(problem, plan.seed, plan.jobs);
                Some(Box::new(move || breeder.get_or_insert_with(start).breed()))
            }
            Source::Every => {
                let mut cases = (1..).map_while(|size| problem.every(size)).flatten();
                let none = || Error::broken("this problem cannot list all of its cases");
                Some(Box::new(move || cases.next().map(Specimen::from).ok_or_else(none)))
            }
            _ => None,
        };
        let sequence = next.map(|next| Backlog { next, made: 0, waiting: HashMap::new() }.into());
        Ok(Self { problem, plan, is_batched: problem.join(&[]).is_some(), sequence })
    }

    pub fn is_past_opening(&self, number: u64) -> bool {
        number >= if self.is_batched { BATCHED_OPENING } else { OPENING }
    }

    /// Each number is to be taken at most once.
    pub fn take(
        &self,
        number: u64,
        gives_up: &dyn Fn() -> bool,
    ) -> Result<Specimen<P::Case>, Error> {
        let Some(backlog) = self.sequence.as_ref().filter(|_| self.is_in_sequence(number)) else {
            return fresh(self.problem, self.plan.seed, number);
        };
        let backlog = &mut *backlog.lock().expect("no worker panicked");
        while backlog.made <= number {
            if gives_up() {
                return Err(Error::Interrupted);
            }
            if self.is_in_sequence(backlog.made) {
                let specimen = (backlog.next)()?;
                if self.plan.shard.holds(backlog.made) {
                    backlog.waiting.insert(backlog.made, specimen);
                }
            }
            backlog.made += 1;
        }
        Ok(backlog.waiting.remove(&number).expect("it was made, and not taken"))
    }

    /// Case `number` with its choices, if it was generated and they were not recorded.
    pub fn recorded(&self, number: u64) -> Option<Specimen<P::Case>> {
        let is_generated = !self.is_in_sequence(number) && !is_echo(self.problem, number);
        let choices = Choices::seeded(self.plan.seed, number).numbered(number);
        is_generated.then(|| Specimen::recorded(self.problem, choices).ok())?
    }

    fn is_in_sequence(&self, number: u64) -> bool {
        // Steps of the golden ratio have no period, so every shard gets its share of the pairs.
        let turn = (number / 2).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let one_in = policy::bred_one_in(self.problem.screening(), self.is_batched);
        let is_bred = self.is_past_opening(number) && turn < u64::MAX / one_in;
        self.sequence.is_some() && (self.plan.source == Source::Every || is_bred)
    }
}
