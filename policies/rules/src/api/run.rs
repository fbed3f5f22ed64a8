//! The operations of a whole run.

use podfate_api::{
    Baseline, BaselineRequest, Conclusion, CondenseRequest, Condensed, FinishRequest, GatherRequest, Gathered,
    JudgeAnswer, JudgeRequest, Plan, PlanRequest, RunAnswer, RunRequest, ScopeAnswer, ScopeRequest,
};

use super::request::{Answerable, Context};
use crate::base::InputError;
use crate::engine::run::{baseline_file, finish, plan, scope, whole};
use crate::engine::{Options, gather};

impl Answerable for RunRequest {
    const STANDS_ALONE: bool = true;

    fn answer(self, _: &Context) -> Result<RunAnswer, InputError> {
        whole::run(self)
    }
}

impl Answerable for PlanRequest {
    const STANDS_ALONE: bool = true;

    fn answer(self, _: &Context) -> Result<Plan, InputError> {
        Ok(plan::plan(&self.clusters, &self.releases, self.earlier.as_deref(), &Options::new(self.options)?))
    }
}

impl Answerable for ScopeRequest {
    const STANDS_ALONE: bool = true;

    fn answer(self, _: &Context) -> Result<ScopeAnswer, InputError> {
        Ok(ScopeAnswer {
            searches: scope::widen(&self.clusters, &self.releases, &self.earlier, &Options::new(self.options)?),
        })
    }
}

impl Answerable for CondenseRequest {
    fn answer(self, context: &Context) -> Result<Condensed, InputError> {
        context.fleet()?.condensed()
    }
}

impl Answerable for JudgeRequest {
    fn answer(self, context: &Context) -> Result<JudgeAnswer, InputError> {
        context.fleet()?.judge_share(&self)
    }
}

impl Answerable for FinishRequest {
    const STANDS_ALONE: bool = true;

    fn answer(self, _: &Context) -> Result<Conclusion, InputError> {
        finish::finish(&self.tallies, &self.failed_rows, &Options::new(self.options)?, self.ending)
    }
}

impl Answerable for GatherRequest {
    fn answer(self, context: &Context) -> Result<Gathered, InputError> {
        gather::gather(self, || context.fleet())
    }
}

impl Answerable for BaselineRequest {
    const STANDS_ALONE: bool = true;

    fn answer(self, _: &Context) -> Result<Baseline, InputError> {
        baseline_file::read(&self.document, !self.without_messages)
    }
}
