//! A file of states: a block for each shard that has any, and then a footer that says where they are.
//!
//! A block is its head, its groups and a checksum of both. A group is its pattern, its numbers of states and digits, and
//! its words. The footer is JSON, followed by its length and its checksum. All numbers are little-endian.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{damaged, draft, unreadable};
use crate::count::frontier::Pattern;
use crate::count::layer::Group;
use crate::count::memory::Budget;
use crate::count::pairing::code_words;
use crate::error::Error;
use crate::options::Control;

pub(super) const SHARDS: u32 = 4096;
/// The stamp of the file, the shard, and the bytes of its groups.
const HEAD_BYTES: usize = 16;
const GROUP_HEAD_WORDS: usize = 4;
const WRITTEN_AT_ONCE: usize = 1 << 18;

/// Groups that agree in these bits are in one shard.
pub(super) fn shard(bits: Pattern) -> u32 {
    let mixed = bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> (64 - SHARDS.ilog2())) as u32
}

/// What a file was made from: some shards of one layer, taken on to a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Origin {
    /// The checksum of the manifest that has that layer.
    pub manifest: u32,
    pub shards: Range<u32>,
    pub step: usize,
}

impl Origin {
    pub fn name(&self) -> String {
        format!("states-{}-{}-{}", self.step, self.shards.start, self.shards.end)
    }

    pub fn is_a_name(name: &str) -> bool {
        let numbers = name.strip_prefix("states-").map(|rest| rest.split('-').map(|part| part.parse::<u64>().is_ok()));
        numbers.is_some_and(|numbers| numbers.eq([true; 3]))
    }

    pub fn stamp(&self) -> u32 {
        crc32fast::hash(format!("{} {}", self.manifest, self.name()).as_bytes())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Footer {
    pub origin: Origin,
    /// The bits of a pattern that decide its shard here.
    pub key: Pattern,
    /// The cycles that closed on the way, as in [`Totals`](crate::count::layer::Totals), in decimal.
    pub cycles: [String; 2],
    /// Each shard that has a block, and where that ends.
    pub ends: Vec<(u32, u64)>,
}

/// Some blocks of a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Slice {
    name: String,
    stamp: u32,
    bytes: Range<u64>,
}

impl Footer {
    pub fn slice(&self, shards: &Range<u32>) -> Slice {
        let start_of =
            |shard: u32| self.ends[..self.ends.partition_point(|end| end.0 < shard)].last().map_or(0, |end| end.1);
        Slice {
            name: self.origin.name(),
            stamp: self.origin.stamp(),
            bytes: start_of(shards.start)..start_of(shards.end),
        }
    }

    /// Each shard that has a block, with its size.
    pub fn sizes(&self) -> impl Iterator<Item = (u32, u64)> + '_ {
        self.ends.iter().scan(0, |start, &(shard, end)| Some((shard, end - std::mem::replace(start, end))))
    }

    /// The footer of a file, and its checksum.
    pub fn read(path: &Path) -> Result<(Self, u32), Error> {
        let read = || -> io::Result<Option<(Self, u32)>> {
            let (mut file, mut tail) = (File::open(path)?, [[0; 4]; 2]);
            let Some(end) = file.metadata()?.len().checked_sub(8) else { return Ok(None) };
            file.seek(SeekFrom::Start(end))?;
            file.read_exact(tail.as_flattened_mut())?;
            let [length, checksum] = tail.map(u32::from_le_bytes);
            let Some(start) = end.checked_sub(length.into()).filter(|_| length < 64 * SHARDS) else { return Ok(None) };
            let mut text = vec![0; length as usize];
            file.seek(SeekFrom::Start(start))?;
            file.read_exact(&mut text)?;
            let footer = serde_json::from_slice::<Self>(&text).ok().filter(|_| crc32fast::hash(&text) == checksum);
            Ok(footer.filter(|footer| footer.ends.last().map_or(0, |end| end.1) == start).zip(Some(checksum)))
        };
        read()
            .map_err(|cause| unreadable(path, &cause))?
            .ok_or_else(|| damaged(path, "its end is not as it was written"))
    }

    /// Writes a layer, and this footer with the `ends` filled in. The file has its name only once it is whole, and
    /// gives way to one that has the name already, since that is of the same origin.
    pub fn write(mut self, mut layer: Vec<Group>, folder: &Path, control: &Control) -> Result<(), Error> {
        let (path, key) = (folder.join(self.origin.name()), self.key);
        let failed = |cause: io::Error| {
            Error::writing(path.display(), cause).help("mend that, and run the same count again to go on")
        };
        let (mut file, mut bytes, mut written) = (draft(folder).map_err(failed)?, Vec::new(), 0);
        layer.sort_unstable_by_key(|group| shard(group.pattern & key));
        for groups in layer.chunk_by(|one, other| shard(one.pattern & key) == shard(other.pattern & key)) {
            let (own, mut checksum) = (shard(groups[0].pattern & key), crc32fast::Hasher::new());
            let length: u64 = groups.iter().map(|group| 4 * (GROUP_HEAD_WORDS + group.words().len()) as u64).sum();
            let mut unchecked = bytes.len();
            push(&mut bytes, &[self.origin.stamp(), own, length as u32, (length >> 32) as u32]);
            for group in groups {
                push(&mut bytes, &[group.pattern as u32, (group.pattern >> 32) as u32, group.states, group.digits]);
                push(&mut bytes, group.words());
                if bytes.len() >= WRITTEN_AT_ONCE {
                    control.check()?;
                    checksum.update(&bytes[std::mem::take(&mut unchecked)..]);
                    file.write_all(&bytes).map_err(failed)?;
                    bytes.clear();
                }
            }
            checksum.update(&bytes[unchecked..]);
            push(&mut bytes, &[checksum.finalize()]);
            written += HEAD_BYTES as u64 + length + 4;
            self.ends.push((own, written));
        }
        let text = serde_json::to_vec(&self).map_err(Error::internal)?;
        bytes.extend(&text);
        push(&mut bytes, &[text.len() as u32, crc32fast::hash(&text)]);
        file.write_all(&bytes).map_err(failed)?;
        match file.persist_noclobber(&path) {
            Err(fault) if fault.error.kind() != io::ErrorKind::AlreadyExists => Err(failed(fault.error)),
            _ => Ok(()),
        }
    }
}

#[inline]
fn push(bytes: &mut Vec<u8>, words: &[u32]) {
    bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}

impl Slice {
    /// Adds the groups of some shards to a layer. Every block of the slice is checked, and none is believed before that.
    pub fn read(
        &self,
        folder: &Path,
        shards: &Range<u32>,
        directed: bool,
        budget: &Budget,
        layer: &mut Vec<Group>,
    ) -> Result<(), Error> {
        let path = folder.join(&self.name);
        let (failed, broken) = (
            |cause: io::Error| unreadable(&path, &cause),
            || damaged(&path, "its states are not as they were written"),
        );
        let mut file = File::open(&path).map_err(failed)?;
        file.seek(SeekFrom::Start(self.bytes.start)).map_err(failed)?;
        let (mut file, mut left) = (io::BufReader::with_capacity(1 << 16, file), self.bytes.end - self.bytes.start);
        let (mut head, mut block) = ([[0; 4]; 4], Vec::<[u8; 4]>::new());
        while left > 0 {
            file.read_exact(head.as_flattened_mut()).map_err(failed)?;
            let [stamp, shard, low, high] = head.map(u32::from_le_bytes);
            let length = u64::from(high) << 32 | u64::from(low);
            left = left
                .checked_sub(length.saturating_add(HEAD_BYTES as u64 + 4))
                .filter(|_| stamp == self.stamp)
                .ok_or_else(broken)?;
            budget.claim(length as usize)?;
            block.resize(length as usize / 4 + 1, [0; 4]);
            file.read_exact(block.as_flattened_mut()).map_err(failed)?;
            let (checksum, mut hasher) = (block.pop().map(u32::from_le_bytes), crc32fast::Hasher::new());
            [&head[..], &block].iter().for_each(|words| hasher.update(words.as_flattened()));
            (checksum == Some(hasher.finalize())).then_some(()).ok_or_else(broken)?;
            let mut rest = if shards.contains(&shard) { &block[..] } else { &[] };
            while let Some((head, after)) = rest.split_first_chunk::<GROUP_HEAD_WORDS>() {
                let [low, high, states, digits] = head.map(u32::from_le_bytes);
                let pattern = Pattern::from(high) << 32 | Pattern::from(low);
                let mut group =
                    Group::new(pattern, states as usize, [code_words(pattern, directed), digits as usize], budget)?;
                let words;
                (words, rest) = after.split_at_checked(group.words().len()).ok_or_else(broken)?;
                group.words_mut().iter_mut().zip(words).for_each(|(word, bytes)| *word = u32::from_le_bytes(*bytes));
                layer.push(group);
            }
            budget.release(length as usize);
        }
        Ok(())
    }
}
