//! The kinds of argument by which there is no tour, each with its data.

use super::{Board, Census, Clue, Fact, Magic, Move, Square, Symmetry};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    TooFewSquares {
        squares: u64,
    },
    BadMove {
        fact: Fact,
        fault: MoveFault,
    },
    Clash {
        first: Fact,
        second: Fact,
    },
    /// A given edge is no move; or would be a third at the `crowded` square.
    BadEdge {
        edge: Move,
        crowded: Option<Square>,
    },
    /// The start, the end or a waypoint is no square of the board.
    MissingEnd {
        square: Square,
        role: &'static str,
        board: Board,
    },
    SameEnds {
        square: Square,
    },
    /// The two sides of the move graph differ too much.
    Unbalanced {
        census: Census,
        open: bool,
    },
    /// The sides allow an open tour, but none with these ends.
    WrongEnds {
        ends: Vec<Square>,
        census: Census,
    },
    DeadEnd {
        square: Square,
        passage: Passage,
        neighbours: Vec<Square>,
        basis: Basis,
    },
    /// Too few squares are left for the tour to start and end on.
    NoEnd {
        basis: Basis,
    },
    /// Squares in order round a cycle; or, if `through_ends`, along a path from start to end.
    Loop {
        squares: Vec<Square>,
        total: u64,
        through_ends: bool,
        basis: Basis,
    },
    /// Hall's condition fails: `squares` need more moves than `neighbours` can take. An end of the
    /// tour counts as a move: as `available` if it may lie among the squares, and as `needed` if it must lie
    /// among the neighbours. `ends` has the numbers of each.
    Shortage {
        squares: Vec<Square>,
        neighbours: Vec<Square>,
        passage: Passage,
        needed: u64,
        available: u64,
        ends: [u64; 2],
        basis: Basis,
    },
    /// No usable move joins `part` to the other squares.
    Disconnected {
        part: Vec<Square>,
        basis: Basis,
    },
    /// Every way between `part` and the rest passes through one square.
    Bottleneck {
        square: Square,
        part: Vec<Square>,
        open: bool,
        basis: Basis,
    },
    /// Each of `parts` parts hangs on one of the gates, and fewer `ends` of an open tour can lie in them.
    Pockets {
        gates: Vec<Square>,
        behind: Vec<Square>,
        parts: u64,
        ends: u64,
        basis: Basis,
    },
    /// Without the gates the board has too many `parts`. All but the largest are `behind`.
    Separator {
        gates: Vec<Square>,
        behind: Vec<Square>,
        parts: u64,
        open: bool,
        basis: Basis,
    },
    /// With these weights of leaving and entering squares, a `tour` weighs less than any `connection` of all squares.
    Weights {
        squares: Vec<Square>,
        weights: Vec<[u32; 2]>,
        tour: u64,
        connection: u64,
        open: bool,
        given: bool,
    },
    /// A complete search of these squares alone found no way through them.
    Region {
        squares: Vec<Square>,
    },
    Exhausted,
    /// Not even a tour that leaves squares out obeys the problem.
    NoLength {
        open: bool,
    },
    Clues {
        fault: ClueFault,
        clues: Vec<Clue>,
        squares: Vec<Square>,
    },
    Asymmetric {
        symmetry: Symmetry,
        fault: Asymmetry,
        squares: Vec<Square>,
    },
    Side {
        fault: SideFault,
        squares: Vec<Square>,
    },
    Sums {
        magic: Magic,
        fault: SumFault,
    },
    Theorem {
        board: Board,
        theorem: Theorem,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MoveFault {
    /// It is not this kind of move.
    Illegal(String),
    OffBoard(Board),
    Hole(Square),
    Forbidden,
    EntersStart,
    LeavesEnd,
}

/// Which of a square's two moves is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passage {
    Either,
    Entry,
    Exit,
}

/// What had been deduced when the contradiction showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Basis {
    /// Nothing: it can be seen on the bare board.
    Board,
    /// The given moves were made.
    Given,
    /// Forced moves were made as well.
    Forced,
    /// Moves that lie in no cover by cycles were dropped as well.
    Pruned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theorem {
    Closed,
    Open,
    QuarterTurn,
}

/// What is wrong with the clues that a reason names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ClueFault {
    /// The clue is on a hole, or off the board.
    Misplaced(Board),
    OutOfRange {
        squares: u64,
    },
    /// Two have the same number, or the same square.
    Clash,
    /// No walk over empty squares takes the right number of moves from the first clue to the second.
    Apart {
        moves: u32,
        kind_of_move: String,
        has_wrong_colour: bool,
    },
    /// No square is left for this step, which comes beside the first or the last clue.
    Stuck {
        step: u32,
    },
    /// No step fits the reason's square.
    Unreached,
    /// The odd steps lie on the commoner colour, and this clue does not agree.
    Colour(Census),
    /// Every tour from the colour that the clues ask for visits the clue's square between these steps.
    OutOfTurn {
        first: u32,
        last: u32,
    },
    Exhausted,
}

/// Why no tour has a problem's symmetry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Asymmetry {
    /// The image of the reason's square is none.
    Shape(Board),
    /// A map of a tour onto itself shifts it along or reverses it, and this one can do neither. The reason's squares
    /// are their own images, and `swapped` moves are.
    Neither {
        open: bool,
        squares: u64,
        swapped: u64,
        changes_colour: bool,
    },
    /// Forced moves and their images leave no way through the reason's square.
    Forced,
    Exhausted,
}

/// Why no tour has its waypoints in order, or is uncrossed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SideFault {
    /// The first of the reason's squares is the start or the end, and the second is a waypoint that must lie beyond it.
    End {
        is_start: bool,
    },
    Exhausted {
        waypoints: bool,
        uncrossed: bool,
    },
}

/// Why no tour has equal sums.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SumFault {
    NoDiagonals(Board),
    /// The sum of all steps cannot be shared among so many rows, or columns.
    Indivisible {
        squares: u64,
        lines: u32,
        are_rows: bool,
    },
    /// Every move changes colour, and whichever colour has the odd steps, some line has a sum of the wrong parity.
    Parity,
    /// Every move changes colour, and each side is twice an odd number.
    SinglyEven,
    Exhausted,
}
