use std::{
    fmt::Write as _,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use patrol_contests::{
    Catalogue, Effort, Model,
    naive::{TooManyStates, bounded_search},
};
use patrol_puzzle::{
    Answer, Backend, Cell, Output, Puzzle, Robots, Treasure,
    robots::Heading,
    treasure::{HORIZON, LARGEST_HORIZON},
};
use patrol_reference::treasure;
use serde_json::{Value, json};

use crate::{
    Status, input,
    options::{self, PuzzleName},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  patrol solve treasure input.txt
  patrol solve treasure --route --horizon 500 < input.txt
  patrol solve robots --engine reference --json input.txt")]
pub struct Args {
    puzzle: PuzzleName,
    /// The input; - is standard input
    #[arg(default_value = input::STDIN)]
    file: PathBuf,
    #[arg(long, value_enum, default_value_t = Engine::Fast)]
    engine: Engine,
    /// Print a best route too, as Robots always does
    #[arg(long)]
    route: bool,
    /// The seconds that The Treasure allows [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(LARGEST_HORIZON)))]
    horizon: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Answer as a solution with this planted fault does
    #[arg(long, value_name = "NAME", conflicts_with_all = ["engine", "route", "horizon"])]
    fault: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Engine {
    /// The bit-parallel solver
    Fast,
    /// The naive search, which is for small inputs
    Reference,
}

pub fn run(args: &Args) -> Result<Status> {
    match args.puzzle {
        PuzzleName::Treasure => treasure(args),
        PuzzleName::Robots => robots(args),
    }?;
    Ok(Status::WELL)
}

fn treasure(args: &Args) -> Result<()> {
    let horizon = args.horizon.unwrap_or(HORIZON);
    let worker = || {
        let mut solver = Treasure::solver(Backend::best());
        move |case: &Treasure| {
            let route = match args.engine {
                Engine::Fast if !args.route => {
                    return Ok((Answer::from_time(solver.seconds(case, horizon)), None));
                }
                Engine::Fast => solver.route(case, horizon),
                Engine::Reference => {
                    let game = treasure::Play::under(treasure::RULES, case, horizon);
                    bounded_search(case, &game, || false)?
                }
            };
            let answer = Answer::from_route(route);
            Ok(if args.route {
                (answer, Some(case.player))
            } else {
                (Answer::from_time(answer.time()), None)
            })
        }
    };
    print_answers(args, worker, |cell: &Cell| json!([cell.row + 1, cell.col + 1]))
}

fn robots(args: &Args) -> Result<()> {
    ensure!(args.horizon.is_none(), "--horizon is for treasure: the robots have no time limit");
    let solve = |case: &Robots| match args.engine {
        Engine::Fast => Ok((case.answer(&mut Backend::best()), None)),
        Engine::Reference => {
            let route = bounded_search(case, &case.game(Robots::RULES), || false)?;
            Ok((Answer::from_route(route), None))
        }
    };
    print_answers(args, || solve, |command: &Heading| command.to_string().into())
}

/// An answer, and what to print before the steps of its route.
type Solved<P> = (Answer<<P as Puzzle>::Step>, Option<<P as Puzzle>::Step>);

/// Nothing after a refused case is printed, so a worker spends no time on it.
fn until_refused<P, T>(
    mut work: impl FnMut(&P) -> Result<T, TooManyStates>,
) -> impl FnMut(&P) -> Result<T, TooManyStates> {
    let mut refusal = None;
    move |case| refusal.map_or_else(|| work(case), Err).inspect_err(|&it| refusal = Some(it))
}

fn print_answers<P: Catalogue, Work: FnMut(&P) -> Result<Solved<P>, TooManyStates>>(
    args: &Args,
    worker: impl Fn() -> Work + Sync,
    step_as_json: fn(&P::Step) -> Value,
) -> Result<()> {
    let (mut text, mut count) = (String::new(), 0);
    let mut print = |solved: Result<Solved<P>>| -> Result<()> {
        let (answer, start) = solved.with_context(|| format!("case {}", count + 1))?;
        count += 1;
        let route = answer.route().map(|steps| start.iter().chain(steps));
        if args.json {
            let route: Option<Value> = route.map(|steps| steps.map(step_as_json).collect());
            let case = json!({ "case": count, "answer": answer.time(), "route": route });
            write!(text, "{}\n{case}", if count == 1 { r#"{"cases":["# } else { "," })?;
        } else {
            text.extend((count > 1).then_some('\n'));
            Output::<P>::write(&answer, &mut text);
            if let Some(steps) = route.filter(|_| !P::PRINTS_ROUTE) {
                writeln!(text, "{}", steps.map(ToString::to_string).collect::<Vec<_>>().join(" "))?;
            }
        }
        if text.len() >= 1 << 15 {
            io::stdout().write_all(text.as_bytes())?;
            text.clear();
        }
        Ok(())
    };
    let outcome = match &args.fault {
        None => input::map_cases(
            &args.file,
            || until_refused(worker()),
            |it| print(it.map_err(Into::into)),
        ),
        Some(name) => {
            let (fault, cases) = (options::fault::<P>(name)?, input::cases(&args.file)?);
            // A wrong rule may reach states that no estimate foresees, but never more than fit a map.
            let answer = |(at, case): (usize, &P)| {
                case.keeps_contest_sizes().context("a planted fault takes the contest's sizes")?;
                Ok((fault.answer(&cases, at, Effort::UNLIMITED).expect("it has no limit"), None))
            };
            cases.iter().enumerate().map(answer).try_for_each(&mut print)
        }
    };
    if args.json {
        text.push_str(if count == 0 { "{\"cases\":[]}\n" } else { "\n]}\n" });
    }
    io::stdout().write_all(text.as_bytes())?;
    outcome
}
