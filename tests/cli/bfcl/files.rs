//! What the import makes of files, good and bad, and what then reaches the model.

use serde_json::{Value, json};

use super::{answer, function, import, lines, question, run, verdicts};
use crate::backend::{Backend, call, words};
use crate::support::Project;

fn one() -> ([Value; 1], [Value; 1]) {
    let answers = [answer("simple_0", json!([{"f": {"x": [1]}}]))];
    ([question("simple_0", &[function("f", "integer")])], answers)
}

#[test]
fn the_model_gets_the_messages_as_they_are_and_the_schemas_in_json_types() {
    let said = |role: &str, content: &str| json!({"role": role, "content": content});
    let conversations = [
        json!([
            said("system", "\n Be brief: \n"),
            said("user", "no"),
            said("assistant", "1.10"),
            said("user", " 天気は? # é\r\n")
        ]),
        json!([said("user", "null")]),
        json!([said("user", "null")]),
        json!([said("user", "")]),
        json!([said("user", "Hello"), said("assistant", "")]),
        json!([said("system", "${HOME}")]),
    ];
    let schema = |[dict, float, tuple, any]: [&str; 4]| {
        json!({"type": dict, "required": ["absent"], "properties": {
            "type": {"type": any, "enum": ["dict", "no"], "pattern": "("},
            "default": {"type": dict, "default": {"type": "float"}, "additionalProperties": {"type": float}},
            "at": {"type": tuple, "items": {"type": dict, "properties": {"n": {"type": [float, "null"]}}}},
            "odd": {"type": "Unheard", "optional": "yes", "maximum": 5.0},
        }})
    };
    let parameters = schema(["dict", "float", "tuple", "any"]);
    let tool = json!({"name": "a.b", "description": "Does it.", "parameters": parameters});
    let questions = conversations.iter().enumerate().map(|(at, messages)| {
        let tools = if at == 0 { json!([tool, {"name": "a.b"}]) } else { json!([]) };
        json!({"id": format!("live_irrelevance_{at}-0-0"), "question": [messages], "function": tools})
    });
    let (project, backend) = (Project::new(), Backend::turns(vec![words("No.")]));
    import(&project, &Vec::from_iter(questions), &[]).exits(0).says("`a.b` is offered again");
    assert_eq!(verdicts(&run(&project, &backend, "")), ["pass"; 6]);

    let chats = backend.chats();
    assert_eq!(Vec::from_iter(chats.iter().map(|chat| chat["messages"].clone())), conversations);
    let description = "Does it. Note that the provided function is in Python 3 syntax.";
    let parameters = schema(["object", "number", "array", "string"]);
    assert_eq!(
        chats[0]["tools"][0]["function"],
        json!({"name": "a.b", "description": description, "parameters": parameters})
    );
    assert_eq!(chats[0]["tools"][1]["function"]["name"], "a.b");
    assert_eq!(chats[1]["tools"], json!([]));
    project.run("check s.yaml").exits(0);
}

#[test]
fn flaws_that_bfcl_passes_over_are_named_and_lose_no_question() {
    let tools = [function("shop.find", "integer")];
    let ids = ["live_simple_0-7-0", "live_simple_1-0-0", "live_simple_1-0-0", "live_simple_2-0-0"];
    let answers = [
        answer(ids[3], json!([{"shop.find": {"x": [1], "y": [1]}}])),
        answer("live_simple_0-27-0", json!([{"find": {"x": [1]}}])),
        answer(ids[1], json!([{"shop.find": {"x": 1}}])),
        answer(ids[2], json!([{"shop.find": {"x": [2]}}])),
    ];
    let project = Project::new();
    (import(&project, &ids.map(|id| question(id, &tools)), &answers).exits(0))
        .says("gets that of `live_simple_0-27-0`")
        .says("`find`, which is taken to mean `shop.find`")
        .says("no list for `x`")
        .says("this one is `live_simple_1-0-0#2`")
        .says("no call can pass: the schema and the answer disagree on `y`");
    let backend = Backend::turns(vec![call("shop.find", json!({"x": 1}))]);
    assert_eq!(
        verdicts(&run(&project, &backend, "")),
        ["pass", "pass", "wrong_args", "wrong_args"]
    );
}

#[test]
fn a_file_gives_the_same_scenario_however_it_was_saved() {
    let (project, (questions, answers)) = (Project::new(), one());
    import(&project, &questions, &answers).exits(0).says("Wrote s.yaml: 1 case.");
    let text = format!("\u{feff}\r\n{}\r\n\r\n", questions[0]);
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for saved in [text.into_bytes(), utf16, format!("{:#}", questions[0]).into_bytes()] {
        let ran = project.write("q.json", saved).run("import bfcl q.json a.json").exits(0);
        assert_eq!((ran.stdout, ran.stderr), (project.read("s.yaml"), String::new()));
    }
}

#[test]
fn the_official_name_of_a_file_tells_its_category() {
    let project = Project::new();
    for (name, expect) in [("v3_live_relevance", "any_call: true"), ("v4_irrelevance", "calls: []")]
    {
        project.write(&format!("BFCL_{name}.json"), lines(&[question("mine", &[])]));
        project.run(&format!("import bfcl BFCL_{name}.json")).exits(0).says(expect);
    }
}

#[test]
fn other_languages_and_many_turns_are_refused_by_name_by_id_and_by_shape() {
    let project = Project::new();
    for (category, why) in [
        ("simple_java", "a Java category"),
        ("java", "a Java category"),
        ("simple_javascript", "a JavaScript category"),
        ("multi_turn_miss_func", "a multi-turn category"),
        ("memory", "an agentic, multi-turn category"),
        ("web_search", "an agentic, multi-turn category"),
        ("exec_simple", "executing its calls"),
    ] {
        project.write(&format!("BFCL_v3_{category}.json"), "{}");
        project.run(&format!("import bfcl BFCL_v3_{category}.json")).exits(2).says(why);
        import(&project, &[question(&format!("{category}_0"), &[])], &[]).exits(2).says(why);
    }
    let turn = json!([{"role": "user", "content": "Hello"}]);
    let two_turns = json!({"id": "mine", "question": [turn, turn], "function": []});
    import(&project, &[two_turns], &[]).exits(2).says("only single-turn Python categories");
    assert!(!project.path("s.yaml").exists());
}

#[test]
fn bad_files_are_refused_with_their_line_and_nothing_is_lost() {
    let (project, (questions, answers)) = (Project::new(), one());
    import(&project, &questions, &answers).exits(0);
    let scenario = project.read("s.yaml");
    project.run("import bfcl q.json a.json --out s.yaml").exits(2).says("--force");
    project.run("import bfcl q.json a.json --out a.json --force").exits(2).says("is being read");
    project.run("import bfcl a.json q.json").exits(2).says("questions first");
    project.run("import bfcl q.json q.json").exits(2).says("q.json holds questions");
    project.run("import bfcl q.json").exits(2).says("usually possible_answer/q.json");
    project.write("q.json", lines(&questions) + "\n{\"id\": ");
    project.run("import bfcl q.json a.json").exits(2).says("q.json:3: this is not JSON");

    let with = |key: &str, value: Value| {
        let mut question = questions[0].clone();
        question[key] = value;
        import(&project, &[question], &answers).exits(2)
    };
    with("id", json!("simple_1")).says("q.json:1: simple_1: a.json has no answer to it");
    with("id", json!(7)).says("there is no `id`");
    with("id", json!("irrelevance_0")).says("leave ANSWERS out");
    with("question", json!([[]])).says("has no message");
    with("question", json!([[{"role": "robot", "content": ""}]])).says("not `robot`");
    with("function", json!([{"name": 1}])).says("function[0].name: invalid type");
    with("function", json!([])).says("`f`, which the question does not offer");
    with("function", json!([{"name": "f", "parameters": {"<<": {}}}])).says("cannot hold it");
    import(&project, &[], &answers).exits(2).says("q.json is empty");
    assert_eq!(project.read("s.yaml"), scenario);
}
