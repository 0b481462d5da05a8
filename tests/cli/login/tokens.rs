//! What later commands do with a stored login.

use serde_json::json;

use super::Rig;
use super::provider::Provider;
use crate::support::Ran;

const FIRST_FORMAT: &str = include_str!("../../data/login-v1.json");

impl Rig {
    fn expire(&self) {
        let mut stored = self.stored();
        stored["received_at"] = 0.into();
        std::fs::write(&self.files()[0], stored.to_string()).unwrap();
    }

    fn assert_no_secret(&self, ran: Ran) {
        assert!(self.project.read("run").contains("Bearer [redacted]"));
        for text in [ran.stdout, ran.stderr, self.project.read("run"), self.project.read("trace")] {
            assert!(!text.contains("s3cret"), "{text}");
        }
    }
}

#[test]
fn a_token_is_used_as_it_is_and_never_shown() {
    let rig = Rig::logged_in();
    rig.assert_no_secret(rig.measure().exits(0));
    assert_eq!(rig.provider.state().token_requests.len(), 1);
}

#[test]
fn an_expired_or_revoked_token_is_renewed_saved_and_never_shown() {
    let rig = Rig::logged_in();
    rig.expire();
    rig.assert_no_secret(rig.measure().exits(0));
    assert_eq!(rig.stored()["refresh_token"], "s3cret-refresh-2");
    rig.provider.state().access_revoked = true;
    rig.assert_no_secret(rig.measure().exits(0));
    assert_eq!(rig.stored()["access_token"], "s3cret-access-3");
    assert_eq!(rig.provider.state().token_requests[2]["resource"], rig.provider.url());
}

#[test]
fn commands_that_start_together_renew_a_token_once() {
    let rig = Rig::logged_in();
    rig.expire();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| rig.run(&format!("init -o - --url {}", rig.provider.url())).exits(0));
        }
    });
    let state = rig.provider.state();
    assert_eq!((state.token_requests.len(), state.generation), (2, 2));
}

#[test]
fn a_login_that_cannot_be_renewed_names_the_command() {
    let rig = Rig::logged_in();
    rig.expire();
    rig.provider.state().refresh_revoked = true;
    rig.measure().exits(3).says(&format!("run `callgauge login {}`", rig.provider.url()));
}

#[test]
fn a_refresh_token_is_kept_from_a_new_issuer() {
    let rig = Rig::logged_in();
    rig.expire();
    rig.provider.state().tenant = "/new";
    rig.measure().exits(3).says("callgauge login");
    assert_eq!(rig.provider.state().token_requests.len(), 1);
}

#[test]
fn a_token_goes_to_no_other_port_or_path_and_yields_to_a_header() {
    let (rig, other) = (Rig::logged_in(), Provider::start());
    for (provider, entry, sent) in [
        (&other, json!({"url": other.url()}), ""),
        (&rig.provider, json!({"url": rig.provider.origin() + "/other"}), ""),
        (&rig.provider, json!({"url": rig.provider.url(), "headers": {"Authorization": "x"}}), "x"),
    ] {
        provider.state().authorizations.clear();
        rig.entry(entry);
        rig.measure().exits(3).says("it wants a login");
        provider.state().authorizations.dedup();
        assert_eq!(provider.state().authorizations, [sent]);
    }
}

#[test]
fn a_file_of_the_first_format_is_found_and_renewed() {
    let rig = Rig::new();
    // `logout` contacts nothing. printf '"https://mcp.example.com/mcp"' | sha256sum
    rig.project
        .write(".config/callgauge/logins/3497e03f4abdcb7b7047d3f5903e5cd6.json", FIRST_FORMAT);
    rig.run("logout https://MCP.example.com:443/mcp").exits(0).says("Logged out of");

    let rig = Rig::logged_in();
    let stored = FIRST_FORMAT.replace("https://mcp.example.com", &rig.provider.origin());
    std::fs::write(&rig.files()[0], stored).unwrap();
    rig.provider.state().access_revoked = true;
    rig.measure().exits(0);
    assert_eq!(rig.stored()["refresh_token"], "s3cret-refresh-2");
}

#[test]
fn a_broken_or_newer_file_is_named_and_a_login_replaces_it() {
    let rig = Rig::logged_in();
    let file = &rig.files()[0];
    for (content, why) in [
        (r#"{"format_version": 2}"#, "a newer callgauge"),
        (r#"{"format_version": 1, "scopes": "s3cret"}"#, "missing or wrong"),
        ("", "EOF"),
    ] {
        std::fs::write(file, content).unwrap();
        let ran = rig.measure().exits(3).says(why).says(file.to_str().unwrap());
        assert!(!ran.stderr.contains("s3cret"));
    }
    rig.login(&rig.provider.url()).grant().exits(0);
    rig.measure().exits(0);
}
