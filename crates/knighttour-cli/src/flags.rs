//! The command's words for the settings that the library's advice points to.

use knighttour::Setting;

pub fn spell(setting: &Setting) -> Option<String> {
    let flag = match setting {
        Setting::HoleChar(Some(mark)) => return Some(format!("--hole-char '{mark}'")),
        Setting::Notation(name) => return Some(format!("--from {name}")),
        Setting::InputKind(name) => return Some(format!("--as {name}")),
        Setting::Each => "--each",
        Setting::Across(Some(columns)) => return Some(format!("--across {columns}")),
        Setting::Across(None) => "--across N",
        Setting::Invert => "--invert",
        Setting::Paper => "--paper",
        Setting::Plot => "`knighttour plot`",
        Setting::Text => "`knighttour puzzle --text`",
        Setting::Threshold => "--threshold",
        Setting::Approximate => "--approximate",
        Setting::Classes => "--classes",
        Setting::Estimate => "--estimate",
        Setting::FactsOnly => "--facts-only",
        Setting::GraphExport => "`knighttour graph`",
        Setting::HoleChar(None) => "--hole-char",
        Setting::Limit => "--limit",
        Setting::Memory => "--memory",
        Setting::MostSquares => "`knighttour best --most squares`",
        Setting::MostVertices => "`knighttour best --most vertices`",
        Setting::Open => "--open",
        Setting::Proof => "--proof",
        Setting::Size => "as an argument, such as 8 or 5x6",
        Setting::SquarePixels => "--square-pixels",
        Setting::TimeLimit => "--time-limit",
        Setting::Tour => "`knighttour verify --tour`",
        Setting::Window => "--window 1,1..40,40",
        Setting::WorkFolder => "--work-dir",
        _ => return None,
    };
    Some(flag.into())
}
