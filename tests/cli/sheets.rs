//! `import csv`.

use serde_json::{Value, json};

use crate::backend::{self, Backend};
use crate::support::{Project, Ran};

const CLEAN: &str = "prompt,tool,args,answer,tags\n\
    \"Rain in Malmö, or sun?\",get_weather,\"{\"\"city\"\": \"\"Malmö\"\"}\",,\"a, b\"\n\
    Thanks,,,welcome,\n";

fn import(sheet: impl AsRef<[u8]>, flags: &str) -> Ran {
    Project::new().write("in.csv", sheet).run(&format!("import csv in.csv {flags}"))
}

fn cases(ran: &Ran) -> Value {
    serde_yaml::from_str::<Value>(&ran.stdout).unwrap()["cases"].take()
}

#[test]
fn a_sheet_gives_the_same_cases_however_it_was_saved() {
    let wanted = json!([
        {"id": "rain-in-malmö-or-sun", "prompt": "Rain in Malmö, or sun?", "tags": ["a", "b"],
         "expect": {"calls": [{"tool": "get_weather", "args": {"city": "Malmö"}}]}},
        {"id": "thanks", "prompt": "Thanks", "expect": {"calls": [], "answer": {"contains": "welcome"}}},
    ]);
    let typed = "sep=;\nMy requests;;\n\n Tags ;PROMPT;Tool;args;Answer;Owner;\na, b;Rain in Malmö, or sun? ;get_weather;{city: “Malmö”};;Mira;\n;;;\n;Thanks;none;;welcome";
    let tabs = "\u{feff}".to_owned()
        + &typed.replace("sep=;\n", "").replace(';', "\t").replace('\n', "\r\n");
    let utf16 = Vec::from_iter(tabs.encode_utf16().flat_map(u16::to_le_bytes));
    for sheet in [
        CLEAN.into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r")).into_bytes(),
        typed.into(),
        utf16,
    ] {
        assert_eq!(cases(&import(sheet, "").exits(0)), wanted);
    }
    import(typed, "")
        .says("in.csv:2: this is above the header")
        .says("in.csv:4: the column `Owner` is not read");
}

#[test]
fn the_file_runs_as_it_stands() {
    let project = Project::new();
    project.write("in.csv", CLEAN).run("import csv in.csv --out s.yaml").exits(0).says("2 cases");
    let model = Backend::new(|request| match backend::prompt(request) {
        "Thanks" => backend::words("You are welcome."),
        _ => backend::call("get_weather", json!({"city": "Oslo"})),
    });
    let report =
        project.run(&format!("run s.yaml -m {} --format json", model.model())).exits(0).json();
    assert_eq!(report["results"][0]["passed"], 1);
    project.run("import csv in.csv --out s.yaml").exits(2).says("--force");
}

#[test]
fn each_row_that_cannot_be_used_is_named_and_the_others_are_written() {
    let sheet = "id,prompt,tool,args\r\n\
        a,\"Two\r\nlines\",get_weather,{city: 'Oslo'}\r\n\r\n\
        b,,get_weather,\r\n\
        c,Hi,get_wether,\r\n\
        d,Hi,get_weather,{town: 'Oslo'}\r\n\
        e,Hi,get_weather,city is Oslo\r\n\
        a,Hi,,\r\n\
        f,Hi,,{city: 'Oslo'}\r\n\
        g,Hi, you,get_weather,{}\r\n\
        h,\"Hi,,\r\ni,Lost,,\r\n";
    let ran = import(sheet, "--scenario quickstart")
        .exits(1)
        .says("in.csv:5: `prompt` is empty")
        .says("in.csv:6: there is no tool `get_wether`; did you mean `get_weather`?")
        .says("in.csv:7: `get_weather` has no argument `town`")
        .says("in.csv:8: `args` is not a JSON object")
        .says("in.csv:9: another case has the id `a`")
        .says("in.csv:10: it has `args` and no `tool`")
        .says("in.csv:11: it has more cells than the header")
        .says("in.csv:12: a quote is not closed");
    let all = cases(&ran);
    assert_eq!((all.as_array().unwrap().len(), &all[12]["prompt"]), (13, &json!("Two\nlines")));
}

#[test]
fn a_sheet_that_cannot_be_read_is_refused_with_the_cause() {
    for (sheet, why) in [
        (&b"question,function\nHi,"[..], "no header row"),
        (b"prompt,tool\n", "no row below"),
        (b"prompt,tool,Arguments\nHi,a,{}", "did you mean `args`?"),
        (b"prompt,tool,tool\nHi,a,b", "two columns are called `tool`"),
        (b"prompt,tool\nMalm\xf6,", "save the file as UTF-8"),
        (b"prompt,tool\nTotal", "ends before the column `tool`"),
        (b"prompt,tool\n\"Hi,a\nA 5\" nail,b", "a quote is not closed"),
        (b"prompt,tool\n,a", "in.csv:2: `prompt` is empty"),
    ] {
        import(sheet, "").exits(2).says(why);
    }
}
