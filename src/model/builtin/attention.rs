//! One layer's keys and values for the tokens read so far, and attention over them.

use candle_core::{DType, Device, Result, Storage, Tensor, bail};
use candle_nn::ops::softmax_last_dim;

use super::linear::{LANES, in_parallel};

pub struct Memory {
    /// Of shape `(key heads, context, head size)`. Pages that are never written take no memory.
    keys: Tensor,
    values: Tensor,
}

impl Memory {
    pub fn new(key_heads: usize, context: usize, size: usize) -> Result<Self> {
        if !size.is_multiple_of(LANES) {
            bail!("a head size of {size} is not supported");
        }
        let zeros = || Tensor::zeros((key_heads, context, size), DType::F32, &Device::Cpu);
        Ok(Self { keys: zeros()?, values: zeros()? })
    }

    /// Stores tensors of shape `(tokens, key heads, head size)` from position `start` on.
    pub fn write(&mut self, keys: &Tensor, values: &Tensor, start: usize) -> Result<()> {
        self.keys.slice_set(&keys.transpose(0, 1)?.contiguous()?, 1, start)?;
        self.values.slice_set(&values.transpose(0, 1)?.contiguous()?, 1, start)
    }

    /// From the queries at `start` on, `(tokens, heads, head size)`, to `(tokens, heads * head size)`.
    pub fn attend(&self, queries: &Tensor, start: usize) -> Result<Tensor> {
        match queries.dim(0)? {
            1 => self.attend_one(queries, start + 1),
            _ => self.attend_many(queries, start),
        }
    }

    fn attend_many(&self, queries: &Tensor, start: usize) -> Result<Tensor> {
        let (tokens, heads, size) = queries.dims3()?;
        let (key_heads, seen) = (self.keys.dim(0)?, start + tokens);
        // The heads that share a key head become rows of one matrix, so no key is copied.
        let queries = queries.transpose(0, 1)?.reshape((key_heads, (), size))?;
        let scores = queries.matmul(&self.keys.narrow(1, 0, seen)?.t()?)?;
        let mut scores = scores.flatten_all()?.to_vec1::<f32>()?;
        for (row, at) in scores.chunks_exact_mut(seen).zip((start..seen).cycle()) {
            row[at + 1..].fill(f32::NEG_INFINITY);
        }
        let scores = Tensor::from_vec(scores, (key_heads, (), seen), &Device::Cpu)?;
        let mixed = softmax_last_dim(&scores)?.matmul(&self.values.narrow(1, 0, seen)?)?;
        mixed.reshape((heads, tokens, size))?.transpose(0, 1)?.reshape((tokens, heads * size))
    }

    /// For so few rows, candle's matmul spends more time on setting up than on arithmetic.
    fn attend_one(&self, queries: &Tensor, seen: usize) -> Result<Tensor> {
        let (key_heads, context, size) = self.keys.dims3()?;
        let group = queries.dim(1)? / key_heads;
        let queries = queries.flatten_all()?.to_vec1::<f32>()?;
        let (keys, values) = (self.keys.storage_and_layout().0, self.values.storage_and_layout().0);
        let (keys, values) = (floats(&keys)?, floats(&values)?);
        let mut mixed = vec![0.0; queries.len()];
        let heads = queries.chunks(size).zip(mixed.chunks_mut(size));
        in_parallel(heads.enumerate(), |(head, (query, mixed))| {
            let first = head / group * context * size;
            let own = first..first + seen * size;
            mix(query, &keys[own.clone()], &values[own], mixed);
        });
        Tensor::from_vec(mixed, (1, queries.len()), &Device::Cpu)
    }
}

fn floats(storage: &Storage) -> Result<&[f32]> {
    match storage {
        Storage::Cpu(storage) => storage.as_slice(),
        _ => bail!("the tensor is not in main memory"),
    }
}

/// Adds the values to `mixed`, weighted by the softmax of how well their keys match `query`.
fn mix(query: &[f32], keys: &[f32], values: &[f32], mixed: &mut [f32]) {
    let mut weights: Vec<f32> = keys.chunks_exact(query.len()).map(|key| dot(query, key)).collect();
    let best = weights.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    weights.iter_mut().for_each(|weight| *weight = (*weight - best).exp());
    let total: f32 = weights.iter().sum();
    for (weight, value) in weights.iter().zip(values.chunks_exact(query.len())) {
        let share = weight / total;
        mixed.iter_mut().zip(value).for_each(|(sum, value)| *sum += share * value);
    }
}

fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (left, right) in left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum()
}
