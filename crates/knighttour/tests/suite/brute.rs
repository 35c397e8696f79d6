//! The definition of a tour and a search that tries everything, with random small problems to run them on.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use knighttour::{Cells, Leaper, Move, Options, Problem, ProblemBuilder, Square, Surface, Symmetry};

pub fn board(problem: &Problem) -> Vec<Square> {
    let holes: HashSet<Square> = problem.holes().collect();
    let all = (1..=problem.rows() as i32)
        .flat_map(|row| (1..=problem.columns() as i32).map(move |column| Square::new(row, column)));
    all.filter(|square| !holes.contains(square)).collect()
}

/// Where a leap ends if it is walked a square at a time, rows first.
fn walked(problem: &Problem, from: Square, leap: [i32; 3]) -> Option<Square> {
    let (layers, surface) = (problem.layers() as i32, problem.surface());
    let (height, width) = (problem.rows() as i32 / layers, problem.columns() as i32);
    let (layer, mut row, mut column) =
        ((from.row() - 1) / height + leap[0], (from.row() - 1) % height, from.column() - 1);
    for _ in 0..leap[1].abs() {
        row += leap[1].signum();
        if !(0..height).contains(&row) {
            row = [Surface::Torus, Surface::Klein].contains(&surface).then_some((row + height) % height)?;
        }
    }
    for _ in 0..leap[2].abs() {
        column += leap[2].signum();
        if !(0..width).contains(&column) {
            column = (surface != Surface::Plane).then_some((column + width) % width)?;
            row = if [Surface::Moebius, Surface::Klein].contains(&surface) { height - 1 - row } else { row };
        }
    }
    (0..layers).contains(&layer).then_some(Square::new(layer * height + row + 1, column + 1))
}

/// Whether a leap or an extra move leads from one square to another.
pub fn is_leap(problem: &Problem, from: Square, to: Square) -> bool {
    let (rows, columns) = ((from.row() - to.row()).abs(), (from.column() - to.column()).abs());
    let leaps = |leaper: Leaper| {
        if problem.cells() == Cells::Hex {
            // By the distance between the centres. It tells apart all leaps that are shorter than 7.
            let ([one, other], (a, b)) = ([from, to].map(|cell| 2 * cell.column() - cell.row() % 2), leaper.lengths());
            return (one - other).pow(2) + 3 * rows * rows == 4 * (a * a + a * b + b * b);
        } else if problem.surface() == Surface::Plane && problem.layers() == 1 {
            return [(rows, columns), (columns, rows)].contains(&leaper.lengths());
        }
        let (a, b) = leaper.lengths();
        let signed = [(a, b), (a, -b), (-a, b), (-a, -b)].into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        let planes = if problem.layers() > 1 { 3 } else { 1 };
        let mut all = signed.flat_map(|(a, b)| [[0, a, b], [a, 0, b], [a, b, 0]].into_iter().take(planes));
        from != to && all.any(|leap| walked(problem, from, leap) == Some(to))
    };
    (!problem.is_graph() && problem.leapers().any(leaps))
        || problem.extra_moves().any(|step| step == Move::new(from, to))
}

pub fn is_tour(problem: &Problem, squares: &[Square]) -> bool {
    let mut sorted = squares.to_vec();
    sorted.sort();
    sorted == board(problem) && obeys(problem, squares)
}

/// Whether some different squares of the board are a tour, but for any that they leave out.
pub fn obeys(problem: &Problem, squares: &[Square]) -> bool {
    if squares.len() < if problem.is_open() { 1 } else { 3 } {
        return false;
    }
    let following = squares.iter().skip(1).chain(if problem.is_open() { None } else { squares.first() });
    let moves: HashSet<Move> = squares.iter().zip(following).map(|(&from, &to)| Move::new(from, to)).collect();
    moves.iter().all(|step| is_leap(problem, step.from(), step.to()))
        && problem.given_moves().all(|step| moves.contains(&step))
        && problem.given_edges().all(|edge| moves.contains(&edge) || moves.contains(&Move::new(edge.to(), edge.from())))
        && problem.forbidden_moves().all(|step| !moves.contains(&step))
        && problem.start().is_none_or(|start| squares[0] == start)
        && problem.end().is_none_or(|end| squares[squares.len() - 1] == end)
        && problem.clues().all(|clue| fits(squares, clue))
        && has_waypoints_in_order(problem, squares)
        && (!problem.is_uncrossed() || turns_and_crossings(squares, problem.is_open())[1] == 0)
        && has_sums(problem, squares)
        && problem.symmetry().is_none_or(|symmetry| {
            let image = |square| image(problem, symmetry, square);
            let is_made = |from, to| moves.contains(&Move::new(from, to)) || moves.contains(&Move::new(to, from));
            squares.iter().all(|&square| squares.contains(&image(square)))
                && moves.iter().all(|step| is_made(image(step.from()), image(step.to())))
        })
}

fn has_waypoints_in_order(problem: &Problem, squares: &[Square]) -> bool {
    let due: Vec<Square> = problem.waypoints().collect();
    let met: Vec<Square> = squares.iter().copied().filter(|square| due.contains(square)).collect();
    (0..=if problem.is_open() { 0 } else { met.len() }).any(|first| [&met[first..], &met[..first]].concat() == due)
}

pub fn has_sums(problem: &Problem, squares: &[Square]) -> bool {
    let (rows, columns) = (problem.rows() as i32, problem.columns() as i32);
    let sum = |is_on: &dyn Fn(Square) -> bool| {
        (1..).zip(squares).filter(|each| is_on(*each.1)).map(|each| each.0).sum::<u32>()
    };
    let [row, column] =
        [Square::row, Square::column].map(|line| move |number: i32| sum(&|square| line(square) == number));
    let diagonals = || [sum(&|at| at.row() == at.column()), sum(&|at| at.row() + at.column() == columns + 1)];
    !problem.is_semi_magic()
        || (1..=rows).all(|number| row(number) == row(1))
            && (1..=columns).all(|number| column(number) == column(1))
            && (!problem.is_magic() || rows == columns && diagonals() == [row(1); 2])
}

/// The squares at which a tour has an angle that is wanted, in degrees.
pub fn angles(squares: &[Square], is_open: bool, is_wanted: impl Fn(f64) -> bool) -> u64 {
    let points: Vec<&Square> = squares.iter().chain(squares.iter().take(if is_open { 0 } else { 2 })).collect();
    let squared = |one: &Square, other: &Square| {
        f64::from((one.row() - other.row()).pow(2) + (one.column() - other.column()).pow(2))
    };
    // By the law of cosines.
    let degrees = |three: &[&Square]| {
        let [a, b, c] = [(0, 1), (1, 2), (0, 2)].map(|(one, other)| squared(three[one], three[other]));
        ((a + b - c) / (2.0 * (a * b).sqrt())).clamp(-1.0, 1.0).acos().to_degrees()
    };
    points.windows(3).filter(|three| is_wanted(degrees(three))).count() as u64
}

/// Seeded problems of every kind with waypoints, or uncrossed, or both, and some with clues or given edges too. Each has all its numberings if it has clues.
pub fn side_cases(seed: u64, count: usize) -> impl Iterator<Item = (Problem, Vec<Vec<Square>>)> {
    let mut rng = Rng::with_seed(seed);
    let all =
        cases(seed, count).chain(symmetric_cases(seed, count / 3, true)).chain(symmetric_cases(seed, count / 3, false));
    all.filter_map(move |(bare, tours)| {
        let mut planted = rng.choice(&tours).cloned().or_else(|| (rng.u8(..10) == 0).then(|| board(&bare)))?;
        let (mut builder, kind) = (ProblemBuilder::from(bare.clone()), rng.u8(..if bare.is_flat() { 4 } else { 1 }));
        for place in 1..planted.len() {
            match rng.usize(..6 * planted.len()) {
                0 | 1 => builder.clue(planted[place], place as u32 + 1),
                2 => builder.given_edge(planted[place], planted[place - 1]),
                _ => &mut builder,
            };
        }
        while planted.len() > rng.usize(1..6).max(3 - usize::from(rng.bool())) {
            planted.remove(rng.usize(..planted.len()));
        }
        match rng.u8(..40) {
            0 => planted.push(Square::new(0, 1)),
            1..20 => rng.shuffle(&mut planted),
            _ => {}
        }
        builder.through(planted.into_iter().filter(|_| kind < 3));
        let problem = if kind > 1 { builder.uncrossed() } else { &mut builder }.build().unwrap();
        let firsts = if problem.is_open() || problem.clues().len() == 0 { 1 } else { board(&problem).len() };
        let numbered = tours.iter().flat_map(|tour| (0..firsts).map(|first| [&tour[first..], &tour[..first]].concat()));
        let tours = numbered.filter(|tour| is_tour(&problem, tour)).collect();
        Some((problem, tours))
    })
}

pub fn image(problem: &Problem, symmetry: Symmetry, square: Square) -> Square {
    let (row, column) = (square.row(), square.column());
    let (far_row, far_column) = (problem.rows() as i32 + 1 - row, problem.columns() as i32 + 1 - column);
    let (row, column) = match symmetry.to_string().as_str() {
        "half" => (far_row, far_column),
        "quarter" => (column, far_row),
        "left-right" => (row, far_column),
        "top-bottom" => (far_row, column),
        "diagonal" => (column, row),
        _ => (far_column, far_row),
    };
    Square::new(row, column)
}

pub fn fits(tour: &[Square], (square, step): (Square, u32)) -> bool {
    step > 0 && tour.get(step as usize - 1) == Some(&square)
}

/// Every tour in every direction that meets the problem. A closed one begins at the start, or else the first square.
pub fn all_tours(problem: &Problem) -> Vec<Vec<Square>> {
    fn extend(path: &mut Vec<usize>, unvisited: u64, near: &[u64], found: &mut dyn FnMut(&[usize])) {
        if unvisited == 0 {
            return found(path);
        }
        let mut choices = near[path[path.len() - 1]] & unvisited;
        while choices != 0 {
            path.push(choices.trailing_zeros() as usize);
            extend(path, unvisited & !(1 << choices.trailing_zeros()), near, found);
            path.pop();
            choices &= choices - 1;
        }
    }
    let squares = board(problem);
    let near: Vec<u64> = squares
        .iter()
        .map(|&from| (0..).zip(&squares).map(|(bit, &to)| u64::from(is_leap(problem, from, to)) << bit).sum())
        .collect();
    let mut tours = Vec::new();
    for first in (0..squares.len())
        .filter(|&first| problem.start().map_or(problem.is_open() || first == 0, |start| start == squares[first]))
    {
        extend(&mut vec![first], ((1 << squares.len()) - 1) & !(1 << first), &near, &mut |path| {
            let path: Vec<Square> = path.iter().map(|&place| squares[place]).collect();
            tours.extend(is_tour(problem, &path).then_some(path));
        });
    }
    tours
}

/// Every model of a formula in DIMACS CNF, as its literals, by DPLL.
pub fn models(cnf: &str) -> Vec<Vec<i32>> {
    fn extend(clauses: &[Vec<i32>], mut values: Vec<i32>, found: &mut Vec<Vec<i32>>) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for clause in clauses {
                let mut possible =
                    clause.iter().filter(|&&literal| values[literal.unsigned_abs() as usize - 1] != -literal);
                match [possible.next(), possible.next()] {
                    [None, _] => return,
                    [Some(&unit), None] => {
                        has_changed |= std::mem::replace(&mut values[unit.unsigned_abs() as usize - 1], unit) == 0
                    }
                    _ => {}
                }
            }
        }
        let Some(free) = values.iter().position(|&value| value == 0) else { return found.push(values) };
        for sign in [1, -1] {
            values[free] = sign * (free as i32 + 1);
            extend(clauses, values.clone(), found);
        }
    }
    let mut lines = cnf.lines().filter(|line| !line.starts_with('c'));
    let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect::<Vec<i32>>();
    let heading = numbers(lines.next().unwrap());
    let clauses: Vec<Vec<i32>> = lines.map(|line| numbers(line.strip_suffix('0').unwrap())).collect();
    assert_eq!(clauses.len(), heading[1] as usize);
    let mut found = Vec::new();
    extend(&clauses, vec![0; heading[0] as usize], &mut found);
    found
}

/// One of the longest tours that may leave squares out. It is empty if there is none.
pub fn longest(problem: &Problem) -> Vec<Square> {
    extreme(problem, Ordering::Greater)
}

/// The same, or with `Less` one of the shortest.
pub fn extreme(problem: &Problem, order: Ordering) -> Vec<Square> {
    extremes(problem, order, false).pop().unwrap_or_default()
}

/// With `wants_all`, all that are as long.
pub fn extremes(problem: &Problem, order: Ordering, wants_all: bool) -> Vec<Vec<Square>> {
    fn extend(
        (problem, order, wants_all): (&Problem, Ordering, bool),
        near: &HashMap<Square, Vec<Square>>,
        path: &mut Vec<Square>,
        best: &mut Vec<Vec<Square>>,
    ) {
        let (next, rank) =
            (&near[&path[path.len() - 1]], best.first().map_or(order, |known| path.len().cmp(&known.len())));
        if (rank == order || wants_all && rank.is_eq())
            && (problem.is_open() || next.contains(&path[0]))
            && obeys(problem, path)
        {
            best.retain(|_| rank.is_eq());
            best.push(path.clone());
        }
        for &square in next {
            let may_gain = |known: &Vec<Square>| {
                if order.is_gt() { wants_all || known.len() < near.len() } else { path.len() < known.len() }
            };
            if !path.contains(&square) && best.first().is_none_or(may_gain) {
                path.push(square);
                extend((problem, order, wants_all), near, path, best);
                path.pop();
            }
        }
    }
    let (squares, mut best) = (board(problem), Vec::new());
    let near = |&from: &Square| (from, squares.iter().copied().filter(|&to| is_leap(problem, from, to)).collect());
    let near = squares.iter().map(near).collect();
    let firsts = squares.iter().filter(|&&first| problem.start().is_none_or(|start| start == first));
    for &first in firsts {
        extend((problem, order, wants_all), &near, &mut vec![first], &mut best);
    }
    best
}

/// Seeded problems of every kind, most without a tour of all squares and some with clues, each with [`longest`].
pub fn short_cases(seed: u64, count: usize) -> impl Iterator<Item = (Problem, Vec<Square>)> {
    let mut rng = Rng::with_seed(seed);
    let problems = cases(seed, count).zip(symmetric_cases(seed, count, true)).flat_map(|(one, other)| [one.0, other.0]);
    problems.take(count).map(move |problem| {
        let (squares, mut builder) = (board(&problem), ProblemBuilder::from(problem));
        if let Some(&hole) = rng.choice(&squares).filter(|_| rng.bool()) {
            builder.hole(hole);
        }
        let problem = builder.clone().build().unwrap();
        let planted = longest(&problem);
        if planted.is_empty() || rng.u8(..4) > 0 {
            return (problem, planted);
        }
        for _ in 0..rng.u8(1..4) {
            let place = rng.usize(..planted.len());
            builder.clue(planted[place], place as u32 + [1, 1, 1, 1, 2, 3][rng.usize(..6)]);
        }
        let problem = builder.build().unwrap();
        let best = longest(&problem);
        (problem, best)
    })
}

/// The turns of a tour, and its crossings, each by its definition.
pub fn turns_and_crossings(squares: &[Square], is_open: bool) -> [u64; 2] {
    let points = squares.iter().chain(squares.iter().take(if is_open { 0 } else { 2 }));
    let points: Vec<[i32; 2]> = points.map(|square| [square.row(), square.column()]).collect();
    let turns =
        points.windows(3).filter(|three| (0..2).any(|axis| three[0][axis] + three[2][axis] != 2 * three[1][axis]));
    let lines: Vec<&[[i32; 2]]> = points.windows(2).take(squares.len()).collect();
    // They meet at so many parts in `whole` of the way along each.
    let meet = |one: &[[i32; 2]], other: &[[i32; 2]]| {
        let [a, b, gap] = [[one[0], one[1]], [other[0], other[1]], [one[0], other[0]]]
            .map(|[from, to]| [to[0] - from[0], to[1] - from[1]]);
        let [whole, along_one, along_other] = [[a, b], [gap, b], [gap, a]].map(|[u, v]| u[0] * v[1] - u[1] * v[0]);
        [along_one, along_other].iter().all(|parts| (1..whole.abs()).contains(&(parts * whole.signum())))
    };
    let crossings = (0..lines.len()).map(|one| lines[..one].iter().filter(|other| meet(lines[one], other)).count());
    [turns.count() as u64, crossings.sum::<usize>() as u64]
}

/// A surface, a box, hexagons, a piece of several leaps or a graph, with holes and extra moves, and at most `most` squares.
pub fn random_shape(rng: &mut Rng, most: u32) -> ProblemBuilder {
    let (mut builder, kind) = (ProblemBuilder::new(), rng.u8(..8));
    let layers = if kind < 2 { rng.u32(2..4) } else { 1 };
    let rows = if kind == 7 { 1 } else { layers * rng.u32(1..=(most / layers).isqrt() + 1) };
    let columns = rng.u32((most / rows / 2).max(1)..=(most / rows).max(1));
    builder.size(rows, columns).unwrap().layers(layers).unwrap();
    if (2..5).contains(&kind) {
        builder.surface([Surface::Cylinder, Surface::Torus, Surface::Moebius, Surface::Klein][rng.usize(..4)]).unwrap();
    } else if (5..7).contains(&kind) && most.is_multiple_of(2) {
        builder.cells(Cells::Hex).unwrap();
    }
    for _ in 0..[1, 2, 1, 1, 2, 2, 1, 0][usize::from(kind)] {
        let (a, b) =
            [(1, 2), (1, 2), (1, 2), (0, 1), (0, 1), (1, 1), (0, 2), (1, 3), (2, 3), (0, 3), (2, 7)][rng.usize(..11)];
        builder.add_leaper(Leaper::new(a, b).unwrap()).unwrap();
    }
    let square = |rng: &mut Rng| Square::new(rng.i32(1..=rows as i32), rng.i32(1..=columns as i32));
    for _ in 0..[0, 0, 0, 0, 1, 0, rng.u32(1..8), rng.u32(columns..=2 * columns)][usize::from(kind)] {
        let (from, to) = (square(rng), square(rng));
        builder.extra_move(from, to);
        if rng.u8(..if kind == 7 { 20 } else { 2 }) > 0 {
            builder.extra_move(to, from);
        }
    }
    for _ in 0..[0, 0, 1, 2, most / 4][rng.usize(..5)] {
        builder.hole(square(rng));
    }
    if rng.bool() {
        builder.open();
    }
    builder
}

/// One whose paths are few enough to try them all.
fn small_shape(rng: &mut Rng) -> ProblemBuilder {
    let most = rng.u32(4..15);
    let builder = random_shape(rng, most);
    if has_few_paths(&builder) { builder } else { small_shape(rng) }
}

fn has_few_paths(builder: &ProblemBuilder) -> bool {
    let Ok(problem) = builder.clone().build() else { return false };
    let squares = board(&problem);
    let onward = |&from: &Square| squares.iter().filter(|&&to| is_leap(&problem, from, to)).count().max(2) as u64 - 1;
    squares.iter().map(onward).fold(1, u64::saturating_mul) < 60_000
}

/// A board that often has tours, before any move is given.
fn random_board(rng: &mut Rng) -> ProblemBuilder {
    let mut builder = ProblemBuilder::new();
    let (rows, columns) = match rng.u8(..10) {
        0..4 => {
            let (rows, columns) = (rng.u32(4..7), rng.u32(5..7));
            let holes = 100.0 - 100.0 * f64::from(2 * rng.u32(6..10)) / f64::from(rows * columns);
            let planted = knighttour::generate(rows, columns, 0.0, holes, &Options::new().seed(rng.u64(..)));
            match planted {
                Ok(planted) => builder = planted.into(),
                Err(_) => return random_board(rng),
            }
            (rows, columns)
        }
        4..7 => {
            builder.leaper(Leaper::new(0, 1).unwrap()).unwrap();
            (rng.u32(1..5), rng.u32(1..5))
        }
        7..9 => [(3, 4), (4, 3), (3, 7), (4, 5), (3, 3), (5, 4)][rng.usize(..6)],
        _ => {
            let (a, b) = [(1, 1), (0, 2), (1, 3), (2, 2), (2, 4)][rng.usize(..5)];
            builder.leaper(Leaper::new(a, b).unwrap()).unwrap();
            // Only the squares that the piece can reach from one of them.
            let whole = builder.clone().size(5, 5).unwrap().build().unwrap();
            let mut reached = vec![board(&whole)[rng.usize(..25)]];
            while let Some(next) = board(&whole)
                .into_iter()
                .find(|to| !reached.contains(to) && reached.iter().any(|&from| is_leap(&whole, from, *to)))
            {
                reached.push(next);
            }
            for hole in board(&whole).into_iter().filter(|square| !reached.contains(square)) {
                builder.hole(hole);
            }
            (5, 5)
        }
    };
    builder.size(rows, columns).unwrap();
    for _ in 0..[0, 0, 0, 1, 2][rng.usize(..5)] {
        builder.hole(Square::new(rng.i32(1..=rows as i32), rng.i32(1..=columns as i32)));
    }
    if rng.bool() {
        builder.open();
    }
    builder
}

/// Seeded problems that mix every option, each with all its tours.
pub fn cases(seed: u64, count: usize) -> impl Iterator<Item = (Problem, Vec<Vec<Square>>)> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |_| {
        let builder = if rng.u8(..5) < 2 { small_shape(&mut rng) } else { random_board(&mut rng) };
        constrained(builder, &mut rng)
    })
}

/// The same on boards that look alike under some symmetry, or nearly; which, if `is_asked`, the tour must have too.
pub fn symmetric_cases(seed: u64, count: usize, is_asked: bool) -> impl Iterator<Item = (Problem, Vec<Vec<Square>>)> {
    let mut rng = Rng::with_seed(seed);
    let board = move |rng: &mut Rng| {
        let names = ["half", "half", "quarter", "left-right", "top-bottom", "diagonal", "antidiagonal"];
        let (symmetry, mut builder) = (names[rng.usize(..7)].parse::<Symmetry>().unwrap(), ProblemBuilder::new());
        let rows = rng.u32(1..6);
        let is_square =
            [Symmetry::Quarter, Symmetry::Diagonal, Symmetry::Antidiagonal].contains(&symmetry) && rng.u8(..20) > 0;
        builder.size(rows, if is_square { rows } else { rng.u32(1..6) }).unwrap();
        for _ in 0..rng.u8(1..3) {
            let (a, b) = [(0, 1), (0, 1), (0, 1), (1, 2), (1, 2), (1, 1), (0, 2), (0, 3)][rng.usize(..8)];
            builder.add_leaper(Leaper::new(a, b).unwrap()).unwrap();
        }
        let whole = builder.clone().build().unwrap();
        for _ in 0..rng.u32(..=whole.rows() * whole.columns() / 5) {
            let first = rng.choice(board(&whole)).unwrap();
            let images = std::iter::successors(Some(first), |&square| Some(image(&whole, symmetry, square)));
            let images =
                images.take(if rng.u8(..30) == 0 { 1 } else { 3 }).filter(|square| board(&whole).contains(square));
            for hole in images {
                builder.hole(hole);
            }
        }
        if is_asked {
            builder.symmetry(symmetry).unwrap();
        } else if rng.u8(..4) == 0 {
            builder
                .surface([Surface::Cylinder, Surface::Torus, Surface::Moebius, Surface::Klein][rng.usize(..4)])
                .unwrap();
        }
        if rng.bool() {
            builder.open();
        }
        if !is_asked && rng.u8(..8) == 0 { small_shape(rng) } else { builder }
    };
    std::iter::repeat_with(move || {
        let builder = std::iter::repeat_with(|| board(&mut rng)).find(has_few_paths).unwrap();
        // Most constraints break the symmetry of a board, and most of these boards have one tour or none.
        let bare = builder.clone().build().unwrap();
        let tours = all_tours(&bare);
        let is_kept = tours.len() > 2 || rng.u8(..4) == 0;
        is_kept.then(|| if rng.bool() { (bare, tours) } else { constrained(builder, &mut rng) })
    })
    .flatten()
    .take(count)
}

/// A board with some moves given or forbidden and some ends fixed, mostly so that a tour is left.
fn constrained(mut builder: ProblemBuilder, rng: &mut Rng) -> (Problem, Vec<Vec<Square>>) {
    let bare = builder.clone().build().unwrap();
    let squares = board(&bare);
    let pairs = squares.iter().flat_map(|&from| squares.iter().map(move |&to| [from, to]));
    let leaps: Vec<[Square; 2]> = pairs.filter(|&[from, to]| is_leap(&bare, from, to)).collect();
    let planted = rng.choice(all_tours(&bare)).unwrap_or_default();
    for _ in 0..[0, 0, 1, 2, 3, 6][rng.usize(..6)] {
        let of_tour = rng.choice(planted.windows(2).collect::<Vec<_>>()).map(|pair| [pair[0], pair[1]]);
        let of_tour = if rng.u8(..6) > 0 { of_tour } else { None };
        builder.given_path(of_tour.or(rng.choice(&leaps).copied()).into_iter().flatten());
    }
    for _ in 0..[0, 0, 0, 1, 3][rng.usize(..5)] {
        if let Some(&[from, to]) = rng.choice(&leaps) {
            builder.forbid(from, to);
            if rng.bool() {
                builder.forbid(to, from);
            }
        }
    }
    let mut end = |of_tour: Option<&Square>| match rng.u8(..8) {
        0 => of_tour.or(rng.choice(&squares)).copied(),
        1 => rng.choice(&squares).copied(),
        _ => None,
    };
    if let Some(start) = end(planted.first()) {
        builder.start(start);
    }
    if bare.is_open()
        && let Some(end) = end(planted.last())
    {
        builder.end(end);
    }
    let problem = builder.build().unwrap();
    let tours = all_tours(&problem);
    (problem, tours)
}

/// Graphs of 10 to 16 vertices that have about three edges each, some of them one-way.
pub fn sparse_graphs(seed: u64) -> impl Iterator<Item = Problem> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let (count, is_bipartite, mut builder) = (2 * rng.i32(5..9), rng.bool(), ProblemBuilder::new());
        let mut ends: Vec<i32> = (0..3 * count).map(|end| end % count + 1).collect();
        rng.shuffle(&mut ends);
        ends.sort_by_key(|end| is_bipartite && end % 2 == 0);
        let (firsts, seconds) = ends.split_at(ends.len() / 2);
        for (&one, &other) in firsts.iter().zip(seconds) {
            builder.extra_move(Square::new(1, one), Square::new(1, other));
            if rng.u8(..40) > 0 {
                builder.extra_move(Square::new(1, other), Square::new(1, one));
            }
        }
        if rng.u8(..4) == 0 {
            builder.start(Square::new(1, 1)).end(Square::new(1, 2));
        }
        builder.size(1, count as u32).unwrap().build().unwrap()
    })
}

/// Problems up to 20x20 that barely have a tour or barely have none. Each file's name ends in the
/// answer on which clingo and CaDiCaL agree.
pub fn near_misses() -> impl Iterator<Item = (Problem, bool)> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/near-misses")).unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    assert_eq!(paths.len(), 80);
    paths.into_iter().map(|path| {
        (Problem::parse(std::fs::read(&path).unwrap()).unwrap(), path.to_string_lossy().ends_with("-tour.lp"))
    })
}
