//! Byte searches shaped so that they take few branches. The clean path spends its time here.

pub const fn set(bytes: &[u8]) -> [bool; 256] {
    let (mut set, mut index) = ([false; 256], 0);
    while index < bytes.len() {
        set[bytes[index] as usize] = true;
        index += 1;
    }
    set
}

/// Like `Iterator::position`, sixteen bytes at a time. It vectorizes if `wanted` has no branch.
#[inline(always)]
pub fn position(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> Option<usize> {
    let mut rest = bytes;
    while let Some((chunk, after)) = rest.split_first_chunk::<16>() {
        let mut found = [0; 16];
        for (found, &byte) in found.iter_mut().zip(chunk) {
            *found = u8::from(wanted(byte)).wrapping_neg();
        }
        if let found @ 1.. = u128::from_le_bytes(found) {
            return Some(bytes.len() - rest.len() + found.trailing_zeros() as usize / 8);
        }
        rest = after;
    }
    Some(bytes.len() - rest.len() + rest.iter().position(|&byte| wanted(byte))?)
}

/// The ASCII letters that eight bytes start with.
pub struct Letters {
    /// In lower case, the first in the lowest byte.
    pub packed: u64,
    pub len: usize,
    pub any_upper: bool,
    pub any_lower: bool,
}

#[inline(always)]
pub fn letters(eight: [u8; 8]) -> Letters {
    const ONES: u64 = u64::MAX / 255;
    let eight = u64::from_le_bytes(eight);
    let lower = (eight | (ONES * 0x20)) & (ONES * 0x7f);
    // Sets the top bit of each byte that is at least `first`.
    let from = |first: u8| lower + ONES * u64::from(0x80 - first);
    let others = (!from(b'a') | from(b'z' + 1) | eight) & (ONES * 0x80);
    let mask = ((others & others.wrapping_neg()) >> 7).wrapping_sub(1);
    let cases = mask & (ONES * 0x20);
    Letters {
        packed: lower & mask,
        len: others.trailing_zeros() as usize / 8,
        any_upper: !eight & cases != 0,
        any_lower: eight & cases != 0,
    }
}
