//! Who says what is right: the fast solver for a program, and the reference for the fast solver.

use std::sync::Arc;

use patrol_harness::{Interrupt, Opinion, Ruling, contain};
use patrol_puzzle::{Answer, Backend, Output};
use patrol_reference::search;

use crate::{
    Effort, Mistake, Model, Rigour, Said, Sheet, audit::lots, judge, measure::REFUTED,
    naive::bounded_search,
};

/// The label of each range of answers, with its least. A search counts them.
pub const BANDS: [(&str, Option<u32>); 9] = [
    ("1", Some(1)),
    ("2-3", Some(2)),
    ("4-9", Some(4)),
    ("10-29", Some(10)),
    ("30-97", Some(30)),
    ("98-100", Some(98)),
    ("101-255", Some(101)),
    ("256+", Some(256)),
    ("impossible", None),
];
/// The label of a case that the reference was not asked about.
pub const TOO_LARGE: &str = "too large for the reference";
/// The label of a right output that is not laid out as a strict judge wants.
pub const UNTIDY: &str = "untidy";

/// How much more of the reference's time a claim of no route gets. Any other claim comes with a
/// route that has been played, so only its being the shortest is in doubt.
const UNPROVEN: u64 = 8;
/// The same, where one small edit before there was a route.
const DOUBTED: u64 = 24;

#[derive(Clone, Debug)]
pub enum Oracle {
    /// With `count_only`, an output has the length of a route but no route.
    Solver {
        count_only: bool,
    },
    Reference(Rigour),
}

impl Oracle {
    pub(crate) fn rule<P: Model>(&self, cases: &Sheet<P>, text: &str) -> Ruling {
        let count_only = matches!(self, Self::Solver { count_only: true });
        let (output, mut ruling) =
            (Output::<P>::read(text, cases.len(), count_only), Ruling::default());
        match self {
            Self::Solver { .. } => match judge(cases, &output) {
                Err(wrong) => {
                    (ruling.part, ruling.mistake) =
                        (Some(wrong.case), Some(Arc::new(wrong.reason) as _))
                }
                Ok(()) if count_only && P::PRINTS_ROUTE => (),
                Ok(()) => ruling
                    .labels
                    .extend((text != Output::<P>::text(&output.answers)).then_some(UNTIDY)),
            },
            Self::Reference(rigour) => {
                for (index, (case, answer)) in cases.iter().zip(&output.answers).enumerate() {
                    if !is_worth_asking(rigour, case, answer.time(), cases.doubt()) {
                        ruling.labels.push(TOO_LARGE);
                    } else if let Err(mistake) =
                        agrees::<P>(answer.time(), search(&case.game(P::RULES)))
                    {
                        rigour.alert();
                        (ruling.part, ruling.mistake) = (Some(index), Some(Arc::new(mistake) as _));
                        break;
                    }
                }
            }
        }
        let passed = output.answers.iter().take(ruling.part.unwrap_or(usize::MAX));
        ruling.labels.extend(passed.map(|answer| band(answer.time())));
        ruling
    }

    /// The reference's own answers, as far as it can be waited for.
    pub(crate) fn consult<P: Model>(
        &self,
        cases: &[P],
        rests_on_solver: bool,
        interrupt: &Interrupt,
    ) -> Opinion {
        let trusts_solver = matches!(self, Self::Solver { .. });
        let (mut answers, mut against_solver) = (Vec::new(), None);
        for case in cases {
            let fast = contain(|| case.answer(&mut P::solver(Backend::best())));
            let is_quick = case.effort(None) <= Effort::MODERATE;
            let is_bounded =
                case.keeps_contest_rules().is_ok() || case.effort(None) <= Effort::PATIENT;
            let is_asked = is_quick || is_bounded && (rests_on_solver || !trusts_solver);
            let gives_up = || !is_quick && interrupt.is_raised();
            let route = is_asked.then(|| bounded_search(case, &case.game(P::RULES), gives_up));
            let Some(Ok(route)) = route.filter(|_| !gives_up()) else {
                answers.push(fast.ok().filter(|_| trusts_solver));
                continue;
            };
            let agreed = fast
                .map_err(|it| Mistake::Panic(it.into()))
                .and_then(|it| agrees::<P>(it.time(), route.clone()));
            against_solver = against_solver.or(agreed.err());
            answers.push(Some(Answer::from_route(route)));
        }
        let answers: Option<Vec<_>> = answers.into_iter().collect();
        Opinion {
            answer: answers.map(|answers| Output::<P>::text(&answers)),
            against_judge: against_solver.filter(|_| trusts_solver).map(|it| Arc::new(it) as _),
        }
    }
}

/// A case that takes the reference n times its allowance is put to it one time in n.
fn is_worth_asking<P: Model>(rigour: &Rigour, case: &P, time: Option<u32>, doubt: u64) -> bool {
    // The route has been checked, so the reference need not go deeper than it does.
    let Effort(effort) = case.effort(time);
    let allowance = rigour.effort.0
        * match time {
            None if doubt > 0 => DOUBTED,
            None => UNPROVEN,
            Some(_) => 1,
        };
    let microseconds = |effort: u64| (effort / 1000) as usize;
    let wins_lot = || lots(case).bulk().below(microseconds(effort) + 1) <= microseconds(allowance);
    let is_affordable = rigour.is_alert() && effort <= Effort::GENEROUS.0 || wins_lot();
    doubt == REFUTED || effort <= Effort::PATIENT.0 && is_affordable
}

fn agrees<P: Model>(time: Option<u32>, reference: Option<Vec<P::Step>>) -> Result<(), Mistake> {
    let [said, right] = [time, Answer::from_route(reference).time()].map(Said::of::<P>);
    if said == right { Ok(()) } else { Err(Mistake::AgainstReference { said, right }) }
}

fn band(time: Option<u32>) -> &'static str {
    let holds =
        |(_, least): &&(_, Option<u32>)| least.is_some() == time.is_some() && *least <= time;
    BANDS.iter().rfind(holds).unwrap_or(&BANDS[0]).0
}
