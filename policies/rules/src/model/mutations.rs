//! What mutating policies have done to a pod, so that a finding can be led back to the field that was written.

use alloc::rc::Rc;

use serde_json::Value;

use super::Finding;
use crate::base::Step;
use crate::base::prelude::*;

/// The keys that tell a list's items apart, the more telling first.
const ITEM_KEYS: [&str; 4] = ["mountPath", "devicePath", "containerPort", "name"];

/// One policy's change to a pod or its template.
#[derive(Debug)]
struct Mutation {
    /// The policy's kind and name.
    policy: String,
    before: Value,
    after: Value,
}

/// The changes to one pod, in the order in which they were made.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mutations {
    made: Vec<Rc<Mutation>>,
    /// Whether some policy may have made a change that is not known.
    pub is_partial: bool,
    /// The parts that such a change may touch, such as `tolerations`, each with the policy's kind and name.
    pub open_parts: BTreeMap<String, String>,
}

impl Mutations {
    pub fn record(&mut self, policy: String, before: Value, after: Value) {
        self.made.push(Mutation { policy, before, after }.into());
    }

    /// Gives a finding about the changed pod the field that it had before, and names the policy that set it.
    pub fn trace(&self, finding: &mut Finding) {
        let mut setter = None;
        for mutation in self.made.iter().rev() {
            let (field, is_changed) = mutation.origin(&finding.field);
            finding.field = field;
            setter = setter.or(is_changed.then_some(&mutation.policy));
        }
        if let Some(policy) = setter {
            finding.fix = format!("{policy} adds or changes this. {}", finding.fix).trim_end().into();
        }
    }
}

impl Mutation {
    /// Where a field stood before, and whether this changed it. An item that was added leads to its list.
    fn origin(&self, field: &FieldPath) -> (FieldPath, bool) {
        let (mut before, mut after, mut origin) = (&self.before, &self.after, FieldPath::ROOT);
        for step in field.steps() {
            let item = |list: &Value, index: &usize| list.get(index).is_some();
            let earlier = match step {
                Step::Index(index) if item(after, index) => match earlier_index(before, after, *index) {
                    Some(earlier) => Step::Index(earlier),
                    None => return (origin, true),
                },
                _ => step.clone(),
            };
            (before, after) = (earlier.find_in(before), step.find_in(after));
            origin = origin.then(earlier);
        }
        // Every change alters the pod as a whole.
        (origin, before != after && field.steps().len() > 1)
    }
}

/// Where an item of the list `after` stood in the list `before`. `None` if it is new.
fn earlier_index(before: &Value, after: &Value, index: usize) -> Option<usize> {
    let (before, after) = (before.as_array()?, after.as_array()?);
    let item = after.get(index)?;
    if before.get(index) == Some(item) {
        return Some(index);
    }
    let key = ITEM_KEYS.iter().find(|key| item.get(key).is_some());
    let was_edited = |old: &Value| key.is_some_and(|key| old.get(key) == item.get(key)) && !after.contains(old);
    let moved = before.iter().position(|old| old == item).or_else(|| before.iter().position(was_edited));
    moved.or((before.len() == after.len()).then_some(index))
}
