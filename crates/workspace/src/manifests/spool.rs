//! Bytes set aside for later: in memory while they are few, and then in a file with no name.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

const MEMORY_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct Spool {
    /// The first bytes. Where no temporary file can be made, as in a read-only container, all.
    memory: Vec<u8>,
    file: Option<Mutex<File>>,
    length: u64,
}

impl Spool {
    /// Adds `bytes`, any part of which can then be read, and says where they went.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<Range<u64>> {
        if self.file.is_none() && self.memory.len() + bytes.len() > MEMORY_BYTES {
            self.file = tempfile::tempfile().ok().map(Mutex::new);
        }
        match &mut self.file {
            Some(file) => {
                (file.get_mut().unwrap_or_else(PoisonError::into_inner)).write_all(bytes)?
            }
            None => {
                // All at once, as growing would copy it and touch twice the memory.
                let is_second = !self.memory.is_empty() && self.memory.capacity() < MEMORY_BYTES;
                let room = if is_second { MEMORY_BYTES } else { 0 };
                self.memory.try_reserve(bytes.len().max(room))?;
                self.memory.extend_from_slice(bytes);
            }
        }
        let start = self.length;
        self.length += bytes.len() as u64;
        Ok(start..self.length)
    }

    /// Reads back part of one append. Nothing may be appended after this.
    pub fn read(&self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>> {
        let (Some(file), Some(start)) = (
            &self.file,
            range.start.checked_sub(self.memory.len() as u64),
        ) else {
            return Ok(self.memory[range.start as usize..range.end as usize].into());
        };
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = vec![0; (range.end - range.start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_back_from_memory_and_from_disk() {
        let mut spool = Spool::default();
        let parts = [vec![1; 10], vec![2; MEMORY_BYTES], vec![3; 5]];
        let ranges = parts.each_ref().map(|part| spool.append(part).unwrap());
        assert_eq!(spool.memory.len(), 10);
        for (range, part) in ranges.into_iter().zip(&parts) {
            assert!(*spool.read(range).unwrap() == **part);
        }
    }
}
