//! Choosing the grey that parts a picture's ink from its paper.

/// Tones that are nearer than so many levels are the noise of one.
const LEAST_CONTRAST: usize = 10;

/// In hundredths of a level. Otsu's method sorts the pixels into two classes, and this is halfway between their medians:
/// a cell of two tones is then dark just if the darker covers most of it. `None` if there is only one tone.
pub(super) fn threshold(levels: &[u8]) -> Option<u32> {
    let mut counts = [0u64; 256];
    for &level in levels {
        counts[usize::from(level)] += 1;
    }
    let weight_and_mean = |range: std::ops::Range<usize>| {
        let weight: u64 = counts[range.clone()].iter().sum();
        (weight as f64, range.map(|level| level as u64 * counts[level]).sum::<u64>() as f64 / weight.max(1) as f64)
    };
    let variance_between = |split: usize| {
        let ((dark, dark_mean), (light, light_mean)) = (weight_and_mean(0..split), weight_and_mean(split..256));
        dark * light * (light_mean - dark_mean) * (light_mean - dark_mean)
    };
    let split = (1..256).max_by(|&one, &other| variance_between(one).total_cmp(&variance_between(other)))?;
    let (dark, light) = (median(&counts[..split])?, split + median(&counts[split..])?);
    (light - dark >= LEAST_CONTRAST).then_some(50 * (dark + light) as u32)
}

fn median(counts: &[u64]) -> Option<usize> {
    let (total, mut below) = (counts.iter().sum::<u64>(), 0);
    counts.iter().position(|count| {
        below += count;
        2 * below > total
    })
}
