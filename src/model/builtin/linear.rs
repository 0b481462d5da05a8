//! Multiplying by weights, which is nearly all of the model's work.
//!
//! One token's time is that of reading the weights from memory. candle reads them as f32 and on one
//! core; [`Matrix`] reads the published bf16 on every core, and still computes in f32.

use std::array;

use candle_core::safetensors::BufferedSafetensors;
use candle_core::utils::barrier_pool;
use candle_core::{DType, Device, Result, Tensor, bail};
use parking_lot::Mutex;

/// The sums that are kept side by side, for vector instructions.
pub const LANES: usize = 8;
/// The rows that are read side by side: a core fetches several runs of memory faster than one.
const STREAMS: usize = 4;
const ROWS_PER_TASK: usize = 32 * STREAMS;
const FEW_TOKENS: usize = 96;

/// Two neighbouring bf16 weights, the first in the low half. A bf16 is the high half of an f32.
type Pair = u32;

fn widen(pair: Pair) -> [f32; 2] {
    [f32::from_bits(pair << 16), f32::from_bits(pair & 0xffff_0000)]
}

pub struct Matrix {
    pairs: Vec<Pair>,
    columns: usize,
}

impl Matrix {
    /// Stacks the named matrices, so that one pass applies them all.
    pub fn load(weights: &BufferedSafetensors, names: &[String], columns: usize) -> Result<Self> {
        let mut pairs = Vec::new();
        for name in names {
            let view = weights.get(name)?;
            let fits = columns.is_multiple_of(2 * LANES)
                && matches!(*view.shape(), [rows, n] if rows.is_multiple_of(STREAMS) && n == columns);
            if !fits || DType::try_from(view.dtype())? != DType::BF16 {
                bail!("{name} is not a bf16 matrix of the expected shape");
            }
            pairs.extend(view.data().as_chunks().0.iter().copied().map(Pair::from_le_bytes));
        }
        Ok(Self { pairs, columns })
    }

    pub fn rows(&self, indices: impl ExactSizeIterator<Item = usize>) -> Result<Tensor> {
        let shape = (indices.len(), self.columns);
        let mut values = Vec::with_capacity(shape.0 * shape.1);
        for index in indices {
            let Some(row) = self.pairs.chunks_exact(self.columns / 2).nth(index) else {
                bail!("the matrix has no row {index}");
            };
            values.extend(row.iter().copied().flat_map(widen));
        }
        Tensor::from_vec(values, shape, &Device::Cpu)
    }

    fn height(&self) -> usize {
        self.pairs.len() * 2 / self.columns
    }

    /// Multiplies one token's values, of shape `(1, columns)`, by every row.
    pub fn apply(&self, input: &Tensor) -> Result<Tensor> {
        let input = input.reshape(self.columns)?.to_vec1::<f32>()?;
        let input: Vec<[[f32; LANES]; 2]> = input
            .chunks_exact(2 * LANES)
            .map(|run| [0, 1].map(|half| array::from_fn(|lane| run[2 * lane + half])))
            .collect();
        let mut output = vec![0.0; self.height()];
        let row_length = self.columns / 2;
        let blocks = self.pairs.chunks(ROWS_PER_TASK * row_length);
        in_parallel(output.chunks_mut(ROWS_PER_TASK).zip(blocks), |(sums, rows)| {
            let rows = rows.as_chunks().0;
            let apart = sums.len() / STREAMS;
            for first in 0..apart {
                let which: [usize; STREAMS] = array::from_fn(|stream| first + stream * apart);
                let lanes = dots(which.map(|row| &rows[row * input.len()..]), &input);
                for (row, lanes) in which.into_iter().zip(lanes) {
                    sums[row] = lanes.iter().sum();
                }
            }
        });
        Tensor::from_vec(output, (1, self.height()), &Device::Cpu)
    }
}

/// Keeps a sum for each lane, so that the compiler may use vector instructions. It does that less
/// well when the function is inlined.
#[inline(never)]
fn dots(rows: [&[[Pair; LANES]]; STREAMS], input: &[[[f32; LANES]; 2]]) -> [[f32; LANES]; STREAMS] {
    let rows = rows.map(|row| &row[..input.len()]);
    let mut sums = [[0.0; LANES]; STREAMS];
    for (at, [firsts, seconds]) in input.iter().enumerate() {
        for (sums, row) in sums.iter_mut().zip(rows) {
            for lane in 0..LANES {
                let [first, second] = widen(row[at][lane]);
                sums[lane] += first * firsts[lane] + second * seconds[lane];
            }
        }
    }
    sums
}

/// Shares `tasks` out among candle's threads.
pub fn in_parallel<T>(tasks: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().next();
    barrier_pool().execute(|_| std::iter::from_fn(next).for_each(&work));
}

/// A layer's weights, twice: many tokens at once are bound by arithmetic, where candle's f32 wins.
pub struct Linear {
    narrow: Matrix,
    wide: Tensor,
}

impl Linear {
    pub fn new(narrow: Matrix) -> Result<Self> {
        Ok(Self { wide: narrow.rows(0..narrow.height())?, narrow })
    }

    /// From `(tokens, columns)` to `(tokens, rows)`.
    pub fn apply(&self, input: &Tensor) -> Result<Tensor> {
        match input.dim(0)? {
            1 => self.narrow.apply(input),
            // This way round candle repacks the input, and not all the weights.
            2..FEW_TOKENS => self.wide.matmul(&input.t()?)?.t()?.contiguous(),
            _ => input.matmul(&self.wide.t()?),
        }
    }
}
