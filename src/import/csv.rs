//! Makes a case of each row of a spreadsheet. Start from [`csv`].

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::{Map, Value, json};

use super::{Imported, Sheet};
use crate::scenario::{Catalog, ScenarioFile, writing};
use crate::text;
use crate::tools::Tool;
use crate::words::name_words;

const MOCKS: &str = "Imported by `callgauge import csv`. These mocks stand in for the tools, and are \
    made from the rows alone: describe them as your server does, or import again with --scenario.";
/// What people write where no tool is to be called.
const NO_TOOL: [&str; 6] = ["none", "no tool", "n/a", "-", "–", "—"];

type Cells = HashMap<&'static str, String>;

/// `into` is a scenario with its tools. Without one, mocks are made up.
pub fn csv(sheet: Sheet, into: Option<(ScenarioFile, &Catalog)>) -> Result<Imported> {
    let (file, catalog) = into.unzip();
    let old = file.as_ref().map(ScenarioFile::read).transpose()?;
    let mut ids =
        HashSet::<_>::from_iter(old.into_iter().flat_map(|old| old.cases).map(|case| case.id));
    let given = HashSet::<_>::from_iter(
        sheet.rows.iter().flat_map(|row| row.cells.as_ref().ok()?.get("id").cloned()),
    );
    let (mut cases, mut unusable, mut mocks) = (Vec::new(), Vec::new(), Map::new());
    for row in sheet.rows {
        let case = row.cells.map_err(|why| anyhow!(why)).and_then(|mut cells| {
            let stem = writing::id_from_prompt(cells.get("prompt").map_or("", String::as_str));
            cells.entry("id").or_insert_with(|| {
                writing::new_id(&stem, |id| ids.contains(id) || given.contains(id))
            });
            ensure!(!ids.contains(&cells["id"]), "another case has the id `{}`", cells["id"]);
            let case = case(&cells, catalog, &mut mocks)?;
            ids.insert(cells["id"].clone());
            Ok(case)
        });
        match case {
            Ok(case) => cases.push(case),
            Err(why) => unusable.push(format!(
                "{}:{}: {}",
                sheet.name,
                row.line,
                text::line(&why.to_string(), 300)
            )),
        }
    }
    ensure!(!cases.is_empty(), "no row can be used:\n{}", unusable.join("\n"));
    let opening =
        || writing::comment(0, MOCKS) + &writing::entry(0, "tools", &mocks.into()) + "\ncases:\n";
    let mut scenario =
        file.unwrap_or_else(|| ScenarioFile::create(Path::new("the scenario"), opening()));
    scenario.add_cases(|indent| {
        Vec::from_iter(cases.iter().map(|case| writing::case(indent, case, &[]))).join("\n")
    })?;
    Catalog::new(
        &scenario.read()?,
        catalog.into_iter().flat_map(Catalog::served).cloned().collect(),
    )?;
    Ok(Imported { scenario, cases: cases.len(), warnings: sheet.warnings, unusable })
}

fn case(cells: &Cells, catalog: Option<&Catalog>, mocks: &mut Map<String, Value>) -> Result<Value> {
    let Some(prompt) = cells.get("prompt") else { bail!("`prompt` is empty") };
    let mut case = json!({"id": cells["id"], "prompt": prompt});
    if let Some(tags) = cells.get("tags") {
        case["tags"] =
            tags.split([',', ';', '|', '\n']).map(str::trim).filter(|it| !it.is_empty()).collect();
    }
    let args = cells.get("args").map(|text| arguments(text)).transpose()?.unwrap_or_default();
    let is_known = |name: &str| catalog.is_some_and(|it| it.known(name).is_some());
    let tool = cells
        .get("tool")
        .filter(|name| is_known(name) || !NO_TOOL.contains(&&*name.to_lowercase()));
    let mut calls = Vec::new();
    if let Some(name) = tool {
        match (catalog, cells.get("answer")) {
            (Some(catalog), answer) => {
                let hint = || text::suggest(name, catalog.known_names());
                let tool = catalog
                    .known(name)
                    .ok_or_else(|| anyhow!("there is no tool `{name}`; {}", hint()))?;
                check(tool, &args)?;
                if answer.is_some() && !tool.is_harmless() {
                    case["tools"] = json!({name: {"returns": "ok"}});
                }
            }
            (None, Some(answer)) => case["tools"] = json!({name: {"returns": answer}}),
            (None, None) => {}
        }
        ensure!(
            is_known(name) || name.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c)),
            "`{name}` is no tool's name"
        );
        let matcher = |value: &Value| match value {
            Value::Null => json!({"absent": true}),
            Value::Object(_) => json!({"equals": value}),
            plain => plain.clone(),
        };
        let expected =
            Map::from_iter(args.iter().map(|(name, value)| (name.clone(), matcher(value))));
        calls.push(if args.is_empty() {
            json!({"tool": name})
        } else {
            json!({"tool": name, "args": expected})
        });
    }
    ensure!(tool.is_some() || args.is_empty(), "it has `args` and no `tool`");
    case["expect"] = json!({"calls": calls});
    if let Some(answer) = cells.get("answer") {
        case["expect"]["answer"] = json!({"contains": answer});
    }
    ensure!(
        writing::can_hold(&case),
        "a scenario cannot hold its `args`: they nest too deep, or have a key that is `<<`"
    );
    if let Err(error) =
        ScenarioFile::create(Path::new(""), json!({"cases": [case]}).to_string()).read()
    {
        // The place that it names is not in the sheet.
        let error = error.to_string();
        bail!(
            "{}",
            error.lines().next().and_then(|line| line.split_once(": ")).map_or(&*error, |it| it.1)
        );
    }
    tool.filter(|_| catalog.is_none()).into_iter().for_each(|name| add_mock(mocks, name, &args));
    Ok(case)
}

/// JSON, also with the quotes that a spreadsheet or a person gives it.
fn arguments(text: &str) -> Result<Map<String, Value>> {
    const MOST_BRACKETS: usize = 64;
    if let Ok(exact) = serde_json::from_str(text) {
        return Ok(exact);
    }
    let straight = text.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'");
    let is_shallow = text.matches(['[', '{']).count() <= MOST_BRACKETS;
    let read = [text, &straight]
        .into_iter()
        .filter(|_| is_shallow)
        .find_map(|text| json5::from_str(text).ok());
    read.ok_or_else(|| {
        anyhow!(
            "`args` is not a JSON object such as {{\"city\": \"Porto\"}}: {}",
            text::line(text, 80)
        )
    })
}

fn check(tool: &Tool, args: &Map<String, Value>) -> Result<()> {
    for (name, value) in args {
        if let Some(known) = tool.arguments().filter(|known| !known.contains_key(name)) {
            bail!(
                "`{}` has no argument `{name}`; {}",
                tool.name,
                text::suggest(name, known.keys().map(String::as_str))
            );
        }
        let is_required = crate::model::schema::is_required(&tool.schema, name);
        ensure!(!(is_required && value.is_null()), "`{}` needs a value for `{name}`", tool.name);
        // A scenario reads a value by its parameter's type.
        let retyped = value
            .as_str()
            .map_or_else(|| Some(value.to_string().into()), |text| serde_json::from_str(text).ok());
        let readings = [Some(value.clone()), retyped, Some(json!([value]))].into_iter().flatten();
        if let Some(why) = readings
            .map(|value| tool.rules_out(name, &value))
            .reduce(|first, other| other.and(first))
            .flatten()
            .filter(|_| !value.is_null())
        {
            bail!("`{}` does not take this `{name}`: {why}", tool.name);
        }
    }
    Ok(())
}

fn add_mock(mocks: &mut Map<String, Value>, name: &str, args: &Map<String, Value>) {
    let parameters = json!({"type": "object", "properties": {}});
    let mock = mocks.entry(name).or_insert_with(|| json!({"description": name_words(name).join(" "), "parameters": parameters, "returns": "ok"}));
    for (name, value) in args {
        let kind = match value {
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::Array(_) => "array",
            Value::Object(_) => "object",
            Value::String(_) | Value::Null => "string",
        };
        // Rows that disagree leave it open.
        let property = &mut mock["parameters"]["properties"][name];
        *property = if property.is_null() || property["type"] == kind {
            json!({"type": kind})
        } else {
            json!({})
        };
    }
}
