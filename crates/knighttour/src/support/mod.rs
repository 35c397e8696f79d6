//! The one table of what each engine can do, and of the engines that each job may use.
//!
//! A problem has a set of *features*. A job takes the first of its engines that supports them all, and refuses the
//! problem if there is none. An engine lists what it supports and never what it lacks, so a new feature is refused by
//! every job until some engine is said to handle it. The tests try each job on each feature and each pair of them, and
//! hold the table in `docs/boards.md` to this one.

#[cfg(test)]
#[cfg(feature = "draw")]
mod tests;

use crate::error::{Error, Setting, Suggestion};

/// A way in which a problem differs from a closed knight's tour of a whole rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Graph,
    Surface,
    Layers,
    Hexagons,
    OtherPiece,
    ExtraMoves,
    Holes,
    Open,
    /// A start or an end that rules out some tours.
    FixedEnd,
    GivenMoves,
    GivenEdges,
    ForbiddenMoves,
    Symmetry,
    /// Clues that come to given moves and ends, or that are plainly impossible.
    Clues,
    /// Clues that leave several stretches to be filled in, so that a search must count the steps.
    StepClues,
    /// Waypoints that rule out some tours.
    Waypoints,
    Uncrossed,
    /// Semi-magic or magic sums.
    Magic,
}

impl Feature {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Graph => "a graph",
            Self::Surface => "a board with joined edges",
            Self::Layers => "a board with layers",
            Self::Hexagons => "hexagonal cells",
            Self::OtherPiece => "a piece other than the knight",
            Self::ExtraMoves => "extra moves",
            Self::Holes => "holes",
            Self::Open => "an open tour",
            Self::FixedEnd => "a fixed start or end",
            Self::GivenMoves => "given moves",
            Self::GivenEdges => "given edges",
            Self::ForbiddenMoves => "forbidden moves",
            Self::Symmetry => "a symmetry",
            Self::Clues => "clues",
            Self::StepClues => "clues with several gaps between them",
            Self::Waypoints => "waypoints",
            Self::Uncrossed => "an uncrossed tour",
            Self::Magic => "a magic or semi-magic tour",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    /// `construct`.
    Blocks,
    /// `solve/pipeline`.
    CycleCover,
    /// `solve/symmetric`.
    Quotient,
    /// `side_constraints`, which also lists.
    SideSearch,
    /// `clues`, which also lists.
    ClueSearch,
    /// `magic`, which also lists.
    MagicSearch,
    /// `jobs/sample`, which draws tours until one fits the clues.
    Rejection,
    /// `count/sweep`, in memory or in a folder.
    Sweep,
    /// One sweep for boards of several lengths.
    SharedSweep,
    /// A count for each length by itself.
    EachLength,
    /// `count/symmetric_sweep`, which estimates and samples too.
    SymmetricSweep,
    /// `count/enumeration`.
    Enumeration,
    /// `jobs/burnside`.
    Burnside,
    /// `jobs/classes`, which picks one tour of each class from a list.
    Representatives,
    /// `solve/worm_mcmc`.
    Worm,
    /// `best/multi_start`.
    Annealing,
    /// `jobs/best/shape`, which takes the best of many searches.
    Restarts,
    /// `best/longest`, and `best/branch_and_bound` for the shortest.
    Longest,
    /// `best/strokes`.
    Strokes,
    /// `search`.
    Backtracking,
    /// `proof`.
    CuttingPlanes,
    /// `puzzle`.
    PuzzleRules,
    /// `puzzle/zip`.
    ZipRules,
    /// The writer of DOT.
    Dot,
    /// The writers of DIMACS and HCP.
    EdgeList,
    /// `notation/cnf`.
    Cnf,
    /// The verifier's table of moves, for many tours of a small problem.
    MoveTable,
}

impl Engine {
    fn features(self) -> &'static [&'static [Feature]] {
        use Feature::*;
        const FLAT: &[Feature] = &[OtherPiece, ExtraMoves, Holes];
        const GRIDS: &[Feature] = &[OtherPiece, ExtraMoves, Holes, Surface, Layers, Hexagons];
        /// What `graph` folds into the move graph.
        const MOVES: &[Feature] = &[Open, FixedEnd, GivenMoves, ForbiddenMoves];
        const SIDE: &[Feature] = &[Waypoints, Uncrossed];
        match self {
            Self::Blocks => &[&[Open]],
            Self::CycleCover => &[GRIDS, MOVES, &[Graph, GivenEdges]],
            Self::Quotient => &[GRIDS, MOVES, &[GivenEdges, Symmetry]],
            Self::Sweep => &[GRIDS, MOVES, &[Graph, GivenEdges, Clues]],
            Self::Worm => &[GRIDS, MOVES, &[Graph, Clues]],
            Self::SharedSweep => &[FLAT, MOVES, &[Layers]],
            Self::SymmetricSweep | Self::Enumeration => &[GRIDS, MOVES, &[Graph, GivenEdges, Symmetry, Clues]],
            Self::Burnside => &[GRIDS, MOVES, &[GivenEdges, Symmetry, Clues]],
            Self::EachLength | Self::Representatives => {
                &[GRIDS, MOVES, SIDE, &[GivenEdges, Symmetry, Clues, StepClues, Magic]]
            }
            Self::Annealing => &[FLAT, MOVES, &[GivenEdges, Symmetry, Clues, StepClues, Waypoints]],
            Self::Restarts => &[FLAT, MOVES, SIDE, &[GivenEdges, Symmetry, Clues, StepClues, Magic]],
            Self::Backtracking | Self::PuzzleRules => &[GRIDS, MOVES, &[Graph, Symmetry, Clues, StepClues]],
            Self::ZipRules => &[GRIDS, MOVES, &[Clues, StepClues, Waypoints]],
            Self::SideSearch => &[GRIDS, MOVES, SIDE, &[Graph, GivenEdges, Symmetry]],
            Self::Rejection | Self::Cnf => &[GRIDS, MOVES, &[Graph, GivenEdges, Symmetry, Clues, StepClues]],
            Self::ClueSearch | Self::Longest | Self::CuttingPlanes => {
                &[GRIDS, MOVES, SIDE, &[Graph, GivenEdges, Symmetry, Clues, StepClues]]
            }
            Self::MagicSearch => &[GRIDS, MOVES, SIDE, &[Graph, GivenEdges, Symmetry, Clues, StepClues, Magic]],
            Self::Strokes => &[&[OtherPiece, Holes, Open]],
            Self::Dot => &[GRIDS, &[Graph, ForbiddenMoves, GivenMoves, Clues, StepClues]],
            Self::EdgeList => &[GRIDS, &[Graph, ForbiddenMoves]],
            Self::MoveTable => &[GRIDS, &[Graph, Open, FixedEnd, ForbiddenMoves]],
        }
    }

    /// The first of some features that it does not support.
    pub fn lacks(self, features: &[Feature]) -> Option<Feature> {
        features.iter().copied().find(|feature| !self.features().iter().any(|group| group.contains(feature)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    Solve,
    Construct,
    Prove,
    List,
    Count,
    CountInFolder,
    CountLengths,
    CountClasses,
    Estimate,
    Sample,
    SampleApproximately,
    TurnsAndCrossings,
    MostSquares,
    Plot,
    TextbookSearch,
    Puzzles,
    Zip,
    WriteDot,
    WriteEdgeList,
    WriteCnf,
}

impl Job {
    /// What it is called in a refusal, and its engines with the best first.
    fn row(self) -> (&'static str, &'static [Engine]) {
        use Engine::*;
        match self {
            Self::Solve => ("the solver", &[CycleCover, Quotient, SideSearch, ClueSearch, MagicSearch]),
            Self::Construct => ("a construction", &[Blocks]),
            Self::Prove => ("a proof", &[CuttingPlanes]),
            Self::List => ("a list of tours", &[Enumeration, SideSearch, ClueSearch, MagicSearch]),
            Self::Count => ("a count", &[Sweep, SymmetricSweep, SideSearch, ClueSearch, MagicSearch]),
            Self::CountInFolder => ("a count in a folder", &[Sweep]),
            Self::CountLengths => ("a range of lengths", &[SharedSweep, EachLength]),
            Self::CountClasses => ("a count or list of classes", &[Burnside, Representatives]),
            Self::Estimate => ("an estimate", &[SymmetricSweep]),
            Self::Sample => ("an exact sample", &[SymmetricSweep, Rejection]),
            Self::SampleApproximately => {
                ("an approximate sample", &[Worm, CycleCover, Quotient, SideSearch, ClueSearch, MagicSearch])
            }
            Self::TurnsAndCrossings => ("the search for turns, crossings or angles", &[Annealing, Restarts]),
            Self::MostSquares => ("the search for the most or the fewest squares", &[Longest]),
            Self::Plot => ("a plot", &[Strokes]),
            Self::TextbookSearch => ("a textbook search", &[Backtracking]),
            Self::Puzzles => ("a puzzle or a hint", &[PuzzleRules]),
            Self::Zip => ("a Zip", &[ZipRules]),
            Self::WriteDot => ("the DOT format", &[Dot]),
            Self::WriteEdgeList => ("the DIMACS or HCP format", &[EdgeList]),
            Self::WriteCnf => ("the CNF format", &[Cnf]),
        }
    }

    /// Why it takes only some problems, and what to do instead.
    fn limit(self) -> Option<(&'static str, Suggestion)> {
        Some(match self {
            Self::Construct => {
                ("it makes only a knight's tour of a plain rectangle", "`solve` takes any problem".into())
            }
            Self::CountInFolder => (
                "its states record only which moves cross the frontier",
                Setting::WorkFolder.to("count in memory, without the folder"),
            ),
            Self::CountLengths => ("only a board has a length", "count it once".into()),
            Self::CountClasses => {
                ("only a board has turns and reflections", Setting::Classes.to("do not ask for classes"))
            }
            Self::Estimate => (
                "its sweep records only which moves cross its frontier",
                Setting::Limit.to("count exactly, perhaps up to a limit"),
            ),
            Self::Prove => (
                "the referee has no rule for sums",
                Setting::Proof.to("the answer still comes with its reason if you ask for no proof"),
            ),
            Self::Sample => (
                "too few of the tours that it draws would obey the rule",
                Setting::Approximate.to("accept tours that are not exactly uniform"),
            ),
            Self::MostSquares => ("the sums are those of a tour of every square", "leave that rule out".into()),
            Self::TurnsAndCrossings => (
                "they are measured only where every move is a straight line on one rectangle of squares",
                Setting::MostSquares.to("look for the most squares, which works on any board"),
            ),
            Self::Plot => (
                "it covers a flat shape with strokes of its own choosing",
                Setting::MostSquares.to("look for one line that obeys the rules"),
            ),
            Self::WriteDot | Self::WriteEdgeList => {
                ("the graph would then be another problem", "write it as JSON, which holds every problem".into())
            }
            _ => return None,
        })
    }

    /// The first of its engines that supports the features, or else the refusal.
    pub fn engine(self, features: &[Feature]) -> Result<Engine, Error> {
        let mut lacking = None;
        for &engine in self.row().1 {
            lacking = engine.lacks(features);
            if lacking.is_none() {
                return Ok(engine);
            }
        }
        Err(self.refusal(lacking.map_or("this problem", Feature::noun)))
    }

    pub fn refusal(self, what: &str) -> Error {
        let message = format!("{} cannot take {what}", self.row().0);
        match self.limit() {
            Some((why, suggestion)) => Error::input(format!("{message}, as {why}")).help(suggestion),
            None => Error::input(message),
        }
    }
}
