use super::*;

#[test]
fn secrets_go_and_paths_stay() {
    let secrets = Secrets::default();
    secrets.add_named("Authorization", "Bearer abc123");
    secrets.add_named("CRM", "q\"9f8e7d6c");
    secrets.add_named("ROOT", "/home/someone/files");
    secrets.add_named("DEBUG", "true");
    let args = ["--api-key", "k-777", "--port", "8080", "--db=postgres://me:hunter2@db/x"];
    secrets.add_command(&args.map(String::from));
    assert_eq!(
        secrets.redacted(r#"abc123 "q\"9f8e7d6c" /home/someone/files true k-777 8080 hunter2"#),
        r#"[redacted] "[redacted]" /home/someone/files true [redacted] 8080 [redacted]"#
    );
}

#[test]
fn a_token_is_found_wherever_a_command_line_has_it() {
    let token = "dG9rZW4tMTIzNDU2Nzg5MA==";
    for line in [
        "--header 'Authorization: Bearer @'",
        "--header 'Authorization:Bearer @'",
        "'--header=X-Api-Key: @'",
        "-e API_TOKEN=@ image",
        "-c 'cd app && serve --token @ --port 8080'",
        "https://example.com/s/@/mcp",
        "--url=https://example.com/mcp?id=@",
    ] {
        let secrets = Secrets::default();
        secrets.add_command(&shlex::split(&line.replace('@', token)).unwrap());
        let said = secrets.redacted(format!("{token} image 8080 example.com"));
        assert_eq!(said, "[redacted] image 8080 example.com", "{line}");
    }
}

#[test]
fn a_token_of_plain_words_is_known_by_its_issuer() {
    let line = "db sk-live-abcdef glpat-abcDEFghiJKL xoxb-1234-abcd sk-learn";
    assert_eq!(of_command(line).redacted(line), "db [redacted] [redacted] [redacted] sk-learn");
}

#[test]
fn a_login_goes_however_it_is_spelled() {
    for (login, spellings) in [
        ("reader:abc123==", ["abc123==", "abc123%3D%3D"]),
        ("reader:p%40ssword", ["p%40ssword", "p@ssword"]),
        ("reader:p@ss;word", ["p@ss;word", "p%40ss%3Bword"]),
        ("abcdefghij0123456789:x-oauth-basic", ["abcdefghij0123456789", "x-oauth-basic"]),
        ("abc=123", ["abc=123", "abc%3D123"]),
    ] {
        let secrets = Secrets::default();
        secrets.add_url(&format!("postgres://{login}@host/data?as=me@home"));
        let said = secrets.redacted(format!("{} reader host", spellings.join(" ")));
        assert_eq!(said, "[redacted] [redacted] reader host", "{login}");
    }
}

#[test]
fn a_long_secret_goes_as_a_number_too() {
    let secrets = Secrets::default();
    secrets.add_named("API_KEY", "8812345670");
    secrets.add_named("MAX_TOKENS", "1000");
    let mut value = serde_json::json!([8_812_345_670_u64, 1000]);
    assert!(secrets.redact_json(&mut value));
    assert_eq!(value, serde_json::json!([REDACTED, 1000]));
}

#[test]
fn a_secret_goes_however_json_spells_it() {
    let secrets = Secrets::default();
    secrets.add("ä/😀&x");
    let said = r"\u00e4/\ud83d\ude00&x \u00e4\/\ud83d\ude00&x ä/😀\u0026x";
    assert_eq!(secrets.redacted(said), [REDACTED; 3].join(" "));
}

#[test]
fn a_switch_is_no_secret_whatever_its_name() {
    let secrets = Secrets::default();
    secrets.add_named("USE_AUTH", "true");
    assert!(secrets.is_empty());
}

#[test]
fn one_line_of_a_key_and_a_secret_used_as_a_name_both_go() {
    let secrets = Secrets::default();
    secrets.add_named("PEM", "first-line-of-the-key-file\nsecond-line-of-the-key-file");
    let mut value = serde_json::json!({"second-line-of-the-key-file": 1});
    assert!(secrets.redact_json(&mut value));
    assert_eq!(value, serde_json::json!({REDACTED: 1}));
}

fn of_command(line: &str) -> Secrets {
    let secrets = Secrets::default();
    secrets.add_command(&shlex::split(line).unwrap());
    secrets
}

#[test]
fn a_plain_password_is_found_by_what_stands_around_it() {
    for line in [
        "db -p hunter2",
        "npx -y db -h host -phunter2",
        "docker run -i db -p hunter2",
        "db -a hunter2",
        "db -u me:hunter2",
        "db --pwd=hunter2",
        "db 'Server=x;User Id=me;Password=hunter2;Pooling=yes'",
        "db 'host=x password=hunter2 user=me'",
        "db 'jdbc:sqlserver://x:1433;user=me;password=hunter2'",
        "db 'me:hunter2@tcp(x:3306)/shop'",
        "db --uri=mongodb://me:hunter2@a:1,b:2/shop",
        r#"db --config '{"auth": {"apiKey": "hunter2"}}'"#,
        "db -H 'Authorization: Basic bWU6aHVudGVyMg=='",
    ] {
        assert_eq!(of_command(line).redacted("me hunter2 shop"), "me [redacted] shop", "{line}");
    }
}

#[test]
fn what_people_put_in_entries_is_mostly_no_secret() {
    for line in [
        "npx -p typescript -y @scope/server-text2sql@1.2.3 /tmp/.tmpA1b2C3 --port 8080 -p 80:80",
        "uvx -p 3.12 awslabs.s3tables-mcp-server@latest --db-path data/x9f8e7d6.db",
        "docker run -p 127.0.0.1:8080:80 -e API_TOKEN -v /a:/b mcp/neo4j:v2 -t stdio",
        "sh -c 'mkdir -p data && API_KEY=$API_KEY serve --token $TOKEN --max-tokens 4096'",
        "serve --key-file ./key.pem --no-auth stdio --auth-mode oauth -port 1 -profile dev",
        "serve http://keycloak:8080/a@b sqlite:////tmp/.tmpA1b2C3/a.db",
    ] {
        assert_eq!(of_command(line).spellings(), [""; 0], "{line}");
    }
    let secrets = Secrets::default();
    for (name, value) in [
        ("REGION", "frankfurt"),
        ("NODE_ENV", "production"),
        ("OLLAMA_MODEL", "granite4:350m"),
        ("MAX_TOKENS", "1000"),
        ("SORT_KEY", "name"),
        ("TOKEN_URL", "https://example.com/token"),
        ("GOOGLE_APPLICATION_CREDENTIALS", "/dev/null"),
    ] {
        secrets.add_named(name, value);
        assert!(secrets.is_empty(), "{name}");
    }
    secrets.add_header("Content-Type", "application/json");
    assert!(secrets.is_empty());
}

#[test]
fn a_word_in_the_open_is_no_guess_and_a_password_like_it_leaves_only_run_files() {
    let secrets = Secrets::default();
    for (name, value) in [("CITY", "frankfurt"), ("PASSWORD", "postgres"), ("CRM", "s3cret-one")] {
        secrets.add_named(name, value);
    }
    let said = "frankfurt postgres s3cret-one";
    assert_eq!(secrets.redacted(said), [REDACTED; 3].join(" "));
    secrets.note_public(|| said.to_uppercase());
    assert_eq!(secrets.redacted(said), "frankfurt postgres [redacted]");
    assert_eq!(secrets.replace_all(said, |_| "?".into()), "frankfurt ? ?");
}

#[test]
fn a_password_that_a_server_repeats_does_not_become_a_word() {
    let secrets = of_command("db -p swordfish --admin-password postgres");
    secrets.settle();
    secrets.note_public(|| "Reads postgres with swordfish".to_owned());
    assert_eq!(secrets.redacted("postgres swordfish"), "postgres [redacted]");
}

#[test]
fn a_short_word_or_number_goes_only_where_it_stands_alone() {
    let secrets = of_command("db -p pass --pin 1234");
    assert_eq!(
        secrets.redacted(r"pass passed pass_rate 1234 a12345 \npass"),
        r"[redacted] passed pass_rate [redacted] a12345 \n[redacted]"
    );
}

#[test]
fn a_secret_goes_encoded_cut_and_wrapped() {
    let secrets = of_command("db --token 'k9/Qz+7 x&Lm'");
    for (said, left) in [
        ("azkvUXorNyB4Jkxt", "[redacted]"),
        // `me:` and `you:` and `them:` before it.
        ("bWU6azkvUXorNyB4Jkxt", "bWU6[redacted]"),
        ("eW91Oms5L1F6KzcgeCZMbQ==", "eW91Om[redacted]Q=="),
        ("dGhlbTprOS9Reis3IHgmTG0=", "dGhlbTp[redacted]0="),
        ("k9%2FQz%2B7+x%26Lm", "[redacted]"),
        ("6b392f517a2b372078264c6d", "[redacted]"),
        ("key k9/Qz+7…", "key [redacted]…"),
        ("key k9/Q\n    z+7 x&Lm é", "key [redacted] é"),
    ] {
        assert_eq!(secrets.redacted_layout(said), left);
    }
}

#[test]
fn a_key_that_starts_like_a_path_and_a_login_with_a_slash_go() {
    let secrets = of_command("db scott/hunter22@db:1521/x org/image@sha256:12ab");
    secrets.add_named("AWS_SK", "/Zq8vN3xLp0Rt7YwK2mabcDEF123+xyz");
    assert_eq!(
        secrets.redacted("hunter22 image /Zq8vN3xLp0Rt7YwK2mabcDEF123+xyz"),
        "[redacted] image [redacted]"
    );
}
