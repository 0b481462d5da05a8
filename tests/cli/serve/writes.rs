//! A write of the `workspace` tools does what it says, and loses nothing.

use std::cell::RefCell;
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

use super::workspace::workspace;
use super::{Server, text};

fn edit(path: &str, old: &str, new: &str) -> Value {
    json!({"path": path, "old_string": old, "new_string": new})
}

fn write(path: &str, content: &str) -> Value {
    json!({"path": path, "content": content})
}

#[test]
fn a_write_that_would_do_something_else_is_refused_with_the_cause() {
    let (project, mut server) = workspace("--allow-write");
    project.write("root/linked", "a");
    fs::hard_link(project.path("root/linked"), project.path("other")).unwrap();
    let with = |mut arguments: Value, name: &str| {
        arguments[name] = true.into();
        arguments
    };
    for (tool, arguments, cause) in [
        ("write_file", with(write("a.txt", "x"), "append"), "no `append`"),
        ("edit_file", with(edit("a.txt", "one", "x"), "dry_run"), "no `dry_run`"),
        ("edit_file", edit("a.txt", "one", "one"), "would not change"),
        ("edit_file", edit("a.txt", "one", "\0"), "NUL"),
        ("edit_file", edit("new/b", "one", "x"), "no such file"),
        ("write_file", write("new/b", "\0"), "NUL"),
        ("write_file", write("~/b", "x"), "relative to the workspace"),
        ("write_file", write("$HOME/b", "x"), "relative to the workspace"),
        ("write_file", write("file:///b", "x"), "relative to the workspace"),
        ("write_file", write("new\\b", "x"), "with `/`"),
        ("write_file", write("a.txt ", "x"), "no space"),
        ("write_file", write("linked", "x"), "hard links"),
    ] {
        let refusal = server.refusal(tool, arguments);
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(project.read("root/a.txt"), "one\r\ntwo\r\ntwo\r\n");
    assert_eq!(fs::read_dir(project.path("root")).unwrap().count(), 2);
}

#[test]
fn line_ends_change_when_they_are_named_and_a_new_root_is_the_root() {
    let (project, mut server) = workspace("--allow-write");
    fs::rename(project.path("root"), project.path("old")).unwrap();
    project.write("root/a.txt", "new\r\n");
    server.data("edit_file", edit("a.txt", "\r\n", "\n"));
    assert_eq!(project.read("root/a.txt"), "new\n");
    assert_eq!(project.read("old/a.txt"), "one\r\ntwo\r\ntwo\r\n");
}

#[test]
fn a_part_or_an_old_text_is_not_written_back_as_the_whole() {
    let (project, mut server) = workspace("--allow-write");
    project.write("root/long", "123456789\n".repeat(2000));
    assert!(
        server
            .refusal("write_file", write("long", &"123456789\n".repeat(400)))
            .contains("only a part")
    );
    let page = server.call("read_file", json!({"path": "long"}));
    let refusal = server.refusal("write_file", write("./long", &"x\n".repeat(1600)));
    assert!(refusal.contains("only a part") && refusal.contains("start_line 1601"), "{refusal}");
    assert_eq!(callgauge::sanitize(&refusal).text, refusal);
    assert!(server.refusal("write_file", write("copy", text(&page))).contains("only a part"));
    server.call("read_file", json!({"path": "long", "start_line": 1601}));
    server.data("write_file", write("long", "short"));

    server.call("read_file", json!({"path": "a.txt", "max_lines": 1}));
    server.data("edit_file", edit("a.txt", "one", "1"));
    assert!(server.refusal("write_file", write("a.txt", "1\n")).contains("only a part"));
    server.call("read_file", json!({"path": "a.txt"}));
    project.write("root/a.txt", "theirs\n");
    assert!(server.refusal("write_file", write("a.txt", "1\n")).contains("has changed"));
    server.call("read_file", json!({"path": "a.txt"}));
    server.data("edit_file", edit("a.txt", "theirs", "ours\nand theirs"));
    server.data("write_file", write("a.txt", "1\n"));
}

#[test]
fn every_edit_of_two_processes_lasts() {
    let (project, first) = workspace("--allow-write");
    let second = Server::start(&mut project.command("serve workspace --allow-write"));
    let lines = |word: &str| (0..100).map(|line| format!("{word} {line}.\n")).collect::<String>();
    project.write("root/both", lines("old"));
    std::thread::scope(|scope| {
        for (mut server, path, start) in [(first, "both", 0), (second, "root/both", 1)] {
            scope.spawn(move || {
                for line in (start..100).step_by(2) {
                    let [old, new] = ["old", "new"].map(|word| format!("{word} {line}."));
                    server.data("edit_file", edit(path, &old, &new));
                }
            });
        }
    });
    assert_eq!(project.read("root/both"), lines("new"));
    assert_eq!(fs::read_dir(project.path("root")).unwrap().count(), 2);
}

#[test]
fn after_an_edit_every_byte_and_attribute_that_it_did_not_name_is_as_it_was() {
    let (project, server) = workspace("--allow-write");
    let (path, server) = (project.path("root/f"), RefCell::new(server));
    let line =
        (select(&["", "  a", "é 😀\t", "b\rc", "\u{feff}d"][..]), select(&["\n", "\r\n"][..]));
    let file = (prop::collection::vec(line, 1..8), any::<bool>(), 0..4);
    let attributes = (0..0o7777_u32, 1000..1003_u32, any::<bool>());
    let config = ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let inputs = (file, attributes, any::<Index>(), 0..3);
    let check = TestRunner::new(config).run(&inputs, |inputs| {
        let ((lines, ends_open, encoding), (mode, owner, has_note), changed, way) = inputs;
        let changed = changed.index(lines.len());
        let saved = |word: &str| {
            let each = lines.iter().enumerate().map(|(number, (rest, end))| {
                format!("{}{rest}{end}", if number == changed { word } else { "-" })
            });
            each.collect::<String>() + if ends_open { "end" } else { "" }
        };
        let bytes = |word: &str| -> Vec<u8> {
            let marked = format!("\u{feff}{}", saved(word));
            match encoding {
                0 => saved(word).into(),
                1 => marked.into(),
                2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            }
        };
        let _first_round = fs::remove_file(&path);
        fs::write(&path, bytes("OLD")).unwrap();
        // Only root can give a file away, and not every disk takes attributes.
        let _ = chown(&path, Some(owner), Some(owner + 1));
        let _ = has_note.then(|| xattr::set(&path, "user.note", b"kept"));
        fs::set_permissions(&path, PermissionsExt::from_mode(mode | 0o600)).unwrap();
        let attributes = || {
            let (has, note) = (path.metadata().unwrap(), xattr::get(&path, "user.note").ok());
            (has.mode(), has.uid(), has.gid(), note)
        };
        let (before, shown) = (attributes(), |word| saved(word).replace("\r\n", "\n"));
        let (tool, arguments) = match way {
            0 => ("edit_file", edit("f", "OLD", "NEW")),
            1 => ("edit_file", edit("f", &shown("OLD"), &shown("NEW"))),
            _ => ("write_file", write("f", &shown("NEW"))),
        };
        server.borrow_mut().data(tool, arguments);
        prop_assert_eq!((fs::read(&path).unwrap(), attributes()), (bytes("NEW"), before));
        Ok(())
    });
    check.unwrap();
}
