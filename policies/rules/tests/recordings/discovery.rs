//! The table of served kinds against real servers' discovery.

use serde_json::{Value, json};

use crate::{call, in_tests, lines};

#[test]
fn capabilities_are_what_real_servers_tell_helm() {
    let servers: Vec<Value> = lines(&in_tests("apidiff/discovery.jsonl")).collect();
    assert!(servers.len() > 1);
    for pair in servers.windows(2) {
        let options = json!({"kubeletVersion": pair[0]["version"], "whatIf": {"kubeletVersion": pair[1]["version"]}});
        assert_eq!(call("capabilities", &json!({"options": options})), json!({"now": pair[0], "changed": pair[1]}));
    }
}
