//! `callgauge login` and `logout`, with the test in the browser's place.

mod provider;
mod tokens;

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, ChildStderr, Command, Stdio};

use reqwest::Url;
use serde_json::{Value, json};

use crate::backend::{self, Backend};
use crate::support::{Project, Ran};
use provider::Provider;

struct Rig {
    project: Project,
    provider: Provider,
    backend: Backend,
}

/// A `login` that waits for the browser.
struct Waiting {
    child: Child,
    stderr: BufReader<ChildStderr>,
    page: Url,
    query: HashMap<String, String>,
}

impl Rig {
    fn new() -> Self {
        let backend = Backend::new(|_| backend::call("whoami", json!({})));
        let rig = Self { project: Project::new(), provider: Provider::start(), backend };
        rig.entry(json!({"url": rig.provider.url()}));
        rig
    }

    fn logged_in() -> Self {
        let rig = Self::new();
        rig.login(&rig.provider.url()).grant().exits(0);
        rig
    }

    fn entry(&self, entry: Value) {
        let call = json!({"tool": "whoami", "result": {"contains": "Bearer"}});
        let case = json!({"id": "a", "prompt": "Who am I?", "expect": {"calls": [call]}});
        let scenario = json!({"servers": {"crm": entry}, "cases": [case]});
        self.project.write("s.yaml", scenario.to_string());
    }

    /// Its browser notes the page in the file `opened`.
    fn command(&self, line: &str) -> Command {
        let mut command = self.project.command(line);
        let browser = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/login/browser.sh");
        command.env("BROWSER", browser).env_remove("CALLGAUGE_CLIENT_SECRET");
        command
    }

    fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    fn measure(&self) -> Ran {
        let model = self.backend.model();
        self.run(&format!("run s.yaml -m {model} --out run --force --trace --trace-file trace"))
    }

    fn login(&self, arguments: &str) -> Waiting {
        Waiting::start(&mut self.command(&format!("login {arguments} --timeout 60s")))
    }

    fn files(&self) -> Vec<PathBuf> {
        let files = std::fs::read_dir(self.project.path(".config/callgauge/logins"));
        files.into_iter().flatten().map(|file| file.unwrap().path()).collect()
    }

    fn stored(&self) -> Value {
        serde_json::from_slice(&std::fs::read(&self.files()[0]).unwrap()).unwrap()
    }
}

impl Waiting {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        let lines: Vec<_> = stderr.by_ref().lines().take(3).map(Result::unwrap).collect();
        let page = Url::parse(lines.last().unwrap()).unwrap_or_else(|_| panic!("{lines:?}"));
        Self { child, stderr, query: page.query_pairs().into_owned().collect(), page }
    }

    /// Returns the reply to the redirect.
    fn visit(&self, query: &str) -> String {
        let callback = Url::parse(&self.query["redirect_uri"]).unwrap();
        let mut stream = TcpStream::connect(callback.authority()).unwrap();
        let request = format!("GET {}?{query} HTTP/1.0\r\n\r\n", callback.path());
        stream.write_all(request.as_bytes()).unwrap();
        std::io::read_to_string(stream).unwrap()
    }

    fn answer(self, query: &str) -> Ran {
        let page = self.visit(&format!("state={}&{query}", self.query["state"]));
        assert!(page.contains("You can close this page"), "{page}");
        let stderr = std::io::read_to_string(self.stderr).unwrap();
        Ran { stderr, ..self.child.wait_with_output().unwrap().into() }
    }

    fn grant(self) -> Ran {
        self.answer("code=granted")
    }
}

#[test]
fn a_login_uses_pkce_and_leaves_one_private_file() {
    let rig = Rig::new();
    let waiting = rig.login(&rig.provider.url());
    assert_eq!(waiting.query["code_challenge_method"], "S256");
    assert_eq!(waiting.query["resource"], rig.provider.url());
    assert_eq!(waiting.query["scope"], "read");
    let ran = waiting.grant().exits(0).says("Logged in to");
    assert!(!(ran.stdout + &ran.stderr).contains("s3cret"));
    let [file] = &rig.files()[..] else { panic!("{:?}", rig.files()) };
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(file), mode(file.parent().unwrap())), (0o600, 0o700));
    assert_eq!(rig.stored()["format_version"], 1);
    assert_eq!(rig.stored()["issuer"], rig.provider.origin());
}

#[test]
fn a_server_is_found_by_its_name_in_a_config_or_a_scenario() {
    let rig = Rig::new();
    let servers = json!({"crm": {"url": rig.provider.url()}, "local": {"command": "true"}});
    let config = json!({"mcpServers": servers}).to_string();
    rig.project.write(".mcp.json", &config).write("other/mcp.json", &config);
    for server in ["crm", "crm --config other/mcp.json", "crm --scenario s.yaml"] {
        rig.login(server).grant().exits(0);
        rig.measure().exits(0);
        rig.run(&format!("logout {server}")).exits(0).says("Logged out of");
        rig.measure().exits(3);
    }
    rig.run("logout crm").exits(0).says("Not logged in to");
    rig.run("login crn").exits(2).says("`crm`");
    rig.run("login crn --scenario s.yaml").exits(2).says("`crm`");
    rig.run("login local").exits(2).says("only a server over HTTP");
    rig.run("login crm --config none.json").exits(2).says("none.json");
}

#[test]
fn only_login_opens_a_browser_and_the_others_name_the_command() {
    let rig = Rig::new();
    let url = rig.provider.url();
    let advice = format!("run `callgauge login {url}`");
    rig.run("check s.yaml").exits(3).says(&advice);
    rig.run(&format!("init --url {url}")).exits(3).says(&advice);
    rig.measure().exits(3).says(&advice);
    rig.login(&format!("{url} --no-browser")).grant().exits(0);

    let waiting = rig.login(&url);
    let opened = (0..1000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        std::fs::read_to_string(rig.project.path("opened")).ok().filter(|text| !text.is_empty())
    });
    assert_eq!(opened, Some(format!("{}\n", waiting.page)));
    waiting.grant().exits(0);
}

#[test]
fn a_url_that_holds_a_secret_is_not_spelled_out_in_the_advice() {
    let rig = Rig::new();
    rig.entry(json!({"url": rig.provider.url() + "?api_key=s3cret-key"}));
    let ran = rig.measure().exits(3).says("callgauge login crm --scenario FILE");
    assert!(!ran.stderr.contains("s3cret"));
}

#[test]
fn a_stray_visit_does_not_end_the_wait() {
    let rig = Rig::new();
    let waiting = rig.login(&rig.provider.url());
    for query in ["", "code=granted", "state=old&code=granted", "state=old&error=access_denied"] {
        assert!(waiting.visit(query).contains("400 Bad Request"), "{query}");
    }
    waiting.grant().exits(0);
    assert_eq!(rig.provider.state().token_requests.len(), 1);
}

#[test]
fn a_login_that_fails_says_why_and_keeps_the_earlier_one() {
    let rig = Rig::logged_in();
    let (url, before) = (rig.provider.url(), rig.stored());
    for (answer, why) in [
        ("error=access_denied", "refused: access_denied"),
        ("code=stale", "invalid_grant"),
        ("code=granted&iss=https://other.test", "issuer mismatch"),
    ] {
        rig.login(&url).answer(answer).exits(3).says(why);
    }
    rig.run(&format!("login {url} --timeout 10ms")).exits(3).says("nobody signed in");
    assert_eq!(rig.stored(), before);
}

#[test]
fn a_provider_without_registration_takes_a_client_id_and_its_secret() {
    let rig = Rig::new();
    let url = rig.provider.url();
    rig.provider.state().metadata = json!({"registration_endpoint": null});
    rig.run(&format!("login {url}")).exits(3).says("pass --client-id");
    let mut command = rig.command(&format!("login {url} --client-id mine --timeout 60s"));
    Waiting::start(command.env("CALLGAUGE_CLIENT_SECRET", "s3cret-client")).grant().exits(0);
    rig.provider.state().access_revoked = true;
    rig.measure().exits(0);
    assert_eq!(rig.provider.state().token_requests[1]["client_id"], "mine");
}

#[test]
fn a_missing_scope_is_named_and_adds_to_those_granted() {
    let rig = Rig::logged_in();
    let url = rig.provider.url();
    rig.provider.state().missing_scope = Some("write");
    rig.measure().exits(3).says(&format!("callgauge login {url} --scope=write"));
    rig.login(&format!("{url} --scope=write")).grant().exits(0);
    rig.login(&format!("{url} --scope admin")).grant().exits(0);
    assert_eq!(rig.stored()["scopes"], json!(["admin", "read", "write"]));
}

#[test]
fn what_cannot_be_logged_in_to_is_refused_before_any_browser() {
    let rig = Rig::new();
    let url = rig.provider.url();
    rig.run("login ftp://127.0.0.1/mcp").exits(2).says("expected a URL");
    rig.run(&format!("login {}/open", rig.backend.url())).exits(3).says("asks for no login");
    rig.provider.state().metadata = json!({"authorization_endpoint": "file:///page"});
    rig.run(&format!("login {url}")).exits(3).says("not https");
    rig.entry(json!({"url": url, "headers": {"Authorization": "Bearer fixed"}}));
    rig.run("login crm --scenario s.yaml").exits(2).says("Authorization header");
    assert!(rig.files().is_empty() && !rig.project.path("opened").exists());
}
