//! Searching text eight bytes at a time, which beats `memchr` on runs as short as a key.

const ONES: u64 = u64::from_le_bytes([1; 8]);
const TOP_BITS: u64 = ONES << 7;

/// Eight bytes. Each test sets the top bit of the first byte that passes, and of none before it.
#[derive(Clone, Copy)]
pub(super) struct Word(u64);

impl Word {
    /// `limit` must be ASCII.
    #[inline(always)]
    pub fn below(self, limit: u8) -> u64 {
        self.0.wrapping_sub(ONES * u64::from(limit)) & !self.0
    }

    #[inline(always)]
    pub fn equal(self, byte: u8) -> u64 {
        Self(self.0 ^ (ONES * u64::from(byte))).below(1)
    }

    #[inline(always)]
    pub fn not_ascii(self) -> u64 {
        self.0
    }
}

/// The offset of the first byte from `start` on that passes `test`, or else the end of `text`.
#[inline(always)]
pub(super) fn find(text: &[u8], start: usize, test: impl Fn(Word) -> u64) -> usize {
    let first = |bytes| (test(Word(u64::from_le_bytes(bytes))) & TOP_BITS).trailing_zeros() / 8;
    let (words, rest) = text[start..].as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        if let offset @ ..8 = first(word) {
            return start + index * 8 + offset as usize;
        }
    }
    text.len() - rest.len().saturating_sub(first(padded(rest)) as usize)
}

#[inline(never)]
fn padded(bytes: &[u8]) -> [u8; 8] {
    let mut word = [0; 8];
    word[..bytes.len()].copy_from_slice(bytes);
    word
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_what_a_search_of_each_byte_finds() {
        let in_word = |it: Word| it.below(b' ') | it.equal(b':') | it.not_ascii();
        let alone = |it: &u8| *it < b' ' || *it == b':' || !it.is_ascii();
        for (length, byte) in (1..20).flat_map(|it| (0..=u8::MAX).map(move |byte| (it, byte))) {
            for at in 0..length {
                let mut text = vec![b';'; length];
                text[at] = byte;
                let expected = text.iter().position(alone).unwrap_or(length);
                assert_eq!(find(&text, 0, in_word), expected, "{text:?}");
                assert_eq!(find(&text, at + 1, in_word), length, "{text:?}");
            }
        }
    }
}
