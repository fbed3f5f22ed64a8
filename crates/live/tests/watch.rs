//! What a watch asks for and tells, against a server on loopback that answers from a list.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use podfate_live::{Access, Event, Pace, Resource, Watch};
use serde_json::{Value, json};

fn node(name: &str, version: &str) -> Value {
    json!({"metadata": {"name": name, "resourceVersion": version}})
}

fn page(name: &str, next: &str) -> (u16, String) {
    (200, json!({"metadata": {"resourceVersion": "5", "continue": next}, "items": [node(name, "1")]}).to_string())
}

fn changes(lines: &[(&str, Value)]) -> (u16, String) {
    (200, lines.iter().map(|(change, object)| format!("{}\n", json!({"type": change, "object": object}))).collect())
}

fn broken() -> (u16, String) {
    (500, json!({"code": 500, "message": "down"}).to_string())
}

/// The first `count` events, and of each request the last part of its query.
async fn follow(pace: Pace, replies: Vec<(u16, String)>, count: usize) -> (Vec<String>, Vec<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let kubeconfig = json!({
        "clusters": [{"name": "c", "cluster": {"server": format!("http://{}", listener.local_addr().unwrap())}}],
        "contexts": [{"name": "c", "context": {"cluster": "c"}}],
        "current-context": "c",
    });
    let (log, requests) = mpsc::channel();
    thread::spawn(move || {
        for (code, body) in replies {
            let (mut stream, _) = listener.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            log.send(head[0].split(' ').nth(1).unwrap().rsplit('&').next().unwrap().to_owned()).unwrap();
            let pause = if code == 429 { "Retry-After: 2\r\n" } else { "" };
            write!(stream, "HTTP/1.1 {code} -\r\n{pause}Connection: close\r\n\r\n{body}").unwrap();
        }
    });
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, kubeconfig.to_string()).unwrap();
    let client = Access::find(Some(file.path()), None).await.unwrap().connect(Duration::from_secs(180)).unwrap();

    let (mut watch, mut events) = (Watch::new(&client, Resource::NODES, "", pace), Vec::new());
    for _ in 0..count {
        events.push(match watch.next().await {
            Ok(Event::ListBegun) => "begun".to_owned(),
            Ok(Event::Listed(object)) => format!("listed {}", object.name),
            Ok(Event::ListEnded) => "ended".to_owned(),
            Ok(Event::Applied(object)) => format!("applied {}", object.name),
            Ok(Event::Deleted(object)) => format!("deleted {}", object.name),
            Ok(Event::Alive) => "alive".to_owned(),
            Err(failure) => format!("failed {}", failure.code().unwrap()),
        });
    }
    (events, requests.try_iter().collect())
}

#[tokio::test]
async fn a_prompt_watch_goes_on_from_a_bookmark_and_resumes_after_a_break() {
    let lines = changes(&[("DELETED", node("a", "6")), ("BOOKMARK", node("", "9"))]);
    let replies = vec![page("a", "more"), page("b", ""), lines, broken(), changes(&[("ADDED", node("c", "10"))])];
    let (events, requests) = follow(Pace::Prompt, replies, 9).await;
    assert_eq!(events.join(", "), "begun, listed a, listed b, ended, alive, deleted a, alive, failed 500, applied c");
    assert_eq!(requests[1..], ["continue=more", "resourceVersion=5", "resourceVersion=9", "resourceVersion=9"]);
}

#[tokio::test]
async fn a_list_and_a_watch_wait_for_as_long_as_the_server_asks() {
    let (started, throttled) = (Instant::now(), || (429, "Too many requests".to_owned()));
    let replies = vec![throttled(), page("a", ""), throttled(), changes(&[("ADDED", node("b", "6"))])];
    let (events, _) = follow(Pace::Prompt, replies, 5).await;
    assert_eq!(events.join(", "), "begun, listed a, ended, failed 429, applied b");
    assert!(started.elapsed() >= Duration::from_secs(4));
}

#[tokio::test]
async fn a_sparing_watch_resumes_after_a_break_and_lists_again_only_when_its_version_expires() {
    let lines = changes(&[("ADDED", node("b", "6")), ("ERROR", json!({"kind": "Status", "code": 410}))]);
    let (events, requests) = follow(Pace::Sparing, vec![page("a", ""), broken(), lines, page("c", "")], 8).await;
    assert_eq!(events.join(", "), "begun, listed a, ended, failed 500, applied b, failed 410, begun, listed c");
    assert_eq!(requests, ["fieldSelector=", "resourceVersion=5", "resourceVersion=5", "fieldSelector="]);
}
