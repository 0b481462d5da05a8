//! Shares the cases out among the tools, and has each solution worded. Start from [`Drafting::fill`].

use std::collections::HashSet;

use anyhow::Result;
use indexmap::IndexMap;

use super::attempts::{Attempts, Use, call_of};
use super::case::{Case, NO_TOOL, is_told, plain_fact};
use super::cues::Cues;
use super::request::{Dropped, Wanted};
use super::samples::Samples;
use super::search::{Means, Search, Solution};
use super::statements::{Statement, Statements};
use super::survey::{read, samples_after};
use super::{Writer, chat};
use crate::grade::SolutionCall;
use crate::lint::nearly_repeats;
use crate::runner::Database;
use crate::scenario::{Scenario, writing};
use crate::tools::Tool;

/// One case in so many needs no tool.
const NO_TOOL_EVERY: usize = 10;
/// How often a solution is worded before it is given up, and how often a tool's first is.
const WORDINGS: usize = 2;
const FIRST_WORDINGS: usize = 6;
/// After so many solutions in a row without a request, a tool is given up.
const MOST_UNWORDED: usize = 4;
/// Once so many wordings would fit a solution, two cases in three take one of them.
const ENOUGH_WORDINGS: usize = 3;
/// A tool with so few cases gets paraphrases.
const FEW: usize = 2;
/// The writes after which a tool is tried that cannot work on the fixture as it is.
const FIRST_STEPS: usize = 12;

struct Share<'a> {
    search: Search<'a>,
    /// They take the search's place, for a tool that takes SQL.
    statements: Option<Statements>,
    turns: usize,
    unworded: usize,
    /// The requests that the writer worded.
    wordings: Vec<(Wanted, String)>,
    is_spent: bool,
}

pub struct Drafting<'a> {
    attempts: Attempts<'a>,
    samples: Samples,
    pub writer: &'a Writer<'a>,
    seed: u64,
    shares: Vec<Share<'a>>,
    chats: usize,
    ids: HashSet<String>,
    own_prompts: Vec<String>,
    pub cases: Vec<Case>,
    pub dropped: IndexMap<Dropped, usize>,
}

/// Hears of each new case.
pub type Follow<'f> = &'f mut dyn FnMut(&[Case]) -> Result<()>;

impl<'a> Drafting<'a> {
    /// `ids` are taken, and `own` are the cases that the file keeps.
    pub async fn new(
        mut attempts: Attempts<'a>,
        writer: &'a Writer<'a>,
        ids: HashSet<String>,
        own: &[crate::scenario::Case],
        seed: u64,
    ) -> Result<Self> {
        let executed = [Use::Question, Use::Write].map(|how| attempts.tools_for(how)).concat();
        let mut databases = IndexMap::new();
        for tool in &executed {
            if let Some(argument) =
                Database::argument(tool).filter(|_| !databases.contains_key(&tool.server()))
            {
                let read = Database::read(&attempts.open.servers, tool, argument).await;
                databases.extend(read.ok().flatten().map(|it| (tool.server(), it)));
            }
        }
        let statements = |tool: &Tool| {
            let how = Some(attempts.how(tool)).filter(|how| *how != Use::Arguments)?;
            let (database, argument) = (databases.get(&tool.server())?, Database::argument(tool)?);
            Some(Statements::of(database, argument, how == Use::Write, seed))
        };
        let share = |tool: &'a Tool| Share {
            statements: statements(tool),
            search: Search::new(tool, attempts.how(tool), seed),
            turns: 0,
            unworded: 0,
            wordings: Vec::new(),
            is_spent: false,
        };
        let shares =
            attempts.tools().filter(|tool| writing::can_be_key(&tool.name)).map(share).collect();
        attempts.start_after(None).await?;
        let mut samples = Samples::new(attempts.open);
        read(&attempts.tools_for(Use::Question), &mut attempts, &mut samples, seed).await?;
        Ok(Self {
            attempts,
            samples,
            writer,
            seed,
            shares,
            chats: 0,
            ids,
            own_prompts: own.iter().flat_map(|case| case.prompts()).cloned().collect(),
            cases: Vec::new(),
            dropped: IndexMap::new(),
        })
    }

    fn count(&self, tool: Option<&str>) -> usize {
        self.cases.iter().filter(|case| case.tool() == tool).count()
    }

    fn count_of(&self, share: usize) -> usize {
        self.count(Some(&self.shares[share].search.tool.name))
    }

    pub fn executes(&self, tool: &str) -> bool {
        self.shares.iter().any(|it| it.search.tool.name == tool && it.search.how != Use::Arguments)
    }

    /// The tools without a case, each with whether any call of it worked.
    pub fn uncovered(&self) -> Vec<(&str, bool)> {
        let shares = self.shares.iter().enumerate().filter(|(at, _)| self.count_of(*at) == 0);
        shares.map(|(_, it)| (&*it.search.tool.name, it.turns > 0 || !it.is_spent)).collect()
    }

    /// Takes out the cases that failed their proof, and gives up the tools that have no other.
    pub fn remove(&mut self, faulty: &HashSet<String>) {
        *self.dropped.entry(Dropped::Unproven).or_default() += faulty.len();
        self.cases.retain(|case| !faulty.contains(&case.id));
        for at in 0..self.shares.len() {
            self.shares[at].is_spent |= self.shares[at].turns > 0 && self.count_of(at) == 0;
        }
    }

    /// Drafts until there are `wanted` cases, or no tool has another solution. A tool's cases follow
    /// each other, so that the writer reads its description once.
    pub async fn fill(&mut self, wanted: usize, follow: Follow<'_>) -> Result<()> {
        self.attempts.start_after(None).await?;
        let with_tools = wanted - wanted / NO_TOOL_EVERY;
        let missing = |this: &Self| with_tools.saturating_sub(this.cases.len() - this.count(None));
        while missing(self) > 0 {
            let live =
                Vec::from_iter((0..self.shares.len()).filter(|at| !self.shares[*at].is_spent));
            let Some(fewest) = live.iter().map(|at| self.count_of(*at)).min() else { break };
            let all = missing(self) + live.iter().map(|at| self.count_of(*at)).sum::<usize>();
            let level = (all / live.len()).max(fewest + 1);
            for &at in &live {
                while !self.shares[at].is_spent && self.count_of(at) < level && missing(self) > 0 {
                    self.add(at, follow).await?;
                }
            }
            for &at in &live {
                if let Share { is_spent: true, turns: 0, statements: None, .. } = self.shares[at] {
                    self.add_second_steps(at, level.min(missing(self)), follow).await?;
                }
            }
        }
        let chats = (self.cases.len() - self.count(None))
            .div_ceil(NO_TOOL_EVERY - 1)
            .min(wanted / NO_TOOL_EVERY);
        while self.count(None) < chats && self.chats < chats * FIRST_WORDINGS {
            self.add_chat(follow).await?;
        }
        Ok(())
    }

    async fn add(&mut self, at: usize, follow: Follow<'_>) -> Result<()> {
        if self.shares[at].statements.is_some() {
            self.add_statement(at).await?;
            return follow(&self.cases);
        }
        let means = &mut Means {
            attempts: &mut self.attempts,
            samples: &self.samples,
            writer: Some(self.writer),
        };
        let found = self.shares[at].search.next(means).await?;
        if let Some(solution) = found {
            let case = self.case(at, solution, None).await?;
            self.keep(at, case);
        } else {
            self.shares[at].is_spent = true;
            self.paraphrase(at).await?;
        }
        follow(&self.cases)
    }

    /// `None` for a solution that got no request.
    fn keep(&mut self, at: usize, case: Option<Case>) {
        let share = &mut self.shares[at];
        share.unworded = if case.is_some() { 0 } else { share.unworded + 1 };
        share.is_spent = share.unworded >= MOST_UNWORDED;
        self.cases.extend(case);
    }

    async fn add_statement(&mut self, at: usize) -> Result<()> {
        let Share { statements: Some(all), search, is_spent, .. } = &mut self.shares[at] else {
            return Ok(());
        };
        let Some(Statement { sql, how, action, wanted, answer }) = all.next() else {
            *is_spent = true;
            return Ok(());
        };
        let tool = search.tool;
        let call = call_of(tool, [(all.argument.clone(), sql.into())].into_iter().collect());
        let worked = self.attempts.attempt(&call, how).await?.filter(|worked| {
            let result = worked.result.as_ref();
            let rows = result.and_then(|it| Database::rows(it.own_text(), it.data.as_ref()));
            how == Use::Write || rows.is_some_and(|it| it.rows.len() == 1)
        });
        all.note(how, worked.is_some());
        let Some(worked) = worked else { return Ok(()) };
        let job = |_| (action.clone(), how == Use::Question);
        let prompt = self.word_as(at, wanted, &job, WORDINGS).await?.filter(|prompt| {
            let told = format!("{} {prompt}", self.system());
            answer.as_ref().is_none_or(|it| !is_told(it, &told))
        });
        let case = prompt.map(|prompt| Case {
            id: self.new_id(&writing::id_stem(&tool.name)),
            prompts: vec![prompt],
            solution: Some(Solution { call, arguments: Vec::new(), worked, how }),
            first: None,
            answer,
            is_mocked: false,
        });
        self.keep(at, case);
        Ok(())
    }

    async fn paraphrase(&mut self, at: usize) -> Result<()> {
        let tool = Some(&*self.shares[at].search.tool.name);
        let own =
            Vec::from_iter((0..self.cases.len()).filter(|case| self.cases[*case].tool() == tool));
        for &case in own.iter().chain(&own).filter(|_| own.len() <= FEW) {
            if let Case { solution: Some(solution), answer: None, .. } = self.cases[case].clone() {
                let request = self.word(at, &solution, 1).await?;
                self.cases[case].prompts.extend(request);
            }
        }
        Ok(())
    }

    /// For a tool that has nothing to work on until another has written.
    async fn add_second_steps(
        &mut self,
        at: usize,
        wanted: usize,
        follow: Follow<'_>,
    ) -> Result<()> {
        let (tool, how) = (self.shares[at].search.tool, self.shares[at].search.how);
        let mut seen = IndexMap::<&str, usize>::new();
        let mut firsts = Vec::from_iter(self.cases.iter().filter_map(|case| {
            let solution =
                case.solution.as_ref().filter(|it| it.how == Use::Write && case.first.is_none())?;
            let rank = seen.entry(&solution.call.tool).and_modify(|rank| *rank += 1).or_default();
            Some((*rank, case.prompts[0].clone(), solution.call.clone()))
        }));
        firsts.sort_by_key(|(rank, ..)| *rank);
        let (before, mut useless) = (self.samples.clone(), HashSet::new());
        for (rank, prompt, call) in
            firsts.into_iter().take(if how == Use::Arguments { 0 } else { FIRST_STEPS })
        {
            if self.count_of(at) >= wanted || useless.contains(&call.tool) {
                continue;
            }
            self.samples = samples_after(
                &call,
                &self.attempts.tools_for(Use::Question),
                &mut self.attempts,
                &before,
            )
            .await?;
            let means = &mut Means {
                attempts: &mut self.attempts,
                samples: &self.samples,
                writer: Some(self.writer),
            };
            match Search::new(tool, how, self.seed + rank as u64).next(means).await? {
                Some(solution) if solution.how != Use::Arguments => {
                    let case = self.case(at, solution, Some((prompt, call))).await?;
                    self.cases.extend(case);
                    follow(&self.cases)?;
                }
                _ => _ = useless.insert(call.tool),
            }
        }
        self.samples = before;
        self.attempts.start_after(None).await.map(drop)
    }

    async fn case(
        &mut self,
        at: usize,
        solution: Solution,
        first: Option<(String, SolutionCall)>,
    ) -> Result<Option<Case>> {
        let tries = if self.count_of(at) == 0 { FIRST_WORDINGS } else { WORDINGS };
        let Some(prompt) = self.word(at, &solution, tries).await? else { return Ok(None) };
        let (tool, how) = (self.shares[at].search.tool, solution.how);
        let told = format!("{} {prompt} {}", self.system(), first.as_ref().map_or("", |it| &it.0));
        let result =
            solution.worked.result.as_ref().filter(|it| how == Use::Question && !it.ends_in_data);
        let answer = result.and_then(|it| {
            plain_fact(&self.attempts.open.references.masks.text(it.own_text()), tool, &told)
        });
        let id = self.new_id(&writing::id_stem(&tool.name));
        let (solution, is_mocked) = (Some(solution), tool.server().is_some());
        Ok(Some(Case { id, prompts: vec![prompt], solution, first, answer, is_mocked }))
    }

    pub fn scenario(&self) -> &'a Scenario {
        &self.attempts.open.scenario
    }

    fn system(&self) -> &'a str {
        self.scenario().variants[0].system.as_deref().unwrap_or_default()
    }

    fn new_id(&mut self, stem: &str) -> String {
        let mut ids = (1..).map(|number| format!("{stem}-{number}"));
        ids.find(|id| self.ids.insert(id.clone())).unwrap_or_default()
    }

    async fn word(
        &mut self,
        at: usize,
        solution: &Solution,
        tries: usize,
    ) -> Result<Option<String>> {
        let tool = self.shares[at].search.tool;
        let mut wanted = Wanted::of(solution, &self.samples, self.system());
        wanted.cues = Cues::of(tool, solution, &mut self.attempts).await?;
        let writer = self.writer;
        let job = |tried| (writer.action(tool, tried % 3 == 2), tool.is_harmless());
        self.word_as(at, wanted, &job, tries).await
    }

    /// `job` gives, for each try, the writer's action and whether that is a question.
    async fn word_as(
        &mut self,
        at: usize,
        wanted: Wanted,
        job: &dyn Fn(usize) -> (String, bool),
        tries: usize,
    ) -> Result<Option<String>> {
        let tool = self.shares[at].search.tool;
        self.shares[at].turns += 1;
        let Share { wordings, turns, .. } = &self.shares[at];
        let mut known = Vec::from_iter(
            wordings.iter().filter_map(|(other, request)| wanted.in_words_of(other, request)),
        );
        if known.len() >= ENOUGH_WORDINGS && turns % 3 > 0 {
            let first = turns % known.len();
            known.rotate_left(first);
            if let Some(request) =
                known.iter().find_map(|it| self.check(&wanted, it, Some(tool)).ok())
            {
                return Ok(Some(request));
            }
        }
        for tried in 0..tries {
            let ((action, is_a_question), turn) =
                (job(tried), at + self.shares[at].turns + 5 * tried);
            let written = self.writer.word(&action, &wanted.details(), is_a_question, turn).await?;
            if let Some(request) = self.accept(&wanted, &written, Some(tool)) {
                self.shares[at].wordings.push((wanted, request.clone()));
                return Ok(Some(request));
            }
        }
        Ok(None)
    }

    fn accept(&mut self, wanted: &Wanted, written: &str, tool: Option<&Tool>) -> Option<String> {
        self.check(wanted, written, tool)
            .inspect_err(|why| *self.dropped.entry(*why).or_default() += 1)
            .ok()
    }

    fn check(
        &self,
        wanted: &Wanted,
        written: &str,
        tool: Option<&Tool>,
    ) -> Result<String, Dropped> {
        let alike = self.cases.iter().filter(|case| case.tool() == tool.map(|it| &*it.name));
        let mut earlier = alike.flat_map(|case| &case.prompts).chain(&self.own_prompts);
        wanted.check(written, tool, &Vec::from_iter(self.attempts.tools())).and_then(|request| {
            match () {
                () if !self.scenario().sanitizer.clean(&request).removals.is_empty() => {
                    Err(Dropped::NoRequest)
                }
                () if earlier.any(|other| nearly_repeats(other, &request)) => Err(Dropped::Repeats),
                () => Ok(request),
            }
        })
    }

    async fn add_chat(&mut self, follow: Follow<'_>) -> Result<()> {
        self.chats += 1;
        let tools = Vec::from_iter(self.attempts.tools());
        let Some((action, wanted)) = chat::topic(self.chats, self.seed, &tools) else {
            return Ok(());
        };
        let written = self.writer.word(&action, &wanted.details(), false, self.chats).await?;
        if let Some(prompt) = self.accept(&wanted, &written, None) {
            let id = self.new_id(NO_TOOL);
            self.cases.push(Case {
                id,
                prompts: vec![prompt],
                solution: None,
                first: None,
                answer: None,
                is_mocked: false,
            });
        }
        follow(&self.cases)
    }
}
