//! What reaches a model of one variant. A [`LongestRequest`] is the request to render; [`LongestRequest::judge`]
//! turns the backend's answer into a [`Delivery`] and findings.

use std::rc::Rc;

use anyhow::Result;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::findings::Finding;
use super::view::VariantView;
use super::{Findings, Lint};
use crate::model::{
    ChangeKind, Message, Model, ModelError, Rendered, Request, SchemaChange, Think, ToolSpec,
};
use crate::record::Settings;
use crate::scenario::{Case, Catalog, Pattern, Scenario, Variant};
use crate::tools::Toolbox;
use crate::words::quoted;

/// A shorter piece of a description could be in the prompt by chance.
const SHORTEST_PIECE: usize = 8;

#[derive(Serialize)]
pub struct Delivery {
    pub model: String,
    pub backend: String,
    /// The one with the longest first request.
    pub case: String,
    pub tokens: Option<u32>,
    pub context: Option<u32>,
    pub overflows: bool,
    pub prompt: Option<String>,
    pub schema_changes: Vec<Change>,
    /// Why the backend gave no answer.
    pub error: Option<String>,
}

/// What happens to one parameter's schema. An empty `parameter` is the schema's root.
#[derive(Serialize)]
pub struct Change {
    pub tool: String,
    pub parameter: String,
    pub dropped: IndexSet<String>,
    pub rewritten: IndexSet<String>,
}

/// The longest first request of a variant, by characters.
pub struct LongestRequest<'a> {
    scenario: &'a Scenario,
    catalog: &'a Catalog,
    variant: &'a Variant,
    case: &'a Case,
    messages: Vec<Message>,
    toolbox: Rc<Toolbox>,
    think: Think,
    max_tokens: u32,
}

impl<'a> LongestRequest<'a> {
    pub fn new(
        scenario: &'a Scenario,
        catalog: &'a Catalog,
        variant: &'a Variant,
        settings: &Settings,
    ) -> Result<Self> {
        let think = variant.think.unwrap_or(settings.think);
        let max_tokens = settings.max_tokens_for(think);
        let (mut most, mut longest) = (0, None);
        for view in VariantView::all(scenario, catalog, variant)? {
            let view = view?;
            let shown = view.characters();
            for &case in &view.cases {
                for paraphrase in 0..case.prompts().len() {
                    let messages = case.opening(None, paraphrase);
                    let said: usize = messages.iter().map(|m| m.content.chars().count()).sum();
                    if shown + said > most {
                        most = shown + said;
                        longest = Some((case, paraphrase, Rc::clone(&view.toolbox)));
                    }
                }
            }
        }
        let (case, paraphrase, toolbox) =
            longest.ok_or_else(|| anyhow::anyhow!("{} has no case", scenario.name))?;
        let messages = variant.opening(case, paraphrase, &toolbox);
        Ok(Self { scenario, catalog, variant, case, messages, toolbox, think, max_tokens })
    }

    pub fn request(&self) -> Request<'_> {
        Request {
            messages: &self.messages,
            tools: self.toolbox.specs(),
            think: self.think,
            seed: 0,
            max_tokens: self.max_tokens,
            stream: None,
        }
    }

    pub fn judge(
        &self,
        model: &dyn Model,
        label: &str,
        answer: Result<Rendered, ModelError>,
        findings: &mut Findings,
    ) -> Result<Delivery> {
        let context = model.info().context;
        let Rendered { prompt, tokens } = answer.clone().unwrap_or_default();
        let room = context.zip(tokens).map(|(context, tokens)| context.saturating_sub(tokens));
        let overflows = matches!(answer, Err(ModelError::Overflow)) || room == Some(0);

        let (id, variant) = (&self.case.id, &self.variant.name);
        let about_case = |lint, message| {
            Finding::new(lint, self.case.place.key("id"), message).variant(variant).case(id)
        };
        if overflows {
            let size = context.map_or(String::new(), |tokens| format!(", {tokens} tokens"));
            let message = format!("`{id}` does not fit the context of {label}{size}");
            findings.extend([about_case(Lint::ContextOverflow, message)]);
        } else if let Some(room) = room.filter(|room| *room < self.max_tokens) {
            let message = format!(
                "`{id}` leaves {label} {room} tokens, and one reply may take {}",
                self.max_tokens
            );
            findings.extend([about_case(Lint::TightContext, message)]);
        }
        if let Some(fault) = prompt.as_ref().and_then(|p| template_fault(p, self.toolbox.specs())) {
            let message = format!("the template of {label} {fault}");
            let finding = Finding::new(Lint::BrokenTemplate, self.variant.place.clone(), message);
            findings.extend([finding.variant(variant)]);
        }
        Ok(Delivery {
            model: label.to_owned(),
            backend: model.info().backend_version.clone(),
            case: id.clone(),
            tokens,
            context,
            overflows,
            prompt: prompt.map(|prompt| self.scenario.secrets.redacted(prompt)),
            schema_changes: self.changes(model, findings)?,
            error: answer.err().filter(|_| !overflows).map(|error| error.to_string()),
        })
    }

    /// Of every tool that any case sees, and not of the longest request's alone.
    fn changes(&self, model: &dyn Model, findings: &mut Findings) -> Result<Vec<Change>> {
        let mut changes: IndexMap<(String, String), Change> = IndexMap::new();
        for view in VariantView::all(self.scenario, self.catalog, self.variant)? {
            let view = view?;
            for spec in view.own_specs() {
                let mut lost = IndexSet::new();
                for SchemaChange { parameter, kind } in model.schema_changes(spec) {
                    let key = (spec.name.clone(), parameter);
                    let change =
                        changes.entry(key).or_insert_with_key(|(tool, parameter)| Change {
                            tool: tool.clone(),
                            parameter: parameter.clone(),
                            dropped: IndexSet::new(),
                            rewritten: IndexSet::new(),
                        });
                    match kind {
                        ChangeKind::Rewritten(how) => change.rewritten.insert(how),
                        ChangeKind::Dropped(keyword) => {
                            lost.extend(is_constraint(&keyword).then(|| keyword.clone()));
                            change.dropped.insert(keyword)
                        }
                    };
                }
                if !lost.is_empty() {
                    let (backend, tool) = (&model.info().backend_version, &spec.name);
                    let message =
                        format!("{backend} drops {} from `{tool}`", quoted(&Vec::from_iter(lost)));
                    let lint = Lint::DroppedConstraint;
                    findings.extend([view.about_tool(lint, tool, &["parameters"], message)]);
                }
            }
        }
        Ok(changes.into_values().collect())
    }
}

/// As against `title`, `$schema` and the like, which come with a schema's generator.
fn is_constraint(keyword: &str) -> bool {
    Pattern::Constraints.keywords().contains(&keyword) || ["oneOf", "allOf"].contains(&keyword)
}

/// Completes "the template …".
fn template_fault(prompt: &str, tools: &[ToolSpec]) -> Option<String> {
    // Go prints a struct as its fields' values between braces.
    let is_struct = |tool: &ToolSpec| {
        prompt.contains(&format!("{{{} {} {{", tool.name, tool.description))
            || prompt.contains("{object <nil> ")
    };
    if tools.iter().any(is_struct) {
        return Some("prints tools as Go structs, and not as JSON".to_owned());
    }
    let flat = prompt.split_whitespace().collect::<Vec<_>>().join(" ");
    let lacking = |what: &str, part: &dyn Fn(&ToolSpec) -> Option<String>| {
        let lacks = |tool: &&ToolSpec| part(tool).is_some_and(|part| !flat.contains(&part));
        let names: Vec<_> = tools.iter().filter(lacks).map(|tool| &tool.name).collect();
        (!names.is_empty()).then(|| format!("leaves out the {what} of {}", quoted(&names)))
    };
    lacking("name", &|tool| plain_piece(&tool.name)).or_else(|| {
        let piece = |tool: &ToolSpec| plain_piece(&tool.description);
        lacking("description", &|tool| piece(tool).filter(|piece| piece.len() >= SHORTEST_PIECE))
    })
}

/// The longest piece of a text that no template escapes.
fn plain_piece(text: &str) -> Option<String> {
    let pieces = text.split(|c: char| !c.is_ascii_alphanumeric() && c != ' ' && c != '_');
    let flat = pieces.map(|piece| piece.split_whitespace().collect::<Vec<_>>().join(" "));
    flat.max_by_key(String::len)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_is_broken_only_where_it_loses_or_garbles_a_tool() {
        let description = "Adds <b> to \"a\".\nIt never subtracts".to_owned();
        let structs = format!("{{function <nil> {{add {description} {{object map[]}}}}}}");
        let tools = [ToolSpec { name: "add".into(), description, parameters: ().into() }];
        let fault = |prompt: &str| template_fault(prompt, &tools).unwrap_or_default();
        let json =
            r#"{"name":"add","description":"Adds \u003cb\u003e to \"a\".\nIt never subtracts"}"#;
        assert_eq!(fault(json), "");
        assert_eq!(fault("// Adds <b> to \"a\".\n// It never subtracts\ntype add = () => any"), "");
        assert!(fault(&structs).contains("Go structs"));
        assert_eq!(fault("Hello"), "leaves out the name of `add`");
        assert_eq!(fault("Tools: add"), "leaves out the description of `add`");
    }
}
