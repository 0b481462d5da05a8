//! Reads what a case says before its first reply: a `prompt`, or `messages`.

use anyhow::Result;
use serde_json::{Map, Value};

use super::grading::Grading;
use super::lenient::Text;
use super::source::Place;
use super::wire::{self, Speaker};
use super::yaml::typed;
use crate::model::{Call, Message, Role};

/// `place` has the keys.
pub fn read(
    prompt: Option<Text>,
    messages: Option<Vec<wire::Message>>,
    grading: Grading,
    place: &Place,
) -> Result<Vec<Message>> {
    let list = place.key("messages");
    let written = match (prompt, messages) {
        (Some(prompt), None) => return Ok(vec![Message::new(Role::User, prompt.0)]),
        (None, Some(messages)) => messages,
        (Some(_), Some(_)) => return Err(list.key_error("give `prompt` or `messages`, not both")),
        (None, None) => return Err(place.error("`prompt` is missing")),
    };
    let (mut messages, mut unanswered) = (Vec::new(), Vec::<Call>::new());
    let no_result =
        |call: &Call| format!("the call of `{}` has no message with `role: tool`", call.name);
    for (at, written) in written.into_iter().enumerate() {
        let place = list.index(at);
        let role = match written.role {
            Speaker::System => Role::System,
            Speaker::User => Role::User,
            Speaker::Assistant => Role::Assistant,
            Speaker::Tool => Role::Tool,
        };
        let content = match written.content {
            None if written.tool_calls.is_some() => String::new(),
            None => return Err(place.error("`content` is missing")),
            Some(data) if role == Role::Tool && !data.is_string() => data.to_string(),
            Some(text) => typed::<Text>(&text, &place.key("content"))?.0,
        };
        if written.tool_calls.is_some() && role != Role::Assistant {
            return Err(place.key("tool_calls").key_error("only an assistant has `tool_calls`"));
        }
        if role == Role::Tool {
            let is_it =
                |call: &Call| written.tool_call_id.as_ref().is_none_or(|id| id.0 == call.id);
            let at = unanswered.iter().position(is_it);
            let at = at.ok_or_else(|| place.error("no call before it awaits this result"))?;
            messages.push(Message::result(&unanswered.remove(at), content));
            continue;
        }
        if let Some(call) = unanswered.first() {
            return Err(place.error(no_result(call)));
        }
        for (number, call) in written.tool_calls.unwrap_or_default().0.into_iter().enumerate() {
            let place = place.key("tool_calls").index(number).key("function").key("arguments");
            let id = call.id.map_or_else(|| format!("call_{at}_{number}"), |id| id.0);
            let arguments = arguments(call.function.arguments, &place)?;
            unanswered.push(Call { id, name: call.function.name, arguments });
        }
        messages.push(Message { calls: unanswered.clone(), ..Message::new(role, content) });
    }
    // BFCL's questions may end with anyone's message.
    let may_end =
        |last: &Message| grading == Grading::Bfcl || matches!(last.role, Role::User | Role::Tool);
    match unanswered.first() {
        Some(call) => Err(list.key_error(no_result(call))),
        None if messages.last().is_some_and(may_end) => Ok(messages),
        None => {
            Err(list.key_error("`messages` must end with one from the user, or a tool's result"))
        }
    }
}

fn arguments(written: Option<Value>, place: &Place) -> Result<Map<String, Value>> {
    match written {
        None => Ok(Map::new()),
        Some(Value::String(json)) => serde_json::from_str(&json)
            .map_err(|error| place.error(format_args!("this is no JSON object: {error}"))),
        Some(other) => typed(&other, place),
    }
}
