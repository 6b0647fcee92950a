//! A set of rows as one bit each.

pub fn from_flags(flags: impl ExactSizeIterator<Item = bool>) -> Vec<u64> {
    let mut words = Vec::with_capacity(flags.len().div_ceil(64));
    let (count, mut word) = (flags.len(), 0);
    for (at, flag) in flags.enumerate() {
        word |= u64::from(flag) << (at % 64);
        if at % 64 == 63 || at + 1 == count {
            words.push(std::mem::take(&mut word));
        }
    }
    words
}

#[inline]
pub fn contains(words: &[u64], at: usize) -> bool {
    words[at / 64] >> (at % 64) & 1 == 1
}
