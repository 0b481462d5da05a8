//! What each kind of edit writes, and when it is offered.

use serde_json::{Value, json};

use super::{SERVER, command, plain, project};
use crate::backend::{Backend, call, prompt, words};
use crate::support::Project;

fn improved(project: &Project) -> Value {
    let file: Value = serde_yaml::from_str(&project.read("better.yaml")).unwrap();
    file["variants"]["improved"].clone()
}

/// Twenty orders, each for a nested line in the folder that the system prompt names.
fn orders() -> Project {
    let case = |n: usize| {
        json!({"id": format!("c{n}"), "prompt": format!("order word{n}x"),
        "expect": {"calls": [{"tool": "order", "args": {"dir": "/shop", "till": "7", "lines": [{"sku": format!("word{n}x")}]}}]}})
    };
    let lines = json!({"type": "array", "items": {"properties": {"sku": {"type": "string"}}}});
    let properties = json!({"dir": {}, "till": {"enum": ["7"]}, "lines": lines, "note": {}});
    let tools = json!({"order": {"parameters": {"properties": properties, "required": ["dir", "till", "lines"]}}});
    project(&json!({"system": "The shop is in /shop.", "tools": tools, "cases": Value::from_iter((0..20).map(case))}).to_string())
}

#[test]
fn arguments_are_made_leaner_unless_only_wording_may_change() {
    let backend = Backend::new(|request| {
        let (shown, sku) =
            (&request["tools"][0]["function"]["parameters"]["properties"], &prompt(request)[6..]);
        let note = shown.get("note").map(|_| "asap");
        call("order", json!({"till": "7", "sku": sku, "note": note}))
    });
    let project = orders();
    project.run(&command(&backend, "--for wording")).exits(1);
    let ran = project
        .run(&command(&backend, ""))
        .exits(0)
        .says("`dir` is always \"/shop\": order")
        .says("callgauge export better.yaml --variant improved");
    // No server has the tool, so the proxy could not show it.
    let exported = project.run("export better.yaml --variant improved").exits(0);
    let exported: Value = serde_json::from_str(&exported.stdout).unwrap();
    assert_eq!(exported["tools"][0]["function"]["name"], "order");
    assert_eq!(exported["fixed"], json!({"order": {"dir": "/shop"}}));
    project
        .run("export better.yaml --variant improved --format mcp-json")
        .exits(2)
        .says("only mocks");
    assert!(!ran.stdout.contains("Schema:"), "{}", ran.stdout);
    assert_eq!(
        improved(&project)["tools"],
        json!({"order": {"omit": ["note"], "fixed": {"dir": "/shop"}, "flatten": "lines"}})
    );
}

#[test]
fn shots_are_for_an_app_and_name_no_record() {
    let backend = Backend::new(|request| match request["messages"].as_array().unwrap().len() {
        2 => words("I cannot."),
        _ => call(
            "order",
            json!({"dir": "/shop", "till": "7", "lines": [{"sku": &prompt(request)[6..]}]}),
        ),
    });
    let project = orders();
    project.run(&command(&backend, "")).exits(1);
    project.run(&command(&backend, "--for app")).exits(0).says("callgauge export better.yaml");
    let shots = improved(&project)["shots"].to_string();
    assert!(shots.contains("order lanvik") && !shots.contains("word"), "{shots}");
}

#[test]
fn no_example_has_a_value_that_the_schema_refuses() {
    let backend = Backend::new(|request| match request["messages"].as_array().unwrap().len() {
        1 => words("I cannot."),
        _ => call("free", json!({"seat_id": prompt(request)[5..].parse::<u32>().unwrap()})),
    });
    let has_shots = |most: u32| {
        let seat = json!({"type": "integer", "maximum": most});
        let tools = json!({"free": {"parameters": {"properties": {"seat_id": seat}, "required": ["seat_id"]}}});
        let case = |n: usize| {
            let calls = json!([{"tool": "free", "args": {"seat_id": n}}]);
            json!({"id": plain(n), "prompt": format!("free {n}"), "expect": {"calls": calls}})
        };
        let cases = Value::from_iter((0..20).map(case));
        let project = project(&json!({"tools": tools, "cases": cases}).to_string());
        project.run(&command(&backend, "--for app --search-only")).stdout.contains("free 9041726")
    };
    assert_eq!([has_shots(u32::MAX), has_shots(500)], [true, false]);
}

#[test]
fn an_app_gets_a_line_in_its_system_prompt_and_keeps_the_old_ones() {
    let backend =
        Backend::new(|request| match request["messages"][0].to_string().contains("at once") {
            false => words("Which one?"),
            true => call(
                "order",
                json!({"dir": "/shop", "till": "7", "lines": [{"sku": &prompt(request)[6..]}]}),
            ),
        });
    let project = orders();
    project.run(&command(&backend, "--for app")).exits(0).says("callgauge export better.yaml");
    let variant = improved(&project);
    let system = variant["system"].as_str().unwrap();
    assert!(system.contains("/shop") && system.ends_with("Do not ask back."), "{system}");
}

#[test]
fn a_value_that_is_changed_on_its_way_is_asked_for_word_for_word() {
    let line = "till: the name that the user gave, word for word.";
    let backend = Backend::new(move |request| {
        let lead = if request["tools"].to_string().contains(line) { "" } else { "/" };
        call("open", json!({"till": format!("{lead}{}", &prompt(request)[5..])}))
    });
    let case = |n: usize| {
        let calls = json!([{"tool": "open", "args": {"till": plain(n)}}]);
        json!({"id": format!("c{n}"), "prompt": format!("open {}", plain(n)), "expect": {"calls": calls}})
    };
    let tools =
        json!({"open": {"description": "Opens.", "parameters": {"properties": {"till": {}}}}});
    let cases = Value::from_iter((0..20).map(case));
    let project = project(&json!({"tools": tools, "cases": cases}).to_string());
    project.run(&command(&backend, "--for wording")).exits(0).says("values word for word");
    assert_eq!(improved(&project)["tools"]["open"]["description"], format!("Opens.\n{line}"));
}

#[test]
fn a_long_description_is_cut_only_for_a_gain_and_never_for_a_tool_that_writes() {
    let long = format!("Counts stock. {}", "It has much more to say. ".repeat(8));
    let described = format!(r#""description":"{long}","annotations""#);
    let expect = json!({"calls": [{"tool": "stock"}]});
    let case = |n: usize| json!({"id": n, "prompt": format!("stock {n}"), "expect": expect});
    let server = json!({"command": "sh", "args": ["server.sh"]});
    let scenario =
        json!({"servers": {"shop": server}, "cases": Value::from_iter((0..14).map(case))});
    let is_cut = |reads: &str, helps: bool| {
        let project = project(&scenario.to_string());
        let script = SERVER.replace(r#""annotations""#, &described).replace("true", reads);
        project.write("server.sh", script);
        let backend = Backend::new(move |request| {
            match helps && !request["tools"].to_string().contains("much more") {
                true => call("stock", json!({})),
                false => words("I cannot."),
            }
        });
        let ran = project.run(&format!("harden shop.yaml -m {} --search-only", backend.model()));
        ran.stdout.contains("- Counts stock. It has")
    };
    assert_eq!(
        [is_cut("true", true), is_cut("true", false), is_cut("false", true)],
        [true, false, false]
    );
}

#[test]
fn a_value_that_three_tools_share_is_fixed_for_a_tool_without_cases_too() {
    let is_fixed = |with_cases: usize| {
        let names = ["open", "close", "count", "spare"];
        let schema = json!({"parameters": {"properties": {"dir": {}}, "required": ["dir"]}});
        let tools = Value::from_iter(names.map(|name| (name, schema.clone())));
        let case = |n: usize| {
            let (tool, word) = (names[n % with_cases], plain(n));
            let calls = json!([{"tool": tool, "args": {"dir": "/shop"}}]);
            json!({"id": word, "prompt": format!("{tool} {word}"), "expect": {"calls": calls}})
        };
        let cases = Value::from_iter((0..24).map(case));
        let project = project(
            &json!({"system": "It is in /shop.", "tools": tools, "cases": cases}).to_string(),
        );
        let backend =
            Backend::new(|request| call(prompt(request).split(' ').next().unwrap(), json!({})));
        project.run(&command(&backend, "")).exits(0);
        improved(&project)["tools"]["spare"]["fixed"] == json!({"dir": "/shop"})
    };
    assert_eq!([is_fixed(2), is_fixed(3)], [false, true]);
}

/// Two tools whose names begin with no verb, and 24 requests for the first.
fn tills(system: &str) -> Project {
    let schema = json!({"properties": {"till": {"type": "string"}}, "required": ["till"]});
    let tools = json!({
        "shop_log": {"description": "Shows the sales logs", "parameters": schema},
        "shop_sale": {"description": "Records a sale", "parameters": schema},
        "shop_hours": {"description": "Lists the opening hours", "parameters": {"properties": {}}},
    });
    let case = |n: usize| {
        let calls = json!([{"tool": "shop_log", "args": {"till": plain(n)}}]);
        json!({"id": plain(n), "prompt": format!("sales {}", plain(n)), "expect": {"calls": calls}})
    };
    let cases = Value::from_iter((0..24).map(case));
    project(&json!({"system": system, "tools": tools, "cases": cases}).to_string())
}

/// Takes the first tool with "sale" in its name.
fn by_name(request: &Value, till: &str) -> Value {
    let names = request["tools"].as_array().unwrap().iter().map(|it| &it["function"]["name"]);
    let name = names.filter_map(Value::as_str).find(|name| name.contains("sale")).unwrap();
    call(name, json!({"till": till}))
}

#[test]
fn tools_are_named_by_what_they_do_unless_a_text_or_a_case_names_them() {
    let backend = Backend::new(|request| by_name(request, &prompt(request)[6..]));
    tills("Be brief.").run(&command(&backend, "--for wording")).exits(1);
    tills("Start with shop_log.").run(&command(&backend, "")).exits(1);
    let project = tills("Be brief.");
    let ran = project.run(&command(&backend, "")).exits(0).says("shop_log is now show_sales_logs");
    assert!(!ran.stdout.contains("To paste"), "{}", ran.stdout);
    let hidden = json!({"hidden": true});
    assert_eq!(
        improved(&project)["tools"],
        json!({
            "shop_log": hidden, "show_sales_logs": {"calls": "shop_log"},
            "shop_sale": hidden,
            "record_sale": {"calls": "shop_sale"},
            "shop_hours": hidden, "list_opening_hours": {"calls": "shop_hours"},
        })
    );
    project.run(&format!("run better.yaml --variant improved -m {}", backend.model())).says("100%");

    let in_a_case = r#""id":"word7x","tools":{"shop_hours":{"hidden":true}}"#;
    for (old, new) in
        [("Records a sale", "Records a sale, in shop_hours"), (r#""id":"word7x""#, in_a_case)]
    {
        let project = tills("Be brief.");
        project.write("shop.yaml", project.read("shop.yaml").replace(old, new));
        project.run(&command(&backend, "")).exits(0);
        assert_eq!(improved(&project)["tools"]["shop_hours"], Value::Null);
    }
}

#[test]
fn what_check_allows_a_tool_holds_under_its_new_name() {
    let backend = Backend::new(|request| by_name(request, &prompt(request)[6..]));
    let project = tills("Be brief.");
    let allowed = r#"{"lint":{"allow":["no-example:shop_log"]},"#;
    project.write("shop.yaml", project.read("shop.yaml").replacen('{', allowed, 1));
    project.run(&command(&backend, "")).exits(0);
    let file: Value = serde_yaml::from_str(&project.read("better.yaml")).unwrap();
    assert_eq!(file["lint"]["allow"], json!(["no-example:shop_log", "no-example:show_sales_logs"]));
}

#[test]
fn a_later_edit_learns_from_calls_under_the_new_names_and_is_written_there() {
    let line = "till: the name that the user gave, word for word.";
    let backend = Backend::new(move |request| {
        let till = &prompt(request)[6..];
        let copies = request["tools"].to_string().contains(line) || till.len() == 6;
        by_name(request, if copies { till } else { "front" })
    });
    let project = tills("Be brief.");
    project.run(&command(&backend, "")).exits(0);
    assert_eq!(
        improved(&project)["tools"]["show_sales_logs"],
        json!({"calls": "shop_log", "description": format!("Shows the sales logs\n{line}")})
    );
}

#[test]
fn a_tool_without_cases_that_takes_nothing_gets_a_shot_from_its_description() {
    let backend = Backend::new(|request| match request["messages"].as_array().unwrap().len() {
        2 => words("I cannot."),
        _ => call("shop_log", json!({"till": &prompt(request)[6..]})),
    });
    let project = tills("Be brief.");
    project.run(&command(&backend, "--for app")).exits(0);
    let shots = improved(&project)["shots"].clone();
    let prompts = Vec::from_iter(shots.as_array().unwrap().iter().map(|shot| &shot["prompt"]));
    assert_eq!(
        prompts,
        ["sales lanvik", "Which colour do blue and yellow make?", "Please list the opening hours."]
    );
}

#[test]
fn a_reading_tool_whose_options_are_made_up_keeps_those_that_a_passing_case_needs() {
    let omitted = |obeys: bool| {
        let properties = json!({"till": {}, "since": {}, "limit": {}, "until": {}});
        let tools =
            json!({"log": {"parameters": {"properties": properties, "required": ["till"]}}});
        let case = |n: usize| {
            let mut args = json!({"till": plain(n), "since": {"absent": true}});
            if n.is_multiple_of(4) {
                args["limit"] = 3.into();
            }
            let prompt =
                format!("{} {}", if n.is_multiple_of(4) { "few" } else { "all" }, plain(n));
            json!({"id": plain(n), "prompt": prompt, "expect": {"calls": [{"tool": "log", "args": args}]}})
        };
        let cases = Value::from_iter((0..32).map(case));
        let project = project(&json!({"tools": tools, "cases": cases}).to_string());
        let backend = Backend::new(move |request| {
            let (how_many, till) = prompt(request).split_once(' ').unwrap();
            let arguments = match (how_many, request["tools"].to_string().contains("since")) {
                ("few", _) if obeys => json!({"till": till, "limit": 3}),
                (_, true) => json!({"till": till, "since": "2024"}),
                _ => json!({"till": till}),
            };
            call("log", arguments)
        });
        project.run(&command(&backend, "")).exits(0);
        improved(&project)["tools"]["log"]["omit"].clone()
    };
    assert_eq!(omitted(true), json!(["since", "until"]));
    assert_eq!(omitted(false), json!(["since", "limit", "until"]));
}
