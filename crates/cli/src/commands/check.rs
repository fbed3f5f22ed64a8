//! `podfate check`

use podfate_host::{Decision, Error, Fleet, PoolDecision, Workload};
use podfate_manifests::Object;
use podfate_report::{Entry, Fate, Identity, Job, Standing};

use super::survey::{self, Question, SurveyArgs};
use crate::config::FailOn;
use crate::exit::Exit;
use crate::globals::Globals;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    survey: SurveyArgs,

    /// Exit 1 on this verdict or a worse one [default: fails-somewhere]
    #[arg(long, value_name = "VERDICT")]
    fail_on: Option<FailOn>,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    let config = args.survey.config.load()?;
    let fail_on = args.fail_on.or(config.fail_on()).unwrap_or_default();
    survey::run(&args.survey, globals, &config, &Check { fail_on })
}

struct Check {
    fail_on: FailOn,
}

impl Question for Check {
    fn job(&self) -> Job {
        Job::Check
    }

    fn ask<'a>(&self, fleet: &Fleet, object: &'a Object) -> Result<Option<Entry<'a>>, Error> {
        Ok(fleet.check(object.json())?.map(|Workload { kind, namespace, name, verdict, findings, pools, .. }| {
            let identity = Identity { kind, namespace, name };
            let standing = Standing::Judged { verdict };
            let mut entry = Entry::new(object, identity, standing, self.fail_on.includes(verdict), findings);
            for PoolDecision { name, decision: Decision { outcome, reason, message, findings, .. }, .. } in pools {
                entry.add_pool(name, Fate::Judged { outcome, reason, message }, findings);
            }
            entry
        }))
    }
}
