//! Regular expressions, on a lazy automaton whose time is linear in the text.

use alloc::collections::BTreeMap;
use core::cell::RefCell;
use core::fmt;

use regex_automata::hybrid::dfa;
use regex_automata::hybrid::regex::{Cache, Regex};
use regex_automata::nfa::thompson;
use regex_automata::util::syntax;

use super::{Context, go_syntax, strings};
use crate::prelude::*;
use crate::value::Random;

/// How many compiled patterns a program keeps, and how many bytes each automaton and its cache may take.
const MOST_KEPT: usize = 32;
const AUTOMATON_BYTES: usize = 256 << 10;
const CACHE_BYTES: usize = 128 << 10;

/// The engine compiles groups by recursion.
const DEEPEST: u32 = 50;

/// What a pattern that the engine gives up on costs, so that few can be tried.
const FAILURE_STEPS: usize = 50_000;

/// The patterns that a program has used, compiled. Those from params come back with every object too.
#[derive(Default)]
pub(crate) struct Patterns(RefCell<BTreeMap<String, Pattern>>);

struct Pattern {
    regex: Regex,
    cache: Cache,
}

impl fmt::Debug for Patterns {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Patterns")
    }
}

fn beyond_engine() -> Error {
    unknown("a regular expression that podfate cannot compile")
}

pub(super) fn call<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let [text, Value::String(source), others @ ..] = arguments else { return Err(no_overload()) };
    let length = text.marked().ok_or_else(no_overload)?.len();
    let mut kept = context.patterns.0.try_borrow_mut().map_err(|_| beyond_engine())?;
    if !kept.contains_key(&**source) {
        if kept.len() == MOST_KEPT {
            kept.pop_last();
        }
        kept.insert((**source).into(), Pattern::compile(source, context)?);
    }
    let pattern = kept.get_mut(&**source).ok_or_else(beyond_engine)?;
    // The price is the same whether or not the pattern was kept, so that a result never depends on earlier objects.
    let states = pattern.regex.forward().get_nfa().states().len();
    context.budget.spend((length / 8 + 1).saturating_mul(source.len() / 4 + states / 8 + 1).saturating_add(states))?;
    match (context.name, text, others) {
        ("matches", Value::String(text), []) => pattern.matches(text).map(Value::Bool),
        ("matches", Value::Random(random), []) => pattern.matches_random(random, context.budget).map(Value::Bool),
        ("find", Value::String(text), []) => Ok(pattern.find(text, 1, context.budget)?.pop().unwrap_or("".into())),
        ("findAll", Value::String(text), []) => pattern.find(text, -1, context.budget).map(Value::list),
        ("findAll", Value::String(text), [Value::Int(most)]) => {
            pattern.find(text, *most, context.budget).map(Value::list)
        }
        _ => Err(no_overload()),
    }
}

impl Pattern {
    fn compile(source: &str, context: &Context) -> Result<Self> {
        let translated = go_syntax::translate(source).map_err(|why| {
            let start = if context.name == "matches" { "" } else { "Illegal regex: " };
            failed(format!("{start}error parsing regexp: {why}"))
        })?;
        let built = Regex::builder()
            .syntax(syntax::Config::new().nest_limit(DEEPEST))
            .thompson(thompson::Config::new().nfa_size_limit(Some(AUTOMATON_BYTES)))
            .dfa(dfa::Config::new().cache_capacity(CACHE_BYTES).skip_cache_capacity_check(true))
            .build(&translated);
        let regex = built.map_err(|_| context.budget.spend(FAILURE_STEPS).err().unwrap_or_else(beyond_engine))?;
        Ok(Self { cache: regex.create_cache(), regex })
    }

    fn matches(&mut self, text: &str) -> Result<bool> {
        let input = regex_automata::Input::new(text).earliest(true);
        let found = self.regex.forward().try_search_fwd(self.cache.forward_mut(), &input);
        Ok(found.map_err(|_| beyond_engine())?.is_some())
    }

    fn find<'a>(&mut self, text: &str, most: i64, budget: &Budget) -> Result<Vec<Value<'a>>> {
        let mut searcher = regex_automata::util::iter::Searcher::new(text.into());
        let mut parts = Vec::new();
        while parts.len() < strings::limit(most) {
            let found = searcher.try_advance(|input| self.regex.try_search(&mut self.cache, input));
            let Some(found) = found.map_err(|_| beyond_engine())? else { break };
            // Each search may read to the end of the text.
            budget.items(2).and_then(|()| budget.bytes((text.len() - found.start()) / 8 + found.len()))?;
            parts.extend(text.get(found.range()).map(|part| Value::from(String::from(part))));
        }
        Ok(parts)
    }

    /// Whether the pattern matches whatever the random characters are. It follows every state that they can lead to.
    fn matches_random(&mut self, text: &Random, budget: &Budget) -> Result<bool> {
        let (automaton, cache) = (self.regex.forward(), self.cache.forward_mut());
        // Clearing a full cache makes the states in hand worthless.
        let clearings = cache.clear_count();
        let is_intact = |cache: &dfa::Cache| cache.clear_count() == clearings;
        let mut states = vec![automaton.start_state_forward(cache, &"".into()).map_err(|_| Random::doubt())?];
        let (mut may_match, mut buffer) = (false, [0; 4]);
        for c in text.marked().chars() {
            let is_random = Random::is_mark(c);
            let known = c.encode_utf8(&mut buffer).as_bytes().chunks(1).filter(|_| !is_random);
            for choices in known.chain(is_random.then_some(Random::ALPHABET.as_bytes())) {
                budget.spend(states.len() * choices.len())?;
                let mut next = Vec::new();
                for (state, byte) in states.iter().flat_map(|state| choices.iter().map(move |byte| (*state, *byte))) {
                    let state = automaton.next_state(cache, state, byte).ok().filter(|_| is_intact(cache));
                    match state.ok_or_else(Random::doubt)? {
                        state if state.is_match() => may_match = true,
                        state if !next.contains(&state) => next.push(state),
                        _ => {}
                    }
                }
                states = next;
            }
        }
        let mut may_fail = false;
        for state in states {
            let end = automaton.next_eoi_state(cache, state).ok().filter(|_| is_intact(cache));
            *if end.ok_or_else(Random::doubt)?.is_match() { &mut may_match } else { &mut may_fail } = true;
        }
        if may_match && may_fail { Err(Random::doubt()) } else { Ok(may_match) }
    }
}
