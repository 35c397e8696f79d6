//! Graphs in the files of other programs, a module for each format.

mod collector;
pub(super) mod dimacs;
pub(super) mod dot;
pub(super) mod edge_list;
pub(in crate::notation) mod facts;
mod fields;
pub(crate) mod graph6;
pub(super) mod hcp;
pub(super) mod matrix;

pub(super) use collector::Collector;
