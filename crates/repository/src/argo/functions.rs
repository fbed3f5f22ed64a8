//! The functions of Sprig and of Argo CD that ApplicationSets use. A template that needs another is not judged.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use gotmpl::{FuncMap, TemplateError};
use regex::Regex;
use serde_json::{Value, json};

use crate::file::Hasher;
use crate::json::{self, Lenient};

/// A template function. It gives `None` if the arguments do not fit.
type Function = fn(&[Value]) -> Option<Value>;

const FUNCTIONS: &[(&str, Function)] = &[
    ("b64dec", |it| Some(String::from_utf8(BASE64_STANDARD.decode(text(it, 0)?).ok()?).ok()?.into())),
    ("b64enc", |it| Some(BASE64_STANDARD.encode(text(it, 0)?).into())),
    ("base", |it| Some(text(it, 0)?.trim_end_matches('/').rsplit('/').next()?.into())),
    ("cat", |it| Some(Vec::from_iter(it.iter().filter_map(Lenient::scalar)).join(" ").into())),
    ("coalesce", |it| Some(it.iter().find(|it| !is_empty(it)).cloned().unwrap_or_default())),
    ("concat", |it| Some(it.iter().flat_map(Lenient::items).cloned().collect())),
    ("contains", |it| Some(text(it, 1)?.contains(&text(it, 0)?).into())),
    ("default", |it| it.get(1).filter(|it| !is_empty(it)).or(it.first()).cloned()),
    ("dict", |it| it.chunks(2).map(|pair| Some((text(pair, 0)?, pair.get(1)?.clone()))).collect()),
    ("dig", |it| {
        let [keys @ .., default, map] = it else { return None };
        Some(keys.iter().try_fold(map, |map, key| map.get(key.text())).unwrap_or(default).clone())
    }),
    ("dir", |it| Some(text(it, 0)?.rsplit_once('/').map_or(".", |(folder, _)| folder).into())),
    ("empty", |it| Some(is_empty(it.first()?).into())),
    ("first", |it| Some(it.first()?.items().first().cloned().unwrap_or_default())),
    ("fromJson", |it| serde_json::from_str(&text(it, 0)?).ok()),
    ("fromYaml", |it| json::parse(&text(it, 0)?)),
    ("fromYamlArray", |it| json::parse(&text(it, 0)?)),
    ("get", |it| Some(it.first()?.get(text(it, 1)?).cloned().unwrap_or("".into()))),
    ("has", |it| Some(it.get(1)?.items().contains(it.first()?).into())),
    ("hasKey", |it| Some(it.first()?.get(text(it, 1)?).is_some().into())),
    ("hasPrefix", |it| Some(text(it, 1)?.starts_with(&text(it, 0)?).into())),
    ("hasSuffix", |it| Some(text(it, 1)?.ends_with(&text(it, 0)?).into())),
    ("indent", |it| indented(it).map(Value::from)),
    ("int", |it| Some(text(it, 0)?.parse().unwrap_or(0).into())),
    ("join", |it| {
        Some(Vec::from_iter(it.get(1)?.items().iter().filter_map(Lenient::scalar)).join(&text(it, 0)?).into())
    }),
    ("keys", |it| Some(it.iter().flat_map(Lenient::entries).map(|(key, _)| key.as_str()).collect())),
    ("last", |it| Some(it.first()?.items().last().cloned().unwrap_or_default())),
    ("list", |it| Some(it.into())),
    ("lower", |it| Some(text(it, 0)?.to_lowercase().into())),
    ("nindent", |it| Some(format!("\n{}", indented(it)?).into())),
    ("normalize", |it| Some(normalized(&text(it, 0)?).into())),
    ("quote", |it| Some(json!(text(it, 0)?).to_string().into())),
    ("regexFind", |it| Some(pattern(it)?.find(&text(it, 1)?).map_or("", |found| found.as_str()).into())),
    ("regexMatch", |it| Some(pattern(it)?.is_match(&text(it, 1)?).into())),
    ("regexReplaceAll", |it| Some(pattern(it)?.replace_all(&text(it, 1)?, text(it, 2)?).into())),
    ("replace", |it| Some(text(it, 2)?.replace(&text(it, 0)?, &text(it, 1)?).into())),
    ("sha256sum", |it| Some(Hasher::hex_of(text(it, 0)?.as_bytes()).into())),
    ("split", |it| {
        Some(text(it, 1)?.split(&text(it, 0)?).enumerate().map(|(at, part)| (format!("_{at}"), part)).collect())
    }),
    ("splitList", |it| Some(text(it, 1)?.split(&text(it, 0)?).collect())),
    ("squote", |it| Some(format!("'{}'", text(it, 0)?).into())),
    ("ternary", |it| it.get(usize::from(!it.get(2)?.as_bool()?)).cloned()),
    ("toJson", |it| Some(it.first()?.to_string().into())),
    ("toString", |it| text(it, 0).map(Value::from)),
    ("toYaml", |it| Some(podfate_manifests::to_yaml(it.first()?).trim_end().into())),
    ("trim", |it| Some(text(it, 0)?.trim().into())),
    ("trimAll", |it| Some(text(it, 1)?.trim_matches(&Vec::from_iter(text(it, 0)?.chars())[..]).into())),
    ("trimPrefix", |it| text(it, 1).and_then(|all| Some(all.strip_prefix(&text(it, 0)?).unwrap_or(&all).into()))),
    ("trimSuffix", |it| text(it, 1).and_then(|all| Some(all.strip_suffix(&text(it, 0)?).unwrap_or(&all).into()))),
    ("trunc", |it| {
        let (length, all) = (isize::try_from(it.first()?.as_i64()?).ok()?, text(it, 1)?);
        let part = if length < 0 {
            all.get(all.len().saturating_add_signed(length)..)
        } else {
            all.get(..length.cast_unsigned())
        };
        Some(part.unwrap_or(&all).into())
    }),
    ("upper", |it| Some(text(it, 0)?.to_uppercase().into())),
];

pub fn all() -> FuncMap {
    let wrap = |(name, function): &(&'static str, Function)| {
        let (name, function) = (*name, *function);
        let wrapped: gotmpl::ValueFunc = Arc::new(move |arguments| {
            let answer = function(&Vec::from_iter(arguments.iter().map(to_json)));
            gotmpl::to_value(&answer.ok_or_else(|| TemplateError::Exec(format!("wrong arguments for {name}")))?)
        });
        (name.to_owned(), wrapped)
    };
    FUNCTIONS.iter().map(wrap).collect()
}

fn to_json(value: &gotmpl::Value) -> Value {
    match value {
        gotmpl::Value::Bool(it) => json!(it),
        gotmpl::Value::Int(it) => json!(it),
        gotmpl::Value::Uint(it) => json!(it),
        gotmpl::Value::Float(it) => json!(it),
        gotmpl::Value::String(it) => json!(**it),
        gotmpl::Value::List(items) => items.iter().map(to_json).collect(),
        gotmpl::Value::Map(fields) => fields.iter().map(|(key, it)| (&**key, to_json(it))).collect(),
        _ => Value::Null,
    }
}

fn text(arguments: &[Value], index: usize) -> Option<String> {
    arguments.get(index).map(|it| it.scalar().unwrap_or_default())
}

fn pattern(arguments: &[Value]) -> Option<Regex> {
    Regex::new(&text(arguments, 0)?).ok()
}

fn indented(arguments: &[Value]) -> Option<String> {
    let margin = " ".repeat(usize::from(u8::try_from(arguments.first()?.as_u64()?).ok()?));
    Some(format!("{margin}{}", text(arguments, 1)?.replace('\n', &format!("\n{margin}"))))
}

fn is_empty(value: &Value) -> bool {
    [Value::Null, json!(false), json!(0), json!(""), json!([]), json!({})].contains(value)
}

/// A name with only what a DNS name may have.
pub fn normalized(name: &str) -> String {
    let kept = |it: char| if it.is_ascii_alphanumeric() || it == '.' { it.to_ascii_lowercase() } else { '-' };
    name.chars().map(kept).take(253).collect::<String>().trim_matches(['-', '.']).into()
}
