//! Functions that are made of arithmetic alone, since those of a mathematical library differ between platforms.

/// The exponential function.
pub(crate) fn exp(power: f32) -> f32 {
    let small = f64::from(power.clamp(-25.0, 25.0)) / 256.0;
    (0..8).fold(1.0 + small + small * small / 2.0, |root, _| root * root) as f32
}

/// The logarithm of a positive number, by squaring.
pub(crate) fn log2(number: f64) -> f64 {
    let bits = number.to_bits();
    let (mut logarithm, mut rest) = ((bits >> 52) as f64 - 1023.0, f64::from_bits(bits & ((1 << 52) - 1) | 1023 << 52));
    for digit in 1..=16 {
        rest *= rest;
        if rest >= 2.0 {
            (rest, logarithm) = (rest / 2.0, logarithm + 1.0 / f64::from(1 << digit));
        }
    }
    logarithm
}
