//! Picks the few phrases that a sentence has the words for, in whatever order. It takes no branch
//! for a word, which is what makes clean text fast.

use super::phrase::Phrase;
use crate::sanitize::words::{Symbol, Token, Vocabulary};

/// A phrase can match only if the sentence has a symbol from each of its needs.
type Need = Vec<Symbol>;

const MOST_NEEDS: usize = 4;
const LANES: usize = 16;
type Block = [u64; LANES];

#[derive(Clone, Default)]
#[repr(align(64))]
struct Aligned(Block);

/// Each phrase has a run of bits, one for each need, and a clear bit above them. When all are set,
/// adding one to the run carries into that bit.
pub struct Sieve {
    blocks: Vec<Layout>,
}

struct Layout {
    /// For each symbol, the needs that it meets.
    meets: Vec<Aligned>,
    lowest: Block,
    carries: Block,
    /// The phrase of each carry bit.
    phrases: Vec<usize>,
}

impl Sieve {
    pub fn new<'a>(phrases: impl Iterator<Item = &'a Phrase>, vocabulary: &Vocabulary) -> Self {
        const BLOCK_BITS: usize = 64 * LANES;
        let (mut blocks, mut next) = (Vec::new(), 0_usize);
        for (index, phrase) in phrases.enumerate() {
            let needs = needs(phrase, vocabulary);
            if next % 64 + needs.len() >= 64 {
                next = next.next_multiple_of(64);
            }
            if next / BLOCK_BITS == blocks.len() {
                let (meets, phrases) =
                    (vec![Aligned::default(); vocabulary.size()], vec![0; BLOCK_BITS]);
                blocks.push(Layout { meets, lowest: [0; LANES], carries: [0; LANES], phrases });
            }
            let (block, lane, bit) = (&mut blocks[next / BLOCK_BITS], next / 64 % LANES, next % 64);
            for (offset, need) in needs.iter().enumerate() {
                for &symbol in need {
                    block.meets[usize::from(symbol)].0[lane] |= 1 << (bit + offset);
                }
            }
            block.lowest[lane] |= 1 << bit;
            block.carries[lane] |= 1 << (bit + needs.len());
            block.phrases[64 * lane + bit + needs.len()] = index;
            next += needs.len() + 1;
        }
        Self { blocks }
    }

    /// Calls `visit` with the index of each phrase that may match in `tokens`.
    pub fn candidates(&self, tokens: &[Token], mut visit: impl FnMut(usize)) {
        for block in &self.blocks {
            let mut met = [0; LANES];
            for token in tokens {
                let meets = &block.meets[usize::from(token.symbol)].0;
                met = std::array::from_fn(|lane| met[lane] | meets[lane]);
            }
            let whole: Block =
                std::array::from_fn(|lane| (met[lane] + block.lowest[lane]) & block.carries[lane]);
            if whole.iter().fold(0, |any, bits| any | bits) == 0 {
                continue;
            }
            for (lane, mut bits) in whole.into_iter().enumerate() {
                while bits != 0 {
                    visit(block.phrases[64 * lane + bits.trailing_zeros() as usize]);
                    bits &= bits - 1;
                }
            }
        }
    }
}

/// The rarest needs first, taking long words to be rare.
fn needs(phrase: &Phrase, vocabulary: &Vocabulary) -> Vec<Need> {
    let mut all: Vec<Need> = match phrase {
        Phrase::OneOf(symbols) => return vec![symbols.to_vec()],
        Phrase::AnyWord | Phrase::Optional(_) => return Vec::new(),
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
