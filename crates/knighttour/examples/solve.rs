//! Solves the problem on standard input: `cargo run --example solve < examples/reference.lp`

use knighttour::{Error, Format, Options, Outcome, ProblemBuilder, Source, solve};

fn main() -> Result<(), Error> {
    let problem = ProblemBuilder::new().read(&Source::read("<stdin>", std::io::stdin(), None)?)?.build()?;
    match solve(&problem, &Options::new())? {
        Outcome::Tour(tour) => println!("{}", tour.format(Format::Asp)),
        Outcome::NoTour(reason) => println!("no tour: {reason}"),
    }
    Ok(())
}
