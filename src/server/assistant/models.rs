//! The models that do the work. Each is looked up at its first call, so that the server starts
//! while its backend is down.

use std::sync::Arc;

use tokio::sync::Mutex;

use crate::model::{self, Access, Model, ModelName, Tuning};
use crate::server::Failure;
use crate::text;

/// The model that the user named, and how to reach it.
#[derive(Clone)]
pub struct AssistantModel {
    pub name: ModelName,
    pub tuning: Tuning,
    /// The bearer token of its server.
    pub key: Option<String>,
    pub pull: bool,
}

impl AssistantModel {
    /// At temperature zero, small models repeat themselves in long prose.
    const TEMPERATURE: f64 = 0.2;

    pub fn new(name: ModelName) -> Self {
        let tuning = Tuning { temperature: Self::TEMPERATURE, ..Tuning::default() };
        Self { name, tuning, key: None, pull: false }
    }

    /// Whether its server is reached with a key or a login of the user's.
    pub fn has_key(&self) -> bool {
        let address = match &self.name {
            ModelName::Builtin => String::new(),
            ModelName::Ollama { url: None, .. } => std::env::var("OLLAMA_HOST").unwrap_or_default(),
            ModelName::Ollama { url: Some(url), .. } | ModelName::OpenAi { url, .. } => {
                url.to_string()
            }
        };
        self.key.is_some() || address.contains(['@', '?']) || address.contains("ollama.com")
    }
}

pub enum Choice {
    Usual,
    Code,
    /// By the caller, who is a model and not the user.
    Named(String),
}

pub struct Models {
    usual: Option<AssistantModel>,
    code: Option<ModelName>,
    connected: Mutex<Vec<(ModelName, Arc<dyn Model>)>>,
}

impl Models {
    pub fn new(usual: Option<AssistantModel>, code: Option<ModelName>) -> Self {
        Self { usual, code, connected: Mutex::default() }
    }

    pub async fn get(&self, choice: Choice) -> Result<Arc<dyn Model>, Failure> {
        let Some(usual) = &self.usual else {
            return Err(Failure::unavailable(
                "no model is named; pass -m, or in a scenario give the server `model:` or the \
                 tool `returns:`",
            ));
        };
        let code = self.code.as_ref().unwrap_or(&usual.name);
        let name = match choice {
            Choice::Usual => usual.name.clone(),
            Choice::Code => code.clone(),
            Choice::Named(name) => match [&usual.name, code]
                .into_iter()
                .find(|known| known.short() == name.strip_suffix(":latest").unwrap_or(&name))
            {
                Some(known) => known.clone(),
                None => beside(&usual.name, name)?,
            },
        };
        let is_the_users = name == usual.name || name == *code;

        let mut connected = self.connected.lock().await;
        if let Some((_, model)) = connected.iter().find(|(known, _)| *known == name) {
            return Ok(Arc::clone(model));
        }
        let access = Access {
            pull: usual.pull && is_the_users,
            key: usual.key.clone().filter(|_| name.public_url() == usual.name.public_url()),
            download: &|_| {},
            warn: &|_| {},
        };
        match model::connect_for_words(&name, &usual.tuning, &access).await {
            Ok(model) => Ok(Arc::clone(&connected.push_mut((name, model.into())).1)),
            Err(error) if is_the_users => Err(Failure::Unavailable(format!("{error:#}"))),
            Err(error) => Err(Failure::Refused(format!(
                "{}; leave `model` out to use {}",
                text::line(&format!("{error:#}"), 400),
                usual.name.short()
            ))),
        }
    }
}

/// Another model of the same server. A caller cannot send the work anywhere else.
fn beside(usual: &ModelName, name: String) -> Result<ModelName, Failure> {
    // Ollama forwards to ollama.com what is asked of such a model.
    let is_remote = [":cloud", "-cloud"].iter().any(|end| name.to_lowercase().ends_with(end));
    match usual {
        _ if is_remote || name.contains("://") => Err("must name a local model, with no address"),
        ModelName::Builtin => Err("must be left out: there is only one"),
        ModelName::Ollama { url, .. } => Ok(ModelName::Ollama { name, url: url.clone() }),
        ModelName::OpenAi { url, .. } => Ok(ModelName::OpenAi { name, url: url.clone() }),
    }
    .map_err(|why| Failure::Refused(format!("`model` {why}")))
}
