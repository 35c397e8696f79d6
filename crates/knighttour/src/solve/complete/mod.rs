//! The search that always answers, given time, and can count: CDCL with subtour cuts.

pub(crate) mod sat;
