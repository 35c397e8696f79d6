//! The notations that are made of numbers. One block may be read as any of them.

use super::blocks::Notation;
use super::cells::{self, Cell};
use super::layout::{self, Row, Table};
use super::lines::{Line, Unclaimed};
use super::reading::{Context, Reading, Unread};
use super::{Format, grid, lists};
use crate::error::Setting;
use crate::notation::cells::Kind;

pub(super) struct Numbers<'a> {
    context: &'a Context<'a>,
    cells: Vec<Cell>,
    lines: Vec<Line>,
}

impl<'a> Numbers<'a> {
    pub fn new(context: &'a Context<'a>, text: &Unclaimed<'a>) -> Self {
        let mut cells = Vec::new();
        let push = |line: &str| {
            let first = cells.len();
            cells::push(&mut cells, context.source, line, context.hole);
            first..cells.len()
        };
        let mut lines = text.scan(|line| cells::tally(line, context.hole), push);
        lines.retain(|line| !line.items.is_empty());
        Self { context, cells, lines }
    }

    fn table<'b>(&'b self, block: &'b [Line]) -> Table<'b> {
        let lines: Vec<Row<'b>> =
            block.iter().map(|line| Row { cells: &self.cells[line.items.clone()], line }).collect();
        let mut groups: Vec<Row<'b>> = Vec::new();
        if lines.iter().any(|row| row.cells.iter().any(|cell| cell.opens_group)) {
            let (mut first, mut end) = (0, usize::MAX);
            for (line, item) in block.iter().flat_map(|line| line.items.clone().map(move |item| (line, item))) {
                if self.cells[item].opens_group || item != end {
                    first = item;
                    groups.push(Row { cells: &[], line });
                }
                end = item + 1;
                if let Some(group) = groups.last_mut() {
                    group.cells = &self.cells[first..end];
                }
            }
            // A name such as `array` stands outside the rows.
            groups.retain(|group| group.cells.iter().any(|cell| cell.kind != Kind::Word));
        }
        Table { lines, groups }
    }
}

impl Notation for Numbers<'_> {
    fn lines(&self) -> &[Line] {
        &self.lines
    }

    fn readings(&self, block: &[Line], usual: bool) -> Vec<Reading<'_>> {
        let (context, table) = (self.context, self.table(block));
        let (lists, grids) = match usual {
            true => (lists::usual(context, &table), grid::usual(context, &table)),
            false => (lists::unusual(context, &table), grid::unusual(context, &table)),
        };
        let is_list = table.is_flat() || table.rows().iter().all(|row| row.cells.len() == 2);
        let [likelier, others] = if is_list { [lists, grids] } else { [grids, lists] };
        likelier.into_iter().chain(others).filter(|reading| context.wants(reading.format)).collect()
    }

    fn key(&self, item: usize) -> Option<u64> {
        self.cells[item].number().map(u64::from)
    }

    fn obstacle(&self, block: &[Line]) -> Option<Unread> {
        let (context, is_told) = (self.context, self.context.from == Some(Format::Index));
        let needs_size =
            context.stated.is_none() && context.wants(Format::Index) && (is_told || self.table(block).is_flat());
        needs_size.then(|| Unread {
            offset: block[0].offset,
            message: "a list of indices needs the size of the board".into(),
            help: vec![Setting::Size.to("give the size of the board")],
        })
    }

    fn side_by_side(&self, block: &[Line]) -> Vec<Vec<Line>> {
        let edges = layout::widest_gutters(&self.table(block).lines);
        if edges.is_empty() {
            return Vec::new();
        }
        let mut blocks = vec![Vec::new(); edges.len() + 1];
        let side = |cell: &Cell| edges.partition_point(|&edge| edge <= cell.column);
        for line in block {
            let mut first = line.items.start;
            for cells in self.cells[line.items.clone()].chunk_by(|one, other| side(one) == side(other)) {
                let (offset, items) = (cells[0].offset as usize, first..first + cells.len());
                first = items.end;
                blocks[side(&cells[0])].push(Line { offset, items, ..line.clone() });
            }
        }
        blocks
    }
}
