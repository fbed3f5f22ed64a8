//! Gathers the ImageFacts that a run's workloads depend on.

use podfate_api::{Batch, GatherRequest, Gathered, Goal, ImagesGoal, Json, Position, RunRequest};
use podfate_host::{Fleet, Policy};

use crate::Error;
use crate::gather::{Source, until_met};
use crate::planned::{Planned, map};

/// A round follows one more step: an image, its platforms, a command, its interpreter, that one's loader.
const MOST_ROUNDS: usize = 18;

/// Fetches the images of the request's workloads and, with `files`, what lies at the paths that they depend on.
///
/// The result belongs after each cluster's objects. An image stands again each time that more of it became known.
pub fn gather_images(
    policy: &Policy,
    request: &RunRequest,
    files: bool,
    source: &mut dyn Source,
) -> Result<Vec<Json>, Error> {
    let (planned, mut rounds) = (Planned::new(policy, request)?, 0..if files { MOST_ROUNDS } else { 2 });
    let next_needs = |found: &Gathered| {
        let has_round = rounds.next().is_some();
        let batches = Vec::from_iter(planned.plan.batches.iter().filter(|it| has_round && !it.judged.is_empty()));
        let of_batch = |batch: &&Batch| needs(&planned, &planned.load(batch, &found.objects)?, &batch.judged, files);
        let mut all = Gathered::default();
        map(&batches, batches.len() > 1, of_batch)?.into_iter().for_each(|answer| all.append(answer));
        Ok(all)
    };
    Ok(until_met(policy, source, next_needs)?.found.objects)
}

/// What some objects need. One that makes the call fail needs nothing, and is reported when it is judged.
fn needs(planned: &Planned, fleet: &Fleet, judged: &[Position], files: bool) -> Result<Gathered, Error> {
    let manifests = judged.iter().map(|at| planned.manifest(at.release, at.manifest).cloned());
    let goal = Goal::Images(ImagesGoal { manifests: manifests.collect::<Result<_, _>>()?, files });
    match fleet.ask(&GatherRequest { goal: Some(goal), ..GatherRequest::default() }) {
        Ok(answer) => Ok(answer),
        Err(_) if judged.len() <= 1 => Ok(Gathered::default()),
        Err(_) => {
            let (first, second) = judged.split_at(judged.len() / 2);
            let mut answer = needs(planned, fleet, first, files)?;
            answer.append(needs(planned, fleet, second, files)?);
            Ok(answer)
        }
    }
}
