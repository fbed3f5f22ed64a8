//! `check_all CLUSTER WORKLOADS`: judges natively, and prints how many findings there were.
//!
//! Each file has one JSON object a line. The benchmark gives the component the same job.

use std::{env, fs, io};

fn main() -> io::Result<()> {
    let read = |position| fs::read_to_string(env::args().nth(position).unwrap_or_default());
    let unreadable = |error| io::Error::other(format!("{error:?}"));
    let cluster: Vec<String> = read(1)?.lines().map(String::from).collect();
    let mut staged = podfate_rules::typed::Staged::default();
    staged.add(cluster);
    let fleet = podfate_rules::typed::load(staged, &[], "{}").map_err(unreadable)?;
    let mut findings = 0;
    for object in read(2)?.lines() {
        if let Some(workload) = podfate_rules::typed::check(&fleet, object).map_err(unreadable)? {
            findings += workload.pools.iter().map(|pool| pool.decision.findings.len()).sum::<usize>();
        }
    }
    println!("{findings}");
    Ok(())
}
