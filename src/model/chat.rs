//! What is said to a model and what comes back, the same for every backend.
//! These types are stored in run files: add fields with defaults, and never rename one.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    System,
    User,
    Assistant,
    Tool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub role: Role,
    pub content: String,
    /// What an assistant thought before its calls. Some models need it back.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub thinking: String,
    /// An assistant's calls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<Call>,
    /// For a tool's result, the call that it answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<CallRef>,
}

impl Message {
    pub fn new(role: Role, content: impl Into<String>) -> Self {
        Self {
            role,
            content: content.into(),
            thinking: String::new(),
            calls: Vec::new(),
            answers: None,
        }
    }

    pub fn result(call: &Call, content: impl Into<String>) -> Self {
        let answers = Some(CallRef { id: call.id.clone(), name: call.name.clone() });
        Self { answers, ..Self::new(Role::Tool, content) }
    }
}

/// A call as the model made it, under the names that it was shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// Empty until the chat loop numbers the calls of a backend that gives no ids.
    pub id: String,
    pub name: String,
    pub arguments: Map<String, Value>,
}

impl std::fmt::Display for Call {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.name, Value::Object(self.arguments.clone()))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CallRef {
    pub id: String,
    pub name: String,
}

/// A tool as a model is shown it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    pub parameters: Value,
}

/// Whether a model thinks before it replies, and how hard where it has levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Think {
    /// It replies at once
    #[default]
    Off,
    /// It thinks as much as it likes
    On,
    /// A little
    Low,
    /// Some more
    Medium,
    /// At length
    High,
}

impl Think {
    pub(crate) fn is_on(self) -> bool {
        self != Self::Off
    }
}

/// Receives a reply's words as they are generated.
pub type TextSink<'a> = &'a (dyn Fn(&str) + Sync);

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub messages: &'a [Message],
    pub tools: &'a [ToolSpec],
    pub think: Think,
    pub seed: u32,
    pub max_tokens: u32,
    /// A backend that cannot stream ignores this.
    pub stream: Option<TextSink<'a>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reply {
    /// The words, without thinking and without the calls that were parsed.
    pub content: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub thinking: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<Call>,
    /// The output before any parser touched it, where the backend tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub raw: Option<String>,
    /// The reply hit the token cap, or the backend stopped it for looping.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cut_off: bool,
    /// Why a call that the model wrote could not be parsed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unparsed: Option<String>,
    /// Wall time of the one attempt that gave this reply.
    #[serde(rename = "latency_ms", with = "millis")]
    pub latency: Duration,
    /// Cached tokens included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt_tokens: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply_tokens: Option<u32>,
    /// The time spent on `reply_tokens` alone.
    #[serde(rename = "generation_ms", with = "millis::optional")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generation: Option<Duration>,
    /// Taken from an earlier run, timings and all.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub reused: bool,
    /// It is reused, and was timed with `--jobs`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub under_load: bool,
    /// It was the first of a block of `--until-sure`, and met a cold prompt cache.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cold: bool,
}

impl Reply {
    /// Whether it was the end of the context that cut this reply off, and not `max_tokens`.
    pub fn ran_out_of(&self, context: Option<u32>, max_tokens: u32) -> bool {
        let (Some(prompt), Some(said), Some(context)) =
            (self.prompt_tokens, self.reply_tokens, context)
        else {
            return false;
        };
        self.cut_off
            && said < max_tokens
            && prompt.saturating_add(said) >= context.saturating_sub(1)
    }
}

/// Stores a `Duration` as milliseconds, to the microsecond.
pub mod millis {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn of(duration: Duration) -> f64 {
        duration.as_micros() as f64 / 1000.0
    }

    pub fn serialize<S: Serializer>(duration: &Duration, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_f64(of(*duration))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
        match f64::deserialize(from)? {
            ms if ms >= 0.0 => Ok(Duration::from_micros((ms * 1000.0).round() as u64)),
            _ => Err(D::Error::custom("a negative time")),
        }
    }

    pub mod optional {
        use super::{Deserialize, Deserializer, Duration, Serializer};

        pub fn serialize<S: Serializer>(time: &Option<Duration>, to: S) -> Result<S::Ok, S::Error> {
            serde::Serialize::serialize(&time.map(super::of), to)
        }

        pub fn deserialize<'de, D: Deserializer<'de>>(
            from: D,
        ) -> Result<Option<Duration>, D::Error> {
            #[derive(Deserialize)]
            struct Millis(#[serde(with = "super")] Duration);
            Ok(Option::<Millis>::deserialize(from)?.map(|time| time.0))
        }
    }
}
