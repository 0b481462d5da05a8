//! An MCP server that shows a variant's tools, in front of a scenario's servers. Start from
//! [`Proxy::new`]. [`export`] gives an application the same.

mod export;
mod handler;
mod notifications;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use rmcp::model::{CallToolResult, ContentBlock, ResourceContents, ServerCapabilities};
use tokio::sync::{Mutex, RwLock};

pub use export::export;
pub use notifications::Notifications;

use crate::runner::OpenScenario;
use crate::scenario::{Catalog, Variant};
use crate::tools::fixture::change_texts;
use crate::tools::{Target, Toolbox};

pub struct Proxy {
    /// With one variant.
    pub open: OpenScenario,
    notifications: Arc<Notifications>,
    /// Held while it is renewed, so that calls keep their order.
    toolbox: Mutex<Arc<Toolbox>>,
    /// Of the only server, whose resources and prompts are passed on.
    capabilities: Option<ServerCapabilities>,
    /// Reads share it, and each write has it alone, in the order of their arrival.
    order: RwLock<()>,
    /// The sanitizer has removed something.
    has_gaps: AtomicBool,
}

impl Proxy {
    /// `open` is for real use, and `notifications` its observer.
    pub async fn new(open: OpenScenario, notifications: Arc<Notifications>) -> Result<Self> {
        let variant = &open.scenario.variants[0];
        let (toolbox, mocks) = open.catalog.real_toolbox(variant)?;
        if !mocks.is_empty() {
            open.servers
                .warn(&format!("these are mocks, and are not served: {}", mocks.join(", ")));
        }
        let parts = [
            ("system", variant.own_system().is_some()),
            ("shots", !variant.shots.is_empty()),
            ("think", variant.think.is_some()),
        ];
        let parts = Vec::from_iter(parts.into_iter().filter(|(_, has)| *has).map(|(part, _)| part));
        if !parts.is_empty() {
            open.servers.warn(&format!(
                "`{}` has {}, which MCP cannot carry; `callgauge export` gives that to an application",
                variant.name,
                crate::words::quoted(&parts)
            ));
        }
        let only = open.servers.only_peer().await?.and_then(|peer| peer.peer_info());
        Ok(Self {
            capabilities: only.map(|info| info.capabilities.clone()),
            toolbox: Mutex::new(Arc::new(toolbox)),
            open,
            notifications,
            order: RwLock::default(),
            has_gaps: AtomicBool::default(),
        })
    }

    fn variant(&self) -> &Variant {
        &self.open.scenario.variants[0]
    }

    /// A list that the variant no longer fits is not taken, so that what it fixes or hides stays so.
    async fn toolbox(&self) -> Arc<Toolbox> {
        let mut current = self.toolbox.lock().await;
        if self.notifications.take_change() {
            let renew = async {
                let (served, mut scenario) =
                    (self.open.servers.tools().await?, self.open.scenario.clone());
                scenario.keep_to(&served);
                Catalog::new(&scenario, served)?.real_toolbox(&scenario.variants[0])
            };
            match renew.await {
                Ok((toolbox, _)) => *current = Arc::new(toolbox),
                Err(error) => self.open.servers.warn(&format!(
                    "the tools have changed, and are served as they were: {error:#}"
                )),
            }
        }
        Arc::clone(&current)
    }

    fn sanitize(&self, result: &mut CallToolResult) {
        let clean = |text: &str| {
            let cleaned = self.open.scenario.sanitizer.clean(text);
            self.has_gaps.fetch_or(!cleaned.removals.is_empty(), Ordering::Relaxed);
            cleaned.text.into_owned()
        };
        for block in &mut result.content {
            match block {
                ContentBlock::Text(block) => block.text = clean(&block.text),
                ContentBlock::Resource(block) => {
                    if let ResourceContents::TextResourceContents { text, .. } = &mut block.resource
                    {
                        *text = clean(text);
                    }
                }
                ContentBlock::ResourceLink(link) => {
                    [&mut link.title, &mut link.description]
                        .into_iter()
                        .flatten()
                        .for_each(|it| *it = clean(it));
                }
                _ => {}
            }
        }
        result.structured_content.iter_mut().for_each(|data| change_texts(data, false, &clean));
    }
}

/// Each tool as its server lists it, with the variant's name, description and schema.
fn listed(toolbox: &Toolbox) -> Vec<rmcp::model::Tool> {
    let each = toolbox.routes().filter_map(|(spec, route)| {
        let Target::Server { listed, .. } = &route.tool.target else { return None };
        let mut tool = (**listed).clone();
        tool.name = spec.name.clone().into();
        tool.description = (!spec.description.is_empty()).then(|| spec.description.clone().into());
        tool.input_schema = Arc::new(spec.parameters.as_object().cloned().unwrap_or_default());
        if route.tool.is_harmless() {
            tool.annotations.get_or_insert_default().read_only_hint = Some(true);
        }
        Some(tool)
    });
    each.collect()
}
