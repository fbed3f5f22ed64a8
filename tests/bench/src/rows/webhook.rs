//! The webhook beside `opa run --server`: the same reviews from the same client, as fast as each answers.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::fixtures::{account, deployment, node, review};
use crate::server::{NODES, Server};
use crate::table::{Target, compare, percentile, state};
use crate::usage::{mebibytes_of, seconds_of};

const CONNECTIONS: usize = 8;
const REVIEWS: usize = 1000;

struct Served {
    /// Which reviews drew a warning.
    warned: Vec<bool>,
    per_second: f64,
    p99_ms: f64,
    cpu_ms: f64,
    mebibytes: f64,
    start_up: f64,
}

pub fn run(duration: Duration) -> Result<()> {
    let reviews: Vec<_> = (0..REVIEWS).map(|index| review(index, &deployment(index))).collect();
    let (server, api) = Server::podfate("warn")?;
    let start = seconds_of(server.process())?;
    // After a load it rests for as long as that took.
    thread::sleep(Duration::from_secs(3));
    let account = cost_of_changes(&server, |index| api.apply(&account(index, 10)))?;
    let new_node = cost_of_changes(&server, |index| api.apply(&node(NODES + index)[0]))?;
    let ours = load(&server, &reviews, duration)?;
    drop((server, api));
    let theirs = load(&Server::opa()?, &reviews, duration)?;
    let differing = (0..REVIEWS).find(|&index| ours.warned[index] != theirs.warned[index]);
    ensure!(differing.is_none() && ours.warned.contains(&true), "the servers disagree on review {differing:?}");

    let work = "webhook, TLS, 5,000 nodes, 50,000 ServiceAccounts, 8 connections";
    compare(work, "requests a second", ours.per_second, ("OPA", theirs.per_second), Target::Unset);
    compare(work, "p99, ms", ours.p99_ms, ("OPA", theirs.p99_ms), Target::AtMost(1.0));
    compare(work, "CPU a request, ms", ours.cpu_ms, ("OPA", theirs.cpu_ms), Target::AtMost(0.5));
    for (measure, seconds) in [("CPU for a new ServiceAccount, ms", account), ("CPU for a new Node, ms", new_node)] {
        compare(work, measure, seconds * 1e3, ("its start", start * 1e3), Target::AtMost(0.001));
    }
    state(work, "peak memory, MiB", ours.mebibytes, Target::AtMost(200.0));
    state(work, "ready after, s", ours.start_up, Target::AtMost(15.0));
    Ok(())
}

/// The CPU time for one change, where each reaches the workers before the next is made.
fn cost_of_changes(server: &Server, change: impl Fn(usize)) -> Result<f64> {
    const CHANGES: usize = 100;
    let (before, applied) = (seconds_of(server.process())?, server.metric("fleet_rebuilds_total")?);
    for index in 0..CHANGES {
        change(index);
        thread::sleep(Duration::from_millis(50));
    }
    let seconds = seconds_of(server.process())? - before;
    ensure!(
        server.metric("fleet_rebuilds_total")? - applied >= 0.9 * CHANGES as f64,
        "the changes were not applied singly"
    );
    Ok(seconds / CHANGES as f64)
}

fn load(server: &Server, reviews: &[Vec<u8>], duration: Duration) -> Result<Served> {
    // This also warms the server up.
    let warned = warnings(server, reviews)?;
    let (cpu_before, started) = (seconds_of(server.process())?, Instant::now());
    let client = |number: usize| -> Result<Vec<f64>> {
        let (mut connection, mut times) = (server.connect()?, Vec::new());
        let turns = reviews.iter().cycle().skip(number * REVIEWS / CONNECTIONS);
        for review in turns.take_while(|_| started.elapsed() < duration) {
            let sent = Instant::now();
            let (status, _) = connection.request("POST", server.path, review)?;
            ensure!(status == 200, "a review got status {status}");
            times.push(sent.elapsed().as_secs_f64() * 1e3);
        }
        Ok(times)
    };
    let times = thread::scope(|scope| {
        let clients: Vec<_> = (0..CONNECTIONS).map(|number| scope.spawn(move || client(number))).collect();
        clients.into_iter().map(|client| client.join().unwrap()).collect::<Result<Vec<_>>>()
    })?;
    let times = times.concat();
    Ok(Served {
        warned,
        start_up: server.start_up.as_secs_f64(),
        per_second: times.len() as f64 / started.elapsed().as_secs_f64(),
        cpu_ms: (seconds_of(server.process())? - cpu_before) * 1e3 / times.len() as f64,
        p99_ms: percentile(times, 99),
        mebibytes: mebibytes_of(server.process(), "VmHWM")?,
    })
}

fn warnings(server: &Server, reviews: &[Vec<u8>]) -> Result<Vec<bool>> {
    let mut connection = server.connect()?;
    let is_warned = |review: &Vec<u8>| {
        let answer: Value = serde_json::from_slice(&connection.request("POST", server.path, review)?.1)?;
        ensure!(answer["response"]["allowed"] == true, "not allowed: {answer}");
        Ok(answer["response"]["warnings"][0].is_string())
    };
    reviews.iter().map(is_warned).collect()
}
