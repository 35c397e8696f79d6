//! Given edges where the graph is split. "This arc or its reverse" is nothing that a cycle cover can be held to, so each
//! given edge gets a new vertex in its middle, which a tour can reach by no other way.

use crate::model::{ListedMoves, Move, Problem, Square, Tour, Vertices};

/// A graph without given edges, whose closed tours stand for the tours of a problem that has some.
pub(super) struct Subdivision<'a> {
    original: &'a Problem,
    /// The first vertices are these squares.
    squares: Vec<Square>,
    pub problem: Problem,
}

impl<'a> Subdivision<'a> {
    /// The given moves and edges must be possible.
    pub fn new(original: &'a Problem) -> Self {
        let squares = original.squares();
        let vertex = |square: Square| Vertices::square(squares.partition_point(|&other| other < square) as u32);
        let mut implied: Vec<Move> = original.given_moves().map(Move::undirected).collect();
        implied.sort_unstable();
        let edges: Vec<Move> = original.given_edges().filter(|edge| implied.binary_search(edge).is_err()).collect();
        let mut arcs = Vec::new();
        for step in squares.iter().flat_map(|&from| original.targets(from).map(move |to| Move::new(from, to))) {
            let [from, to] = [step.from, step.to].map(vertex);
            match edges.binary_search(&step.undirected()).map(|place| Vertices::square((squares.len() + place) as u32))
            {
                Ok(middle) => arcs.extend([Move::new(from, middle), Move::new(middle, to)]),
                Err(_) => arcs.push(Move::new(from, to)),
            }
        }
        // An open tour is closed through a last vertex, so that it cannot end in the middle of an edge.
        let count = (squares.len() + edges.len()) as u32;
        if original.open {
            let ends = |fixed: Option<Square>| fixed.map_or(squares.clone(), |end| vec![end]).into_iter().map(vertex);
            arcs.extend(ends(original.start).map(|start| Move::new(Vertices::square(count), start)));
            arcs.extend(ends(original.end).map(|end| Move::new(end, Vertices::square(count))));
        }
        let vertices = Vertices::numbered(count + u32::from(original.open), 1);
        let given = original.given_moves().map(|step| Move::new(vertex(step.from), vertex(step.to)).into()).collect();
        let mut problem = Problem { extra: ListedMoves::new(arcs), given, ..Problem::plain(vertices.board()) };
        problem.start = original.open.then(|| Vertices::square(count));
        problem.set_vertices(vertices);
        Self { original, squares, problem }
    }

    pub fn original_tour(&self, tour: &Tour) -> Tour {
        let squares = tour.indices.iter().filter_map(|&index| self.squares.get(index as usize));
        self.original.tour(squares.map(|&square| self.original.board.index(square) as u32).collect())
    }
}
