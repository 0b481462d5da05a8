//! Which model to ask, where, and how.

use std::fmt;
use std::time::Duration;

use super::{Error, Warnings};
use crate::model::{self, Access, ModelName, Think};
use crate::record::Settings;
use crate::runner::TestedModel;
use crate::server::AssistantModel;
use crate::tools::Observer;

/// A model and its settings. A name alone converts into one. Nothing is checked until it is used.
///
/// ```
/// let model = callgauge::Model::new("granite4:350m").host("gpu-box:11434").temperature(0.2);
/// ```
#[derive(Clone)]
#[must_use]
pub struct Model {
    name: String,
    host: Option<String>,
    key: Option<String>,
    pub(super) settings: Settings,
}

/// A model that is ready for [`OpenScenario::trial`](crate::OpenScenario::trial).
pub struct LoadedModel {
    pub(super) inner: TestedModel,
    pub(super) settings: Settings,
    /// How long loading took, where the backend tells.
    pub load_time: Option<Duration>,
    /// What the command would have warned of.
    pub warnings: Vec<String>,
}

impl Model {
    /// `name` is as after `-m`: `NAME` (Ollama at `OLLAMA_HOST`), `NAME@URL` or `builtin`.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), host: None, key: None, settings: Settings::default() }
    }

    /// An Ollama, written as in `OLLAMA_HOST`, or an OpenAI-compatible server's URL that ends in
    /// `/v1`. It takes the place of a URL in the name.
    pub fn host(self, host: impl Into<String>) -> Self {
        Self { host: Some(host.into()), ..self }
    }

    /// A bearer token for the model's host. It goes nowhere else, and into no run file.
    pub fn key(self, key: impl Into<String>) -> Self {
        Self { key: Some(key.into().trim().to_owned()), ..self }
    }

    /// The sampling temperature. The default is 0.
    pub fn temperature(mut self, temperature: f64) -> Self {
        self.settings.temperature = temperature;
        self
    }

    /// The default is [`Think::Off`]. A scenario's variant may override it.
    pub fn think(mut self, think: Think) -> Self {
        self.settings.think = think;
        self
    }

    /// The context in tokens. The default is 8192.
    pub fn context(mut self, tokens: u32) -> Self {
        self.settings.context = Some(tokens);
        self
    }

    /// The cap on one reply. The default is 4096, or 1024 in a trial without thinking.
    pub fn max_tokens(mut self, tokens: u32) -> Self {
        self.settings.max_tokens = Some(tokens);
        self
    }

    /// The longest wait for one reply. The default is ten minutes.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = timeout;
        self
    }

    /// Checks it and loads it, so that no trial pays for that.
    pub async fn load(&self) -> Result<LoadedModel, Error> {
        let warnings = Warnings::default();
        let inner = TestedModel::live(self.connect(&warnings).await?);
        inner.load().await.map_err(Error::unavailable)?;
        let (settings, load_time) = (self.settings.clone(), inner.take_load_time());
        Ok(LoadedModel { inner, settings, load_time, warnings: warnings.take() })
    }

    pub(super) async fn connect_all(
        models: &[Self],
        warnings: &Warnings,
    ) -> Result<(Settings, Vec<TestedModel>), Error> {
        let settings = &models.first().ok_or(Error::invalid("a run needs a model"))?.settings;
        if models.iter().any(|model| model.settings != *settings) {
            return Err(Error::invalid("the models of one run need the same settings"));
        }
        let mut connected = Vec::new();
        for model in models {
            connected.push(model.connect(warnings).await?);
        }
        Ok((settings.clone(), TestedModel::all(connected).map_err(Error::invalid)?))
    }

    fn address(&self) -> Result<ModelName, String> {
        let named: ModelName = self.name.parse()?;
        match (&self.host, named) {
            (None, named) => Ok(named),
            (Some(_), ModelName::Builtin) => Err("`builtin` has no host".to_owned()),
            (Some(host), ModelName::Ollama { name, .. } | ModelName::OpenAi { name, .. }) => {
                format!("{name}@{host}").parse()
            }
        }
    }

    pub(super) fn assistant(&self) -> Result<AssistantModel, Error> {
        let mut assistant =
            AssistantModel { key: self.key.clone(), ..AssistantModel::new(self.checked()?) };
        assistant.tuning.context = self.settings.context;
        assistant.tuning.timeout = self.settings.timeout;
        Ok(assistant)
    }

    fn checked(&self) -> Result<ModelName, Error> {
        let name = self.address().map_err(|why| Error::Invalid(format!("bad model: {why}")))?;
        let Settings { temperature, context, max_tokens, timeout, .. } = self.settings;
        if !(0.0..=100.0).contains(&temperature) {
            return Err(Error::invalid("a temperature is a number from 0 up, such as 0.7"));
        }
        if context == Some(0) || max_tokens == Some(0) || timeout.is_zero() {
            return Err(Error::invalid("`context`, `max_tokens` and `timeout` must be above zero"));
        }
        Ok(name)
    }

    pub(super) async fn connect(
        &self,
        warnings: &Warnings,
    ) -> Result<Box<dyn model::Model>, Error> {
        let name = self.checked()?;
        let access = Access {
            pull: false,
            key: self.key.clone(),
            download: &|_| {},
            warn: &|message| warnings.warn(message),
        };
        model::connect(&name, &self.settings.tuning(), &access).await.map_err(Error::unavailable)
    }
}

impl From<&str> for Model {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl From<String> for Model {
    fn from(name: String) -> Self {
        Self::new(name)
    }
}

/// Leaves out the key, and a password in the URL.
impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Model");
        if let Ok(name) = self.address() {
            fields.field("name", &name.short()).field("host", &name.public_url());
        }
        fields.finish_non_exhaustive()
    }
}
