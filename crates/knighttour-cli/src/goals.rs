//! The options `--fewest` and `--most`. Their order among each other matters, which a derived parser would lose.

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Args, Command, FromArgMatches};
use knighttour::{Error, Goal};

const MEASURES: [&str; 7] = ["turns", "crossings", "squares", "vertices", "acute", "obtuse", "angle-90"];

/// Each with the name of its measure, as it was typed.
pub struct Goals(pub Vec<(String, Goal)>);

/// It takes any angle, and shows one in help and completions.
#[derive(Clone)]
struct Measures(fn(&str) -> Result<Goal, Error>);

impl TypedValueParser for Measures {
    type Value = (String, Goal);

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let goal = self.0;
        StringValueParser::new()
            .try_map(move |name| goal(&name).map(|goal| (name.to_lowercase(), goal)))
            .parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(MEASURES.into_iter().map(PossibleValue::new)))
    }
}

impl Args for Goals {
    fn augment_args(command: Command) -> Command {
        let option = |name: &'static str, measures: Measures| {
            Arg::new(name).long(name).value_name("MEASURE").action(ArgAction::Append).value_parser(measures)
        };
        command
            .arg(option("fewest", Measures(Goal::fewest)).help("What the tour should have least of. With squares or vertices it is the shortest path or cycle (repeatable)"))
            .arg(option("most", Measures(Goal::most)).help("What it should have most of. With squares or vertices it may leave some out, and names them (repeatable)"))
            .group(ArgGroup::new("goal").args(["fewest", "most"]).required(true).multiple(true))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Goals {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let placed = |name| {
            matches.indices_of(name).into_iter().flatten().zip(matches.get_many(name).into_iter().flatten().cloned())
        };
        let mut goals: Vec<(usize, (String, Goal))> = placed("fewest").chain(placed("most")).collect();
        goals.sort_by_key(|goal| goal.0);
        Ok(Self(goals.into_iter().map(|goal| goal.1).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|goals| *self = goals)
    }
}
