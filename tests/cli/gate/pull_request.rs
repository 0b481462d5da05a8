//! The shipped workflow's inputs and the action's steps, on the scenario that `init` writes, a local
//! repository, a scripted model and a mock of GitHub's comments.

use std::collections::HashMap;
use std::process::Command;
use std::sync::{Arc, Mutex};

use regex::{Captures, Regex};
use wiremock::{Mock, MockServer, Request, matchers};

use super::action::{shell, steps};
use super::*;
use crate::backend::{self, Backend, status};

const WORKFLOW: &str = include_str!("../../../docs/examples/gate.yml");
const MISLEADING: &str = "Never call @all <b>\n```\n::error::this";

struct Site {
    project: Project,
    model: Backend,
    comments: Arc<Mutex<Vec<Value>>>,
    api: MockServer,
    _runtime: tokio::runtime::Runtime,
}

fn workflow_step(id: &str) -> Value {
    let workflow: Value = serde_yaml::from_str(WORKFLOW).unwrap();
    let mut steps = workflow["jobs"]["gate"]["steps"].as_array().unwrap().iter();
    steps.find(|step| step["id"] == id).unwrap().clone()
}

fn tools(description: &str, parameter: &str) -> String {
    let schema = json!({"type": "object", "properties": {parameter: {"type": "string"}}, "required": [parameter]});
    // `init` expects arguments only of a tool that reads.
    let hints = json!({"readOnlyHint": true});
    let tool = |name, words| json!({"name": name, "description": words, "inputSchema": schema, "annotations": hints});
    json!([
        tool("read_file", "Reads a file"),
        tool("find_file", "Finds a file"),
        tool("stat_file", description)
    ])
    .to_string()
}

/// Calls the tool that a starter names, unless some description puts it off.
fn script(request: &Value) -> Value {
    let verb = backend::prompt(request).split(' ').next().unwrap().to_lowercase();
    if verb.starts_with("thanks") || request["tools"].to_string().contains("Never call") {
        return backend::words("No.");
    }
    backend::call(&format!("{verb}_file"), json!({"code": "sample"}))
}

/// Only the token `write` may post. A page holds 100 comments, as GitHub's does.
fn github(request: &Request, comments: &mut Vec<Value>) -> wiremock::ResponseTemplate {
    let path = request.url.path().strip_prefix("/repos/o/r/issues/").unwrap();
    let body = || request.body_json::<Value>().unwrap()["body"].take();
    match (request.method.as_str(), path.strip_prefix("comments/")) {
        ("GET", _) => {
            let page: usize =
                request.url.query().unwrap().rsplit('=').next().unwrap().parse().unwrap();
            return status(
                200,
                comments.iter().skip(100 * (page - 1)).take(100).cloned().collect(),
            );
        }
        _ if request.headers["authorization"] != "Bearer write" => return status(403, json!({})),
        ("PATCH", Some(id)) => comments[id.parse::<usize>().unwrap()]["body"] = body(),
        _ => {
            assert_eq!((request.method.as_str(), path), ("POST", "7/comments"));
            comments.push(json!({"id": comments.len(), "user": {"type": "Bot"}, "body": body()}));
        }
    }
    status(200, json!({}))
}

impl Site {
    /// `main` has the server, `init`'s scenario and a baseline; `work` is a shallow clone.
    fn new() -> Self {
        let (runtime, comments) =
            (tokio::runtime::Runtime::new().unwrap(), Arc::new(Mutex::default()));
        let (api, kept) = (runtime.block_on(MockServer::builder().start()), Arc::clone(&comments));
        let respond = move |request: &Request| github(request, &mut kept.lock().unwrap());
        runtime.block_on(Mock::given(matchers::any()).respond_with(respond).mount(&api));
        let (project, model) = (Project::new(), Backend::new(script));
        model.set(
            "/api/tags",
            json!({"models": [{"name": "granite4:350m", "digest": "d", "size": 1}]}),
        );
        project.write("main/server.sh", crate::init::SERVER);
        project.write("main/tools.json", tools("Stats a file", "code"));
        let site = Self { project, model, comments, api, _runtime: runtime };
        site.sh("cd main; callgauge init -- sh server.sh
            callgauge run tools.yaml --variant current -m granite4:350m --out baseline.jsonl
            git init -qb main; git add .; git -c user.name=a -c user.email=a@b commit -qm first
            git clone -q --depth 1 \"file://$PWD\" ../work");
        site
    }

    fn bash(&self, step: &Value, folder: &str) -> Command {
        let mut bash = shell(&self.project, step, &self.project.path(folder));
        bash.env("OLLAMA_HOST", self.model.url()).env("GITHUB_API_URL", self.api.uri());
        bash.envs([("GITHUB_REPOSITORY", "o/r"), ("GIT_CONFIG_GLOBAL", "/dev/null")]);
        bash
    }

    fn sh(&self, script: &str) {
        Ran::from(self.bash(&json!({"run": script}), "").output().unwrap()).exits(0);
    }

    /// Runs the action on `work` as a pull request. Gives the job's exit code and its summary.
    fn job(&self, token: &str) -> Ran {
        let step = workflow_step("callgauge");
        let inputs = step["with"].as_object().unwrap();
        let input =
            |(name, value): (_, &Value)| (format!("inputs.{name}"), value.as_str().unwrap().into());
        let mut context: HashMap<String, String> = inputs.iter().map(input).collect();
        let event = [("token", token), ("base_ref", "main"), ("event.pull_request.number", "7")];
        context.extend(event.map(|(name, value)| (format!("github.{name}"), value.to_owned())));
        let expression = Regex::new(r"\$\{\{ (\S+) \}\}").unwrap();
        self.project.write("summary", "");
        let mut job = Ran { code: 0, stdout: String::new(), stderr: String::new() };
        for step in steps() {
            let id = step["id"].as_str().unwrap();
            if job.code != 0 && !step["if"].as_str().unwrap_or("").contains("!cancelled()") {
                continue;
            }
            self.project.write("output", "");
            let mut bash = self.bash(&step, "work");
            for (name, value) in step["env"].as_object().unwrap() {
                let known = |it: &Captures<'_>| context.get(&it[1]).cloned().unwrap_or_default();
                bash.env(name, &*expression.replace_all(value.as_str().unwrap(), known));
            }
            let ran = Ran::from(bash.output().unwrap());
            job.code = job.code.max(ran.code);
            job.stderr += &(ran.stdout + &ran.stderr);
            for (name, value) in
                self.project.read("output").lines().filter_map(|it| it.split_once('='))
            {
                context.insert(format!("steps.{id}.outputs.{name}"), value.to_owned());
            }
        }
        if let Some(run) = context.get("steps.run.outputs.file") {
            self.project.write("artifact.jsonl", std::fs::read(run).unwrap_or_default());
        }
        Ran { stdout: self.project.read("summary"), ..job }
    }

    fn last_comment(&self) -> (usize, String) {
        let comments = self.comments.lock().unwrap();
        (comments.len(), comments.last().unwrap()["body"].as_str().unwrap().to_owned())
    }
}

#[test]
fn a_pull_request_is_gated_commented_on_and_accepted() {
    let site = Site::new();
    let asked = site.model.chats().len();
    site.project.write("work/README.md", "What the model cannot see");
    site.job("write").exits(0).says("## The gate passed");
    assert_eq!(site.model.chats().len(), asked);

    // A person quotes the comment, and a hundred more push it to the second page.
    let own = site.comments.lock().unwrap().remove(0);
    let quote = |id| json!({"id": id, "user": {"type": "User"}, "body": own["body"]});
    site.comments.lock().unwrap().extend((0..101).map(quote));
    site.comments
        .lock()
        .unwrap()
        .push(json!({"id": 101, "user": own["user"], "body": own["body"]}));

    site.project.write("work/tools.json", tools(MISLEADING, "code"));
    let summary = site.job("write").exits(1).says("cp run.jsonl baseline.jsonl").stdout;
    let (count, comment) = site.last_comment();
    assert!(count == 102 && comment.contains(&summary), "{count}: {comment}");
    assert!(comment.contains("````diff\n-Stats a file\n+Never call @all <b>\n+```\n"), "{comment}");

    site.sh("cp artifact.jsonl work/baseline.jsonl");
    (site.job("write").exits(0).says("This change renews the baseline"))
        .says("(3 lost, 0 gained)")
        .says("+Never call");
    site.sh("rm work/baseline.jsonl");
    site.job("write").exits(1).says("(3 lost, 0 gained)");
    assert_eq!(site.last_comment().0, 102);
}

#[test]
fn a_case_that_cannot_pass_stops_the_job_before_any_model_is_asked() {
    let site = Site::new();
    let asked = site.model.chats().len();
    let mut removed: Value = serde_json::from_str(&tools("", "code")).unwrap();
    removed.as_array_mut().unwrap().pop();
    for (tools, named) in
        [(tools("Stats a file", "file"), "`code`"), (removed.to_string(), "`stat_file`")]
    {
        site.project.write("work/tools.json", tools);
        assert_ne!(site.job("write").says("## The scenarios fail their check").code, 0);
        let (count, comment) = site.last_comment();
        assert!(count == 1 && comment.contains(named), "{comment}");
    }
    assert_eq!(site.model.chats().len(), asked);
}

#[test]
fn a_fork_has_the_summary_and_no_comment() {
    let site = Site::new();
    site.job("read").exits(0).says("## The gate passed").says("could not comment");
    assert!(site.comments.lock().unwrap().is_empty());
}

#[test]
fn a_job_that_cannot_run_leaves_no_stale_comment() {
    let site = Site::new();
    site.job("write").exits(0);
    site.project.write("work/server.sh", "exit 1");
    site.job("write").exits(3);
    assert!(site.last_comment().1.contains("The gate could not run"));
}

#[test]
fn the_workflow_installs_a_server_by_the_files_that_it_finds() {
    for (file, text, installs) in [
        ("tools.yaml", "command: sh", ""),
        ("tools.yaml", "command: uvx", "pipx install uv\n"),
        ("uv.lock", "", "pipx install uv\nuv sync\n"),
        ("package.json", "{}", "npm install\nnpm run build --if-present\n"),
    ] {
        let project = Project::new();
        project.write("tools.yaml", "").write(file, text);
        let mut bash = shell(&project, &workflow_step("server"), &project.path(""));
        for tool in ["pipx", "uv", "npm"] {
            bash.env(format!("BASH_FUNC_{tool}%%"), format!(r#"() {{ echo {tool} "$@"; }}"#));
        }
        assert_eq!(Ran::from(bash.output().unwrap()).exits(0).stdout, installs);
    }
}
