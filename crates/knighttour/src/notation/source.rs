//! An input: bytes turned into text, with a name for messages.

use std::borrow::Cow;
use std::fs::{File, Metadata};
use std::io::Read;
use std::sync::OnceLock;

use serde::de::DeserializeOwned;

use crate::error::{Error, Garbling, Place};

pub(super) const MAX_BYTES: u64 = 4 << 30;
const MAX_JSON_BYTES: u64 = 2 << 30;
/// So much of the start of a text tells whether it is JSON.
const HEAD_BYTES: u64 = 4096;
/// It begins each of a terminal's colour codes.
const ESCAPE: char = '\u{1B}';
/// About how much of a line an error shows.
const EXCERPT_CHARACTERS: usize = 120;

/// The text of a problem or a tour, and the name by which errors refer to it.
///
/// Bytes are UTF-8, or UTF-16 with a byte-order mark. Lines may end in LF, CRLF or CR. The shape of a board may also be a PNG or a JPEG.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    /// A PNG or a JPEG, which has no text.
    pub(crate) picture: Option<Vec<u8>>,
    /// The kind of file, if its first bytes are those of a known binary format.
    file_type: Option<infer::Type>,
    /// Where the first block comment is that clingo would take to be unclosed.
    pub(crate) loose_comments: OnceLock<usize>,
}

impl Source {
    /// Takes text or bytes that are in memory.
    pub fn new(name: impl Into<String>, contents: impl Into<Vec<u8>>) -> Self {
        let (name, contents, loose_comments) = (name.into(), contents.into(), OnceLock::new());
        let file_type = infer::get(&contents);
        if infer::image::is_png(&contents) || infer::image::is_jpeg(&contents) {
            return Self { name, text: String::new(), picture: Some(contents), file_type, loose_comments };
        }
        let mut text = encoding_rs::UTF_8.decode(&contents).0.into_owned();
        if text.as_bytes().contains(&b'\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        if !text.is_ascii() {
            text = text
                .replace(['\u{FEFF}', '\u{200B}'], "")
                .replace(|letter: char| !letter.is_ascii() && letter.is_whitespace(), " ");
        }
        // Text copied from Markdown may come with its fence. Its lines stay, so that line numbers do.
        if text.trim_start().starts_with("```") {
            text = text
                .lines()
                .map(|line| if line.trim_start().starts_with("```") { "" } else { line })
                .collect::<Vec<_>>()
                .join("\n");
        }
        Self { name, text, picture: None, file_type, loose_comments }
    }

    /// Reads to the end, or to the limit: 4 GiB, or 2 GiB of JSON. `size_hint` is the length, if that is known.
    pub fn read(name: impl Into<String>, mut reader: impl Read, size_hint: Option<u64>) -> Result<Self, Error> {
        let (name, mut bytes) = (name.into(), Vec::new());
        let unreadable = |error| Error::input(format!("cannot read {name}: {error}"));
        reader.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        let limit = if Self::new("", &*bytes).is_json() { MAX_JSON_BYTES } else { MAX_BYTES };
        if size_hint > Some(limit) {
            return Err(too_large(&name, limit));
        }
        // After a short read the input has ended, and a terminal would wait for more.
        if bytes.len() as u64 == HEAD_BYTES {
            bytes.reserve_exact(size_hint.unwrap_or(0) as usize);
            reader.take(limit + 1 - HEAD_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        }
        if bytes.len() as u64 > limit { Err(too_large(&name, limit)) } else { Ok(Self::new(name, bytes)) }
    }

    /// The same for a file, which is refused unread if it is too long.
    pub fn read_file(name: impl Into<String>, file: File) -> Result<Self, Error> {
        let length = file.metadata().ok().filter(Metadata::is_file).map(|metadata| metadata.len());
        Self::read(name, file, length)
    }

    /// The text in which an error's line and column are counted. It is an error if this is not text.
    pub fn text(&self) -> Result<&str, Error> {
        self.check_is_text().map(|()| self.text.as_str())
    }

    /// Whether it is a PNG or a JPEG.
    pub fn is_picture(&self) -> bool {
        self.picture.is_some()
    }

    /// Whether it begins as an object does, or a list of them.
    pub(crate) fn is_json(&self) -> bool {
        let first_item = self.text.trim_start().strip_prefix('[').map(str::trim_start);
        self.json_start().is_some() || first_item.is_some_and(|item| item.starts_with('{'))
    }

    /// An error at a byte offset.
    pub(crate) fn error(&self, offset: usize, message: impl Into<String>) -> Error {
        Error::input(message).at(self.place(offset))
    }

    /// Gives an error the place of a slice of this text.
    pub(crate) fn at<'a>(&'a self, part: &'a str) -> impl Fn(Error) -> Error + 'a {
        move |error| error.at(self.place(self.offset_of(part)))
    }

    /// The empty slice after the last word.
    pub(crate) fn end(&self) -> &str {
        &self.text[self.text.trim_end().len()..][..0]
    }

    /// Whether its name ends in one of these extensions.
    pub(crate) fn has_extension(&self, extensions: &[&str]) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|each| each.eq_ignore_ascii_case(own)))
    }

    /// The offset of a slice of this text.
    pub(crate) fn offset_of(&self, part: &str) -> usize {
        (part.as_ptr() as usize).saturating_sub(self.text.as_ptr() as usize)
    }

    pub(crate) fn place(&self, offset: usize) -> Place {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(offset));
        let before_in_line = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
        let column = before_in_line.chars().count();
        // Control characters could drive the terminal, or put the caret in the wrong place.
        let shown = |letter: char| {
            if letter == '\t' {
                ' '
            } else if letter.is_control() {
                '\u{FFFD}'
            } else {
                letter
            }
        };
        let skipped = column.saturating_sub(EXCERPT_CHARACTERS / 2);
        let mut excerpt: String = if skipped > 0 { "..." } else { "" }
            .chars()
            .chain(before_in_line.chars().skip(skipped).map(shown))
            .collect();
        let caret = excerpt.chars().count();
        let mut rest = after.chars().take_while(|&letter| letter != '\n');
        excerpt.extend(rest.by_ref().take(EXCERPT_CHARACTERS - caret).map(shown));
        excerpt.push_str(if rest.next().is_some() { "..." } else { "" });
        let whole_line = self.text[self.offset_of(before_in_line)..].lines().next().unwrap_or_default();
        let garbling = find_garbling(whole_line).map(|found| found.1);
        let line = 1 + before.bytes().filter(|&byte| byte == b'\n').count();
        Place { name: self.name.clone(), line, column: column + 1, excerpt, caret, garbling }
    }

    /// Refuses a line of cells with a character that would be taken for a cell, or hide one.
    pub(crate) fn check_is_legible(&self, line: &str) -> Result<(), Error> {
        match find_garbling(line) {
            Some((offset, _)) => Err(self.error(self.offset_of(line) + offset, "this cannot be read")),
            None => Ok(()),
        }
    }

    /// A colour code hides the word after it, so its line could pass for a title.
    pub(crate) fn check_has_no_colour_codes(&self) -> Result<(), Error> {
        if !self.text.contains(ESCAPE) {
            return Ok(());
        }
        self.text.lines().filter(|line| line.contains(ESCAPE)).try_for_each(|line| self.check_is_legible(line))
    }

    /// Refuses what is no text, which most often is UTF-16 without its mark.
    pub(crate) fn check_is_text(&self) -> Result<(), Error> {
        if self.text.len() as u64 > MAX_BYTES {
            return Err(too_large(&self.name, MAX_BYTES));
        } else if self.picture.is_some() {
            return Err(Error::input(format!(
                "{} is a picture, not text: it can give only the shape of a board",
                self.name
            ))
            .help("numbers in a picture must be typed out"));
        } else if let Some(error) = self.markup() {
            return Err(error);
        }
        let nul = self.text.bytes().take(4096).position(|byte| byte == 0);
        // Plain text may begin as a binary format does: BM, or MZ.
        match (self.file_type.filter(|known| nul.is_some() || known.extension() == "pdf"), nul) {
            (Some(known), _) => Err(binary_file(&self.name, known)),
            (None, Some(offset)) => Err(self
                .error(offset, "this is not text: it holds a NUL byte")
                .help("save it as UTF-8, or as UTF-16 with a byte-order mark")),
            (None, None) => Ok(()),
        }
    }

    /// No notation begins with a tag.
    fn markup(&self) -> Option<Error> {
        let text = self.text.trim_start();
        let head = text[..text.floor_char_boundary(HEAD_BYTES as usize)].to_ascii_lowercase();
        if !["<?xml", "<!doctype", "<!--", "<svg", "<html", "<graphml"].iter().any(|tag| head.starts_with(tag)) {
            return None;
        }
        let (kind, help) = match ["<html", "<svg", "spreadsheet", "<graphml"].map(|sign| head.contains(sign)) {
            [true, ..] => ("a web page (HTML)", "copy its text into a plain file"),
            [_, true, ..] => (
                "a drawing (SVG)",
                "to take its shape as a board, export it as a PNG; a tour cannot be read back from it",
            ),
            [_, _, true, _] => ("a spreadsheet (XML)", "save the sheet as CSV"),
            [.., true] => ("a graph in GraphML", "export it as a list of edges, or as DOT"),
            _ => ("XML", "give the problem or the tour as plain text"),
        };
        Some(Error::input(format!("{} is {kind}, which cannot be read", self.name)).help(help))
    }

    /// Where a JSON object begins, if the text is one, perhaps after a title line.
    pub(crate) fn json_start(&self) -> Option<usize> {
        let opens_object = |text: &str| text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        let text = self.text.trim_start();
        let after_title = || {
            text.split_once('\n')
                .filter(|(title, _)| !title.contains(['(', '[', '{']))
                .map(|(_, rest)| rest.trim_start())
        };
        Some(text)
            .filter(|text| opens_object(text))
            .or_else(|| after_title().filter(|text| opens_object(text)))
            .map(|text| self.offset_of(text))
    }

    /// Reads the JSON that begins at `start` and fills the rest of the text.
    pub(crate) fn json<T: DeserializeOwned>(&self, start: usize) -> Result<T, Error> {
        let (value, end) = self.json_value(start)?;
        match self.text[end..].trim_start() {
            "" => Ok(value),
            rest => Err(self.error(self.offset_of(rest), "bad JSON: trailing characters")),
        }
    }

    /// Reads one value, and gives the offset of its end. Typed reading refuses deep nesting at its first level.
    pub(crate) fn json_value<T: DeserializeOwned>(&self, start: usize) -> Result<(T, usize), Error> {
        if self.text.len() as u64 > MAX_JSON_BYTES {
            return Err(too_large(&self.name, MAX_JSON_BYTES));
        }
        let text = &self.text[start..];
        let mut values = serde_json::Deserializer::from_str(text).into_iter();
        let value = values.next().ok_or_else(|| self.error(start, "bad JSON: there is none"))?.map_err(|error| {
            let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
            self.error(start + line_start + error.column().saturating_sub(1), format!("bad JSON: {}", clipped(cause)))
        })?;
        Ok((value, start + values.byte_offset()))
    }

    pub(crate) fn check_json_version(&self, version: Option<u32>, latest: u32) -> Result<(), Error> {
        match version.filter(|version| !(1..=latest).contains(version)) {
            Some(version) => Err(Error::input(format!(
                "{} is in version {version} of the format, and this knighttour reads {}version {latest}",
                self.name,
                if latest > 1 { "up to " } else { "" }
            ))
            .help("a newer knighttour may read it")),
            None => Ok(()),
        }
    }
}

fn binary_file(name: &str, known: infer::Type) -> Error {
    let (kind, help) = match (known.extension(), known.matcher_type()) {
        ("xls" | "xlsx" | "ods", _) => ("a spreadsheet", "save the sheet as CSV"),
        ("pdf", _) | (_, infer::MatcherType::Doc) => ("a document", "copy its text into a plain file"),
        (_, infer::MatcherType::Image) => (
            "a picture",
            "numbers in a picture must be typed out; to take its shape as a board, save it as a PNG or a JPEG",
        ),
        (_, infer::MatcherType::Archive) => ("an archive", "unpack it"),
        _ => ("a binary file", "give the problem or the tour as plain text"),
    };
    Error::input(format!("{name} is {kind} ({}), not text", known.extension().to_uppercase())).help(help)
}

fn too_large(name: &str, limit: u64) -> Error {
    let of_what = if limit == MAX_JSON_BYTES { " for JSON" } else { "" };
    Error::limit(format!("{name} is too large: the limit{of_what} is {} GiB", limit >> 30))
}

/// The first garbled character of a line, and its offset. In a comment it does no harm.
fn find_garbling(line: &str) -> Option<(usize, Garbling)> {
    line.char_indices().take_while(|&(_, letter)| letter != '%').find_map(|(offset, letter)| {
        let (cause, remedy) = match letter {
            ESCAPE => ("a terminal's colour codes", "remove them, or turn colour off in the program that printed it"),
            char::REPLACEMENT_CHARACTER => ("bytes that are not UTF-8", "save the file as UTF-8"),
            _ if letter.is_numeric() && !letter.is_ascii() => {
                ("full-width or other special digits", "write numbers with the plain digits 0 to 9")
            }
            _ => return None,
        };
        Some((offset, Garbling { cause, remedy }))
    })
}

/// A piece of the input, short and plain enough to quote in a message.
pub(crate) fn clipped(text: &str) -> Cow<'_, str> {
    if text.len() <= EXCERPT_CHARACTERS && !text.contains(char::is_control) {
        return text.into();
    }
    text.chars().filter(|letter| !letter.is_control()).take(EXCERPT_CHARACTERS).chain("...".chars()).collect()
}
