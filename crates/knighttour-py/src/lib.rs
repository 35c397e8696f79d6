//! The private half of the Python package: the library's jobs on plain values. The public half, with
//! its signatures and documentation, is in `python/knighttour`.

mod best;
mod count;
mod draw;
mod each;
mod errors;
mod job;
mod jobs;
mod model;
mod plot;
mod puzzle;
mod reason;
mod tours;
mod verify;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::best::best;
    #[pymodule_export]
    use crate::count::{FolderCount, MoveCounts, count, count_lengths, estimate, is_size, run_task, size_range};
    #[pymodule_export]
    use crate::draw::{draw, draw_book, write_whole};
    #[pymodule_export]
    use crate::each::Rows;
    #[pymodule_export]
    use crate::job::{Job, Stats};
    #[pymodule_export]
    use crate::jobs::{construct, explain, generate, main, solve};
    #[pymodule_export]
    use crate::model::{Construction, File, Problem, Tour};
    #[pymodule_export]
    use crate::plot::plot;
    #[pymodule_export]
    use crate::puzzle::{Puzzle, advise, format_puzzles, grade, hint, puzzle};
    #[pymodule_export]
    use crate::reason::Reason;
    #[pymodule_export]
    use crate::tours::Tours;
    #[pymodule_export]
    use crate::verify::verify;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
