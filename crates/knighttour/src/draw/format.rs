//! The kinds of picture.

use std::str::FromStr;

use crate::error::{Error, choose};

/// A kind of picture. Parses from its usual file extension, or from `tikz`, `text` or `ansi`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// Scalable Vector Graphics.
    Svg,
    /// Portable Network Graphics.
    Png,
    /// A one-page PDF.
    Pdf,
    /// A one-page PostScript document.
    Ps,
    /// Encapsulated PostScript.
    Eps,
    /// A `tikzpicture` for LaTeX, in the document's own font.
    Tikz,
    /// An animation of the tour.
    Gif,
    /// One self-contained page that steps through the tour.
    Html,
    /// A board in plain text.
    Text,
    /// A board in text, with colours for a terminal.
    Ansi,
}

impl PictureFormat {
    pub(super) fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Ansi)
    }

    pub(super) fn has_readers_fonts(self) -> bool {
        self.is_text() || matches!(self, Self::Svg | Self::Html | Self::Tikz)
    }
}

impl FromStr for PictureFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        use PictureFormat::{Ansi, Eps, Gif, Html, Pdf, Png, Ps, Svg, Text, Tikz};
        let names = [
            ("svg", Svg),
            ("png", Png),
            ("pdf", Pdf),
            ("ps", Ps),
            ("eps", Eps),
            ("tikz", Tikz),
            ("tex", Tikz),
            ("gif", Gif),
            ("html", Html),
            ("htm", Html),
            ("text", Text),
            ("txt", Text),
            ("ansi", Ansi),
        ];
        choose("picture format", text, &names)
    }
}
