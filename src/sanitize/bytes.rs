//! Byte searches shaped so that they take few branches. The clean path spends its time here.

const ONES: u64 = u64::MAX / 255;

pub const fn set(bytes: &[u8]) -> [bool; 256] {
    let (mut set, mut index) = ([false; 256], 0);
    while index < bytes.len() {
        set[bytes[index] as usize] = true;
        index += 1;
    }
    set
}

/// Like `Iterator::position`, sixteen bytes at a time. It vectorizes if `wanted` has no branch.
/// A zero byte must not be wanted, since the last chunk is padded with them.
#[inline(always)]
pub fn position(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> Option<usize> {
    let (mut at, mut padded) = (0, [0; 16]);
    while at < bytes.len() {
        let chunk = match bytes[at..].first_chunk() {
            Some(chunk) => chunk,
            None => {
                padded[..bytes.len() - at].copy_from_slice(&bytes[at..]);
                &padded
            }
        };
        let mut found = [0; 16];
        for (found, &byte) in found.iter_mut().zip(chunk) {
            *found = u8::from(wanted(byte));
        }
        if let found @ 1.. = u128::from_le_bytes(found) {
            return Some(at + found.trailing_zeros() as usize / 8);
        }
        at += 16;
    }
    None
}

/// The position of the first `a` or `b`, for when it is likely to be near.
#[inline(always)]
pub fn either(bytes: &[u8], a: u8, b: u8) -> Option<usize> {
    let (chunks, rest) = bytes.as_chunks();
    for (index, &eight) in chunks.iter().enumerate() {
        let equal = |byte: u8| {
            let difference = u64::from_le_bytes(eight) ^ (ONES * u64::from(byte));
            difference.wrapping_sub(ONES) & !difference & (ONES * 0x80)
        };
        if let found @ 1.. = equal(a) | equal(b) {
            return Some(8 * index + found.trailing_zeros() as usize / 8);
        }
    }
    Some(8 * chunks.len() + rest.iter().position(|&byte| byte == a || byte == b)?)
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
