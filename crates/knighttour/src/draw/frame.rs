//! The part of the board that is shown, its size, and the choices that depend on that size.

use std::sync::Arc;

use super::layout::Layout;
use super::places::Places;
use super::scene::Point;
use super::style::{Backdrop, Labels, Layer, Style, Theme};
use super::{PictureFormat, font};
use crate::error::{Error, Setting};
use crate::model::{Board, Move, Problem, Square, Vertices, file_name};

const MAX_SQUARES: u64 = 4_000_000;
/// For animations, and for pictures with something drawn on every square.
const MAX_DETAILED_SQUARES: u64 = 250_000;
const MAX_PIXELS: u64 = 100_000_000;
const MAX_GIF_PIXELS: u64 = 16_000_000;
/// GIF's own limit is 65,535, and the margins need room.
const MAX_SIDE_PIXELS: u64 = 50_000;

/// The names of more vertices would be too small to read.
const MOST_NAMED_VERTICES: u32 = 300;
/// More chords of a circle would hide each other, and more edges of another layout would take long to draw.
const MOST_MOVES_SHOWN_UNASKED: [usize; 2] = [4000, 400_000];

pub(super) struct Frame {
    pub layout: Layout,
    /// The squares that are shown, and the width and height of their picture.
    pub size: Board,
    pub extent: Point,
    pub flipped: bool,
    /// The side of a square.
    pub pixels: u32,
    pub animated: bool,
    pub is_text: bool,
    pub backdrop: Backdrop,
    pub labels: Labels,
    /// No other labels were asked for.
    pub shows_clues: bool,
    layers: [bool; 8],
    /// The number of the first row and column.
    pub axes_from: i32,
    board_rows: i32,
    vertices: Option<Arc<Vertices>>,
}

impl Frame {
    /// A graph has `places`, unless it is drawn as text.
    pub fn new(problem: &Problem, places: Option<Places>, style: &Style, format: PictureFormat) -> Result<Self, Error> {
        if let Some(title) = &style.title {
            font::check("the title", title, format)?;
        }
        let is_text = format.is_text();
        let most_moves = places.as_ref().map_or(0, |places| MOST_MOVES_SHOWN_UNASKED[usize::from(!places.is_circle)]);
        let layout = Layout::new(problem, style.window, style.first_row_at_bottom, places)?;
        let (size, extent, is_graph) = (layout.size(), layout.extent(), layout.places.is_some());
        let side = extent[0].max(extent[1]).min(u32::MAX.into()) as u32;
        let (is_default, is_plotter) = (style.theme == Theme::Default, style.theme == Theme::Plotter);
        let fitting = if format == PictureFormat::Gif { (640 / side).clamp(3, 64) } else { (1600 / side).clamp(3, 96) };
        let has_room_for_steps =
            size.area() <= 150 && side <= if layout.panels > 1 { 24 } else { 16 } && problem.board.area() < 10_000
                || problem.is_semi_magic() && side <= 32;
        let mut layers = [
            !is_plotter && side <= 200 && (!is_graph || size.columns <= MOST_NAMED_VERTICES),
            false,
            !is_plotter,
            style.theme == Theme::Classic || (is_graph && is_default && problem.extra.moves.len() <= most_moves),
            !is_plotter && side <= if is_graph { 200 } else { 50 },
            true,
            !is_plotter,
            !is_plotter,
        ];
        for (shown, chosen) in layers.iter_mut().zip(style.layers) {
            *shown = chosen.unwrap_or(*shown);
        }
        let frame = Self {
            extent: layout.span(),
            layout,
            size,
            flipped: style.first_row_at_bottom,
            pixels: style.square_pixels.unwrap_or(fitting),
            animated: matches!(format, PictureFormat::Gif | PictureFormat::Html),
            is_text,
            backdrop: style.backdrop.unwrap_or(match style.theme {
                _ if is_graph => Backdrop::Bare,
                Theme::Default if side <= 60 || is_text => Backdrop::Chequered,
                Theme::Classic => Backdrop::Grid,
                _ => Backdrop::Bare,
            }),
            labels: style.labels.unwrap_or(if is_text || (is_default && has_room_for_steps) {
                Labels::Steps
            } else {
                Labels::None
            }),
            shows_clues: style.labels.is_none_or(|labels| labels == Labels::Steps)
                && size.area() <= MAX_DETAILED_SQUARES,
            layers,
            axes_from: style.axes_from.unwrap_or(1),
            board_rows: problem.rows() as i32,
            vertices: problem.vertices().cloned(),
        };
        let is_detailed = frame.animated
            || frame.labels != Labels::None
            || frame.shows(Layer::Graph)
            || frame.shows(Layer::Dots)
            || style.theme == Theme::Classic;
        let is_whole = size.area() == problem.board.area();
        let name = if is_whole { problem.size().to_string() } else { size.to_string() };
        frame.check_limits(&name, format, is_detailed && !is_text).map(|()| frame)
    }

    fn check_limits(&self, size: &str, format: PictureFormat, is_detailed: bool) -> Result<(), Error> {
        let refuse = |limit: String| {
            Error::limit(format!("a picture of {size} is too large: the limit is {limit}"))
                .help(Setting::Window.to("show a part of it, between two corners"))
        };
        if self.size.area() > MAX_SQUARES {
            return Err(refuse(format!("{MAX_SQUARES} squares")));
        } else if is_detailed && self.size.area() > MAX_DETAILED_SQUARES {
            return Err(refuse(format!(
                "{MAX_DETAILED_SQUARES} squares for animations, labels, dots, the graph and the classic style"
            )));
        }
        let most = match format {
            PictureFormat::Png => MAX_PIXELS,
            PictureFormat::Gif => MAX_GIF_PIXELS,
            _ => return Ok(()),
        };
        let [width, height] = self.layout.extent().map(|squares| squares * u64::from(self.pixels));
        // Margins grow with the longer side, so a thin board takes more than its own area.
        if width.max(height) > MAX_SIDE_PIXELS
            || width.max(height) * width.min(height).max(width.max(height) / 40) > most
        {
            let error = refuse(format!("{most} pixels, and {MAX_SIDE_PIXELS} a side"));
            return Err(error.or(Setting::SquarePixels.to("make the squares smaller")).or("draw it as SVG"));
        }
        Ok(())
    }

    pub fn shows(&self, layer: Layer) -> bool {
        self.layers[layer as usize]
    }

    pub fn row_name(&self, row: i32) -> String {
        (if self.shows(Layer::Algebraic) { self.board_rows + 1 - row } else { row - 1 + self.axes_from }).to_string()
    }

    pub fn is_graph(&self) -> bool {
        self.layout.places.is_some()
    }

    fn vertex_name(&self, square: Square) -> Option<String> {
        self.vertices.as_ref()?.name(square).map(String::from)
    }

    pub fn column_name(&self, column: i32) -> String {
        if let Some(name) = self.vertex_name(Square::new(1, column)) {
            return name;
        }
        if self.shows(Layer::Algebraic) { file_name(column) } else { (column - 1 + self.axes_from).to_string() }
    }

    pub fn pair(&self, square: Square) -> String {
        self.vertex_name(square)
            .unwrap_or_else(|| format!("{},{}", square.row - 1 + self.axes_from, square.column - 1 + self.axes_from))
    }

    /// A square as the axes name it.
    pub fn square_name(&self, square: Square) -> String {
        if let Some(name) = self.vertex_name(square) {
            name
        } else if self.shows(Layer::Algebraic) {
            self.column_name(square.column) + &self.row_name(square.row)
        } else {
            format!("({})", self.pair(square))
        }
    }

    /// The index of a square that is shown.
    #[inline(always)]
    pub fn index(&self, square: Square) -> usize {
        self.size.index(self.layout.local(square))
    }

    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        self.size.contains(self.layout.local(square))
    }

    #[inline(always)]
    pub fn touches(&self, step: Move) -> bool {
        self.contains(step.from) || self.contains(step.to)
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.layout.squares()
    }

    #[inline(always)]
    pub fn centre(&self, square: Square) -> Point {
        self.layout.centre(square)
    }
}
