//! Granite's forward pass. It computes what candle-transformers' `granitemoehybrid` does, but
//! with a faster [`Linear`] and a [`Memory`] that is updated in place.

use candle_core::safetensors::BufferedSafetensors;
use candle_core::{DType, Device, Result, Tensor};
use candle_nn::ops::{rms_norm, swiglu};
use candle_nn::rotary_emb::rope_thd;
pub use candle_transformers::models::granitemoehybrid::GraniteMoeHybridConfig as Config;

use super::attention::Memory;
use super::linear::{Linear, Matrix};

pub struct Network {
    config: Config,
    context: usize,
    /// Also turns the last state into logits.
    embedding: Matrix,
    layers: Vec<Layer>,
    norm: Tensor,
}

struct Layer {
    attention_norm: Tensor,
    query_key_value: Linear,
    attention_out: Linear,
    mlp_norm: Tensor,
    mlp_in: Linear,
    mlp_out: Linear,
    memory: Memory,
}

/// Where a step's tokens stand, in the forms that every layer needs.
struct Place {
    start: usize,
    cos: Tensor,
    sin: Tensor,
}

fn head_size(config: &Config) -> usize {
    config.hidden_size / config.num_attention_heads
}

impl Network {
    pub fn load(config: &Config, weights: &BufferedSafetensors, context: usize) -> Result<Self> {
        let width = config.hidden_size;
        let mlp_width = config.shared_intermediate_size.unwrap_or(config.intermediate_size);
        let vector = |name: &str| weights.load(name, &Device::Cpu)?.to_dtype(DType::F32);
        let layer = |index| {
            let name = |part: &&str| format!("model.layers.{index}.{part}.weight");
            let linear = |parts: &[&str], columns| {
                let names: Vec<String> = parts.iter().map(name).collect();
                Linear::new(Matrix::load(weights, &names, columns)?)
            };
            let projections = ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"];
            Ok(Layer {
                attention_norm: vector(&name(&"input_layernorm"))?,
                query_key_value: linear(&projections, width)?,
                attention_out: linear(&["self_attn.o_proj"], width)?,
                mlp_norm: vector(&name(&"post_attention_layernorm"))?,
                mlp_in: linear(&["shared_mlp.input_linear"], width)?,
                mlp_out: linear(&["shared_mlp.output_linear"], mlp_width)?,
                memory: Memory::new(config.num_key_value_heads(), context, head_size(config))?,
            })
        };
        Ok(Self {
            config: config.clone(),
            context,
            embedding: Matrix::load(weights, &["model.embed_tokens.weight".to_owned()], width)?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?,
            norm: vector("model.norm.weight")?,
        })
    }

    /// In tokens.
    pub fn context(&self) -> usize {
        self.context
    }

    /// Reads `tokens` as following the first `start` tokens that were read before, forgetting any
    /// later ones. Gives the state after the last.
    pub fn step(&mut self, tokens: &[u32], start: usize) -> Result<Tensor> {
        let config = &self.config;
        let place = Place::new(config, start, tokens.len())?;
        let embedded = self.embedding.rows(tokens.iter().map(|&token| token as usize))?;
        let mut state = (embedded * f64::from(config.embedding_multiplier))?;
        let (epsilon, share) = (config.rms_norm_eps as f32, f64::from(config.residual_multiplier));
        for layer in &mut self.layers {
            let input = rms_norm(&state, &layer.attention_norm, epsilon)?;
            state = (state + layer.attend(config, &input, &place)? * share)?;
            let input = rms_norm(&state, &layer.mlp_norm, epsilon)?;
            let gated = swiglu(&layer.mlp_in.apply(&input)?)?;
            state = (state + layer.mlp_out.apply(&gated)? * share)?;
        }
        rms_norm(&state.narrow(0, tokens.len() - 1, 1)?, &self.norm, epsilon)
    }

    /// The scores of each token to come next.
    pub fn logits(&self, state: &Tensor) -> Result<Tensor> {
        self.embedding.apply(state)?.squeeze(0)? / f64::from(self.config.logits_scaling)
    }
}

impl Layer {
    fn attend(&mut self, config: &Config, input: &Tensor, place: &Place) -> Result<Tensor> {
        let (tokens, size) = (input.dim(0)?, head_size(config));
        let (heads, key_heads) = (config.num_attention_heads, config.num_key_value_heads());
        let all = self.query_key_value.apply(input)?.reshape((1, tokens, (), size))?;
        let turn = |part: Tensor| rope_thd(&part.contiguous()?, &place.cos, &place.sin)?.squeeze(0);
        let queries = turn((all.narrow(2, 0, heads)? * f64::from(config.attention_multiplier))?)?;
        let keys = turn(all.narrow(2, heads, key_heads)?)?;
        let values = all.narrow(2, heads + key_heads, key_heads)?.squeeze(0)?;
        self.memory.write(&keys, &values, place.start)?;
        self.attention_out.apply(&self.memory.attend(&queries, place.start)?)
    }
}

impl Place {
    fn new(config: &Config, start: usize, tokens: usize) -> Result<Self> {
        let size = head_size(config);
        let frequency = |i| 1.0 / config.rope_theta.powf(i as f32 / size as f32);
        let angles = (start..start + tokens)
            .flat_map(|at| (0..size).step_by(2).map(move |i| at as f32 * frequency(i)));
        let angles = Tensor::from_iter(angles, &Device::Cpu)?.reshape((tokens, ()))?;
        Ok(Self { start, cos: angles.cos()?, sin: angles.sin()? })
    }
}

#[cfg(test)]
mod tests {
    use candle_nn::VarBuilder;
    use candle_transformers::models::granitemoehybrid::{GraniteMoeHybrid, GraniteMoeHybridCache};

    use super::super::tiny;
    use super::*;

    fn candles_logits(tokens: &[u32]) -> Result<Tensor> {
        let config = tiny::config().into_config(false);
        let weights =
            VarBuilder::from_buffered_safetensors(tiny::weights(), DType::F32, &Device::Cpu);
        let mut cache = GraniteMoeHybridCache::new(false, DType::F32, &config, &Device::Cpu)?;
        let tokens = Tensor::new(tokens, &Device::Cpu)?.unsqueeze(0)?;
        GraniteMoeHybrid::load(weights?, &config)?.forward(&tokens, 0, &mut cache)?.squeeze(0)
    }

    #[test]
    fn steps_of_any_length_at_any_offset_agree_with_candles_model() -> Result<()> {
        let tokens: Vec<u32> = (0..100).map(|i| i * 37 % 101).collect();
        let mut network = tiny::network(tokens.len());
        for step in [0..1, 1..9, 9..10, 10..100, 4..7, 7..8, 0..20] {
            let state = network.step(&tokens[step.clone()], step.start)?;
            let error = (network.logits(&state)? - candles_logits(&tokens[..step.end])?)?;
            let error: f32 = error.abs()?.sum_all()?.to_scalar()?;
            assert!(error < 1e-3, "tokens {step:?} are off by {error}");
        }
        Ok(())
    }
}
