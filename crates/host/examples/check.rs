//! Checks workloads with the embedded policy.
//!
//!     cargo run --example check < requests.jsonl
//!
//! Each line is `{"object": ..., "cluster": [...], "options": {...}}`, and gets one line back.

use podfate_host::{Error, Policy};
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let policy = Policy::embedded()?;
    for line in std::io::stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let cluster = request["cluster"].as_array().into_iter().flatten().map(Value::to_string).collect();
        // A server would load its fleet once, and share it between threads.
        let fleet = policy.load_fleet(cluster, vec![], request.get("options").unwrap_or(&json!({})));
        let mut answer = match fleet.and_then(|fleet| fleet.check(&request["object"].to_string())) {
            Ok(workload) => json!({"workload": workload}),
            Err(Error::Input(error)) => json!({"error": error}),
            Err(error) => return Err(error.into()),
        };
        answer["policy"] = json!({"sha256": policy.sha256()});
        println!("{answer}");
    }
    Ok(())
}
