//! The searches that always answer, given time: CDCL with subtour cuts, and a frontier search for long, thin graphs.

pub(crate) mod frontier_search;
pub(crate) mod sat;
