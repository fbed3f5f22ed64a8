//! Rule ids with their sources, and the fact ids that the release's inputs bring out.

use crate::common::Folder;
use crate::release::Release;
use crate::surface::{Surface, items};

pub fn observe(release: &Release) -> Surface {
    let (folder, mut surface) = (Folder::new(), Surface::default());
    let info = folder.run(&["policy", "info", "-o", "json"]).exits(0).json();
    for rule in items(&info["rules"]) {
        surface.add(format!("rule {}", rule["id"].as_str().unwrap()), rule["source"].as_str().unwrap());
    }
    for list in ["operations", "contextKinds"] {
        items(&info[list]).for_each(|name| surface.add(list, name.as_str().unwrap()));
    }

    release.copy("inputs", &folder);
    let report = folder.run(&["check", "unknowns.yaml", "--cluster=cluster.yaml", "--cluster=vague.yaml", "-ojson"]);
    for workload in items(&report.json()["workloads"]) {
        let findings = items(&workload["pools"]).flat_map(|pool| items(&pool["findings"]));
        for fact in findings.chain(items(&workload["findings"])).filter_map(|finding| finding["fact"].as_str()) {
            surface.add("facts", fact);
        }
    }
    surface
}
