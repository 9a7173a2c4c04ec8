//! Answers, and the output files that hold them.

use std::fmt::Write;

use crate::{Puzzle, text};

/// What a solver says of one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer<Step> {
    Impossible,
    /// The least time, without the route.
    Time(u32),
    /// One step for each unit of time.
    Route(Vec<Step>),
}

impl<Step> Answer<Step> {
    pub fn time(&self) -> Option<u32> {
        match self {
            Self::Impossible => None,
            Self::Time(time) => Some(*time),
            Self::Route(steps) => Some(steps.len() as u32),
        }
    }

    pub fn route(&self) -> Option<&[Step]> {
        match self {
            Self::Route(steps) => Some(steps),
            _ => None,
        }
    }

    pub fn from_time(time: Option<u32>) -> Self {
        time.map_or(Self::Impossible, Self::Time)
    }

    pub fn from_route(route: Option<Vec<Step>>) -> Self {
        route.map_or(Self::Impossible, Self::Route)
    }
}

/// What could be read of a program's output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output<P: Puzzle> {
    pub answers: Vec<Answer<P::Step>>,
    /// Why reading stopped after `answers`, unless the output ended just where it should.
    pub problem: Option<String>,
}

impl<P: Puzzle> Output<P> {
    /// Reads the answers to `cases` cases, whatever the white space. With `count_only`, a printed
    /// route is neither needed nor judged.
    pub fn read(text: &str, cases: usize, count_only: bool) -> Self {
        let mut words = Words(text);
        let skips_route = P::PRINTS_ROUTE && count_only;
        let mut answers = Vec::with_capacity(cases);
        while answers.len() < cases {
            match Self::read_answer(&mut words, P::PRINTS_ROUTE && !skips_route) {
                Ok(answer) => answers.push(answer),
                Err(problem) => return Self { answers, problem: Some(problem) },
            }
        }
        let mut ahead = words;
        while skips_route && P::read_step(&mut ahead).is_some() {
            words = ahead;
        }
        let extra = words.word();
        let problem = extra.map(|word| format!("{} follows the last answer", text::quote(word)));
        Self { answers, problem }
    }

    fn read_answer(words: &mut Words, with_route: bool) -> Result<Answer<P::Step>, String> {
        let word = words.word().ok_or("the output ends before the answer")?;
        if word == P::IMPOSSIBLE {
            return Ok(Answer::Impossible);
        }
        // Judges compare words, so `+5` and `05` are not 5.
        let plain = word == "0" || !word.starts_with(['+', '0']);
        let Some(time) = word.parse().ok().filter(|_| plain) else {
            let (unit, none, found) = (P::TIME_UNIT, P::IMPOSSIBLE, text::quote(word));
            return Err(format!("expected a number of {unit}s or `{none}`, found {found}"));
        };
        if !with_route {
            return Ok(Answer::Time(time));
        }
        let step = |index: u32| {
            let mut before = *words;
            P::read_step(words).ok_or_else(|| match before.word().map(text::quote) {
                Some(found) => format!("expected command {} of {time}, found {found}", index + 1),
                None => format!("the output ends after {index} of its {time} commands"),
            })
        };
        (0..time).map(step).collect::<Result<_, _>>().map(Answer::Route)
    }

    /// An output file in the judge's layout.
    pub fn text<'a>(answers: impl IntoIterator<Item = &'a Answer<P::Step>>) -> String {
        let mut out = String::new();
        for answer in answers {
            if !out.is_empty() {
                out.push('\n');
            }
            Self::write(answer, &mut out);
        }
        out
    }

    /// Appends one answer. A blank line goes between two of them.
    pub fn write(answer: &Answer<P::Step>, out: &mut String) {
        match answer.time() {
            Some(time) => out.push_str(itoa::Buffer::new().format(time)),
            None => out.push_str(P::IMPOSSIBLE),
        }
        out.push('\n');
        for step in answer.route().filter(|_| P::PRINTS_ROUTE).unwrap_or_default() {
            writeln!(out, "{step}").expect("a String takes any text");
        }
    }
}

/// The unread part of an output.
#[derive(Clone, Copy)]
pub struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn word(&mut self) -> Option<&'a str> {
        let rest = self.0.trim_start_matches(text::is_blank);
        let word;
        (word, self.0) = rest.split_at(rest.find(text::is_blank).unwrap_or(rest.len()));
        (!word.is_empty()).then_some(word)
    }

    /// The next character that is not white space.
    pub fn symbol(&mut self) -> Option<char> {
        let mut rest = self.0.trim_start_matches(text::is_blank).chars();
        let symbol = rest.next();
        self.0 = rest.as_str();
        symbol
    }
}
