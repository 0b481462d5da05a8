//! Writes a reply token by token, and reads again only the part of a prompt that is new.

use std::time::{Duration, Instant};

use candle_core::{Result, Tensor};

use super::network::Network;
use super::sampling::Sampler;

/// Bounds the memory that attention takes, and the time until an abandoned job stops.
const LONGEST_STEP: usize = 192;

/// The tokens that give a prompt its structure.
#[derive(Clone, Copy)]
pub struct Markers {
    pub end_of_role: u32,
    pub end_of_text: u32,
}

pub struct Job<'a> {
    pub prompt: &'a [u32],
    pub sampler: Sampler,
    pub max_tokens: usize,
    pub abandoned: &'a dyn Fn() -> bool,
    pub on_token: &'a mut dyn FnMut(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Finished,
    MaxTokens,
    ContextFull,
    Abandoned,
}

pub struct Written {
    /// Without the one that ends the reply.
    pub tokens: Vec<u32>,
    pub end: End,
    /// Without the time for the prompt.
    pub time: Duration,
}

pub struct Engine {
    network: Network,
    markers: Markers,
    /// The steps of the last prompt, whose keys and values the network still holds.
    cached: Vec<Vec<u32>>,
}

impl Engine {
    pub fn new(network: Network, markers: Markers) -> Self {
        Self { network, markers, cached: Vec::new() }
    }

    pub fn write(&mut self, mut job: Job<'_>) -> Result<Written> {
        let unwritten = |end| Ok(Written { tokens: Vec::new(), end, time: Duration::ZERO });
        let room = self.network.context().saturating_sub(job.prompt.len());
        if room == 0 {
            return unwritten(End::ContextFull);
        }
        let Some(mut state) = self.read(job.prompt, job.abandoned)? else {
            return unwritten(End::Abandoned);
        };
        let started = Instant::now();
        let mut tokens = Vec::new();
        let end = loop {
            if tokens.len() == job.max_tokens {
                break End::MaxTokens;
            } else if tokens.len() == room {
                break End::ContextFull;
            } else if (job.abandoned)() {
                break End::Abandoned;
            }
            if let Some(&last) = tokens.last() {
                state = self.network.step(&[last], job.prompt.len() + tokens.len() - 1)?;
            }
            let token = job.sampler.sample(&self.network.logits(&state)?)?;
            if token == self.markers.end_of_text {
                break End::Finished;
            }
            (job.on_token)(token);
            tokens.push(token);
        };
        Ok(Written { tokens, end, time: started.elapsed() })
    }

    /// Gives the state after the prompt's last token, unless the job is abandoned first.
    ///
    /// Rounding depends on how tokens are grouped into steps. So that no reply depends on an
    /// earlier request, the steps follow from the prompt alone and only whole steps are reused.
    fn read(&mut self, prompt: &[u32], abandoned: &dyn Fn() -> bool) -> Result<Option<Tensor>> {
        let steps = steps(prompt, self.markers);
        let same = self.cached.iter().zip(&steps).take_while(|(old, new)| old == new).count();
        // The last step is taken again for its state.
        self.cached.truncate(same.min(steps.len().saturating_sub(1)));
        let mut state = None;
        for &step in &steps[self.cached.len()..] {
            if abandoned() {
                return Ok(None);
            }
            state = Some(self.network.step(step, self.cached.iter().map(Vec::len).sum())?);
            self.cached.push(step.to_vec());
        }
        Ok(state)
    }
}

/// Cuts where another prompt is likely to part from this one: after the system message, which
/// holds the tools, and where each reply begins. Other cuts would only cost time, since every
/// step reads all the weights.
fn steps(prompt: &[u32], markers: Markers) -> Vec<&[u32]> {
    let system = prompt.iter().position(|&token| token == markers.end_of_text);
    // A prompt ends with the heading of a reply: `<|start_of_role|>assistant<|end_of_role|>`.
    let heading = prompt.last_chunk::<2>().filter(|[_, last]| *last == markers.end_of_role);
    let mut steps = Vec::new();
    let mut start = 0;
    for end in 1..=prompt.len() {
        let begins_reply = heading.is_some_and(|heading| prompt[..end].ends_with(heading));
        if begins_reply || system == Some(end - 1) || end == prompt.len() {
            let part = &prompt[start..end];
            steps.extend(part.chunks(part.len().div_ceil(part.len().div_ceil(LONGEST_STEP))));
            start = end;
        }
    }
    steps
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::super::sampling::Sampling;
    use super::super::tiny;
    use super::*;

    const MARKERS: Markers = Markers { end_of_role: 1, end_of_text: 0 };
    const SYSTEM: &[u32] = &[2, 1, 10, 11, 0];
    const QUESTION: &[u32] = &[3, 1, 12, 0, 4, 1];
    const CALL_AND_RESULT: &[u32] = &[13, 0, 3, 1, 14, 0, 4, 1];

    fn engine(context: usize) -> Engine {
        Engine::new(tiny::network(context), MARKERS)
    }

    fn write(engine: &mut Engine, prompt: &[u32], abandoned: &dyn Fn() -> bool) -> Written {
        let sampler = Sampler::new(Sampling { temperature: 1.0, top_k: None, top_p: None }, 7);
        let job = Job { prompt, sampler, max_tokens: 5, abandoned, on_token: &mut |_| {} };
        engine.write(job).unwrap()
    }

    /// The final state, and the number of steps that were taken for it.
    fn read(engine: &mut Engine, prompt: &[u32]) -> (Vec<Vec<f32>>, usize) {
        let taken = Cell::new(0);
        let count = || {
            taken.set(taken.get() + 1);
            false
        };
        (engine.read(prompt, &count).unwrap().unwrap().to_vec2().unwrap(), taken.get())
    }

    #[test]
    fn prompts_are_cut_after_the_tools_and_before_each_reply() {
        let parts = [SYSTEM, QUESTION, CALL_AND_RESULT];
        assert_eq!(steps(&parts.concat(), MARKERS), parts);
        let lengths: Vec<_> = steps(&[9; 200], MARKERS).iter().map(|step| step.len()).collect();
        assert_eq!(lengths, [100, 100]);
    }

    #[test]
    fn the_cache_saves_steps_and_changes_no_bit() {
        let mut warm = engine(64);
        for (parts, new_steps) in [
            (&[SYSTEM, QUESTION][..], 2),
            (&[SYSTEM, QUESTION, CALL_AND_RESULT], 1),
            (&[SYSTEM, &[3, 1, 12, 15, 0, 4, 1]], 1),
            (&[SYSTEM, QUESTION, CALL_AND_RESULT], 2),
            (&[SYSTEM, QUESTION], 1),
            (&[&[2, 1, 10, 16, 0], QUESTION], 2),
        ] {
            let prompt = parts.concat();
            assert_eq!(read(&mut warm, &prompt), (read(&mut engine(64), &prompt).0, new_steps));
            let cold = write(&mut engine(64), &prompt, &|| false);
            assert_eq!(write(&mut warm, &prompt, &|| false).tokens, cold.tokens);
        }
    }

    #[test]
    fn a_reply_ends_at_the_first_limit_that_it_meets() {
        let prompt = [SYSTEM, QUESTION].concat();
        for (room, end, tokens) in
            [(0, End::ContextFull, 0), (4, End::ContextFull, 4), (5, End::MaxTokens, 5)]
        {
            let written = write(&mut engine(prompt.len() + room), &prompt, &|| false);
            assert_eq!((written.end, written.tokens.len()), (end, tokens));
        }
    }

    #[test]
    fn an_abandoned_job_stops_and_leaves_the_cache_sound() {
        let prompt = [SYSTEM, QUESTION].concat();
        let expected = write(&mut engine(64), &prompt, &|| false).tokens;
        for patience in 0..5 {
            let (mut engine, asked) = (engine(64), Cell::new(0));
            let abandoned = || asked.replace(asked.get() + 1) >= patience;
            assert_eq!(write(&mut engine, &prompt, &abandoned).end, End::Abandoned);
            assert_eq!(write(&mut engine, &prompt, &|| false).tokens, expected);
        }
    }
}
