//! Many live pods, with one line for those that share a workload and a cause.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::escape::visible;
use crate::style::{BOLD, DIM, Tone};
use crate::summary::counted;

/// One of the groups that the policy's `triage` operation gives.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Group {
    kind: String,
    /// Its namespace.
    #[serde(default)]
    pub namespace: String,
    name: String,
    /// Its pods' names.
    pub pods: Vec<String>,
    /// Whether something holds them up.
    pub stuck: bool,
    cause: String,
    headline: String,
    next: String,
    /// Whether one of its pods should be diagnosed.
    #[serde(skip_serializing)]
    pub worth_a_look: bool,
}

#[derive(Deserialize)]
struct Diagnosis {
    stuck: bool,
    cause: String,
    headline: String,
    next: String,
}

impl Group {
    /// The policy is asked about one namespace at a time.
    #[must_use]
    pub fn within(self, namespace: &str) -> Self {
        Self { namespace: namespace.to_owned(), ..self }
    }

    /// Takes over the `diagnosis` of one of its pods.
    pub fn refine(&mut self, diagnosis: &Value) -> serde_json::Result<()> {
        Diagnosis { stuck: self.stuck, cause: self.cause, headline: self.headline, next: self.next } =
            Diagnosis::deserialize(diagnosis)?;
        Ok(())
    }

    fn is_fine(&self) -> bool {
        !self.stuck && self.next.is_empty()
    }
}

/// Writes the counts, then each group. Of many groups that are fine, only a verbose text has any.
pub fn write_text(out: &mut dyn Write, groups: &[Group], verbose: bool) -> io::Result<()> {
    const FINE_GROUPS_SHOWN: usize = 10;
    let pods = |is_counted: fn(&&Group) -> bool| groups.iter().filter(is_counted).map(|group| group.pods.len()).sum();
    let mut conclusion = format!("Stuck: {} of {}", pods(|group| group.stuck), counted(pods(|_| true), "pod"));
    match groups.iter().filter(|group| group.pods.is_empty()).count() {
        0 => {}
        count => conclusion += &format!(", and {} whose pods are refused", counted(count, "workload")),
    }
    writeln!(out, "{BOLD}{conclusion}.{BOLD:#}")?;

    let shows_fine = verbose || groups.iter().filter(|group| group.is_fine()).count() <= FINE_GROUPS_SHOWN;
    let mut shown: Vec<&Group> = groups.iter().filter(|group| shows_fine || !group.is_fine()).collect();
    shown.sort_by_key(|group| (!group.stuck, group.is_fine(), std::cmp::Reverse(group.pods.len())));
    for group in shown {
        let tone = match (group.stuck, group.is_fine()) {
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
        if let (Some(pod), false) = (group.pods.first(), group.kind == "Pod" || group.is_fine()) {
            writeln!(out, "  {DIM}More: podfate explain pod/{} -n {}{DIM:#}", visible(pod), visible(&group.namespace))?;
        }
    }
    Ok(())
}
