//! The fast solver as a subject, with every check that needs no oracle.
//!
//! Each vector back end must give the same route, that route must pass the reference's checker, and
//! related cases must get related answers. Whether the route is a shortest one is then for the
//! [`Oracle`](crate::Oracle) to say.

use std::{
    hash::BuildHasher,
    slice,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use fnv::FnvBuildHasher;
use patrol_harness::{Cause, Choices, Error, Input, Limits, Run, Subject, Way, contain};
use patrol_puzzle::{Answer, Backend, Output};
use patrol_reference::check;

use crate::{
    Effort, Mistake, Model, Said, Sheet,
    mistake::{Foul, name},
};

/// How much is spent on each case. Its clones are alerted together.
#[derive(Clone, Debug)]
pub struct Rigour {
    /// What the reference may take for a case, on average.
    pub(crate) effort: Effort,
    /// One case in this many gets each of the other checks.
    period: usize,
    /// Once the solver has been wrong, every case gets every check, so that shrinking can rely on them.
    is_alert: Arc<AtomicBool>,
}

impl Rigour {
    /// For a fuzzer, which lives on its speed.
    pub fn quick() -> Self {
        Self { effort: Effort(40_000), period: 8, is_alert: Arc::default() }
    }

    /// For a stream of cases.
    pub fn brisk() -> Self {
        Self { effort: Effort(1_500_000), period: 2, is_alert: Arc::default() }
    }

    /// For a stream of cases that only the laws can judge.
    pub fn lawful() -> Self {
        Self { period: 1, ..Self::quick() }
    }

    /// For a few that matter.
    pub fn thorough() -> Self {
        Self { effort: Effort::PATIENT, period: 1, is_alert: Arc::new(true.into()) }
    }

    pub(crate) fn is_alert(&self) -> bool {
        self.is_alert.load(Relaxed)
    }

    pub(crate) fn alert(&self) {
        self.is_alert.store(true, Relaxed);
    }
}

/// Lots for a case, which are the same whenever it is drawn.
pub(crate) fn lots<P: Model>(case: &P) -> Choices<'static> {
    Choices::seeded(FnvBuildHasher::default().hash_one(case), 0)
}

type Route<P> = Option<Vec<<P as patrol_puzzle::Puzzle>::Step>>;

pub struct Audit<P: Model> {
    pub rigour: Rigour,
    /// The solver. Tests put a wrong one here.
    pub route: fn(&P, Backend, &mut P::Solver) -> Route<P>,
}

/// A back end with its memory, which is reused so that an incomplete reset shows.
type Engine<P> = (Backend, <P as Model>::Solver);

impl<P: Model> Audit<P> {
    pub fn new(rigour: &Rigour) -> Self {
        Self { rigour: rigour.clone(), route: |case, _, solver| case.route(solver) }
    }

    fn answer(&self, case: &P, engines: &mut [Engine<P>]) -> Result<Answer<P::Step>, Mistake> {
        let (best, others) = engines.split_last_mut().expect("a machine has a back end");
        let (mut lots, is_alert) = (lots(case), self.rigour.is_alert());
        let mut is_due = || is_alert || lots.below(self.rigour.period) == 0;

        let route = self.checked_route(case, best).map_err(Mistake::OwnRoute)?;
        for (backend, solver) in others {
            if is_due() && (self.route)(case, *backend, solver) != route {
                return Err(Mistake::Backends(name(*backend)));
            }
        }
        let answer = Answer::from_route(route);
        let time = answer.time();
        for law in P::LAWS {
            let Some(changed) = is_due().then(|| (law.apply)(case)).flatten() else { continue };
            let route = self.checked_route(&changed, best);
            let route = route.map_err(|foul| Mistake::RouteAfter { change: law.change, foul })?;
            law.holds(time, Answer::from_route(route).time())?;
        }
        if is_due() {
            case.check_beyond_contest(&mut best.1, time)?;
        }
        if is_due() && is_due() {
            survives_printing(case)?;
            unlike_routes_hold(case, &mut best.1)?;
        }
        Ok(answer)
    }

    fn checked_route(&self, case: &P, (backend, solver): &mut Engine<P>) -> Result<Route<P>, Foul> {
        let route = (self.route)(case, *backend, solver);
        route.iter().try_for_each(|it| check(&case.game(P::RULES), it)).map_err(Foul::of::<P>)?;
        Ok(route)
    }
}

impl<P: Model> Subject<Sheet<P>, String> for Audit<P> {
    fn run(&self, input: Input<Sheet<P>>, _: Way, _: Option<Limits>) -> Result<Run<String>, Error> {
        let mut engines: Vec<_> =
            Backend::all().into_iter().map(|it| (it, P::solver(it))).collect();
        let answer = |case| match contain(|| self.answer(case, &mut engines)) {
            Ok(answer) => answer.map_err(|mistake| Cause::Wrong(Arc::new(mistake))),
            Err(panic) => Err(Cause::Fault(panic)),
        };
        let answers: Result<Vec<_>, _> = input.case.iter().map(answer).collect();
        let answers = answers.inspect_err(|_| self.rigour.alert());
        Ok(answers.map(|answers| Output::<P>::text(&answers)).into())
    }
}

/// A related case whose answer is known from the original's.
pub struct Law<P> {
    pub change: &'static str,
    pub apply: fn(&P) -> Option<P>,
    /// Whether the answer may improve, and not only stay the same.
    pub may_improve: bool,
}

impl<P: Model> Law<P> {
    pub const fn same(change: &'static str, apply: fn(&P) -> Option<P>) -> Self {
        Self { change, apply, may_improve: false }
    }

    pub const fn no_worse(change: &'static str, apply: fn(&P) -> Option<P>) -> Self {
        Self { change, apply, may_improve: true }
    }

    fn holds(&self, before: Option<u32>, after: Option<u32>) -> Result<(), Mistake> {
        let improves = after.unwrap_or(u32::MAX) < before.unwrap_or(u32::MAX);
        if after == before || self.may_improve && improves {
            return Ok(());
        }
        let [before, after] = [before, after].map(Said::of::<P>);
        Err(Mistake::Law { change: self.change, before, after })
    }
}

/// Cases are measured by these routes, so they are claims under test too.
fn unlike_routes_hold<P: Model>(case: &P, solver: &mut P::Solver) -> Result<(), Mistake> {
    let (routes, time) = (case.unlike_routes(), case.answer(solver).time());
    let played = routes.iter().try_for_each(|route| check(&case.game(P::RULES), route));
    played.map_err(|bad| Mistake::OwnRoute(Foul::of::<P>(bad)))?;
    let is_as_long = |route: &Vec<_>| Some(route.len() as u32) == time;
    let agree = routes.is_empty() == time.is_none() && routes.iter().all(is_as_long);
    if agree { Ok(()) } else { Err(Mistake::OwnLength) }
}

/// The parser has vector code too, and a misread case is a wrong answer to the user.
pub(crate) fn survives_printing<P: Model>(case: &P) -> Result<(), Mistake> {
    let cases = slice::from_ref(case);
    let text = P::text(cases);
    let misreads =
        |it: &Backend| !P::read_with(*it, text.as_bytes()).is_ok_and(|read| read == cases);
    Backend::all().into_iter().find(misreads).map_or(Ok(()), |it| Err(Mistake::Misread(name(it))))
}
