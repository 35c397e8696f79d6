//! Choosing the few colours of a GIF or of a large PNG.

use super::colour::WHITE;
use super::scene::Scene;

/// One index is left over, for a GIF's unchanged pixels.
const MOST_COLOURS: usize = 255;
const BINS: usize = 1 << 15;

/// The colours that the scene is drawn in, exactly, and then the commonest of their blends.
pub(super) struct Palette {
    pub colours: Vec<[u8; 3]>,
    /// The nearest of them to each bin of colours, once it has been asked for.
    nearest: Vec<Option<u8>>,
}

#[inline]
fn bin([red, green, blue]: [u8; 3]) -> usize {
    usize::from(red >> 3) << 10 | usize::from(green >> 3) << 5 | usize::from(blue >> 3)
}

impl Palette {
    pub fn new(scene: &Scene, pixels: impl Iterator<Item = [u8; 3]>) -> Self {
        let mut bins = vec![(0u64, [0u64; 3]); BINS];
        for pixel in pixels {
            let (count, sums) = &mut bins[bin(pixel)];
            *count += 1;
            for (sum, channel) in sums.iter_mut().zip(pixel) {
                *sum += u64::from(channel);
            }
        }
        bins.sort_by_key(|bin| std::cmp::Reverse(bin.0));
        let blends =
            bins.iter().filter(|bin| bin.0 > 0).map(|(count, sums)| sums.map(|sum| ((sum + count / 2) / count) as u8));
        let mut palette = Self { colours: Vec::new(), nearest: vec![None; BINS] };
        for colour in [WHITE.0].into_iter().chain(scene.shapes().map(|shape| shape.colour.0)).chain(blends) {
            if palette.colours.len() < MOST_COLOURS && palette.nearest[bin(colour)].is_none() {
                palette.nearest[bin(colour)] = Some(palette.colours.len() as u8);
                palette.colours.push(colour);
            }
        }
        palette
    }

    #[inline]
    pub fn index(&mut self, pixel: [u8; 3]) -> u8 {
        let distance = |colour: [u8; 3]| {
            colour.iter().zip(pixel).map(|(&one, other)| u32::from(one.abs_diff(other)).pow(2)).sum::<u32>()
        };
        *self.nearest[bin(pixel)].get_or_insert_with(|| {
            (0..=u8::MAX).zip(&self.colours).min_by_key(|entry| distance(*entry.1)).map_or(0, |entry| entry.0)
        })
    }
}
