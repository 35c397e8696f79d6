//! The ways in which a command can end, and its exit codes.

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Yes,
    No,
    Failed,
    Unknown,
}

impl Status {
    pub fn code(self, competition: bool) -> u8 {
        if competition { [10, 20, 128, 1][self as usize] } else { self as u8 }
    }
}

pub enum Failure {
    Library(knighttour::Error),
    Usage(String),
    /// Nothing was named, and standard input is a terminal.
    NoInput,
}

impl<E: Into<knighttour::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Library(error.into())
    }
}

/// How a command speaks.
#[derive(Clone, Default)]
pub struct Manner {
    pub competition: bool,
    /// Standard error must be valid ASP.
    pub commented: bool,
    /// What is printed in place of an answer that was never begun.
    pub unknown: Vec<u8>,
}

/// What is left of a session.
pub struct Exit {
    pub code: u8,
    /// It failed with [`Failure::NoInput`], and has said nothing of that.
    pub lacked_input: bool,
}
