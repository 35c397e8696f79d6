//! What a count counts, and the memory that it may use.

use crate::error::Error;

/// What [`count`](crate::count()) counts, and what it may use.
#[derive(Clone, Copy, Debug, Default)]
pub struct CountOptions {
    pub(super) directed: bool,
    pub(super) classes: bool,
    pub(super) limit: Option<u64>,
    pub(super) memory: Option<u64>,
    /// What was free as a job of several counts began.
    pub(super) free_memory: Option<u64>,
}

impl CountOptions {
    /// All tours, a tour and its reverse being one, in most of the memory that is free.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts each direction that meets the problem, as is always done where there are clues.
    #[must_use]
    pub fn directed(mut self, directed: bool) -> Self {
        self.directed = directed;
        self
    }

    /// Counts as one the tours that differ by a turn or a reflection of the rectangle or box that keeps the problem.
    #[must_use]
    pub fn classes(mut self, classes: bool) -> Self {
        self.classes = classes;
        self
    }

    /// Counts no further than this. A limit of 2 asks whether the tour is unique.
    #[must_use]
    pub fn limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
        self
    }

    /// Fails with [`ErrorKind::Memory`](crate::ErrorKind::Memory) rather than use more bytes than this.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// As [`Self::memory`], from text such as `500M` or `1.5 GiB`. The units are powers of 1,024.
    pub fn memory_text(self, text: &str) -> Result<Self, Error> {
        match parse_size::Config::new().with_binary().parse_size(text.trim()) {
            Ok(bytes @ 1..) => Ok(self.memory(bytes)),
            _ => Err(Error::input(format!("the memory is {text:?}; give a size such as 500M or 2G"))),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.memory.or(self.free_memory).unwrap_or_else(crate::count::default_memory)
    }

    /// Asks the system only now. That sets no limit of the user's, which would also cut a search short.
    pub(super) fn with_memory_known(self) -> Self {
        Self { free_memory: Some(self.bytes()), ..self }
    }

    /// For a job that needs every tour, or counts each by itself.
    pub(super) fn refuse_limit_and_classes(&self, job: &str) -> Result<(), Error> {
        match [("a limit", self.limit.is_some()), ("classes", self.classes)].into_iter().find(|each| each.1) {
            Some((option, _)) => Err(Error::input(format!("{job} cannot be combined with {option}"))),
            None => Ok(()),
        }
    }
}
