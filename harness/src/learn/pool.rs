//! The cases that have shown a new feature, and which of them to vary next.
//!
//! Each measure has a *ladder* in each niche, whose rungs are ranges of values. A rung holds the
//! case with the highest value in its range, so the top one holds the record.

use std::{collections::HashSet, sync::Arc};

use super::features::Measure;
use crate::{Choices, Features, Name, Specimen};

/// How often, in percent, the record is varied and not a lower rung.
const TOP_SHARE: usize = 65;
/// After this many climbs with no record, times its emphasis, a ladder is picked half as often.
const HALF_HOPE: f32 = 12.0;

/// A case of the pool.
pub struct Kept<Case> {
    pub specimen: Specimen<Case>,
    pub features: Features,
}

/// What a case is to the pool, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Ordinary,
    /// It took an empty rung.
    Novel,
    /// No case of its niche was as high in some measure.
    BestOfNiche,
    /// Nor was one of any niche.
    Best,
}

pub struct Pool<Case> {
    /// Each niche's ladders, in the order in which cases note their measures.
    niches: Vec<Vec<Ladder<Case>>>,
}

struct Ladder<Case> {
    name: Name,
    /// From the lowest up. There is at least one.
    rungs: Vec<Rung<Case>>,
    /// How often it was picked since its last record.
    fruitless: usize,
    emphasis: usize,
}

struct Rung<Case> {
    value: u64,
    kept: Arc<Kept<Case>>,
    picks: usize,
}

/// Small values have a rung each. Larger ones have four to a doubling, and one more for the power of
/// two itself, where counters wrap.
fn rung_of(value: u64) -> u32 {
    let shift = value.checked_ilog2().unwrap_or(0).saturating_sub(2);
    2 * (4 * shift + (value >> shift) as u32) + u32::from(!value.is_power_of_two())
}

impl<Case> Default for Pool<Case> {
    fn default() -> Self {
        Self { niches: Vec::new() }
    }
}

impl<Case> Pool<Case> {
    pub fn is_empty(&self) -> bool {
        self.ladders().next().is_none()
    }

    /// Whether a case with these features would take an empty rung, or raise a taken one.
    pub fn wants(&self, features: &Features) -> bool {
        let (ladders, mut next) = (self.niche(features.niche), 0);
        features.measures.iter().any(|&Measure { name, value, .. }| {
            let Some(ladder) = find(ladders, name, &mut next).map(|at| &ladders[at]) else {
                return true;
            };
            !ladder.place_of(value).is_ok_and(|at| ladder.rungs[at].value >= value)
        })
    }

    /// Keeps a case on each rung that it takes. It also takes the place of an equal, so that the
    /// pool drifts across plateaus.
    pub fn offer(&mut self, kept: &Arc<Kept<Case>>) -> Standing {
        let niche = usize::from(kept.features.niche);
        self.niches.resize_with(self.niches.len().max(niche + 1), Vec::new);
        let (mut standing, mut next) = (Standing::Ordinary, 0);
        for &Measure { name, value, emphasis } in &kept.features.measures {
            let at = find(&self.niches[niche], name, &mut next);
            let ladder = at.map(|at| &self.niches[niche][at]);
            standing = standing.max(match ladder.filter(|it| it.top().value >= value) {
                Some(ladder) if ladder.place_of(value).is_ok() => Standing::Ordinary,
                Some(_) => Standing::Novel,
                None if self.has_reached(name, value) => Standing::BestOfNiche,
                None => Standing::Best,
            });
            let (ladders, rung) = (&mut self.niches[niche], || Rung::new(value, kept));
            match at {
                Some(at) => ladders[at].offer(value, kept),
                None => ladders.push(Ladder { name, rungs: vec![rung()], fruitless: 0, emphasis }),
            }
        }
        standing
    }

    /// A case to vary, and the measure to raise. Ladders that still rise come first, and on them the
    /// record and the rungs that were seldom picked. A case that costs more than `budget` is picked
    /// that much less often.
    pub fn pick(&mut self, budget: u64, choices: &mut Choices) -> Option<(Arc<Kept<Case>>, Name)> {
        let hopes: Vec<_> = self.ladders().map(|ladder| ladder.hope(budget)).collect();
        let index = (!hopes.is_empty()).then(|| choices.weighted(hopes.iter().copied()))?;
        let ladder = self.niches.iter_mut().flatten().nth(index)?;
        ladder.fruitless += 1;
        let index = match choices.percent(TOP_SHARE) {
            true => ladder.rungs.len() - 1,
            false => choices.weighted(ladder.rungs.iter().map(|it| 1 + 1000 / (1 + it.picks))),
        };
        let rung = &mut ladder.rungs[index];
        rung.picks += 1;
        Some((rung.kept.clone(), ladder.name))
    }

    /// Any case of this niche, to borrow from.
    pub fn any(&self, niche: u8, choices: &mut Choices) -> Option<&Arc<Kept<Case>>> {
        let ladders = Some(self.niche(niche)).filter(|ladders| !ladders.is_empty())?;
        let rungs = &ladders[choices.below(ladders.len())].rungs;
        // Of two draws, the higher rung.
        let [one, other] = [(); 2].map(|()| choices.below(rungs.len()));
        Some(&rungs[one.max(other)].kept)
    }

    /// For each measure in each niche, its name, its highest value and the case that has it.
    pub fn records(&self) -> impl Iterator<Item = (Name, u64, &Arc<Kept<Case>>)> {
        self.ladders().map(|ladder| (ladder.name, ladder.top().value, &ladder.top().kept))
    }

    /// Every case, once.
    pub fn cases(&self) -> Vec<Arc<Kept<Case>>> {
        let mut seen = HashSet::new();
        let rungs = self.ladders().flat_map(|ladder| &ladder.rungs);
        rungs.map(|rung| rung.kept.clone()).filter(|it| seen.insert(Arc::as_ptr(it))).collect()
    }

    fn has_reached(&self, name: Name, value: u64) -> bool {
        self.ladders().any(|ladder| ladder.top().value >= value && ladder.name == name)
    }

    fn ladders(&self) -> impl Iterator<Item = &Ladder<Case>> {
        self.niches.iter().flatten()
    }

    fn niche(&self, niche: u8) -> &[Ladder<Case>] {
        self.niches.get(usize::from(niche)).map_or(&[], Vec::as_slice)
    }
}

/// Measures mostly come in the order of their ladders, so the search starts at the `next` one.
fn find<Case>(ladders: &[Ladder<Case>], name: Name, next: &mut usize) -> Option<usize> {
    let at = (*next..ladders.len()).chain(0..*next).find(|&at| ladders[at].name == name)?;
    *next = at + 1;
    Some(at)
}

impl<Case> Ladder<Case> {
    fn top(&self) -> &Rung<Case> {
        self.rungs.last().expect("a ladder starts with a rung")
    }

    /// Where the rung for `value` is, or else where it would go.
    fn place_of(&self, value: u64) -> Result<usize, usize> {
        self.rungs.binary_search_by_key(&rung_of(value), |rung| rung_of(rung.value))
    }

    fn offer(&mut self, value: u64, kept: &Arc<Kept<Case>>) {
        if value > self.top().value {
            self.fruitless = 0;
        }
        let rung = match self.place_of(value) {
            Ok(at) => &mut self.rungs[at],
            Err(at) => return self.rungs.insert(at, Rung::new(value, kept)),
        };
        let is_as_cheap = kept.features.cost <= rung.kept.features.cost * 5 / 4;
        if value > rung.value || value == rung.value && is_as_cheap {
            (rung.value, rung.kept) = (value, kept.clone());
        }
    }

    fn hope(&self, budget: u64) -> usize {
        let overrun = self.top().kept.features.cost as f32 / budget.max(1) as f32;
        let emphasis = self.emphasis as f32;
        let hope = emphasis / (HALF_HOPE + self.fruitless as f32 / emphasis);
        1 + (1e6 * hope / overrun.max(1.0)) as usize
    }
}

impl<Case> Rung<Case> {
    fn new(value: u64, kept: &Arc<Kept<Case>>) -> Self {
        Self { value, kept: kept.clone(), picks: 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(value: u64) -> Arc<Kept<u64>> {
        let mut features = Features::default();
        features.note("height", value);
        Arc::new(Kept { specimen: value.into(), features })
    }

    #[test]
    fn rungs_rise_with_the_value() {
        let values: Vec<_> = (6..=20).collect();
        let rungs = values.chunk_by(|&one, &other| rung_of(one) == rung_of(other));
        assert!(rungs.map(|rung| rung[0]).eq([6, 7, 8, 9, 10, 12, 14, 16, 17, 20]));
        assert!((0..5000).map(rung_of).is_sorted());
        assert!(rung_of(u64::MAX) > rung_of(u64::MAX / 2));
    }

    #[test]
    fn new_values_and_new_extremes_are_kept() {
        let mut pool = Pool::default();
        assert_eq!(pool.offer(&kept(100)), Standing::Best);
        assert!(pool.wants(&kept(3).features) && pool.wants(&kept(101).features));
        assert!(!pool.wants(&kept(100).features) && !pool.wants(&kept(99).features));
        let standings = [3, 99, 101].map(|value| pool.offer(&kept(value)));
        assert_eq!(standings, [Standing::Novel, Standing::Ordinary, Standing::Best]);
        let cases: Vec<_> = pool.cases().iter().map(|it| it.specimen.case).collect();
        assert_eq!(cases, [3, 101]);
    }
}
