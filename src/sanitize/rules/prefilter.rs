//! Picks the few phrases that a sentence has the words for, in whatever order. It takes no branch
//! for a word, which is what makes clean text fast.

use super::phrase::Phrase;
use crate::sanitize::words::{Symbol, Token, Vocabulary};

/// A phrase can match only if the sentence has a symbol from each of its needs.
type Need = Vec<Symbol>;

const MOST_NEEDS: usize = 3;
const LANES: usize = 10;
/// Phrase `n` has bit `n % BITS`. A shared bit lets more through, and never less.
const BITS: usize = 64 * LANES;

/// The phrases whose first, second and third need are met.
#[derive(Clone, Default)]
#[repr(align(64))]
struct Met([[u64; LANES]; MOST_NEEDS]);

pub struct Prefilter {
    by_symbol: Vec<Met>,
    phrases: usize,
}

impl Prefilter {
    pub fn new<'a>(phrases: impl Iterator<Item = &'a Phrase>, vocabulary: &Vocabulary) -> Self {
        let mut prefilter = Self { by_symbol: vec![Met::default(); vocabulary.size()], phrases: 0 };
        for phrase in phrases {
            let bit = prefilter.phrases % BITS;
            for (rank, need) in
                needs(phrase, vocabulary).iter().cycle().take(MOST_NEEDS).enumerate()
            {
                for &symbol in need {
                    prefilter.by_symbol[usize::from(symbol)].0[rank][bit / 64] |= 1 << (bit % 64);
                }
            }
            prefilter.phrases += 1;
        }
        prefilter
    }

    /// Calls `visit` with the index of each phrase that may match in `tokens`.
    pub fn candidates(&self, tokens: &[Token], mut visit: impl FnMut(usize)) {
        let met = self.all_met(tokens);
        if met.iter().fold(0, |any, bits| any | bits) == 0 {
            return;
        }
        for (lane, mut bits) in met.into_iter().enumerate() {
            while bits != 0 {
                let first = 64 * lane + bits.trailing_zeros() as usize;
                (first..self.phrases).step_by(BITS).for_each(&mut visit);
                bits &= bits - 1;
            }
        }
    }

    /// On its own, so that the whole of `met` stays in vector registers.
    #[inline(never)]
    fn all_met(&self, tokens: &[Token]) -> [u64; LANES] {
        let mut met = Met::default();
        for token in tokens {
            let more = self.by_symbol[usize::from(token.symbol)].0.as_flattened();
            met.0.as_flattened_mut().iter_mut().zip(more).for_each(|(met, more)| *met |= more);
        }
        std::array::from_fn(|lane| met.0.iter().fold(u64::MAX, |all, need| all & need[lane]))
    }
}

/// The rarest needs first, taking long words to be rare.
fn needs(phrase: &Phrase, vocabulary: &Vocabulary) -> Vec<Need> {
    let mut all: Vec<Need> = match phrase {
        Phrase::OneOf(symbols) => return vec![symbols.to_vec()],
        Phrase::WordBut(_) | Phrase::Optional(_) => return Vec::new(),
        Phrase::Sequence(parts) => parts.iter().flat_map(|part| needs(part, vocabulary)).collect(),
        Phrase::Either(choices) => {
            let either =
                |a: Vec<Need>, b| a.into_iter().zip(b).map(|(a, b)| [a, b].concat()).collect();
            choices.iter().map(|one| needs(one, vocabulary)).reduce(either).unwrap_or_default()
        }
    };
    all.sort_by_cached_key(|need| {
        need.iter().map(|&symbol| vocabulary.commonness(symbol)).sum::<u32>()
    });
    all.truncate(MOST_NEEDS);
    all
}
