//! What is interesting in a case.

/// The measures of one case. The pool keeps a case that reaches a new value or a new extreme of any.
#[derive(Clone, Debug, Default)]
pub struct Features {
    pub(crate) measures: Vec<Measure>,
    /// Cases compete only within a niche, such as a class of sizes, so that large ones do not crowd
    /// out the small.
    pub niche: u8,
    /// About how many microseconds it takes to make and measure the case. Cheap ones are varied more.
    pub cost: u64,
    /// How much reason there is to distrust these measures, when they come from the very code that
    /// is under test. A doubtful case is run though it shows nothing new.
    pub doubt: u64,
}

/// What is measured: a phrase, or a pair of a subject and one of its aspects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(&'static str, &'static str);

impl From<&'static str> for Name {
    fn from(phrase: &'static str) -> Self {
        Self(phrase, "")
    }
}

impl From<(&'static str, &'static str)> for Name {
    fn from((subject, aspect): (&'static str, &'static str)) -> Self {
        Self(subject, aspect)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Measure {
    pub name: Name,
    pub value: u64,
    pub emphasis: usize,
}

impl Features {
    /// Notes a measure, of which more is more interesting.
    pub fn note(&mut self, name: impl Into<Name>, value: u64) {
        self.emphasize(name, value, 1);
    }

    /// Notes a measure that is worth `times` as much work as the others.
    pub fn emphasize(&mut self, name: impl Into<Name>, value: u64, times: usize) {
        self.measures.push(Measure { name: name.into(), value, emphasis: times });
    }

    /// Notes what `measure` does of each of the `alternatives`, at its least. It must note the same
    /// measures for each. Where a case has several solutions, this is what none of them avoids.
    pub fn note_least<T>(&mut self, alternatives: &[T], measure: impl Fn(&T, &mut Self)) {
        let Some((first, others)) = alternatives.split_first() else { return };
        let start = self.measures.len();
        measure(first, self);
        let end = self.measures.len();
        for other in others {
            measure(other, self);
            let (least, noted) = self.measures[start..].split_at_mut(end - start);
            least
                .iter_mut()
                .zip(noted)
                .for_each(|(it, other)| it.value = it.value.min(other.value));
            self.measures.truncate(end);
        }
    }

    pub fn get(&self, name: impl Into<Name>) -> Option<u64> {
        let name = name.into();
        self.measures.iter().find(|it| it.name == name).map(|it| it.value)
    }
}
