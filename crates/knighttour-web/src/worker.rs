//! What the engine tells its worker while a job runs. There is no clock and no way to stop: the page ends the worker.

use knighttour::Options;
use wasm_bindgen::prelude::*;

use crate::failure::Failure;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = onEngineProgress)]
    fn on_progress(phase: &str, amount: f64, unit: &str);

    /// A result that the job may yet improve on.
    #[wasm_bindgen(js_name = onEngineDraft)]
    pub fn on_draft(draft: JsValue);

    #[wasm_bindgen(js_name = onEnginePanic)]
    fn on_panic(message: &str);
}

/// A panic and a failed allocation end in the same trap, and only the panic comes by here first.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| on_panic(&panic.to_string())));
}

pub fn parse_seed(seed: &str) -> Result<u64, Failure> {
    let refusal = |_| Failure::input(format!("the seed must be a whole number from 0 to {}", u64::MAX));
    seed.trim().parse().map_err(refusal)
}

pub fn options() -> Options {
    Options::new().threads(1).on_progress(|now| on_progress(now.phase, now.amount as f64, now.unit))
}

/// A seed is text, as JavaScript's numbers have too few bits.
pub fn seeded(seed: Option<&str>) -> Result<Options, Failure> {
    Ok(seed.map(parse_seed).transpose()?.into_iter().fold(options(), Options::seed))
}
