//! Candidates that are extreme in the problem's features.

use std::collections::HashMap;

use super::{Merit, Test};
use crate::{Breeder, Error, Features, Interrupt, Kept, Name, Plan, Problem};

/// The way to a measure's record has this many steps.
const STEPS: u128 = 16;
/// How many of the last cases are kept.
const LATEST: usize = 2000;
/// The family of the pool's cases.
pub const EXTREME: &str = "extreme";

pub struct Bred<Case> {
    /// The pool, with the merits of its features.
    pub pool: Vec<Test<Case>>,
    /// The last cases that were bred, which are hard without setting records.
    pub latest: Vec<Case>,
    pub records: Records,
}

/// Breeds `count` cases from the plan's seed.
pub fn bred<P: Problem>(
    problem: &P,
    plan: &Plan,
    count: usize,
    interrupt: &Interrupt,
) -> Result<Bred<P::Case>, Error> {
    let mut breeder = Breeder::new(problem, plan.seed, plan.jobs);
    let mut latest = Vec::new();
    for left in (0..count).rev() {
        if interrupt.is_raised() {
            return Err(Error::Interrupted);
        }
        let case = breeder.breed()?.case;
        latest.extend((left < LATEST).then_some(case));
    }

    let mut records = Records::default();
    breeder.pool.records().for_each(|(name, value, _)| records.raise(name, value));
    let test = |kept: &Kept<P::Case>| {
        Test::new(kept.specimen.case.clone(), EXTREME, records.merits(&kept.features))
    };
    Ok(Bred { pool: breeder.pool.cases().iter().map(|kept| test(kept)).collect(), latest, records })
}

/// The highest value of each measure.
#[derive(Default)]
pub struct Records(HashMap<Name, u64>);

impl Records {
    pub fn raise(&mut self, name: impl Into<Name>, value: u64) {
        let record = self.0.entry(name.into()).or_insert(1);
        *record = value.max(*record);
    }

    /// A merit for each step that these features make towards each record.
    pub fn merits(&self, features: &Features) -> impl Iterator<Item = Merit> {
        features.measures.iter().flat_map(|measure| {
            let record = self.0.get(&measure.name).copied().unwrap_or(1).max(measure.value);
            let steps = STEPS * u128::from(measure.value) / u128::from(record);
            (1..=steps as u64).map(|step| Merit::Reaches(measure.name, step))
        })
    }
}
