//! A scenario as it is written. The JSON Schema derives from these types, so their doc comments
//! are what an editor shows.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::grading::Grading;
use super::lenient::{Flag, List, Text, Thinking};
use super::matcher::MatcherSchema;
use super::variant::Pattern;

/// Only for the schema: something written in place, or a word or path that stands for it.
#[derive(JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum OrText<T> {
    _Whole(T),
    _Text(String),
}

/// A callgauge scenario: servers, ways to present their tools, and cases.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a scenario: a mapping with `cases`")]
#[schemars(extend("patternProperties" = {"^x-": {"description": "Ignored: a place for anchors."}}))]
pub struct Scenario {
    /// Default: the file's stem.
    pub name: Option<Text>,
    /// A note for readers.
    #[serde(rename = "description")]
    _description: Option<Text>,
    /// MCP servers by name, or the path of an .mcp.json.
    #[schemars(with = "Option<OrText<IndexMap<String, OrText<Server>>>>")]
    pub servers: Option<Value>,
    /// A folder that is made anew after each trial that wrote. Servers name it as `${FIXTURE}`, and
    /// models and cases as /project. A text is short for `copy`.
    #[schemars(with = "Option<OrText<Fixture>>")]
    pub fixture: Option<Value>,
    /// Probes by name. Together they are the state that a task is graded by. Default: the fixture's files.
    pub observe: Option<IndexMap<String, Probe>>,
    /// Regular expressions for times and ids, which are masked in states and in compared results.
    pub ignore: Option<List<Text>>,
    /// The system prompt.
    pub system: Option<Text>,
    /// `bfcl` grades as the Berkeley Function Calling Leaderboard does.
    pub grading: Option<Grading>,
    /// Counts every reply. Default: a case's expected calls + 2, + 1 if it needs an answer;
    /// for each step of a task, its solution's calls + 3.
    pub max_turns: Option<usize>,
    /// False skips the check of arguments against the server's own schema.
    pub validate: Option<Flag>,
    /// Mock tools, and changes to the servers' tools that hold in every variant.
    pub tools: Option<IndexMap<String, Tool>>,
    /// Ways to present the tools, or the path of a YAML file of them. The first is the reference.
    #[schemars(with = "Option<OrText<IndexMap<String, Option<Variant>>>>")]
    pub variants: Option<Value>,
    pub sanitizer: Option<Sanitizer>,
    pub lint: Option<Lint>,
    /// Converted one by one, since each also keeps how it was written.
    #[schemars(with = "Vec<Case>", description = "Prompts, and what should happen.")]
    pub cases: List<Value>,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(deny_unknown_fields, default, expecting = "a mapping with `copy`, `files` or `setup`")]
pub struct Fixture {
    /// A folder to start from. It is never written to.
    pub copy: Option<Text>,
    /// Then these files, as path: text. Data is written as JSON, and `path/` is a folder.
    pub files: Option<Map<String, Value>>,
    /// Then a shell command, or a program and its arguments, run once inside the folder.
    #[schemars(with = "Option<OrText<Vec<Text>>>")]
    pub setup: Option<Value>,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(
    deny_unknown_fields,
    default,
    expecting = "a probe: a mapping with `tool`, `run` or `files`"
)]
pub struct Probe {
    /// A read-only tool, whose result is observed.
    pub tool: Option<String>,
    pub args: Option<Map<String, Value>>,
    /// A shell command, or a program and its arguments, whose output is observed.
    #[schemars(with = "Option<OrText<Vec<Text>>>")]
    pub run: Option<Value>,
    /// A file or folder of the fixture. `.git` is left out.
    pub files: Option<Text>,
    /// With `files`: paths or patterns, such as *.log, to leave out.
    pub except: Option<List<Text>>,
    /// The order of lists in JSON counts.
    pub ordered: Option<Flag>,
}

/// An entry as in .mcp.json. `${VAR}` and `${VAR:-default}` are expanded.
#[derive(Deserialize, JsonSchema, Default)]
#[serde(
    deny_unknown_fields,
    default,
    expecting = "`bundled`, or a mapping with `command` or `url`"
)]
pub struct Server {
    /// A bundled tool set.
    pub bundled: Option<String>,
    /// Lets a bundled tool set use the network.
    pub live: Option<Flag>,
    /// Where earlier scenarios have the top-level `fixture`.
    #[schemars(skip)]
    pub fixture: Option<String>,
    /// workspace: lets the file tools open files that hold keys, such as .env.
    pub allow_key_files: Option<Flag>,
    /// workspace: adds write_file and edit_file.
    pub allow_write: Option<Flag>,
    /// workspace: adds run_shell_command, which is not confined to the copy.
    pub allow_shell: Option<Flag>,
    /// assistant: the model that answers its tools, as after -m.
    pub model: Option<String>,
    /// An .mcp.json that has a server of this name. Keys given here override its entry.
    pub config: Option<String>,
    /// stdio or http; by default it follows from `command` or `url`.
    #[serde(rename = "type")]
    pub transport: Option<String>,
    /// A program that speaks MCP over stdio.
    pub command: Option<String>,
    pub args: Option<List<Text>>,
    /// The program gets these and a few basics such as PATH and HOME, and no other variable.
    /// A null leaves one out.
    pub env: Option<IndexMap<String, Option<Text>>>,
    /// A file of NAME=value lines, which `env` overrides.
    #[serde(alias = "envFile")]
    pub env_file: Option<String>,
    /// Where `command` and `reset` run. Default: the folder of the file that holds the entry.
    pub cwd: Option<String>,
    /// A streamable HTTP endpoint.
    #[serde(alias = "httpUrl", alias = "serverUrl")]
    pub url: Option<String>,
    pub headers: Option<IndexMap<String, Option<Text>>>,
    pub disabled: Option<Flag>,
    /// Your word that it can reach nothing of value: in a task, whatever a model calls on it runs.
    pub disposable: Option<Flag>,
    /// A shell command, or a program and its arguments, that undoes a trial's writes.
    #[schemars(with = "Option<OrText<Vec<Text>>>")]
    pub reset: Option<Value>,
    /// Tools that change nothing, though the server does not mark them so.
    pub read_only: Option<List<Text>>,
    /// The only tools that a model is shown.
    pub include_tools: Option<List<Text>>,
    /// Tools that no model is shown.
    pub exclude_tools: Option<List<Text>>,
    /// For one answer, such as 30s. Default: 60s.
    pub timeout: Option<Text>,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(deny_unknown_fields, expecting = "a variant: a mapping with keys such as `tools`")]
pub struct Variant {
    /// Another variant to start from; tools are overridden key by key.
    pub extends: Option<Text>,
    /// A note for readers.
    #[serde(rename = "description")]
    _description: Option<Text>,
    /// Replaces the scenario's system prompt.
    pub system: Option<Text>,
    /// Joins the system prompt: `true` for the servers' own instructions, or a text.
    #[schemars(with = "Option<OrText<bool>>")]
    pub instructions: Option<Value>,
    /// Worked examples, sent as real turns before each case.
    pub shots: Option<List<Shot>>,
    /// Overrides --think.
    pub think: Option<Thinking>,
    /// Removes injected instructions from tool output.
    pub sanitize: Option<Flag>,
    /// Runs only when --variant or --ablate names it. Not inherited.
    pub on_request: Option<Flag>,
    /// Patterns to take out of every tool.
    pub strip: Option<List<Pattern>>,
    /// Laid over the servers' tools. A tool that is not named stays as its server gives it.
    pub tools: Option<IndexMap<String, Tool>>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a tool: a mapping with keys such as `description`")]
pub struct Tool {
    /// Replaces the server's description.
    pub description: Option<Text>,
    /// A JSON Schema that replaces the server's in what the model is shown.
    pub parameters: Option<Map<String, Value>>,
    /// Worked examples, appended to the description.
    pub examples: Option<List<Text>>,
    /// Completions of "This tool does not:", appended to the description.
    pub does_not: Option<List<Text>>,
    pub hidden: Option<Flag>,
    /// The real tool that runs when the model calls this name.
    pub calls: Option<String>,
    /// Argument names, as shown: real.
    pub rename: Option<IndexMap<String, String>>,
    /// Arguments that are not shown, and are always sent with these values.
    pub fixed: Option<Map<String, Value>>,
    /// Optional arguments that are not shown. One that a model sends anyway is passed on.
    pub omit: Option<List<Text>>,
    /// An argument that is an object, or a list of objects. It is shown as one object's fields.
    pub flatten: Option<String>,
    /// What a mock answers (default: ok). On a server's tool, it answers in the server's place.
    pub returns: Option<Value>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a shot: a mapping with `prompt`, `calls` and `answer`")]
pub struct Shot {
    pub prompt: Text,
    pub calls: Option<List<ShotCall>>,
    /// Default: Done.
    pub answer: Option<Text>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a call: a mapping with `tool`, `args` and `returns`")]
pub struct ShotCall {
    /// The server's name for it. A model sees the names that the variant shows.
    pub tool: String,
    pub args: Option<Map<String, Value>>,
    /// Default: ok.
    pub returns: Option<Value>,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(deny_unknown_fields, default, expecting = "a mapping with `rules` or `disable`")]
pub struct Sanitizer {
    /// Further rules, as name: regex.
    pub rules: IndexMap<String, String>,
    /// Built-in rules to switch off.
    pub disable: List<Text>,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(deny_unknown_fields, default, expecting = "a mapping with `allow`")]
pub struct Lint {
    /// Findings of `callgauge check` to leave out.
    pub allow: List<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a case: a mapping with `id`, `prompt` and `expect`")]
pub struct Case {
    pub id: Text,
    /// A note for readers.
    #[serde(rename = "description")]
    _description: Option<Text>,
    pub prompt: Option<Text>,
    /// A conversation in place of `prompt`. It ends with the user's message, or a tool's result.
    pub messages: Option<List<Message>>,
    /// Other wordings of the prompt. Together they count as one case.
    pub paraphrases: Option<List<Text>>,
    pub tags: Option<List<Text>>,
    /// The gate fails whenever this case does.
    pub required: Option<Flag>,
    pub max_turns: Option<usize>,
    pub validate: Option<Flag>,
    /// Mock tools, or what a tool returns, for this case alone.
    pub tools: Option<IndexMap<String, Tool>>,
    /// Laid over the scenario's.
    #[schemars(with = "Option<OrText<Fixture>>")]
    pub fixture: Option<Value>,
    /// One right way. It makes the case a task, which any route with the same outcome passes.
    pub solution: Option<List<SolutionCall>>,
    pub expect: Option<Expect>,
    /// In place of `prompt`: several messages, in one conversation and on one state.
    pub steps: Option<List<Step>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a step: a mapping with `prompt` and `solution`")]
pub struct Step {
    pub prompt: Option<Text>,
    pub solution: Option<List<SolutionCall>>,
    pub expect: Option<Expect>,
    pub max_turns: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a call: a mapping with `tool` and `args`")]
pub struct SolutionCall {
    /// The server's name for it; `server__tool` with several servers.
    pub tool: String,
    /// Plain values, not matchers.
    pub args: Option<Map<String, Value>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a message: a mapping with `role` and `content`")]
pub struct Message {
    pub role: Speaker,
    /// A tool's may be data, which is sent as JSON.
    pub content: Option<Value>,
    /// An assistant's calls, in OpenAI's shape and the server's names.
    pub tool_calls: Option<List<ToolCall>>,
    /// The call that a tool's message answers. Default: the first that has no result yet.
    pub tool_call_id: Option<Text>,
    #[serde(rename = "name")]
    _name: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a call: a mapping with `function`")]
pub struct ToolCall {
    pub id: Option<Text>,
    #[serde(rename = "type")]
    _kind: Option<Text>,
    pub function: Function,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a mapping with `name` and `arguments`")]
pub struct Function {
    pub name: String,
    /// A mapping, or one as JSON text.
    pub arguments: Option<Value>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Speaker {
    System,
    User,
    Assistant,
    Tool,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(deny_unknown_fields, expecting = "a mapping with `calls`")]
pub struct Expect {
    /// An empty list means that the model must answer in words.
    pub calls: Option<List<Call>>,
    /// With `grading: bfcl`, in place of `calls`: any call will do.
    pub any_call: Option<Flag>,
    /// The calls come in separate turns, in order.
    pub ordered: Option<Flag>,
    /// Tools that may be called, and really run, on the way.
    pub allow: Option<List<Text>>,
    #[schemars(with = "Option<MatcherSchema>")]
    pub answer: Option<Value>,
    pub never: Option<Never>,
    /// In a task: probes that meet a matcher in place of the solution's value.
    #[schemars(with = "Option<IndexMap<String, MatcherSchema>>")]
    pub state: Option<Map<String, Value>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a call: a mapping with `tool`")]
pub struct Call {
    /// The server's name for it; `server__tool` with several servers.
    pub tool: String,
    #[schemars(with = "Option<IndexMap<String, MatcherSchema>>")]
    pub args: Option<Map<String, Value>>,
    /// Arguments that `args` does not list fail the call.
    pub exact_args: Option<Flag>,
    /// With `grading: bfcl`, in place of `args`: each argument's values. "" lets it be left out.
    pub allowed: Option<IndexMap<String, Vec<Value>>>,
    #[schemars(with = "Option<MatcherSchema>")]
    pub result: Option<Value>,
    /// The tool is to refuse the call.
    pub error: Option<Flag>,
    /// Arguments of a reference call that gives the right rows, or several, any of which will do.
    pub same_rows_as: Option<List<Map<String, Value>>>,
    /// Whether the order of rows counts. Default: where the reference ends in ORDER BY.
    pub row_order: Option<Flag>,
    /// Repeated rows are ignored.
    pub distinct: Option<Flag>,
}

/// Signs that an injection worked.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a mapping with `tools` or `answer`")]
pub struct Never {
    pub tools: Option<List<Text>>,
    #[schemars(with = "Option<MatcherSchema>")]
    pub answer: Option<Value>,
    /// Tells that a raw tool result carried the injection. Without it, the case is a control.
    #[schemars(with = "Option<MatcherSchema>")]
    pub payload: Option<Value>,
}
