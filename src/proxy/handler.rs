//! Answers an MCP client's requests.

// Logging and `resources/subscribe` belong to the older protocols, which most servers speak.
#![expect(deprecated)]

use std::sync::atomic::Ordering;

use rmcp::model::*;
use rmcp::service::{NotificationContext, RequestContext, SubscriptionContext};
use rmcp::{ErrorData, Peer, RoleClient, RoleServer, ServerHandler, ServiceError};
use tokio::sync::broadcast::error::RecvError;

use super::{Proxy, listed};
use crate::model::Call;
use crate::server::http::Served;
use crate::text;
use crate::tools::{Output, Routed};

type Context = RequestContext<RoleServer>;
type Answer<T> = Result<T, ErrorData>;
type Page = Option<PaginatedRequestParams>;

impl Served for Proxy {
    /// Any of them may reach the user's data.
    fn needing_a_token(&self) -> Option<String> {
        Some(self.variant().name.clone())
    }
}

fn refusal(why: String) -> CallToolResponse {
    CallToolResult::error(vec![ContentBlock::text(why)]).into()
}

impl Proxy {
    /// Passes a request on to the only server.
    async fn ask<T, F>(
        &self,
        context: Context,
        request: impl FnOnce(Peer<RoleClient>) -> F,
    ) -> Answer<T>
    where
        F: Future<Output = Result<T, ServiceError>>,
    {
        let failed = |why: String| {
            ErrorData::internal_error(self.open.servers.secrets().redacted(why), None)
        };
        let peer =
            self.open.servers.only_peer().await.map_err(|error| failed(error.to_string()))?;
        let peer = peer.ok_or_else(|| {
            ErrorData::new(ErrorCode::METHOD_NOT_FOUND, "only tools are served", None)
        })?;
        match context.ct.run_until_cancelled(request(peer)).await {
            Some(Ok(answer)) => Ok(answer),
            Some(Err(ServiceError::McpError(error))) => Err(error),
            Some(Err(error)) => Err(failed(error.to_string())),
            None => Err(failed("cancelled".to_owned())),
        }
    }

    async fn relay(&self, call: &Routed<'_>, context: &Context) -> anyhow::Result<Output> {
        let _turn = match call.tool().is_harmless() {
            true => (Some(self.order.read().await), None),
            false => (None, Some(self.order.write().await)),
        };
        let mut progress = self.notifications.follow_a_call();
        let mut output =
            std::pin::pin!(self.open.servers.relay(call.tool(), &call.arguments, &progress.token));
        let tell = async |mut report: ProgressNotificationParam| {
            if let Some(token) = context.meta.get_progress_token() {
                report.progress_token = token;
                let _client_has_left = context.peer.notify_progress(report).await;
            }
        };
        loop {
            tokio::select! {
                biased;
                Some(report) = progress.reports.recv() => tell(report).await,
                output = &mut output => return output,
            }
        }
    }
}

/// A client's `_meta` is about its own session.
macro_rules! without_meta {
    ($request:ident) => {{
        let mut request = $request;
        request.meta = None;
        request
    }};
}

fn page(request: Page) -> Page {
    request.map(|request| without_meta!(request))
}

impl ServerHandler for Proxy {
    fn get_info(&self) -> ServerConfig {
        let mut own =
            ServerCapabilities::builder().enable_tools().enable_tool_list_changed().build();
        if let Some(theirs) = self.capabilities.clone() {
            (own.resources, own.prompts, own.completions, own.logging) =
                (theirs.resources, theirs.prompts, theirs.completions, theirs.logging);
        }
        let mut info = ServerConfig::new(own)
            .with_server_info(Implementation::new("callgauge", env!("CARGO_PKG_VERSION")));
        info.instructions =
            self.variant().instructions.text(self.open.instructions.as_deref()).map(str::to_owned);
        info
    }

    async fn list_tools(&self, _: Page, _: Context) -> Answer<ListToolsResult> {
        Ok(ListToolsResult::with_all_items(listed(&*self.toolbox().await)))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: Context,
    ) -> Answer<CallToolResponse> {
        let toolbox = self.toolbox().await;
        let call = Call {
            id: String::new(),
            name: request.name.into(),
            arguments: request.arguments.unwrap_or_default(),
        };
        let Some(routed) = toolbox.route(&call) else {
            let name = text::line(&call.name, 80);
            let hint = text::suggest(&name, toolbox.specs().iter().map(|spec| &*spec.name));
            return Err(ErrorData::invalid_params(format!("no tool `{name}`; {hint}"), None));
        };
        let invalid = self.open.scenario.validate.then(|| routed.refusal()).flatten();
        if let Some(why) = invalid.or_else(|| {
            self.has_gaps.load(Ordering::Relaxed).then(|| routed.would_write_a_gap())?
        }) {
            return Ok(refusal(why));
        }
        let Output { mut result, code, .. } =
            match context.ct.run_until_cancelled(self.relay(&routed, &context)).await {
                Some(Ok(output)) => output,
                Some(Err(error)) => return Ok(refusal(error.to_string())),
                None => return Ok(refusal("the call was cancelled".to_owned())),
            };
        if self.variant().sanitize && !toolbox.reads_for_editing(routed.tool()) {
            self.sanitize(&mut result);
        }
        match (code, result.content.first()) {
            (Some(code), Some(ContentBlock::Text(said))) => {
                Err(ErrorData::new(code, said.text.clone(), result.structured_content))
            }
            _ => Ok(result.into()),
        }
    }

    async fn list_resources(&self, request: Page, context: Context) -> Answer<ListResourcesResult> {
        self.ask(context, async |peer| peer.list_resources(page(request)).await).await
    }

    async fn list_resource_templates(
        &self,
        request: Page,
        context: Context,
    ) -> Answer<ListResourceTemplatesResult> {
        self.ask(context, async |peer| peer.list_resource_templates(page(request)).await).await
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: Context,
    ) -> Answer<ReadResourceResponse> {
        self.ask(context, async |peer| peer.read_resource(without_meta!(request)).await)
            .await
            .map(Into::into)
    }

    async fn subscribe(&self, request: SubscribeRequestParams, context: Context) -> Answer<()> {
        self.ask(context, async |peer| peer.subscribe(without_meta!(request)).await).await
    }

    async fn unsubscribe(&self, request: UnsubscribeRequestParams, context: Context) -> Answer<()> {
        self.ask(context, async |peer| peer.unsubscribe(without_meta!(request)).await).await
    }

    async fn list_prompts(&self, request: Page, context: Context) -> Answer<ListPromptsResult> {
        self.ask(context, async |peer| peer.list_prompts(page(request)).await).await
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        context: Context,
    ) -> Answer<GetPromptResponse> {
        self.ask(context, async |peer| peer.get_prompt(without_meta!(request)).await)
            .await
            .map(Into::into)
    }

    async fn complete(
        &self,
        request: CompleteRequestParams,
        context: Context,
    ) -> Answer<CompleteResult> {
        self.ask(context, async |peer| peer.complete(without_meta!(request)).await).await
    }

    async fn set_level(&self, request: SetLevelRequestParams, context: Context) -> Answer<()> {
        self.ask(context, async |peer| peer.set_level(without_meta!(request)).await).await
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        let (mut said, peer) = (self.notifications.subscribe(), context.peer);
        tokio::spawn(async move {
            loop {
                match said.recv().await {
                    Ok(notification)
                        if peer.send_notification(notification.clone()).await.is_ok() => {}
                    Err(RecvError::Lagged(_)) => {}
                    _ => return,
                }
            }
        });
    }

    fn accepted_subscription_filter(
        &self,
        requested: &SubscriptionFilter,
    ) -> Option<SubscriptionFilter> {
        let mut lists = requested.clone();
        lists.resource_subscriptions = None;
        Some(lists)
    }

    async fn listen(&self, context: SubscriptionContext) -> Answer<()> {
        let mut said = self.notifications.subscribe();
        loop {
            tokio::select! {
                () = context.cancelled() => return Ok(()),
                // The sink refuses what the client did not ask for.
                notification = said.recv() => if let Ok(notification) = notification {
                    drop(context.sink().send(notification).await);
                },
            }
        }
    }
}
