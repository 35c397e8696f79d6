//! What a sweep will still need, from how its layers have grown so far.

use super::manifest::Manifest;
use crate::count::Sweep;
use crate::options::Forecast;

/// The least time from one forecast to the next.
const SECONDS_BETWEEN_FORECASTS: f64 = 2.0;

pub(super) struct Forecasts {
    breadths: Vec<f64>,
    /// The age of the count at the last forecast.
    last: f64,
}

impl Forecasts {
    pub fn new(sweep: &Sweep) -> Self {
        Self { breadths: sweep.vertex_order.breadths(), last: 0.0 }
    }

    /// A forecast from a layer of so many bytes, if one is due.
    pub fn next(&mut self, manifest: &Manifest, bytes: u64) -> Option<Forecast> {
        if manifest.seconds < self.last + SECONDS_BETWEEN_FORECASTS.max(self.last / 50.0) || manifest.work == 0.0 {
            return None;
        }
        self.last = manifest.seconds;
        let sizes: Vec<f64> =
            crate::count::vertex_order::foreseen(&self.breadths[manifest.step..], bytes as f64).collect();
        let largest = sizes.iter().copied().fold(0.0, f64::max);
        Some(Forecast {
            step: manifest.step as u64,
            steps: self.breadths.len() as u64 - 1,
            bytes,
            // The old layer stays until the new one is whole.
            most_bytes: (2.0 * largest) as u64,
            seconds_left: sizes.iter().sum::<f64>() / manifest.work * manifest.seconds,
        })
    }
}
