//! An input file, which is what the engine calls a case.

use std::{
    fmt,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use patrol_harness::{Fault, contain};

use crate::Model;

/// At least one case. It is cheap to clone.
#[derive(Clone)]
pub struct Sheet<P: Model>(Arc<Contents<P>>);

struct Contents<P: Model> {
    cases: Vec<P>,
    claim: OnceLock<Claim<P::Step>>,
    doubt: OnceLock<u64>,
}

/// What the fast solver says of a case. It is under test, so this is no more than a claim.
type Claim<Step> = Result<Vec<Vec<Step>>, Fault>;

impl<P: Model> Sheet<P> {
    /// The solver's word on the first case, which measuring and mutating both need.
    pub(crate) fn claim(&self) -> &Claim<P::Step> {
        self.0.claim.get_or_init(|| {
            let mut routes = contain(|| self[0].unlike_routes())?;
            routes.dedup();
            Ok(routes)
        })
    }

    /// The [doubt](patrol_harness::Features::doubt) that measuring has cast on the claim.
    pub(crate) fn doubt(&self) -> u64 {
        self.0.doubt.get().copied().unwrap_or(0)
    }

    pub(crate) fn cast_doubt(&self, doubt: u64) {
        self.0.doubt.get_or_init(|| doubt);
    }

    /// The claimed routes, if there are any.
    pub(crate) fn routes(&self) -> &[Vec<P::Step>] {
        self.claim().as_deref().unwrap_or_default()
    }

    /// One of them, or no steps.
    pub(crate) fn route(&self) -> &[P::Step] {
        self.routes().first().map_or(&[], Vec::as_slice)
    }
}

impl<P: Model> From<Vec<P>> for Sheet<P> {
    fn from(cases: Vec<P>) -> Self {
        Self(Arc::new(Contents { cases, claim: OnceLock::new(), doubt: OnceLock::new() }))
    }
}

impl<P: Model> From<P> for Sheet<P> {
    fn from(case: P) -> Self {
        vec![case].into()
    }
}

impl<P: Model> Deref for Sheet<P> {
    type Target = [P];

    fn deref(&self) -> &[P] {
        &self.0.cases
    }
}

impl<P: Model> fmt::Debug for Sheet<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&P::text(self))
    }
}
