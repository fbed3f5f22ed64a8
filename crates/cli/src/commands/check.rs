//! `podfate check`

use podfate_host::{Description, Error, Finding, Fleet, Outcome, Verdict};
use podfate_report::{Entry, Fate, Identity, Job, Standing, Told};
use serde::Deserialize;
use serde_json::json;

use crate::exit::Exit;
use crate::fail_on::FailOn;
use crate::globals::Globals;
use crate::survey::{self, Question, Subject, SurveyArgs};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    survey: SurveyArgs,

    /// Exit 1 on this verdict or a worse one [default: unschedulable]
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

/// The typed `check` cannot gain keys, so this is the JSON operation's answer. It is read once for each workload and
/// pool, so nothing in it is flattened: serde would first copy all of it into a tree.
#[derive(Deserialize)]
struct Answer {
    workload: Option<WorkloadAnswer>,
}

#[derive(Deserialize)]
struct WorkloadAnswer {
    kind: String,
    namespace: String,
    name: String,
    verdict: Verdict,
    #[serde(default)]
    findings: Vec<Finding>,
    #[serde(default)]
    pools: Vec<PoolAnswer>,
}

#[derive(Deserialize)]
struct PoolAnswer {
    name: String,
    outcome: Outcome,
    #[serde(default)]
    starts: Told<bool>,
    #[serde(default)]
    stage: Told<String>,
    #[serde(default)]
    reason: String,
    #[serde(default)]
    message: String,
    #[serde(default)]
    findings: Vec<Finding>,
}

impl Question for Check {
    fn job(&self) -> Job {
        Job::Check
    }

    fn fails_the_run(&self, standing: Standing) -> bool {
        matches!(standing, Standing::Judged { verdict } if self.fail_on.includes(verdict))
    }

    fn ask<'a>(&self, fleet: &Fleet, policy: &Description, subject: &Subject<'a>) -> Result<Option<Entry<'a>>, Error> {
        let object = &subject.applied.object;
        let Answer { workload } = answer(fleet, policy, subject)?;
        Ok(workload.map(|WorkloadAnswer { kind, namespace, name, verdict, findings, pools }| {
            let identity = Identity { kind, namespace, name };
            let standing = Standing::Judged { verdict };
            let mut entry = Entry::new(object, identity, standing, self.fails_the_run(standing), findings);
            for PoolAnswer { name, outcome, starts, stage, reason, message, findings } in pools {
                entry.add_pool(name, Fate::Judged { outcome, starts, stage, reason, message }, findings);
            }
            entry
        }))
    }
}

/// The world requires only the typed function, so a policy of one's own may lack the operation.
fn answer(fleet: &Fleet, policy: &Description, subject: &Subject) -> Result<Answer, Error> {
    if policy.operations.iter().any(|name| name == "check") {
        return subject.ask(fleet, "check");
    }
    serde_json::from_value(json!({"workload": fleet.check(subject.applied.object.json())?})).map_err(Error::BadAnswer)
}
