//! Plain data: squares, boards, problems, tours, and the reasons why there is no tour.

mod board;
mod leaper;
mod movement;
mod name;
mod problem;
mod reason;
mod route;
mod shape;
mod sides;
mod size;
mod spelling;
mod square;
mod surface;
mod tour;
mod words;

pub(crate) use board::Board;
pub use leaper::Leaper;
pub(crate) use movement::Movement;
pub use name::SquareName;
pub(crate) use name::{file_name, push_file};
pub use problem::Problem;
pub(crate) use problem::{Given, Origin, Sources};
pub use reason::Reason;
pub(crate) use reason::{Basis, Cause, Fact, MoveFault, Passage, Theorem};
pub(crate) use route::{Numbering, Route};
pub use shape::Symmetry;
pub(crate) use sides::{Census, EndPlace, Ends, Sides};
pub use size::Size;
pub(crate) use spelling::Spelling;
pub use square::{Move, Square};
pub use surface::Surface;
pub(crate) use tour::Walk;
pub use tour::{Outcome, Tour};
pub(crate) use words::{counted, listed};
