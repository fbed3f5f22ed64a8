//! Changes to a JSON request that keep it JSON. Flipping bytes alone would rarely get past the parser.

use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};

const NUMBERS: &[i64] =
    &[0, 1, -1, 2, 100, 65535, 65536, i32::MAX as i64, i32::MIN as i64, 1 << 32, i64::MAX, i64::MIN];

#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "", " ", ".", "..", "/", "*", "é", "\n", "\u{1b}[2J", "0", "-1", "1n", "8Ei", "-8Ei", "1e99", "100%", "$(A)", "::1",
    "0000-01-01T00:00:00Z", "9999-12-31T23:59:59Z", "9223372036854775807", "-9223372036854775808", "v1.37.0", "windows",
];

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len().max(1)))
    }
}

/// libFuzzer's mutator: changes one value of the request in `data[..size]`, and returns the new size.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut dice = Dice(seed.into());
    let request = serde_json::from_slice(&data[..size]).ok().filter(|_| dice.below(50) > 0);
    let Some(mut request) = request else { return fuzzer_mutate(data, size, max_size) };
    let place = somewhere(&request, &mut dice);
    if let Some(value) = request.pointer_mut(&place) {
        change(value, &mut dice);
    }
    store(&request, &mut data[..max_size]).unwrap_or(size.min(max_size))
}

/// libFuzzer's crossover: copies one value of `donor` to the same place in `request`.
pub fn graft(request: &[u8], donor: &[u8], out: &mut [u8], seed: u32) -> usize {
    let [Ok(mut request), Ok(donor)] = [request, donor].map(serde_json::from_slice::<Value>) else { return 0 };
    let mut dice = Dice(seed.into());
    // Requests have much in common, so several places may have to be tried.
    for _ in 0..20 {
        let place = somewhere(&donor, &mut dice);
        let (Some(gift), Some((parent, key))) = (donor.pointer(&place), place.rsplit_once('/')) else { continue };
        if request.pointer(&place) == Some(gift) {
            continue;
        }
        match request.pointer_mut(parent) {
            Some(Value::Object(fields)) => _ = fields.insert(key.replace("~1", "/").replace("~0", "~"), gift.clone()),
            Some(Value::Array(items)) => items.push(gift.clone()),
            _ => continue,
        }
        break;
    }
    store(&request, out).unwrap_or(0)
}

fn store(request: &Value, out: &mut [u8]) -> Option<usize> {
    let text = request.to_string();
    out.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
    Some(text.len())
}

/// A JSON pointer. Each top-level key is as likely as any other, or the large cluster would take most changes.
fn somewhere(request: &Value, dice: &mut Dice) -> String {
    let branches = children(request);
    let Some((step, branch)) = dice.pick(&branches) else { return String::new() };
    let mut places = vec![(step.clone(), *branch)];
    let mut next = 0;
    while let Some((place, value)) = places.get(next).cloned() {
        places.extend(children(value).into_iter().map(|(step, child)| (format!("{place}{step}"), child)));
        next += 1;
    }
    places.swap_remove(dice.below(next)).0
}

fn children(value: &Value) -> Vec<(String, &Value)> {
    let step = |key: &str| format!("/{}", key.replace('~', "~0").replace('/', "~1"));
    match value {
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (format!("/{index}"), item)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (step(key), field)).collect(),
        _ => Vec::new(),
    }
}

fn change(value: &mut Value, dice: &mut Dice) {
    match (dice.below(10), value) {
        (0, value) => *value = [Value::Null, json!({}), json!([]), json!(0.5), json!("x")][dice.below(5)].take(),
        (_, Value::Bool(flag)) => *flag = !*flag,
        (_, value @ Value::Number(_)) => *value = json!(dice.pick(NUMBERS)),
        (1..=4, value @ Value::String(_)) => *value = json!(dice.pick(TEXTS)),
        (5, Value::String(text)) => *text = text.repeat(1 + 300 / text.len().max(1)),
        (_, Value::String(text)) => *text = scramble(text),
        (roll, Value::Array(items)) if !items.is_empty() => {
            let index = dice.below(items.len());
            if roll < 5 { _ = items.remove(index) } else { items.push(items[index].clone()) }
        }
        (roll, Value::Object(fields)) if !fields.is_empty() => {
            let key = fields.keys().nth(dice.below(fields.len())).cloned().unwrap_or_default();
            if let Some(field) = fields.remove(&key).filter(|_| roll < 4) {
                fields.insert(scramble(&key), field);
            }
        }
        _ => {}
    }
}

fn scramble(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let room = text.len() + 40;
    bytes.resize(room, 0);
    let size = fuzzer_mutate(&mut bytes, text.len(), room);
    String::from_utf8_lossy(&bytes[..size]).into_owned()
}
