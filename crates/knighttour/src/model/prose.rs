//! Numbers and lists in sentences.

use std::fmt::Display;

/// Longer lists are cut short in a sentence; the data holds them whole.
pub(super) const MOST_LISTED: usize = 12;

/// "1 square", "2 squares".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few items, and how many more of `total` there are.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>, total: u64) -> String {
    let shown: Vec<String> = items.into_iter().take(MOST_LISTED).map(|item| item.to_string()).collect();
    match total - shown.len() as u64 {
        0 => shown.join(" "),
        more => format!("{} and {more} more", shown.join(" ")),
    }
}

/// "a", "a or b", "a, b or c".
pub(crate) fn joined(items: impl IntoIterator<Item = String>, word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {word} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}
