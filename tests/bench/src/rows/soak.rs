//! The webhook in deny mode under a steady load, with bad requests among the good ones and its cluster changing.

use std::io::Write;
use std::net::TcpStream;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use crate::api_server::ApiServer;
use crate::client::Connection;
use crate::common::repository;
use crate::fixtures::{self, deployment, review};
use crate::server::{NODES, Server, TENANTS};
use crate::table::{Target, compare, percentile, state};
use crate::usage::{mebibytes_of, seconds_of};

const CONNECTIONS: usize = 4;
const PER_CONNECTION_AND_SECOND: u32 = 25;
const NODE_EVENTS_PER_SECOND: u32 = 10;
/// By how much memory may differ between the second and the last fifth of the run.
const GROWTH: f64 = 1.1;

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Allowed,
    Denied,
    /// A bad request got the answer that it should.
    Bad,
    /// The client left without waiting.
    Abandoned,
}

pub fn run(duration: Duration) -> Result<()> {
    let (server, api) = Server::podfate("deny")?;
    let (server, api) = (&server, &api);
    let (quiet, before) = (duration / 10, seconds_of(server.process())?);
    ticks(NODE_EVENTS_PER_SECOND, quiet).for_each(|tick| change_cluster(api, tick));
    let millicores = (seconds_of(server.process())? - before) * 1e3 / quiet.as_secs_f64();
    let first = (quiet.as_secs() * u64::from(NODE_EVENTS_PER_SECOND)) as usize;
    let (answers, memory) = thread::scope(|scope| -> Result<_> {
        let clients: Vec<_> =
            (0..CONNECTIONS).map(|number| scope.spawn(move || client(server, number, duration))).collect();
        scope.spawn(move || ticks(NODE_EVENTS_PER_SECOND, duration).for_each(|tick| change_cluster(api, first + tick)));
        let memory: Vec<f64> =
            ticks(2, duration).map(|_| mebibytes_of(server.process(), "VmRSS")).collect::<Result<_>>()?;
        let answers: Vec<_> = clients.into_iter().map(|client| client.join().unwrap()).collect::<Result<_>>()?;
        Ok((answers.concat(), memory))
    })?;

    let work = format!("soak, {} s, 5,000 nodes", duration.as_secs());
    let count = |kind| answers.iter().filter(|answer| **answer == kind).count() as f64;
    for (measure, kind) in [
        ("sound workloads, all allowed", Answer::Allowed),
        ("doomed workloads, all denied", Answer::Denied),
        ("bad requests, all answered", Answer::Bad),
        ("connections abandoned by the client", Answer::Abandoned),
    ] {
        state(&work, measure, count(kind), Target::Unset);
    }
    let (changes, breaks) = (server.metric("fleet_rebuilds_total")?, server.metric("errors_total{cause=\"watch\"}")?);
    state(&work, "changes applied", changes, Target::Unset);
    state(&work, "watches dropped", breaks, Target::Unset);
    state(&work, "loads of a whole fleet", server.metric("fleet_loads_total")?, Target::AtMost(2.0));
    let request = requested_millicores()?;
    compare(
        &work,
        "CPU without reviews, millicores",
        millicores,
        ("the chart's request", request),
        Target::AtMost(1.0),
    );
    let fifth =
        |index: usize| percentile(memory.iter().copied().skip(memory.len() * index / 5).take(memory.len() / 5), 50);
    let (early, late) = (fifth(1), fifth(4));
    compare(&work, "memory in the last fifth, MiB", late, ("second fifth", early), Target::AtMost(GROWTH));
    state(&work, "peak memory, MiB", mebibytes_of(server.process(), "VmHWM")?, Target::AtMost(200.0));
    ensure!(late <= early * GROWTH, "memory grew");
    ensure!(changes > duration.as_secs_f64() / 2.0 && breaks > 0.0, "the changes never reached the webhook");
    ensure!(millicores <= request, "following the cluster takes more than the chart's CPU request");
    Ok(())
}

fn requested_millicores() -> Result<f64> {
    let values = podfate_manifests::read_paths([repository().join("deploy/helm/podfate/values.yaml")]).objects;
    let values = values.first().context("the chart has no values")?.value();
    let request = values["webhook"]["resources"]["requests"]["cpu"].as_str().and_then(|it| it.strip_suffix('m'));
    Ok(request.context("the chart requests no millicores")?.parse()?)
}

/// Counts at a fixed rate, and catches up after a delay.
fn ticks(per_second: u32, duration: Duration) -> impl Iterator<Item = usize> {
    let started = Instant::now();
    (0..duration.as_secs() as u32 * per_second).map(move |tick| {
        sleep((started + Duration::from_secs(tick.into()) / per_second).saturating_duration_since(Instant::now()));
        tick as usize
    })
}

/// Ten heartbeats and a new account a second, and every few seconds a namespace, a node and a break of all watches.
fn change_cluster(api: &ApiServer, tick: usize) {
    let [mut node, _] = fixtures::node(tick % NODES);
    node["status"]["conditions"][0]["lastHeartbeatTime"] = json!(format!("2026-01-01T00:00:{:02}Z", tick % 60));
    api.apply(&node);
    if tick.is_multiple_of(10) {
        api.apply(&fixtures::account(tick % TENANTS, 10 + tick));
    }
    match tick % 100 {
        13 => fixtures::tenant(TENANTS + tick).iter().for_each(|object| api.apply(object)),
        37 => fixtures::node(NODES + tick).iter().for_each(|object| api.apply(object)),
        59 => {
            // It joins a pool of its own, or leaves it.
            let [mut joiner, _] = fixtures::node(NODES + tick / 200 * 200);
            joiner["metadata"]["labels"]["pool"] = json!("passing");
            if tick % 200 < 100 { api.apply(&joiner) } else { api.delete(&joiner) }
        }
        80 => api.drop_watches(),
        _ => {}
    }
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
