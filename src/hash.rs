//! Hashes that stay the same across versions and machines, since run files depend on them.

use serde::Serialize;
use sha2::{Digest, Sha256};

fn digest(value: &impl Serialize) -> u128 {
    let json = serde_json::to_vec(value).expect("hashed values have only text keys");
    Sha256::digest(json).iter().take(16).fold(0, |number, &byte| number << 8 | u128::from(byte))
}

pub fn hex(value: &impl Serialize) -> String {
    format!("{:032x}", digest(value))
}

/// A number in `0..below`.
pub fn number(value: &impl Serialize, below: u32) -> u32 {
    (digest(value) % u128::from(below)) as u32
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_hash_is_sha256_of_compact_json() {
        // printf '["a",1]' | sha256sum
        assert_eq!(super::hex(&("a", 1)), "135f17a475a61afdeeaf3759ad2e45ad");
    }
}
