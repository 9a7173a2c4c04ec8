//! Varying one case again and again, and keeping each change that does not lower a measure.

use std::sync::Arc;

use super::{Kept, Pool};
use crate::{Choices, Error, Name, Problem, Specimen};

/// What one climb has met.
pub struct Climb<Case> {
    /// Where it ended or, if it never moved, a near miss.
    pub summit: Option<Arc<Kept<Case>>>,
    pub most_doubtful: Option<Arc<Kept<Case>>>,
    /// Cases that the pool wants, in order.
    pub finds: Vec<Arc<Kept<Case>>>,
    /// Their [costs](crate::Features::cost) and those of all other variants.
    pub spent: u64,
}

/// Climbs from `start` until the `budget` is spent. With no `goal`, any of its measures is one.
pub fn climb<P: Problem>(
    problem: &P,
    pool: &Pool<P::Case>,
    (start, goal): (Arc<Kept<P::Case>>, Option<Name>),
    budget: u64,
    choices: &mut Choices,
) -> Result<Climb<P::Case>, Error> {
    let mut climb = Climb { summit: None, most_doubtful: None, finds: Vec::new(), spent: 0 };
    if goal.is_none() {
        (climb.summit, climb.spent) = (Some(start.clone()), start.features.cost.max(1));
        climb.finds.push(start.clone());
    }
    let measures = &start.features.measures;
    if measures.is_empty() {
        return Ok(climb);
    }
    let mut any_measure = || measures[choices.below(measures.len())].name;
    // The second decides where the first is level, so that extremes come to be combined.
    let goals = [goal.unwrap_or_else(&mut any_measure), any_measure()];
    let height = |kept: &Kept<_>| goals.map(|goal| kept.features.get(goal));

    let (mut current, mut last) = (start, None);
    while climb.spent <= budget {
        let other = pool.any(current.features.niche, choices).unwrap_or(&current);
        let Some(variant) = current.specimen.variant(problem, &other.specimen, choices)? else {
            climb.spent += current.features.cost.max(1);
            continue;
        };
        let variant = measured(problem, variant, Some(&current.specimen.case));
        let features = &variant.features;
        climb.spent += features.cost.max(1);
        if features.doubt > climb.most_doubtful.as_ref().map_or(0, |it| it.features.doubt) {
            climb.most_doubtful = Some(variant.clone());
        }
        if pool.wants(features) {
            climb.finds.push(variant.clone());
        }
        if features.niche == current.features.niche && height(&variant) >= height(&current) {
            (current, climb.summit) = (variant.clone(), Some(variant.clone()));
        }
        last = Some(variant);
    }
    climb.summit = climb.summit.or(last);
    Ok(climb)
}

pub fn measured<P: Problem>(
    problem: &P,
    specimen: Specimen<P::Case>,
    parent: Option<&P::Case>,
) -> Arc<Kept<P::Case>> {
    Arc::new(Kept { features: problem.features(&specimen.case, parent), specimen })
}
