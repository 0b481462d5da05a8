//! The manual's commands parse, its scenarios load and its links lead somewhere.

use std::path::{Path, PathBuf};

use regex::Regex;
use serde_json::{Value, json};

use crate::support::Project;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.is_file())
        .chain(["README.md", "CONTRIBUTING.md"].map(|it| root.join(it)));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn found(pattern: &str, text: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

#[test]
fn every_command_parses() {
    let (project, mut commands) = (Project::new(), 0);
    let help = project.run("--help").stdout;
    for (path, page) in pages() {
        let page = page.replace("\\\n", " ");
        for line in found(r"(?m)(?:^|^\$ |`)callgauge ([a-z]+ [^`\n|<>#]*)", &page) {
            let is_prose = !help.contains(&format!("\n  {} ", found(r"^(\w+)", &line)[0]));
            if is_prose || line.contains('$') || line.contains("SHELL") {
                continue;
            }
            // clap reads the words before `--help`, and refuses those that it does not know.
            let ran = project.run(&format!("{} --help", line.split(" -- ").next().unwrap()));
            assert_eq!(ran.code, 0, "{}: {line}\n{}", path.display(), ran.stderr);
            commands += 1;
        }
    }
    assert!(commands > 40, "only {commands} commands were found");
}

#[test]
fn every_scenario_sample_loads() {
    let project = Project::new();
    project.write(".mcp.json", r#"{"mcpServers": {"files": {"command": "files"}}}"#);
    let mut samples = 0;
    for (path, page) in pages() {
        for sample in found(r"(?s)```yaml\n(.*?)```", &page) {
            let mut scenario: Value = serde_yaml::from_str(&sample).unwrap();
            if scenario.is_array() {
                scenario = json!({"cases": scenario});
            }
            if scenario["cases"].is_null() {
                scenario["cases"] = json!([{"id": "a", "prompt": "Hi", "expect": {"calls": []}}]);
            }
            project.write("sample.yaml", scenario.to_string()).write("sample-project/a.txt", "");
            // With no model named, `run` stops once it has read the file, and starts no server.
            let mut run = project.command("run sample.yaml");
            for name in found(r"\$\{(\w+)\}", &sample) {
                run.env(name, "set");
            }
            let said = String::from_utf8(run.output().unwrap().stderr).unwrap();
            assert!(said.contains("name a model"), "{}:\n{sample}\n{said}", path.display());
            samples += 1;
        }
    }
    assert!(samples > 5, "only {samples} samples were found");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (path, page) in pages() {
        for link in found(r"\]\(([^):]+)\)", &page) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            if !anchor.is_empty() {
                let text = std::fs::read_to_string(target).unwrap().to_lowercase();
                let slug = |heading: &String| {
                    heading.replace(['`', '?', ',', ':', '.'], "").replace(' ', "-")
                };
                let is_there = found(r"(?m)^#+ (.*)", &text).iter().any(|h| slug(h) == anchor);
                assert!(is_there, "{}: {link}", path.display());
            }
        }
    }
}
