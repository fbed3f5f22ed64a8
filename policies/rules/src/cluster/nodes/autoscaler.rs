//! The Cluster Autoscaler, and the node groups that it can grow from nothing. No Node shows those.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::json;
use crate::base::prelude::*;
use crate::cluster::Pool;

pub(crate) const KIND: &str = "Autoscaler";
/// The namespace and name of the ConfigMap in which it reports.
pub(crate) const STATUS: (&str, &str) = ("kube-system", "cluster-autoscaler-status");

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Autoscaler {
    empty_groups: BTreeSet<String>,
    /// Whether it may add groups that are not listed.
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    adds_groups: bool,
}

#[derive(Default)]
struct Group<'a> {
    name: &'a str,
    nodes: Option<&'a str>,
    most: Option<&'a str>,
}

impl Autoscaler {
    /// Reads the autoscaler's status ConfigMap.
    ///
    /// The status is YAML since 1.30, and was a table before. One that lists no group may hide any.
    pub(in crate::cluster) fn from_status(config_map: &Value) -> Self {
        let groups = groups(json::text_at(config_map, "data.status"));
        // GKE makes such groups on demand, in Autopilot and by node auto-provisioning.
        let is_made = |group: &Group| group.name.starts_with("gk3-") || group.name.contains("-nap-");
        let is_empty = |group: &&Group| group.nodes.is_none_or(|nodes| nodes == "0") && group.most != Some("0");
        Self {
            empty_groups: groups.iter().filter(is_empty).map(|group| group.name.into()).collect(),
            adds_groups: groups.is_empty() || groups.iter().any(is_made),
        }
    }

    /// The groups that it may grow and that none of `pools` describes. `None` if it can add no such pool.
    pub fn undescribed_groups(&self, pools: &[Pool]) -> Option<Vec<&str>> {
        let groups = self.empty_groups.iter().map(String::as_str);
        let undescribed: Vec<&str> = groups.filter(|name| !pools.iter().any(|pool| pool.is_called(name))).collect();
        (self.adds_groups || !undescribed.is_empty()).then_some(undescribed)
    }
}

fn groups(status: &str) -> Vec<Group<'_>> {
    let mut groups: Vec<Group> = Vec::new();
    for line in status.lines().map(str::trim).skip_while(|line| !line.eq_ignore_ascii_case("nodeGroups:")) {
        if line.starts_with("- ") || line.starts_with("Name:") {
            groups.push(Group::default());
        }
        let Some(group) = groups.last_mut() else { continue };
        let words: Vec<&str> = line.split([' ', '=', '(', ')', ',', '"', '\'']).filter(|it| !it.is_empty()).collect();
        for pair in words.windows(2) {
            match *pair {
                // Some providers name a group by its URL.
                ["name:" | "Name:", name] if group.name.is_empty() => {
                    group.name = name.rsplit('/').next().unwrap_or(name)
                }
                ["total:" | "registered", count] => _ = group.nodes.get_or_insert(count),
                ["maxSize:" | "maxSize", count] => _ = group.most.get_or_insert(count),
                _ => {}
            }
        }
    }
    groups
}
