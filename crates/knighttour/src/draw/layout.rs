//! Which squares are shown, and where each stands in the picture.
//!
//! A rectangle of squares is a *panel*. A board is one panel, and a box has one for each layer, side by side.
//! The vertices of a graph have `places` instead.

use super::places::Places;
use super::scene::Point;
use crate::error::{Error, Setting};
use crate::model::{Board, Problem, Square, SquareName};

/// So many layers stand in one line; more are wrapped, to fill a square.
const MOST_PANELS_IN_A_LINE: u32 = 5;
/// Hexagons are 1 wide. This is the length of a side, and rows are one and a half of those apart.
const SIDE_OF_A_HEXAGON: f32 = 0.577_350_26;

pub(super) struct Layout {
    /// The top left square of the first panel.
    pub corner: Square,
    pub panel: Board,
    pub panels: u32,
    /// The panels in a line, and the squares' worth of space between them.
    pub across: u32,
    gap: u32,
    /// The rows from one layer to the next.
    height: i32,
    flipped: bool,
    pub is_hexagonal: bool,
    /// Of a graph, with the size of what they span.
    pub places: Option<(Places, Point)>,
}

impl Layout {
    /// In a box, the window is the smaller box between its corners.
    pub fn new(
        problem: &Problem,
        window: Option<[SquareName; 2]>,
        flipped: bool,
        places: Option<Places>,
    ) -> Result<Self, Error> {
        let (board, height) = (problem.board, problem.height() as i32);

        let whole = [Square::new(1, 1), Square::new(board.rows as i32, board.columns as i32)];
        let placed = |name: SquareName| name.within(board.rows, board.columns);
        if let Some(outside) = window.iter().flatten().find(|&&name| !board.contains(placed(name))) {
            return Err(Error::input(format!("the window's corner {outside} is off the {board} board")));
        }
        let corners = window.map_or(whole, |names| names.map(placed));
        let [one, other] = corners.map(|Square { row, column }| [(row - 1) / height, (row - 1) % height, column]);
        let [layer, row, column] = [0, 1, 2].map(|axis| one[axis].min(other[axis]));
        let [panels, rows, columns] = [0, 1, 2].map(|axis| one[axis].abs_diff(other[axis]) + 1);
        if places.is_some() && columns < board.columns {
            return Err(Error::input("a graph is drawn whole").help(Setting::Window.to("leave out the window")));
        }
        let across = if panels <= MOST_PANELS_IN_A_LINE { panels } else { (panels - 1).isqrt() + 1 };
        // The names of the rows stand in the gap, and grow with the picture. But it stays mostly squares.
        let gap = across.saturating_mul(rows.max(columns)).div_ceil(15).min(rows.min(columns) + 1);
        let places = places.map(|places| {
            let span = places.far_corner();
            (places, span)
        });
        let (corner, panel) = (Square::new(layer * height + row + 1, column), Board { rows, columns });
        Ok(Self { corner, panel, panels, across, gap, height, flipped, is_hexagonal: problem.is_hexagonal(), places })
    }

    /// The panels below one another, which gives each square that is shown an index.
    pub fn size(&self) -> Board {
        Board { rows: self.panels * self.panel.rows, ..self.panel }
    }

    /// The width and the height of what is drawn, in squares.
    pub fn extent(&self) -> [u64; 2] {
        let length =
            |count: u32, side: u32| u64::from(count) * (u64::from(side) + u64::from(self.gap)) - u64::from(self.gap);
        match &self.places {
            Some((_, span)) => span.map(|length| length.ceil() as u64 + 1),
            None => {
                [length(self.across, self.panel.columns), length(self.panels.div_ceil(self.across), self.panel.rows)]
            }
        }
    }

    /// The same exactly.
    pub fn span(&self) -> Point {
        let [width, height] = self.extent().map(|length| length as f32);
        if self.is_hexagonal { [width + 0.5, (1.5 * height + 0.5) * SIDE_OF_A_HEXAGON] } else { [width, height] }
    }

    /// The corners of a cell, clockwise from the top or the top left, and the first again.
    pub fn outline(&self, square: Square) -> impl Iterator<Item = Point> + use<> {
        const HALF: f32 = SIDE_OF_A_HEXAGON / 2.0;
        const OF_A_SQUARE: &[Point] = &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
        const OF_A_HEXAGON: &[Point] =
            &[[0.0, -2.0 * HALF], [0.5, -HALF], [0.5, HALF], [0.0, 2.0 * HALF], [-0.5, HALF], [-0.5, -HALF]];
        let ([x, y], corners) = (self.centre(square), if self.is_hexagonal { OF_A_HEXAGON } else { OF_A_SQUARE });
        corners.iter().chain(&corners[..1]).map(move |[right, down]| [x + right, y + down])
    }

    /// The side that two cells share.
    pub fn side_between(&self, one: Square, other: Square) -> [Point; 2] {
        let ([x, y], [other_x, other_y]) = (self.centre(one), self.centre(other));
        let half = if self.is_hexagonal { SIDE_OF_A_HEXAGON } else { 1.0 } / 2.0;
        [-half, half].map(|way| [x.midpoint(other_x) + way * (other_y - y), y.midpoint(other_y) - way * (other_x - x)])
    }

    /// The top left square of each panel.
    pub fn corners(&self) -> impl Iterator<Item = Square> + '_ {
        (0..self.panels as i32).map(|panel| self.corner.shifted((panel * self.height, 0)))
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.corners().flat_map(|corner| {
            self.panel.squares().map(move |square| square.shifted((corner.row - 1, corner.column - 1)))
        })
    }

    /// A square's place within [`Self::size`], from (1,1). It is off that if the square is not shown.
    #[inline(always)]
    pub fn local(&self, square: Square) -> Square {
        let local = square.shifted((1 - self.corner.row, 1 - self.corner.column));
        if self.panels == 1 || local.row < 1 {
            return local;
        }
        let (panel, row, rows) = ((local.row - 1) / self.height, (local.row - 1) % self.height, self.panel.rows as i32);
        Square::new(if row < rows { panel * rows + row + 1 } else { 0 }, local.column)
    }

    /// The centre of a square that is shown, or of any square of a lone panel. The top left one of the picture is at
    /// (0,0), and a square is 1 wide.
    #[inline(always)]
    pub fn centre(&self, square: Square) -> Point {
        let Square { row, column } = self.local(square);
        match &self.places {
            Some((places, span)) => self.among_places(places.points[column as usize - 1], *span),
            None if self.is_hexagonal => {
                let [x, y] = self.in_panel(row, column);
                [x + if square.row % 2 == 0 { 0.5 } else { 0.0 }, (1.5 * y + 1.0) * SIDE_OF_A_HEXAGON - 0.5]
            }
            None if self.panels == 1 => self.in_panel(row, column),
            None => self.among_panels(row, column),
        }
    }

    #[inline(always)]
    fn in_panel(&self, row: i32, column: i32) -> Point {
        [column as f32 - 1.0, if self.flipped { self.panel.rows as f32 - row as f32 } else { row as f32 - 1.0 }]
    }

    fn among_panels(&self, row: i32, column: i32) -> Point {
        let (rows, across) = (self.panel.rows as i32, self.across as i32);
        let (panel, [x, y]) = ((row - 1) / rows, self.in_panel((row - 1) % rows + 1, column));
        let offset = |count: i32, side: u32| count as f32 * (side + self.gap) as f32;
        [x + offset(panel % across, self.panel.columns), y + offset(panel / across, self.panel.rows)]
    }

    fn among_places(&self, [x, y]: Point, span: Point) -> Point {
        let [left, top] = span.map(|length| (length.ceil() - length) / 2.0);
        [left + x, top + if self.flipped { span[1] - y } else { y }]
    }

    /// A distance of so many rows and columns, as it is drawn.
    pub fn drawn(&self, rows: i32, columns: i32) -> Point {
        [columns as f32, if self.flipped { -(rows as f32) } else { rows as f32 }]
    }
}
