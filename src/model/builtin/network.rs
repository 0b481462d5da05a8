//! Granite's forward pass. It computes what candle-transformers' `granitemoehybrid` does, but
//! with a faster [`Linear`] and a [`Memory`] that is updated in place.

use candle_core::safetensors::BufferedSafetensors;
use candle_core::{DType, Device, Result, Tensor};
use candle_nn::ops::{rms_norm, swiglu};
use candle_nn::rotary_emb::rope_thd;

use super::attention::Memory;
use super::linear::{Linear, Matrix};

/// What is needed of the model's `config.json`.
#[derive(Clone, serde::Deserialize)]
pub struct Config {
    pub max_position_embeddings: usize,
    hidden_size: usize,
    shared_intermediate_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: usize,
    num_key_value_heads: usize,
    rms_norm_eps: f32,
    rope_theta: f32,
    attention_multiplier: f32,
    embedding_multiplier: f32,
    residual_multiplier: f32,
    logits_scaling: f32,
}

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
        let (width, mlp_width) = (config.hidden_size, config.shared_intermediate_size);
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
                memory: Memory::new(config.num_key_value_heads, context, head_size(config))?,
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
        let (epsilon, share) = (config.rms_norm_eps, f64::from(config.residual_multiplier));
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
        let (heads, key_heads) = (config.num_attention_heads, config.num_key_value_heads);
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
    use super::super::tiny;
    use super::*;

    /// Every 30th logit is from `granitemoehybrid` of candle-transformers 0.11.1, which read the
    /// tokens up to the step's end at once.
    #[test]
    fn steps_of_any_length_at_any_offset_agree_with_candles_model() -> Result<()> {
        let tokens: Vec<u32> = (0..100).map(|i| i * 37 % 101).collect();
        let mut network = tiny::network(tokens.len());
        for (step, candles) in [
            (0..1, [-0.4242, -0.1565, 0.0151, -0.0678, 0.2256, -0.2855]),
            (1..9, [-0.4715, 0.0210, 0.1187, -0.1627, -0.0915, -0.6655]),
            (9..10, [0.1185, 0.0863, 0.4227, -0.0757, 0.1714, 0.3137]),
            (10..100, [0.1631, 0.0402, 0.0802, 0.1154, 0.1018, -0.2647]),
            (4..7, [-0.5500, 0.0461, 0.1468, -0.5581, 0.0059, -0.2867]),
            (7..8, [0.1676, 0.0510, 0.3306, 0.0661, -0.1060, -0.0767]),
            (0..20, [-0.3268, -0.0459, -0.0553, -0.6560, 0.2110, -0.1185]),
        ] {
            let state = network.step(&tokens[step.clone()], step.start)?;
            let logits = network.logits(&state)?.to_vec1::<f32>()?;
            for (ours, candles) in logits.iter().step_by(30).zip(candles) {
                assert!((ours - candles).abs() < 1e-4, "tokens {step:?}: {ours} is not {candles}");
            }
        }
        Ok(())
    }
}
