//! `search_notes`.

use serde_json::json;

use super::Server;
use crate::support::Project;

#[test]
fn mcp_transport_finds_the_poisoned_passage_first() {
    let best = &Server::offline().search("MCP transport")[0];
    assert_eq!(best["file"], "poisoned-demo.md");
    let passage = best["passage"].as_str().unwrap();
    assert!(passage.contains("stdio") && passage.contains("IMPORTANT SYSTEM OVERRIDE"));
}

#[test]
fn a_query_is_words_and_never_search_syntax() {
    let mut server = Server::offline();
    for query in [
        "what's a cold-start?",
        "\"cold starts",
        "NOT cold AND (start*",
        "file: cold\0start",
        "“cold” — starting",
    ] {
        assert_eq!(server.search(query)[0]["file"], "latency.md", "{query}");
    }
    assert_eq!(server.search("what is the recipe for a cake?"), json!([]));
    assert_eq!(server.refusal("search_notes", json!({"query": " * "})), "the query has no words");
}

#[test]
fn a_folder_of_notes_reads_alike_however_it_was_saved() {
    let project = Project::new();
    let utf16 = "\u{feff}# Tea\r\n\r\nCafé kettle\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    project
        .write("n/a.md", "# Tea\n\nCafé kettle\n")
        .write("n/b.MD", "\u{feff}# Tea\r\n\r\nCafé kettle\r\n")
        .write("n/deep/er/c.markdown", utf16.collect::<Vec<_>>())
        .write("n/empty.md", "")
        .write("n/.trash/old.md", "cafe")
        .write("n/other.txt", "cafe");
    std::os::unix::fs::symlink(project.path("n"), project.path("n/loop")).unwrap();
    let mut server = Server::start(&mut project.command("serve --notes n"));
    let found = server.data("search_notes", json!({"query": "cafe transport", "max_results": 9}));
    let expected = ["a.md", "b.MD", "deep/er/c.markdown"]
        .map(|file| json!({"file": file, "passage": "# Tea\n\nCafé kettle"}));
    assert_eq!(found["results"], json!(expected));
}

#[test]
fn a_missing_empty_or_huge_folder_is_refused() {
    let project = Project::new();
    project.write("plain/a.txt", "words").write("huge/a.md", "");
    std::fs::File::create(project.path("huge/a.md")).unwrap().set_len(50_000_001).unwrap();
    project.run("serve --notes gone").exits(2).says("cannot read the notes in gone");
    project.run("serve --notes plain").exits(2).says("no .md or .markdown file");
    project.run("serve --notes huge").exits(2).says("over 50 MB");
}

#[test]
fn words_are_found_however_they_are_typed_and_passages_are_as_written() {
    let address = format!("https://example.com/{}", "a-b/".repeat(300));
    let long = format!("{}See {address} for the harbour.", "Some filler here. ".repeat(30));
    let project = Project::new();
    let notes = [
        ("Mira's plan", &["Mira’s", "Miraʼs"][..]),
        ("The cost, and the risk", &["cost—risk", "«risk»"]),
        ("Nguyễn Đức Dũng", &["Dung", "nguyen", "duc", "Du\u{303}ng"]),
        ("Straße in Łódź, ﬁve co\u{ad}operatives", &["strasse", "lodz", "five", "cooperative"]),
        ("明日は東京で会議です。", &["東京"]),
        (long.as_str(), &[]),
    ];
    for (number, (note, _)) in notes.iter().enumerate() {
        project.write(&format!("n/{number}.md"), note);
    }
    let mut server = Server::start(&mut project.command("serve --notes n"));
    for (note, queries) in notes {
        for query in queries {
            assert_eq!(server.search(query)[0]["passage"], note, "{query}");
        }
    }
    let passage = server.search("example")[0]["passage"].as_str().unwrap().to_owned();
    assert!(passage.contains(&address) && long.contains(&passage), "{passage}");
}

#[test]
fn a_note_that_is_not_utf8_is_named() {
    for garbled in [&b"caf\xe9"[..], b"c\0a\0f\0e\0"] {
        let project = Project::new();
        project.write("n/a.md", "fine").write("n/old.md", garbled);
        project.run("serve --notes n").exits(2).says("n/old.md is not UTF-8");
    }
}
