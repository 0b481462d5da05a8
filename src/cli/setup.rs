//! What every command that asks a model or starts servers does first.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use serde_json::{Map, Value};

use super::Stop;
use super::status::Status;
use crate::model::{self, Access, DownloadStep, ModelName};
use crate::record::Settings;
use crate::runner::{SetupError, TestedModel};

use crate::text;
use crate::tools::{Observer, Secrets};

/// Options that have a flag of their own, which the run file and the gate rely on.
const HAS_A_FLAG: [(&str, &str); 8] = [
    ("temperature", "--temperature"),
    ("seed", "--seed"),
    ("num_ctx", "--context"),
    ("num_predict", "--max-tokens"),
    ("max_tokens", "--max-tokens"),
    ("max_completion_tokens", "--max-tokens"),
    ("n_predict", "--max-tokens"),
    ("think", "--think"),
];

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Models")]
pub struct ModelArgs {
    /// NAME (Ollama at OLLAMA_HOST), NAME@URL (another Ollama, or an OpenAI-compatible server if
    /// URL ends in /v1) or builtin. May be repeated
    #[arg(short, long = "model", value_name = "MODEL", value_delimiter = ',')]
    pub models: Vec<ModelName>,
    /// Download models that Ollama does not have
    #[arg(long)]
    pub pull: bool,
    /// The variable that holds an OpenAI-compatible server's key; VAR@URL where there are several
    #[arg(long, value_name = "VAR")]
    pub api_key_env: Vec<String>,
    /// The context in tokens [default: 8192]
    #[arg(long, value_name = "TOKENS", value_parser = clap::value_parser!(u32).range(1..))]
    pub context: Option<u32>,
    /// A sampling option for the backend, such as top_p=0.9. May be repeated
    #[arg(long = "option", value_name = "KEY=VALUE", value_parser = option)]
    pub options: Vec<(String, Value)>,
    /// The longest wait for one reply; a shorter one also limits a tool call
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = text::duration)]
    pub timeout: Duration,
}

fn option(text: &str) -> Result<(String, Value), String> {
    let (key, value) =
        text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or("write KEY=VALUE")?;
    let is_left_out = value == "null" && ["temperature", "seed", "max_tokens"].contains(&key);
    if let Some((_, flag)) = HAS_A_FLAG.iter().find(|(name, _)| *name == key && !is_left_out) {
        return Err(format!("use {flag} for that"));
    }
    if ["model", "messages", "tools", "tool_choice", "stream", "n"].contains(&key) {
        return Err(format!("`{key}` is no sampling option"));
    }
    let number =
        value.parse::<f64>().ok().and_then(serde_json::Number::from_f64).map(Value::Number);
    Ok(match serde_json::from_str(value).ok().or(number).unwrap_or_else(|| Value::from(value)) {
        Value::String(stop) if key == "stop" => (key.to_owned(), [stop].into()),
        value => (key.to_owned(), value),
    })
}

impl ModelArgs {
    pub fn settings(&self) -> Settings {
        let mut options: Map<String, Value> = self.options.iter().cloned().collect();
        options.sort_keys();
        Settings { context: self.context, options, timeout: self.timeout, ..Settings::default() }
    }

    /// Checks every model before any is asked. None is loaded yet.
    pub async fn connect(
        &self,
        settings: &Settings,
        status: &Status,
    ) -> Result<Vec<TestedModel>, Stop> {
        let tuning = settings.tuning();
        let mut connected = Vec::new();
        for (name, key) in self.models.iter().zip(self.keys()?) {
            let download = |step: DownloadStep<'_>| status.download(&step);
            let access = Access {
                pull: self.pull,
                key,
                download: &download,
                warn: &|text| status.warn(text),
            };
            let model = model::connect(name, &tuning, &access).await;
            status.end_download();
            connected.push(model.map_err(|error| {
                if error.is::<model::BadSetting>() {
                    error.into()
                } else {
                    Stop::not_measured(error)
                }
            })?);
        }
        Ok(TestedModel::all(connected)?)
    }

    /// Each model's key. A key goes to one server only.
    pub fn keys(&self) -> Result<Vec<Option<String>>> {
        let origin = |name: &ModelName| match name {
            ModelName::OpenAi { url, .. } => Some(url.origin()),
            _ => None,
        };
        let mut keys = vec![None; self.models.len()];
        for given in &self.api_key_env {
            let (variable, url) = given.split_once('@').unwrap_or((given, ""));
            let wanted = url.parse::<reqwest::Url>().ok().map(|url| url.origin());
            let is_meant = |found: &_| url.is_empty() || wanted.as_ref() == Some(found);
            let mut servers: Vec<_> =
                self.models.iter().filter_map(origin).filter(is_meant).collect();
            servers.dedup();
            let [server] = &servers[..] else {
                bail!(
                    "--api-key-env must fit exactly one OpenAI-compatible server (NAME@URL/v1); with several, write VAR@URL"
                );
            };
            // The text given may be the key itself, so it is not repeated.
            let Some(key) = std::env::var(variable).ok().filter(|key| !key.trim().is_empty())
            else {
                bail!(
                    "the variable that --api-key-env names is not set; give its name, and not the key"
                );
            };
            Secrets::of_process().add(&key);
            for (slot, _) in keys
                .iter_mut()
                .zip(&self.models)
                .filter(|(_, name)| origin(name).as_ref() == Some(server))
            {
                *slot = Some(key.trim().to_owned());
            }
        }
        Ok(keys)
    }
}

/// What to say to someone who named no model.
pub async fn no_model() -> Stop {
    let installed = match model::tool_callers().await {
        Ok(names) if names.is_empty() => {
            "Ollama has no model that can call tools; try `-m granite4:350m --pull`.".to_owned()
        }
        Ok(names) => format!("These installed models can call tools:\n  {}", names.join("\n  ")),
        Err(_) => {
            "Ollama does not answer; start it with `ollama serve` to use its models.".to_owned()
        }
    };
    anyhow!("name a model with -m.\n{installed}\n`-m builtin` needs no server, and downloads 0.7 GB once.").into()
}

pub fn setup_failed(error: SetupError) -> Stop {
    match error {
        SetupError::Scenario(error) => error.into(),
        SetupError::Server(error) => Stop::not_measured(error),
    }
}
