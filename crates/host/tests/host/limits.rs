//! A guest that misbehaves fails one call, and the next call works.

use crate::guest;
use podfate_host::{Error, Fleet, Limits, Policy};
use serde_json::{Value, json};
use std::time::Duration;

const MEMORY: usize = 32 << 20;
const SHORT: Duration = Duration::from_millis(50);

fn policy(limits: Limits) -> Policy {
    Policy::from_bytes(guest::unruly(), None).unwrap().with_limits(limits)
}

fn fleet(policy: &Policy) -> Fleet {
    policy.load_fleet(vec![], vec![], &json!("ok")).unwrap()
}

/// The guest counts its calls, a fleet's loading included, which shows whether an instance is new.
fn count(answer: Result<Value, Error>) -> u64 {
    answer.unwrap()["n"].as_u64().unwrap()
}

#[track_caller]
fn fails_one_call(limits: Limits, misdeed: &str, message: &str) {
    let (fleet, policy, null) = (fleet(&policy(limits)), policy(limits), Value::Null);
    assert_eq!([count(policy.call("ok", &null)), count(policy.call("ok", &null))], [1, 2]);
    assert_eq!(policy.call(misdeed, &null).unwrap_err().to_string(), message);
    assert_eq!(count(policy.call("ok", &null)), 1);

    assert_eq!([count(fleet.call("ok", &null)), count(fleet.call("ok", &null))], [2, 3]);
    assert_eq!(fleet.call(misdeed, &null).unwrap_err().to_string(), message);
    assert_eq!(count(fleet.call("ok", &null)), 2);
}

#[test]
fn a_loop_fails_one_call() {
    // Long enough that the calls which must succeed do so on a busy machine.
    let limits = Limits::default().with_time(Duration::from_secs(1));
    fails_one_call(limits, "loop", "the policy did not answer within 1s");
}

#[test]
fn a_loop_fails_one_call_by_its_cpu_time() {
    let limits = Limits::default().with_time(SHORT).counting_cpu_time();
    fails_one_call(limits, "loop", "the policy did not answer within 50ms");
}

#[test]
fn a_panic_fails_one_call() {
    fails_one_call(
        Limits::default(),
        "panic",
        "the policy crashed: wasm trap: wasm `unreachable` instruction executed",
    );
}

#[test]
fn a_stack_overflow_fails_one_call() {
    fails_one_call(Limits::default(), "recurse", "the policy crashed: wasm trap: call stack exhausted");
}

#[test]
fn eating_memory_or_tables_fails_one_call() {
    for misdeed in ["eat", "table"] {
        let limits = Limits::default().with_memory(MEMORY);
        fails_one_call(limits, misdeed, "the policy needed more than its 32 MiB of memory");
    }
}

#[test]
fn loading_has_a_time_limit_of_its_own() {
    let policy = policy(Limits::default().with_load_time(SHORT));
    assert!(matches!(policy.load_fleet(vec![], vec![], &json!("loop")), Err(Error::Timeout(SHORT))));
}

#[test]
fn a_call_that_times_out_does_not_disturb_its_neighbours() {
    let patient = fleet(&policy(Limits::default()));
    let hasty = patient.policy().clone().with_limits(Limits::default().with_time(SHORT));
    std::thread::scope(|scope| {
        let looping = scope.spawn(|| hasty.call("loop", &Value::Null));
        while !looping.is_finished() {
            assert!(patient.call_text("ok", "{}").is_ok());
        }
        assert!(matches!(looping.join().unwrap(), Err(Error::Timeout(SHORT))));
    });
}

#[test]
fn a_swollen_instance_is_not_kept() {
    let fleet = fleet(&policy(Limits::default()));
    assert_eq!([count(fleet.call("bloat", &Value::Null)), count(fleet.call("ok", &Value::Null))], [2, 2]);
}

#[test]
fn an_instance_that_a_large_fleet_fills_is_kept() {
    let fleet = policy(Limits::default()).load_fleet(vec![], vec![], &json!("bloat")).unwrap();
    assert_eq!([count(fleet.call("ok", &Value::Null)), count(fleet.call("ok", &Value::Null))], [2, 3]);
}

#[test]
fn an_answer_that_is_not_json_is_an_error() {
    let policy = policy(Limits::default());
    assert!(matches!(fleet(&policy).call("garble", &Value::Null), Err(Error::BadAnswer(_))));
    assert!(matches!(policy.call_text("garble", "{}"), Err(Error::BadAnswer(_))));
}
