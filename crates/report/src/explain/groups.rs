//! Many live pods, with one line for those that share a workload and a cause.

use std::io::{self, Write};

use podfate_api::{Cause, Group};
use serde_json::json;

use crate::escape::visible;
use crate::style::{BOLD, DIM, Tone};
use crate::words::counted;

fn is_fine(group: &Group) -> bool {
    !group.stuck && group.next.is_empty()
}

/// Writes the groups as JSON. `gaps` say what could not be read of the cluster.
pub fn write_json(out: &mut dyn Write, groups: &[Group], gaps: &[String], policy_sha256: &str) -> io::Result<()> {
    let shown = |Group { kind, namespace, name, pods, stuck, cause, headline, next, .. }: &Group| {
        json!({"kind": kind, "namespace": namespace, "name": name, "pods": pods, "stuck": stuck, "cause": cause,
            "headline": headline, "next": next})
    };
    let groups = Vec::from_iter(groups.iter().map(shown));
    crate::write_json(out, &json!({"policy": {"sha256": policy_sha256}, "groups": groups, "gaps": gaps}))
}

/// Writes the counts, then each group. Of many groups that are fine, only a verbose text has any.
pub fn write_text(out: &mut dyn Write, groups: &[Group], verbose: bool) -> io::Result<()> {
    const FINE_GROUPS_SHOWN: usize = 10;
    let pods = |is_counted: fn(&&Group) -> bool| groups.iter().filter(is_counted).map(|group| group.pods.len()).sum();
    let mut conclusion = format!("Stuck: {} of {}", pods(|group| group.stuck), counted(pods(|_| true), "pod"));
    let without_pods = || groups.iter().filter(|group| group.stuck && group.pods.is_empty());
    let refused = without_pods().filter(|group| group.cause == Cause::Controller).count();
    for (count, words) in [(refused, "whose pods are refused"), (without_pods().count() - refused, "without a pod")] {
        if count > 0 {
            conclusion += &format!(", and {} {words}", counted(count, "workload"));
        }
    }
    writeln!(out, "{BOLD}{conclusion}.{BOLD:#}")?;

    let shows_fine = verbose || groups.iter().filter(|group| is_fine(group)).count() <= FINE_GROUPS_SHOWN;
    let mut shown: Vec<&Group> = groups.iter().filter(|group| shows_fine || !is_fine(group)).collect();
    shown.sort_by_key(|group| (!group.stuck, is_fine(group), std::cmp::Reverse(group.pods.len())));
    for group in shown {
        let tone = match (group.stuck, is_fine(group)) {
            (true, _) => Tone::Bad,
            (_, true) => Tone::Good,
            _ => Tone::Doubtful,
        };
        let size = if group.kind == "Pod" { String::new() } else { format!(" ({})", counted(group.pods.len(), "pod")) };
        let (style, name) = (tone.style(), format!("{} {}/{}{size}", group.kind, group.namespace, group.name));
        writeln!(out, "\n{style}{}{style:#}: {}", visible(&name), visible(&group.headline))?;
        if !group.next.is_empty() {
            writeln!(out, "  {}", visible(&group.next))?;
        }
        if let (Some(pod), false) = (group.pods.first(), group.kind == "Pod" || is_fine(group)) {
            writeln!(out, "  {DIM}More: podfate explain pod/{} -n {}{DIM:#}", visible(pod), visible(&group.namespace))?;
        }
    }
    Ok(())
}
