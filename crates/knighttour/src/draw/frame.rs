//! The part of the board that is shown, its size, and the choices that depend on that size.

use super::PictureFormat;
use super::scene::Point;
use super::style::{Backdrop, Labels, Layer, Style, Theme};
use crate::error::Error;
use crate::model::{Board, Move, Problem, Square, file_name};

const MAX_SQUARES: u64 = 4_000_000;
/// For animations, and for pictures with something drawn on every square.
const MAX_DETAILED_SQUARES: u64 = 250_000;
const MAX_PIXELS: u64 = 100_000_000;
const MAX_GIF_PIXELS: u64 = 16_000_000;
/// GIF's own limit is 65,535, and the margins need room.
const MAX_SIDE_PIXELS: u64 = 50_000;

pub(super) struct Frame {
    /// The top left square that is shown.
    pub corner: Square,
    pub size: Board,
    pub flipped: bool,
    /// The side of a square.
    pub pixels: u32,
    pub animated: bool,
    pub backdrop: Backdrop,
    pub labels: Labels,
    layers: [bool; 8],
    /// The number of the first row and column.
    pub axes_from: i32,
    board_rows: i32,
}

impl Frame {
    pub fn new(problem: &Problem, style: &Style, format: PictureFormat) -> Result<Self, Error> {
        let (corner, size) = window(problem.board, style)?;
        let side = size.rows.max(size.columns);
        let (is_default, is_plotter) = (style.theme == Theme::Default, style.theme == Theme::Plotter);
        let is_text = format.is_text();
        let fitting = if format == PictureFormat::Gif { (640 / side).clamp(3, 64) } else { (1600 / side).clamp(3, 96) };
        let has_room_for_steps = size.area() <= 150 && side <= 16 && problem.board.area() < 10_000;
        let mut layers = [
            !is_plotter && side <= 200,
            false,
            !is_plotter,
            style.theme == Theme::Classic,
            !is_plotter && side <= 50,
            true,
            !is_plotter,
            !is_plotter,
        ];
        layers.iter_mut().zip(style.layers).for_each(|(shown, chosen)| *shown = chosen.unwrap_or(*shown));
        let frame = Self {
            corner,
            size,
            flipped: style.first_row_at_bottom,
            pixels: style.square_pixels.unwrap_or(fitting),
            animated: matches!(format, PictureFormat::Gif | PictureFormat::Html),
            backdrop: style.backdrop.unwrap_or(match style.theme {
                Theme::Default if side <= 60 || is_text => Backdrop::Chequered,
                Theme::Classic => Backdrop::Grid,
                _ => Backdrop::Bare,
            }),
            labels: style.labels.unwrap_or(if is_text || (is_default && has_room_for_steps) {
                Labels::Steps
            } else {
                Labels::None
            }),
            layers,
            axes_from: style.axes_from.unwrap_or(1),
            board_rows: problem.rows() as i32,
        };
        let is_detailed = frame.animated
            || frame.labels != Labels::None
            || frame.shows(Layer::Graph)
            || frame.shows(Layer::Dots)
            || style.theme == Theme::Classic;
        frame.check_limits(format, is_detailed && !is_text).map(|()| frame)
    }

    fn check_limits(&self, format: PictureFormat, is_detailed: bool) -> Result<(), Error> {
        let refuse = |limit: String, help: &str| {
            Err(Error::limit(format!("a picture of {} is too large: the limit is {limit}", self.size)).help(help))
        };
        if self.size.area() > MAX_SQUARES {
            return refuse(
                format!("{MAX_SQUARES} squares"),
                "show a part of it with --window, as in --window 1,1..40,40",
            );
        } else if is_detailed && self.size.area() > MAX_DETAILED_SQUARES {
            return refuse(
                format!("{MAX_DETAILED_SQUARES} squares for animations, labels, dots, the graph and the classic style"),
                "show a part of it with --window",
            );
        }
        let most = match format {
            PictureFormat::Png => MAX_PIXELS,
            PictureFormat::Gif => MAX_GIF_PIXELS,
            _ => return Ok(()),
        };
        let [height, width] =
            [self.size.rows, self.size.columns].map(|squares| u64::from(squares) * u64::from(self.pixels));
        // Margins grow with the longer side, so a thin board takes more than its own area.
        if width.max(height) > MAX_SIDE_PIXELS
            || width.max(height) * width.min(height).max(width.max(height) / 40) > most
        {
            return refuse(
                format!("{most} pixels, and {MAX_SIDE_PIXELS} a side"),
                "lower --square-pixels, choose a --window, or draw it as SVG",
            );
        }
        Ok(())
    }

    pub fn shows(&self, layer: Layer) -> bool {
        self.layers[layer as usize]
    }

    pub fn row_name(&self, row: i32) -> String {
        (if self.shows(Layer::Algebraic) { self.board_rows + 1 - row } else { row - 1 + self.axes_from }).to_string()
    }

    pub fn column_name(&self, column: i32) -> String {
        if self.shows(Layer::Algebraic) { file_name(column) } else { (column - 1 + self.axes_from).to_string() }
    }

    pub fn pair(&self, square: Square) -> String {
        format!("{},{}", square.row - 1 + self.axes_from, square.column - 1 + self.axes_from)
    }

    /// A square as the axes name it.
    pub fn square_name(&self, square: Square) -> String {
        if self.shows(Layer::Algebraic) {
            self.column_name(square.column) + &self.row_name(square.row)
        } else {
            format!("({})", self.pair(square))
        }
    }

    /// A square's place within the window, from (1,1).
    #[inline]
    pub fn local(&self, square: Square) -> Square {
        square.shifted((1 - self.corner.row, 1 - self.corner.column))
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.size.contains(self.local(square))
    }

    #[inline]
    pub fn touches(&self, step: Move) -> bool {
        self.contains(step.from) || self.contains(step.to)
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.size.squares().map(|square| square.shifted((self.corner.row - 1, self.corner.column - 1)))
    }

    /// The centre of a square. The top left one of the picture is at (0,0), and a square is 1 wide.
    #[inline]
    pub fn centre(&self, square: Square) -> Point {
        let Square { row, column } = self.local(square);
        [column as f32 - 1.0, if self.flipped { self.size.rows as f32 - row as f32 } else { row as f32 - 1.0 }]
    }

    /// A move that touches the window, cut off at its edge.
    #[inline]
    pub fn clipped(&self, step: Move) -> [Point; 2] {
        let [from, to] = [step.from, step.to].map(|square| self.centre(square));
        let cut = |inside: Point, outside: Point| {
            let limits = [self.size.columns, self.size.rows];
            let share = |axis: usize| match outside[axis].clamp(-0.5, limits[axis] as f32 - 0.5) {
                edge if edge == outside[axis] => 1.0,
                edge => (edge - inside[axis]) / (outside[axis] - inside[axis]),
            };
            [0, 1].map(|axis| inside[axis] + (outside[axis] - inside[axis]) * share(0).min(share(1)))
        };
        [
            if self.contains(step.from) { from } else { cut(to, from) },
            if self.contains(step.to) { to } else { cut(from, to) },
        ]
    }
}

fn window(board: Board, style: &Style) -> Result<(Square, Board), Error> {
    let Some(names) = style.window else { return Ok((Square::new(1, 1), board)) };
    if let Some(outside) = names.iter().find(|name| !board.contains(name.within(board.rows, board.columns))) {
        return Err(Error::input(format!("the window's corner {outside} is off the {board} board")));
    }
    let [one, other] = names.map(|name| name.within(board.rows, board.columns));
    let size = Board { rows: one.row.abs_diff(other.row) + 1, columns: one.column.abs_diff(other.column) + 1 };
    Ok((Square::new(one.row.min(other.row), one.column.min(other.column)), size))
}
