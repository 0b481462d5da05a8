//! What a run is to do, and the header that records it.

use std::collections::BTreeSet;
use std::time::SystemTime;

use anyhow::{Result, bail};

use super::select::in_shard;
use super::{OpenScenario, StoredReplies, TestedModel};
use crate::hash;
use crate::model::ChangeKind;
use crate::record::{
    Ablation, CaseRecord, FORMAT_VERSION, Header, ScenarioRecord, Settings, Shard, VariantRecord,
};
use crate::scenario::{Case, Variant};
use crate::tools::Secrets;

pub struct Plan<'a> {
    pub scenarios: &'a [OpenScenario],
    pub models: &'a [TestedModel],
    pub settings: &'a Settings,
    pub shard: Option<Shard>,
    /// Ends each row once it is surely behind another.
    pub until_sure: bool,
    pub stored: Option<&'a StoredReplies>,
}

impl Plan<'_> {
    fn variants(&self) -> impl Iterator<Item = (&OpenScenario, &Variant)> {
        self.scenarios
            .iter()
            .flat_map(|open| open.scenario.variants.iter().map(move |variant| (open, variant)))
    }

    /// Refuses thinking on a model that would refuse every request.
    pub fn check_thinking(&self) -> Result<()> {
        let thinking = self
            .variants()
            .find(|(_, variant)| variant.think.unwrap_or(self.settings.think).is_on());
        let unable = self
            .models
            .iter()
            .find(|tested| tested.model.is_some() && tested.info.thinks == Some(false));
        if let Some(((_, variant), tested)) = thinking.zip(unable) {
            let asking = if variant.think.is_some() {
                format!("the variant `{}`", variant.name)
            } else {
                "--think".to_owned()
            };
            bail!(
                "model `{}` cannot think, and {asking} asks it to; leave one of them out",
                tested.info.label
            );
        }
        Ok(())
    }

    /// One warning for the keywords that variants rely on in vain, and one for rewritten schemas.
    pub(super) fn schema_warnings(&self) -> Result<Vec<String>> {
        // These describe a schema or come with its generator; no wording relies on them.
        const INCIDENTAL: [&str; 6] =
            ["$schema", "$id", "title", "description", "additionalProperties", "default"];
        let (mut keywords, mut variants, mut backends, mut rewritten) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for (open, variant) in self.variants() {
            let with_tools = open.scenario.cases.iter().filter(|case| !case.tools.is_empty());
            for case in std::iter::once(None).chain(with_tools.map(Some)) {
                let toolbox = open.catalog.toolbox(variant, case)?;
                for model in self.models.iter().filter_map(|tested| tested.model.as_ref()) {
                    let changes = toolbox.specs().iter().flat_map(|tool| {
                        model.schema_changes(tool).into_iter().map(move |change| (tool, change))
                    });
                    for (tool, change) in changes {
                        match change.kind {
                            ChangeKind::Dropped(keyword)
                                if INCIDENTAL.contains(&keyword.as_str()) => {}
                            ChangeKind::Dropped(keyword) => {
                                keywords.insert(keyword);
                                variants.insert(variant.name.clone());
                                backends.insert(model.info().backend_version.clone());
                            }
                            ChangeKind::Rewritten(_) => _ = rewritten.insert(tool.name.clone()),
                        }
                    }
                }
            }
        }
        let list = |names: BTreeSet<String>| {
            let more = if names.len() > 8 { ", …" } else { "" };
            names.into_iter().take(8).collect::<Vec<_>>().join(", ") + more
        };
        let details = "`callgauge check -m MODEL` has the details";
        let dropped = (!keywords.is_empty()).then(|| {
            format!(
                "{} drops schema keywords of {} before the model sees them: {}. {details}",
                list(backends),
                list(variants),
                list(keywords)
            )
        });
        let rewritten = (!rewritten.is_empty())
            .then(|| format!("the schema of {} is rewritten into a plain equivalent that Ollama accepts. {details}", list(rewritten)));
        Ok(dropped.into_iter().chain(rewritten).collect())
    }

    pub fn header(&self) -> Result<Header> {
        let mut scenarios: Vec<ScenarioRecord> =
            self.scenarios.iter().map(|open| self.scenario_record(open)).collect::<Result<_>>()?;
        // Shards may differ in addresses, patience and slots, and in nothing that decides a reply.
        let models: Vec<_> = self
            .models
            .iter()
            .map(|TestedModel { info, .. }| {
                (&info.label, &info.digest, info.backend, &info.options)
            })
            .collect();
        let Settings { repeats, seed, max_tokens, .. } = self.settings;
        let content: Vec<_> = scenarios
            .iter()
            .map(|scenario| (&scenario.name, &scenario.variants, &scenario.cases))
            .collect();
        let planned = (content, models, repeats, seed, max_tokens);
        // They may each have their own key, too.
        let mut text = serde_json::to_string(&planned)?;
        let has_secret = Secrets::of_process().redact(&mut text);
        let plan = if has_secret { hash::hex(&text) } else { hash::hex(&planned) };
        for (record, open) in scenarios.iter_mut().zip(self.scenarios) {
            let mut cases = open.scenario.cases.iter();
            record.cases.retain(|_| cases.next().is_some_and(|case| in_shard(case, self.shard)));
        }
        Ok(Header {
            format_version: FORMAT_VERSION,
            callgauge: env!("CARGO_PKG_VERSION").to_owned(),
            started: humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
            plan,
            shard: self.shard,
            replay: self.stored.is_some_and(|stored| stored.replay),
            until_sure: self.until_sure,
            settings: self.settings.clone(),
            models: self.models.iter().map(|tested| tested.info.clone()).collect(),
            scenarios,
        })
    }

    fn scenario_record(&self, open: &OpenScenario) -> Result<ScenarioRecord> {
        let scenario = &open.scenario;
        let variant = |variant: &Variant| -> Result<VariantRecord> {
            let toolbox = open.catalog.toolbox(variant, None)?;
            let tools = toolbox.specs().to_vec();
            Ok(VariantRecord {
                name: variant.name.clone(),
                system: variant.system.clone(),
                think: variant.think.unwrap_or(self.settings.think),
                sanitize: variant.sanitize,
                tools,
                calls: toolbox.aliases(),
                fixed: toolbox.fixed(),
                shots: variant.shots(&toolbox),
                results: Some(hash::hex(&(toolbox.overrides(), scenario.sanitizer.overrides()))),
                ablation: variant
                    .ablation
                    .clone()
                    .map(|(of, pattern)| Ablation { of, pattern: pattern.to_string() }),
            })
        };
        let case = |case: &Case| -> Result<CaseRecord> {
            let spelling = &scenario.spellings[&case.id];
            Ok(CaseRecord {
                id: case.id.clone(),
                tags: case.tags.clone(),
                required: case.required,
                prompts: case.prompts().len(),
                input: spelling.input.clone(),
                expect: spelling.expect.clone(),
            })
        };
        Ok(ScenarioRecord {
            name: scenario.name.clone(),
            servers: scenario
                .servers
                .iter()
                .map(|entry| (entry.config.name.clone(), entry.stored.clone()))
                .collect(),
            variants: scenario.variants.iter().map(variant).collect::<Result<_>>()?,
            cases: scenario.cases.iter().map(case).collect::<Result<_>>()?,
        })
    }
}
