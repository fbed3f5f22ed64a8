//! When and how a run was made, for whoever reads its report later.

use std::env;

use super::RunArgs;
use crate::clusters::Clusters;

/// Labels and their texts.
pub fn lines(args: &RunArgs, clusters: &Clusters, now: &str) -> Vec<(&'static str, String)> {
    let date = now.parse::<jiff::Timestamp>().map_or(now.into(), |it| it.strftime("%Y-%m-%d %H:%M UTC").to_string());
    let files = args.cluster.cluster.iter().chain(&args.clusters).map(|path| path.display().to_string());
    let own = clusters.of_environments.iter().filter_map(|it| Some(format!("the files of {}", it.name.as_ref()?)));
    let sources = Vec::from_iter(args.live.then(|| args.connection.describe()).into_iter().chain(files).chain(own));
    let cluster = if sources.is_empty() { "none given, so a stock node".into() } else { sources.join(", ") };
    vec![("Date", date), ("Command", command()), ("Cluster", cluster)]
}

/// The command line, without the values of `--set`, which may be passwords.
fn command() -> String {
    let mut words = vec!["podfate".to_owned()];
    for word in env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()) {
        let follows_set = words.last().is_some_and(|it| it == "--set");
        words.push(match word.starts_with("--set=") {
            true => "--set=...".into(),
            false if follows_set => "...".into(),
            false => word,
        });
    }
    words.join(" ")
}
