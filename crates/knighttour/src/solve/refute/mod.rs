//! Proving that there is no tour without a search. Each method gives a short reason, but may miss one that exists.
//!
//! From the cheapest: a cut vertex (`cut_vertices`), a small set that cuts the graph into too many parts (`toughness`), edges
//! that lie in no cycle cover (`dulmage_mendelsohn`), and the bound of Held and Karp (`held_karp`).

pub(crate) mod cut_vertices;
pub(crate) mod dulmage_mendelsohn;
pub(crate) mod held_karp;
pub(crate) mod plainest;
pub(crate) mod toughness;
