//! How an engine ends without a tour.

use crate::error::Error;
use crate::model::Reason;
use crate::options::Stopped;

/// Why a search ended without a tour.
pub(crate) enum Halt {
    Refuted(Reason),
    Stopped,
    /// A proof failed its check, which is a bug in an engine.
    Failed(Error),
}

impl Halt {
    /// Why there is no tour, if that is proved. A stop and a bug are errors of their own kinds.
    pub fn into_reason(self) -> Result<Reason, Error> {
        match self {
            Self::Refuted(reason) => Ok(reason),
            Self::Stopped => Err(Stopped.into()),
            Self::Failed(error) => Err(error),
        }
    }
}

impl From<Reason> for Halt {
    fn from(reason: Reason) -> Self {
        Self::Refuted(reason)
    }
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}
