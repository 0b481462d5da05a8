//! How the next token is chosen, from `--temperature` and `--option`.

use anyhow::{Context, bail};
use candle_transformers::generation::Sampling;
use serde_json::{Map, Value};

use crate::model::Tuning;
use crate::text;

/// Below this, dividing by the temperature overflows, and the choice is greedy anyway.
const COLDEST: f64 = 1e-6;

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
    let temperature = tuning.temperature;
    Ok(match (top_k, top_p) {
        _ if temperature < COLDEST => Sampling::ArgMax,
        (None, None) => Sampling::All { temperature },
        (Some(k), None) => Sampling::TopK { k, temperature },
        (None, Some(p)) => Sampling::TopP { p, temperature },
        (Some(k), Some(p)) => Sampling::TopKThenTopP { k, p, temperature },
    })
}

pub fn in_force(tuning: &Tuning) -> Map<String, Value> {
    let mut options = Map::from_iter([("temperature".to_owned(), tuning.temperature.into())]);
    options.extend(tuning.options.clone());
    options
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use serde_json::json;

    use super::*;

    fn sampling(temperature: f64, options: Value) -> anyhow::Result<Sampling> {
        let options = serde_json::from_value(options).unwrap();
        from_tuning(&Tuning { temperature, context: None, options, timeout: Duration::MAX })
    }

    #[test]
    fn options_apply_only_above_temperature_zero() {
        let both = json!({"top_k": 40, "top_p": 0.9});
        assert_eq!(sampling(0.0, both.clone()).unwrap(), Sampling::ArgMax);
        let narrowed = Sampling::TopKThenTopP { k: 40, p: 0.9, temperature: 0.7 };
        assert_eq!(sampling(0.7, both).unwrap(), narrowed);
        assert_eq!(sampling(0.7, json!({"top_k": 0})).unwrap(), Sampling::All { temperature: 0.7 });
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
