//! Writing a puzzle as a grid, under the facts that the grid cannot show.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::model::{Problem, Puzzle};

impl fmt::Display for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (problem, board, is_text) = (&self.problem, self.problem.board, self.is_text());
        let unshown =
            Problem { holes: Vec::new(), clues: Vec::new(), open: false, start: None, end: None, ..problem.clone() };
        let shows_size = problem.layers() == 1 && board.rows.min(board.columns) > 1;
        for fact in unshown.to_string().lines().skip(shows_size.into()) {
            writeln!(out, "{fact}")?;
        }
        out.write_str(if problem.open { "" } else { "closed.\n" })?;
        let mut cells: Vec<String> =
            problem.presence().into_iter().map(|here| if here { "." } else { "#" }.into()).collect();
        for (square, text) in self.cells() {
            cells[board.index(square)] = match (is_text, problem.start == Some(square)) {
                (true, true) => format!("[{text}]"),
                (true, false) => format!(" {text} "),
                _ => text,
            };
        }
        let width = cells.iter().map(|cell| cell.width()).fold(problem.square_count().to_string().len(), usize::max);
        for row in cells.chunks(board.columns as usize) {
            let padded = row.iter().map(|cell| {
                let after = if is_text { (width - cell.width()) / 2 } else { 0 };
                [&" ".repeat(width - cell.width() - after), cell.as_str(), &" ".repeat(after)].concat()
            });
            writeln!(out, "{}", padded.collect::<Vec<_>>().join(" ").trim_end())?;
        }
        Ok(())
    }
}
