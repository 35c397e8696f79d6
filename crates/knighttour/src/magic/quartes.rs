//! The paths of four squares that most magic tours are made of.
//!
//! The board is cut into blocks of 4x4. A *quarte* lies in one block, and has a square in each of its rows and columns. So
//! it adds nearly the same to four rows, and to four columns. The knight's quartes are the squares, the diamonds and
//! Beverley's quartes of the literature.

use super::ground::Ground;
use crate::algorithms::adjacency::Lists;
use crate::graph::arcs::{BACK, FORWARD};

pub(super) struct Quarte {
    pub squares: [u32; 4],
    pub block: usize,
    pub bits: u16,
    /// The four rows of its block are one *band*, and its four columns another.
    pub bands: [usize; 2],
    /// For each of those, the place along the quarte of the square in each line.
    pub places: [[i32; 4]; 2],
    /// The edges among its squares; and the far end of each other edge from them, as a block and a bit.
    pub inner_edges: u32,
    pub outer_edges: Vec<(usize, u16)>,
}

pub(super) struct Quartes {
    pub all: Vec<Quarte>,
    /// Those that can follow each square, and those that can come before it.
    pub beside: [Lists; 2],
    /// The block of each square, and its bit there.
    pub cells: Vec<(usize, u16)>,
    /// For each set of squares of a block, whether quartes can fill the rest.
    pub can_be_filled: Vec<bool>,
}

impl Quartes {
    /// `None` unless the board is whole blocks.
    pub fn new(ground: &Ground) -> Option<Self> {
        let arcs = &ground.arcs;
        let (rows, columns) = (arcs.board.rows as usize, arcs.board.columns as usize);
        if rows % 4 != 0 || columns % 4 != 0 || arcs.squares.len() < arcs.area {
            return None;
        }
        let lines = |square: u32| [square as usize / columns, square as usize % columns];
        let cell = |[row, column]: [usize; 2]| (row / 4 * (columns / 4) + column / 4, 1 << (row % 4 * 4 + column % 4));
        let cells: Vec<(usize, u16)> = arcs.squares.iter().map(|&square| cell(lines(square))).collect();
        let mut paths: Vec<Vec<u32>> = arcs.squares.iter().map(|&square| vec![square]).collect();
        for _ in 1..4 {
            let fits = |path: &[u32], next: u32| {
                cells[next as usize].0 == cells[path[0] as usize].0
                    && path.iter().all(|&each| (0..2).all(|axis| lines(each)[axis] != lines(next)[axis]))
            };
            let longer = |path: &Vec<u32>| -> Vec<Vec<u32>> {
                arcs.near[FORWARD]
                    .of(path[path.len() - 1])
                    .iter()
                    .filter(|&&next| fits(path, next))
                    .map(|&next| [path, &[next][..]].concat())
                    .collect()
            };
            paths = paths.iter().flat_map(longer).collect();
        }
        let quarte = |path: &Vec<u32>| {
            let place = |axis: usize, line: usize| {
                path.iter().position(|&square| lines(square)[axis] % 4 == line).unwrap_or(0) as i32
            };
            let near = || path.iter().flat_map(|&square| arcs.near[FORWARD].of(square));
            Quarte {
                squares: std::array::from_fn(|place| path[place]),
                block: cells[path[0] as usize].0,
                bits: path.iter().map(|&square| cells[square as usize].1).sum(),
                bands: [lines(path[0])[0] / 4, (rows + lines(path[0])[1]) / 4],
                places: [0, 1].map(|axis| std::array::from_fn(|line| place(axis, line))),
                inner_edges: near().filter(|other| path.contains(other)).count() as u32 / 2,
                outer_edges: near().filter(|other| !path.contains(other)).map(|&other| cells[other as usize]).collect(),
            }
        };
        let all: Vec<Quarte> = paths.iter().map(quarte).collect();
        let beside = [(BACK, 0), (FORWARD, 3)].map(|(way, end)| {
            let touching = all.iter().zip(0..).flat_map(|(quarte, id)| {
                arcs.near[way].of(quarte.squares[end]).iter().map(move |&square| (square, id))
            });
            Lists::new(arcs.area, touching)
        });
        let shapes: std::collections::BTreeSet<usize> = all.iter().map(|quarte| quarte.bits.into()).collect();
        let mut can_be_filled = vec![true; 1 << 16];
        for used in (0..u16::MAX as usize).rev() {
            can_be_filled[used] = used.count_ones() % 4 == 0
                && shapes.iter().any(|&shape| shape & used == 0 && can_be_filled[used | shape]);
        }
        can_be_filled[0].then_some(Self { all, beside, cells, can_be_filled })
    }
}
