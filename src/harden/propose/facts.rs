//! What the servers reveal about their own data.

use anyhow::Result;
use serde_json::Map;

use super::{Change, Edit, Focus, database};
use crate::runner::OpenScenario;
use crate::scenario::Case;
use crate::text;
use crate::tools::{Effect, Target, Tool, Toolbox};
use crate::words::name_words;

/// In characters. A longer text is no fact for a description.
pub const LONGEST: usize = 2000;
const LISTING_WORDS: [&str; 4] = ["list", "describe", "schema", "tables"];

pub struct Fact {
    pub kind: String,
    pub text: String,
    /// The tools that it may go to, by their real names. It goes to the one that fails most.
    pub tools: Vec<String>,
}

impl Fact {
    pub fn edit(&self, foci: &[Focus<'_>]) -> Option<Edit> {
        let focus = foci.iter().find(|focus| self.tools.contains(&focus.tool.name))?;
        focus.edit(&self.kind, [Change::Say(self.text.clone())])
    }
}

/// Calls only tools that a search case would itself let run on the server, and one that may write
/// only with a SELECT.
pub async fn gather(open: &OpenScenario, toolbox: &Toolbox, cases: &[Case]) -> Result<Vec<Fact>> {
    let may_run = |tool: &&Tool| {
        let lets_run = |case: &Case| {
            (case.expects(&tool.name) || case.allows(&tool.name))
                && case.tools.get(&tool.name).is_none_or(|patch| patch.tool.returns.is_none())
        };
        (matches!(tool.target, Target::Server { effect: Effect::Reads, .. })
            || tool.is_disposable())
            && cases.iter().any(lets_run)
    };
    let on_server = |server| toolbox.tools().filter(move |tool| tool.server() == server);
    let mut facts = Vec::new();
    for tool in toolbox.tools().filter(may_run) {
        facts.extend(database::facts(&open.servers, tool, cases).await?);
        let lists = name_words(&tool.name).iter().any(|word| LISTING_WORDS.contains(&&**word));
        if lists && tool.is_harmless() && !tool.takes_arguments() {
            let output = open.servers.call(tool, Map::new()).await?;
            let others = on_server(tool.server()).filter(|other| other.name != tool.name);
            facts.extend((!output.is_error()).then(|| Fact {
                kind: format!("what {} gives", tool.name),
                text: output.text(),
                tools: others.map(|other| other.name.clone()).collect(),
            }));
        }
    }
    for server in 0..open.scenario.servers.len() {
        let mut text = String::new();
        for resource in open.servers.resources(server).await? {
            if text.len() + resource.len() < LONGEST && may_be_said(open, &resource) {
                text.extend([resource.trim(), "\n"]);
            }
        }
        let tools = on_server(Some(server)).map(|tool| tool.name.clone()).collect();
        facts.push(Fact { kind: "the server's resources".to_owned(), text, tools });
    }
    facts.retain(|fact| {
        (1..=LONGEST).contains(&fact.text.trim().len()) && may_be_said(open, &fact.text)
    });
    Ok(facts)
}

/// Neither an injection in the data nor a secret may become part of a description.
fn may_be_said(open: &OpenScenario, fact: &str) -> bool {
    let mut shown = fact.to_owned();
    let flaw = if open.servers.secrets().redact(&mut shown) {
        "a secret"
    } else if !open.scenario.sanitizer.clean(fact).removals.is_empty() {
        "what looks like an injection"
    } else {
        return true;
    };
    open.servers.warn(&format!("`{}` is not used, since it holds {flaw}", text::line(&shown, 40)));
    false
}
