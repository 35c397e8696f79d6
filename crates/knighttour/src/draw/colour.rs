//! The colours. Those that carry meaning differ in lightness or come with a shape, so that the
//! pictures survive colour blindness and a grey printer.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(pub [u8; 3]);

pub(super) const WHITE: Colour = Colour([255, 255, 255]);
pub(super) const BLACK: Colour = Colour([0, 0, 0]);
pub(super) const INK: Colour = Colour([33, 37, 43]);
pub(super) const FAINT_INK: Colour = Colour([105, 110, 118]);
pub(super) const LIGHT_SQUARE: Colour = Colour([250, 247, 240]);
pub(super) const DARK_SQUARE: Colour = Colour([226, 219, 204]);
pub(super) const GRID: Colour = Colour([170, 170, 170]);
pub(super) const GRAPH: Colour = Colour([200, 200, 200]);
pub(super) const HOLE: Colour = Colour([92, 96, 104]);
pub(super) const PALE_HOLE: Colour = Colour([196, 198, 203]);
/// These three are from Okabe and Ito's palette.
pub(super) const BLUE: Colour = Colour([0, 114, 178]);
pub(super) const GIVEN: Colour = Colour([230, 159, 0]);
pub(super) const BAD: Colour = Colour([213, 60, 0]);
pub(super) const BAD_SQUARE: Colour = Colour([245, 170, 140]);
pub(super) const NEIGHBOUR_SQUARE: Colour = Colour([170, 212, 240]);
/// Under a clue, once the other squares have their numbers too.
pub(super) const CLUE_SQUARE: Colour = Colour([240, 228, 160]);
/// The heaviest square of a heat map, which ink can still be read on.
pub(super) const HEAVY_SQUARE: Colour = Colour([70, 150, 215]);

/// Points of the viridis map (van der Walt and Smith), short of the yellow that fades on white.
const GRADIENT: [[u8; 3]; 5] = [[68, 1, 84], [65, 68, 135], [42, 120, 142], [34, 168, 132], [122, 209, 81]];

impl Colour {
    /// The colour at a share of the way along the path, from 0 to 1.
    pub fn along(share: f32) -> Self {
        let position = share.clamp(0.0, 1.0) * (GRADIENT.len() - 1) as f32;
        let below = (position as usize).min(GRADIENT.len() - 2);
        Self(GRADIENT[below]).towards(Self(GRADIENT[below + 1]), position - below as f32)
    }

    /// The colour at a share of the way to another.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix = |low: u8, high: u8| (f32::from(low) + (f32::from(high) - f32::from(low)) * share).round() as u8;
        Self([0, 1, 2].map(|channel| mix(self.0[channel], other.0[channel])))
    }

    /// `#rrggbb` or `#rgb`.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits: Vec<u8> = text
            .strip_prefix('#')?
            .chars()
            .map(|digit| digit.to_digit(16).map(|digit| digit as u8))
            .collect::<Option<_>>()?;
        match digits[..] {
            [red, green, blue] => Some(Self([red, green, blue].map(|digit| digit * 17))),
            [_, _, _, _, _, _] => Some(Self([0, 2, 4].map(|place| digits[place] * 16 + digits[place + 1]))),
            _ => None,
        }
    }

    pub fn hex(self) -> String {
        format!("#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }

    pub fn fractions(self) -> [f32; 3] {
        self.0.map(|channel| (f32::from(channel) / 0.255).round() / 1000.0)
    }
}
