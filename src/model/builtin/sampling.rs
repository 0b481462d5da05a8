//! How the next token is chosen, from `--temperature` and `--option`.

use anyhow::{Context, bail};
use candle_core::{Error, Tensor};
use candle_nn::ops::softmax_last_dim;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde_json::{Map, Value};

use crate::model::Tuning;
use crate::text;

/// Below this, dividing by the temperature overflows, and the choice is greedy anyway.
const COLDEST: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    pub temperature: f64,
    pub top_k: Option<usize>,
    pub top_p: Option<f64>,
}

pub struct Sampler {
    sampling: Sampling,
    random: ChaCha8Rng,
}

impl Sampler {
    pub fn new(sampling: Sampling, seed: u64) -> Self {
        Self { sampling, random: ChaCha8Rng::seed_from_u64(seed) }
    }

    pub fn sample(&mut self, logits: &Tensor) -> candle_core::Result<u32> {
        let Sampling { temperature, top_k, top_p } = self.sampling;
        if temperature < COLDEST {
            return logits.argmax(0)?.to_scalar();
        }
        let chances = softmax_last_dim(&(logits / temperature)?)?.to_vec1::<f32>()?;
        let mut tokens = Vec::from_iter((0..).zip(chances));
        let likeliest_first = |a: &(u32, f32), b: &(u32, f32)| b.1.total_cmp(&a.1);
        if let Some(k) = top_k.filter(|&k| k < tokens.len()) {
            tokens.select_nth_unstable_by(k, likeliest_first);
            tokens.truncate(k);
        }
        if let Some(mut left) = top_p {
            tokens.sort_unstable_by(likeliest_first);
            tokens.retain(|&(_, chance)| {
                let is_needed = left > 0.0;
                left -= f64::from(chance);
                is_needed
            });
        }
        Ok(tokens.choose_weighted(&mut self.random, |it| it.1).map_err(Error::wrap)?.0)
    }
}

pub fn from_tuning(tuning: &Tuning) -> anyhow::Result<Sampling> {
    let (mut top_k, mut top_p) = (None, None);
    for (key, value) in &tuning.options {
        let wants = |what| format!("--option {key} must be {what}, not {value}");
        match key.as_str() {
            "top_k" => {
                let k =
                    value.as_u64().with_context(|| wants("a whole number, or 0 for no limit"))?;
                top_k = (k > 0).then_some(k as usize);
            }
            "top_p" => {
                let p = value.as_f64().filter(|p| *p > 0.0 && *p <= 1.0);
                top_p = Some(p.with_context(|| wants("above 0 and at most 1"))?);
            }
            _ => bail!(
                "the builtin model has no --option `{}`; it takes top_k and top_p",
                text::line(key, 40)
            ),
        }
    }
    Ok(Sampling { temperature: tuning.temperature, top_k, top_p })
}

pub fn in_force(tuning: &Tuning) -> Map<String, Value> {
    let mut options = Map::from_iter([("temperature".to_owned(), tuning.temperature.into())]);
    options.extend(tuning.options.clone());
    options
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use candle_core::Device;
    use serde_json::json;

    use super::*;

    fn sampling(temperature: f64, options: Value) -> anyhow::Result<Sampling> {
        let options = serde_json::from_value(options).unwrap();
        from_tuning(&Tuning { temperature, context: None, options, timeout: Duration::MAX })
    }

    #[test]
    fn tokens_are_drawn_by_their_chances_within_the_limits() {
        let logits = Tensor::new(&[0.1f32, 0.4, 0.2, 0.3].map(f32::ln), &Device::Cpu).unwrap();
        for (temperature, options, shares) in [
            (0.0, json!({"top_k": 3, "top_p": 0.9}), [0.0, 1.0, 0.0, 0.0]),
            (1.0, json!({"top_k": 0}), [0.1, 0.4, 0.2, 0.3]),
            (0.5, json!({"top_k": 4}), [0.03, 0.53, 0.13, 0.3]),
            (1.0, json!({"top_k": 3}), [0.0, 0.44, 0.22, 0.33]),
            (1.0, json!({"top_p": 0.5}), [0.0, 0.57, 0.0, 0.43]),
            (1.0, json!({"top_k": 3, "top_p": 0.3}), [0.0, 1.0, 0.0, 0.0]),
        ] {
            let mut sampler = Sampler::new(sampling(temperature, options).unwrap(), 1);
            let mut drawn = [0.0f64; 4];
            for _ in 0..2000 {
                drawn[sampler.sample(&logits).unwrap() as usize] += 1.0 / 2000.0;
            }
            let is_near = |(a, b): (&f64, f64)| (a - b).abs() < 0.04 && (*a == 0.0) == (b == 0.0);
            assert!(drawn.iter().zip(shares).all(is_near), "{drawn:?} is not {shares:?}");
        }
    }

    #[test]
    fn unknown_options_and_bad_values_are_refused_by_name() {
        for (options, cause) in [
            (json!({"min_p": 0.1}), "no --option `min_p`; it takes top_k and top_p"),
            (json!({"top_k": 1.5}), "top_k must be a whole number"),
            (json!({"top_p": 90}), "top_p must be above 0 and at most 1, not 90"),
        ] {
            let error = sampling(0.0, options).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
