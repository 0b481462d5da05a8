//! For tests: a Granite with two small layers of seeded random weights.

use std::collections::HashMap;

use candle_core::safetensors::{self, BufferedSafetensors};
use candle_core::{DType, Device, Shape, Tensor};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::network::{Config, Network};

pub fn config() -> Config {
    let config = json!({
        "hidden_size": 48, "shared_intermediate_size": 80, "rope_theta": 10000, "num_hidden_layers": 2,
        "num_attention_heads": 6, "num_key_value_heads": 2, "max_position_embeddings": 128,
        "rms_norm_eps": 1e-5, "attention_multiplier": 0.5, "embedding_multiplier": 3,
        "residual_multiplier": 0.7, "logits_scaling": 4,
    });
    serde_json::from_value(config).unwrap()
}

/// As a safetensors file.
pub fn weights() -> Vec<u8> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut tensors = HashMap::new();
    let mut add = |name: &str, shape: &[usize]| {
        let shape = Shape::from(shape);
        let bound: f32 = if shape.rank() == 1 { 1.5 } else { 0.3 };
        let values = (0..shape.elem_count()).map(|_| random.random_range(-bound..bound)).collect();
        let tensor = Tensor::from_vec::<_, f32>(values, shape, &Device::Cpu).unwrap();
        tensors.insert(format!("model.{name}.weight"), tensor.to_dtype(DType::BF16).unwrap());
    };
    add("embed_tokens", &[152, 48]);
    add("norm", &[48]);
    for layer in 0..2 {
        for (part, shape) in [
            ("input_layernorm", &[48][..]),
            ("self_attn.q_proj", &[48, 48]),
            ("self_attn.k_proj", &[16, 48]),
            ("self_attn.v_proj", &[16, 48]),
            ("self_attn.o_proj", &[48, 48]),
            ("post_attention_layernorm", &[48]),
            ("shared_mlp.input_linear", &[160, 48]),
            ("shared_mlp.output_linear", &[48, 80]),
        ] {
            add(&format!("layers.{layer}.{part}"), shape);
        }
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    safetensors::save(&tensors, file.path()).unwrap();
    std::fs::read(file.path()).unwrap()
}

pub fn network(context: usize) -> Network {
    Network::load(&config(), &BufferedSafetensors::new(weights()).unwrap(), context).unwrap()
}
