//! A PNG or a JPEG as a board: its dark cells are the squares.

#[cfg(feature = "draw")]
mod cells;
#[cfg(feature = "draw")]
mod decode;
#[cfg(feature = "draw")]
mod otsu;
mod settings;

#[cfg(feature = "draw")]
pub(super) use cells::read;
pub(super) use settings::PictureSettings;
