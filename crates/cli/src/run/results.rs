//! Puts the policy's results into a report, each with the object and the release that it is about.

use podfate_api::{Judgement, Row};
use podfate_report::{Entry, Report};

use crate::releases::{self, Rows};
use crate::request::Request;

/// `results` and `workloads` are both in the order of their rows.
pub fn add<'r, 'a: 'r>(
    report: &mut Report<'r>,
    request: &'r Request<'a>,
    rows: &Rows<'a>,
    results: &mut [Judgement],
    workloads: &[Row],
) {
    let mut workloads = workloads.iter().peekable();
    for results in results.chunk_by_mut(|a, b| a.position.row == b.position.row) {
        report.problems.extend(results.iter().find_map(|result| request.problem(result)));
        let position = results[0].position;
        let Some(Row { standing, .. }) = workloads.next_if(|workload| workload.row == position.row) else { continue };
        let (release, object) = request.at(position);
        let judged = results.iter_mut().filter_map(|it| Some((request.cluster_name(it.cluster), it.workload.take()?)));
        let mut entry = Entry::new(object, rows.get(&releases::key(release)).cloned(), *standing, judged.collect());
        if !release.secrets.is_empty() {
            entry.reword(|text| release.secrets.hide(text).into());
        }
        report.entries.push(entry);
    }
    report.problems.sort_by(|a, b| (&a.file, a.line()).cmp(&(&b.file, b.line())));
    // Several releases may hold the same file.
    report.problems.dedup();
}
