//! What a variant puts before a request: the system prompt with its instructions, and the shots.

use anyhow::Result;
use serde_json::{Map, Value};

use super::lenient::flag;
use super::source::Place;
use super::{Case, Variant, wire};
use crate::model::{Call, CallRef, Message, Role};
use crate::text;
use crate::tools::{Tool, Toolbox};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Instructions {
    #[default]
    None,
    OfServers,
    Text(String),
}

impl Instructions {
    pub(super) fn read(written: &Value, place: &Place) -> Result<Self> {
        match (flag(written), written) {
            (Some(true), _) => Ok(Self::OfServers),
            (Some(false), _) => Ok(Self::None),
            (None, Value::String(text)) => Ok(Self::Text(text.clone())),
            _ => Err(place.error("`instructions` is `true`, for the server's own, or a text")),
        }
    }

    /// `own` are the servers'.
    pub fn text<'a>(&'a self, own: Option<&'a str>) -> Option<&'a str> {
        let text = match self {
            Self::None => None,
            Self::OfServers => own,
            Self::Text(text) => Some(text.as_str()),
        };
        text.map(str::trim).filter(|text| !text.is_empty())
    }
}

#[derive(Clone, Debug)]
pub struct Shot {
    pub place: Place,
    pub(super) written: wire::Shot,
}

impl Shot {
    fn calls(&self) -> impl Iterator<Item = &wire::ShotCall> {
        self.written.calls.iter().flat_map(|list| &list.0)
    }

    /// A shot that a variant would refuse teaches a wrong call.
    pub(super) fn check(&self, toolbox: &Toolbox) -> Result<()> {
        for (at, wire::ShotCall { tool, args, .. }) in self.calls().enumerate() {
            let place = self.place.key("calls").index(at);
            if toolbox.tools().all(|shown| shown.name != *tool) {
                let hint = text::suggest(tool, toolbox.tools().map(|it: &Tool| &*it.name));
                return Err(place
                    .key("tool")
                    .error(format_args!("this variant shows no tool `{tool}`; {hint}")));
            }
            let call = Call {
                id: String::new(),
                name: tool.clone(),
                arguments: args.clone().unwrap_or_default(),
            };
            if let Some(why) =
                toolbox.route(&toolbox.as_shown(&call)).and_then(|call| call.refusal())
            {
                return Err(place.key("args").key_error(format_args!("this call has {why}")));
            }
        }
        Ok(())
    }
}

impl Variant {
    /// Adds its instructions to its system prompt. `own` are the servers'.
    pub fn instruct(&mut self, own: Option<&str>) {
        let parts = Vec::from_iter(
            self.own_system.as_deref().into_iter().chain(self.instructions.text(own)),
        );
        self.system = (!parts.is_empty()).then(|| parts.join("\n\n"));
    }

    /// Without the instructions.
    pub fn own_system(&self) -> Option<&str> {
        self.own_system.as_deref()
    }

    /// As turns, under the names that `toolbox` shows.
    pub fn shots(&self, toolbox: &Toolbox) -> Vec<Message> {
        let mut messages = Vec::new();
        for (number, shot) in self.shots.iter().enumerate() {
            messages.push(Message::new(Role::User, &shot.written.prompt.0));
            for (at, wire::ShotCall { tool, args, returns }) in shot.calls().enumerate() {
                let (id, arguments) =
                    (format!("shot_{number}_{at}"), args.clone().unwrap_or_default());
                let call = toolbox.as_shown(&Call { id, name: tool.clone(), arguments });
                let result = Message::result(
                    &call,
                    returns.as_ref().map_or("ok".to_owned(), text::of_value),
                );
                messages.extend([
                    Message { calls: vec![call], ..Message::new(Role::Assistant, "") },
                    result,
                ]);
            }
            messages.push(Message::new(
                Role::Assistant,
                shot.written.answer.as_ref().map_or("Done.", |it| &it.0),
            ));
        }
        messages
    }

    /// The messages of a trial's first request. Earlier calls go under the names that are shown.
    pub fn opening(&self, case: &Case, paraphrase: usize, toolbox: &Toolbox) -> Vec<Message> {
        let mut messages = case.opening(self.system.as_deref(), paraphrase);
        for message in &mut messages {
            message.calls.iter_mut().for_each(|call| *call = toolbox.as_shown(call));
            if let Some(CallRef { id, name }) = &mut message.answers {
                *name = toolbox
                    .as_shown(&Call { id: id.clone(), name: name.clone(), arguments: Map::new() })
                    .name;
            }
        }
        let after_system = messages.iter().take_while(|it| it.role == Role::System).count();
        messages.splice(after_system..after_system, self.shots(toolbox));
        messages
    }
}
