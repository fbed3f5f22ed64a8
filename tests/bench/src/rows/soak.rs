//! The webhook in deny mode under a steady load, with bad requests among the good ones and its nodes changing.

use std::io::Write;
use std::net::TcpStream;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use crate::api_server::ApiServer;
use crate::client::Connection;
use crate::fixtures::{self, deployment, review};
use crate::server::{NODES, Server};
use crate::table::{Target, compare, percentile, state};
use crate::usage::mebibytes_of;

const CONNECTIONS: usize = 4;
const PER_CONNECTION_AND_SECOND: u32 = 25;
const NODE_EVENTS_PER_SECOND: u32 = 10;
/// By how much memory may differ between the second and the last fifth of the run.
const GROWTH: f64 = 1.1;

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Allowed,
    Denied,
    /// A doomed workload passed, because the pools lagged behind a change.
    Reprieved,
    /// A bad request got the answer that it should.
    Bad,
    /// The client left without waiting.
    Abandoned,
}

pub fn run(duration: Duration) -> Result<()> {
    let (server, api) = Server::podfate("deny")?;
    let (server, api) = (&server, &api);
    let (answers, memory) = thread::scope(|scope| -> Result<_> {
        let clients: Vec<_> =
            (0..CONNECTIONS).map(|number| scope.spawn(move || client(server, number, duration))).collect();
        scope.spawn(move || ticks(NODE_EVENTS_PER_SECOND, duration).for_each(|tick| change_cluster(api, tick)));
        let memory: Vec<f64> =
            ticks(2, duration).map(|_| mebibytes_of(server.process(), "VmRSS")).collect::<Result<_>>()?;
        let answers: Vec<_> = clients.into_iter().map(|client| client.join().unwrap()).collect::<Result<_>>()?;
        Ok((answers.concat(), memory))
    })?;

    let work = format!("soak, {} s, 5,000 nodes", duration.as_secs());
    let count = |kind| answers.iter().filter(|answer| **answer == kind).count() as f64;
    for (measure, kind) in [
        ("sound workloads, all allowed", Answer::Allowed),
        ("doomed workloads denied", Answer::Denied),
        ("doomed workloads warned of, while stale", Answer::Reprieved),
        ("bad requests, all answered", Answer::Bad),
        ("connections abandoned by the client", Answer::Abandoned),
    ] {
        state(&work, measure, count(kind), Target::Unset);
    }
    let rebuilds = metric(server, "podfate_webhook_fleet_rebuilds_total ")?;
    state(&work, "rebuilds of the pools", rebuilds, Target::Unset);
    let fifth =
        |index: usize| percentile(memory.iter().copied().skip(memory.len() * index / 5).take(memory.len() / 5), 50);
    let (early, late) = (fifth(1), fifth(4));
    compare(&work, "memory in the last fifth, MiB", late, ("second fifth", early), Target::AtMost(GROWTH));
    state(&work, "peak memory, MiB", mebibytes_of(server.process(), "VmHWM")?, Target::AtMost(200.0));
    ensure!(late <= early * GROWTH, "memory grew");
    ensure!(rebuilds > 1.0, "the changes to nodes never reached the pools");
    ensure!(count(Answer::Denied) > count(Answer::Reprieved), "the cache was stale most of the time");
    Ok(())
}

/// Counts at a fixed rate, and catches up after a delay.
fn ticks(per_second: u32, duration: Duration) -> impl Iterator<Item = usize> {
    let started = Instant::now();
    (0..duration.as_secs() as u32 * per_second).map(move |tick| {
        sleep((started + Duration::from_secs(tick.into()) / per_second).saturating_duration_since(Instant::now()));
        tick as usize
    })
}

/// Heartbeats, and every ten seconds a node that joins a pool of its own or leaves it.
fn change_cluster(api: &ApiServer, tick: usize) {
    let [mut node, facts] = fixtures::node(tick % NODES);
    node["status"]["conditions"][0]["lastHeartbeatTime"] = json!(format!("2026-01-01T00:00:{:02}Z", tick % 60));
    api.apply(&node);
    if !tick.is_multiple_of(100) {
        return;
    }
    let [mut joiner, _] = fixtures::node(NODES + tick / 200 * fixtures::POOLS);
    joiner["metadata"]["labels"]["pool"] = json!("passing");
    if tick.is_multiple_of(200) {
        api.apply(&joiner)
    } else {
        api.delete(&joiner)
    }
    // The stand-in sends no bookmarks, and a silent watch counts as broken.
    api.apply(&facts);
    api.apply(
        &json!({"apiVersion": "node.k8s.io/v1", "kind": "RuntimeClass", "metadata": {"name": "a"}, "handler": "a"}),
    );
}

fn client(server: &Server, number: usize, duration: Duration) -> Result<Vec<Answer>> {
    let mut connection = server.connect()?;
    let uids = ticks(PER_CONNECTION_AND_SECOND, duration).map(|tick| tick * CONNECTIONS + number);
    uids.map(|uid| send(server, &mut connection, uid).with_context(|| format!("request {uid}"))).collect()
}

fn send(server: &Server, connection: &mut Connection, uid: usize) -> Result<Answer> {
    let sound = |change: fn(&mut Value)| {
        let mut object = deployment(uid * 50 + 1);
        change(&mut object["spec"]["template"]["spec"]);
        review(uid, &object)
    };
    let whole = sound(|_| {});
    let mut ask = |body: &[u8]| ask(connection, uid, body);
    let answer = match uid % 101 {
        0..10 => match ask(&review(uid, &deployment(uid * 50 + 28)))? {
            (false, _) => Answer::Denied,
            (true, warnings) if warnings.contains("stale") => Answer::Reprieved,
            (true, warnings) => bail!("a doomed workload passed: {warnings}"),
        },
        10..15 => allowed(ask(&sound(|pod| pod["nodeSelector"] = json!({"pool": "passing"})))?, Answer::Allowed)?,
        15 => warned(ask(&whole[..whole.len() / 2])?)?,
        16 => warned(ask(&sound(|pod| pod["containers"] = json!("none")))?)?,
        17 => warned(ask(&sound(|pod| pod["containers"] = json!(vec![json!({}); 501])))?)?,
        18 => warned(ask(&sound(|pod| pod["x"] = (0..200).fold(json!(0), |inner, _| json!([inner]))))?)?,
        19 if uid.is_multiple_of(10) => warned(ask(&[whole, vec![b' '; 8 << 20]].concat())?)?,
        20 => {
            let (status, _) = connection.request("POST", server.path, b"\xff{ no review")?;
            ensure!(status == 400, "garbage got status {status}");
            Answer::Bad
        }
        21 => server.connect()?.send("POST", server.path, whole.len(), &whole[..100]).map(|()| Answer::Abandoned)?,
        22 => server.connect()?.send("POST", server.path, whole.len(), &whole).map(|()| Answer::Abandoned)?,
        23 => TcpStream::connect(server.address)?.write_all(b"not TLS\r\n").map(|()| Answer::Abandoned)?,
        _ => match ask(&whole)? {
            (true, warnings) if warnings.is_empty() => Answer::Allowed,
            other => bail!("a sound workload got {other:?}"),
        },
    };
    Ok(answer)
}

/// Whether the review was allowed, and its warnings.
fn ask(connection: &mut Connection, uid: usize, body: &[u8]) -> Result<(bool, String)> {
    let (status, body) = connection.request("POST", "/validate", body).context("it was dropped")?;
    ensure!(status == 200, "it got status {status}");
    let response = serde_json::from_slice::<Value>(&body)?["response"].take();
    ensure!(response["uid"] == uid.to_string().as_str(), "it got another request's answer: {response}");
    Ok((
        response["allowed"] == true,
        response["warnings"].as_array().into_iter().flatten().filter_map(Value::as_str).collect(),
    ))
}

fn allowed((is_allowed, _): (bool, String), answer: Answer) -> Result<Answer> {
    ensure!(is_allowed, "it was wrongly denied");
    Ok(answer)
}

fn warned(reply: (bool, String)) -> Result<Answer> {
    ensure!(reply.1.contains("did not check"), "a bad request got {reply:?}");
    allowed(reply, Answer::Bad)
}

fn metric(server: &Server, prefix: &str) -> Result<f64> {
    let metrics = String::from_utf8(server.get("/metrics")?.1)?;
    Ok(metrics.lines().find_map(|line| line.strip_prefix(prefix)).context("a metric is missing")?.parse()?)
}
