//! How a picture is to be read.

use crate::error::{Error, Setting};

/// Thresholds are in hundredths of a grey level.
pub(super) const WHITE: u32 = 25_500;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::notation) struct PictureSettings {
    pub across: Option<u32>,
    pub threshold: Option<u32>,
    pub invert: bool,
}

impl PictureSettings {
    /// Reads `200`, `80%` or `0.8`.
    pub fn set_threshold(&mut self, text: &str) -> Result<(), Error> {
        let (typed, white) = (text.trim(), f64::from(WHITE));
        let hundredths = match (typed.strip_suffix('%').map(|share| share.trim().parse::<f64>()), typed.parse::<f64>())
        {
            (Some(Ok(percent)), _) => percent * white / 100.0,
            (_, Ok(share)) if share <= 1.0 && typed.contains('.') => share * white,
            (_, level) => level.unwrap_or(f64::NAN) * 100.0,
        };
        if !(0.0..=white).contains(&hundredths) {
            return Err(Error::input(format!("{text:?} is not a threshold"))
                .help("give a grey level from 0 for black to 255 for white, or a share such as 80% or 0.8"));
        }
        self.threshold = Some(hundredths.round() as u32);
        Ok(())
    }

    /// Refuses them if no picture was read.
    pub fn check_are_unset(self) -> Result<(), Error> {
        let (what, setting) = match self {
            Self { across: Some(_), .. } => ("a number of columns for a picture", Setting::Across(None)),
            Self { threshold: Some(_), .. } => ("a threshold", Setting::Threshold),
            Self { invert: true, .. } => ("inverting", Setting::Invert),
            _ => return Ok(()),
        };
        Err(Error::input(format!("{what} is asked for, but no input is a PNG or a JPEG"))
            .help(setting.to("leave it out")))
    }
}
