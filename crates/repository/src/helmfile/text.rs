//! What can be read off a helmfile's lines, without running its templates.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::file::File;
use crate::json::Lenient;
use crate::tree::Location;

static TOP_KEY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^(releases|helmfiles|repositories|helmDefaults|bases):").expect("it is valid"));
static PROCESS_VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(requiredEnv|\{\{-? *env) +["`](\w+)["`] *(-?\}\}|\| *quote)?"#).expect("it is valid")
});

/// Whether a file is a helmfile. One may have any name, so it is also known by its keys.
pub fn is_one(name: &str, file: &File) -> bool {
    let text = file.text();
    if !text.contains("releases:") && !text.contains("helmfiles:") && !text.contains("bases:") {
        return false;
    }
    let keys: BTreeSet<&str> = TOP_KEY.captures_iter(&text).filter_map(|found| Some(found.get(1)?.as_str())).collect();
    let has_charts = keys.contains("releases") && (text.contains("chart:") || keys.len() > 1);
    (name.starts_with("helmfile.") && !keys.is_empty() || has_charts || keys.contains("helmfiles"))
        && !text.lines().any(|line| line.starts_with("kind:"))
}

/// The file, and the bases and helmfiles that it names plainly, at any depth.
pub fn parts(file: &Location) -> Vec<Location> {
    let (mut parts, mut next) = (vec![file.clone()], 0);
    while let Some(part) = parts.get(next).cloned() {
        let text = part.file().map(|file| file.text().into_owned()).unwrap_or_default();
        let words = ["bases:", "helmfiles:"]
            .iter()
            .flat_map(|key| block(&text, key))
            .flat_map(|line| line.split([' ', '"', '\'', '[', ']', ',']));
        for word in words.filter(|word| word.contains(".y") || word.ends_with(".gotmpl")) {
            let (fixed, mut found) = (crate::glob::fixed_part(word), BTreeMap::new());
            match (part.parent().join(fixed), crate::glob::glob(word[fixed.len()..].trim_start_matches('/'), false)) {
                (Ok(folder), Ok(pattern)) if folder.is_folder() => {
                    found.extend(folder.files().into_iter().filter(|(it, _)| pattern.is_match(it)))
                }
                (named, _) => found.extend(named.map(|it| (String::new(), it))),
            }
            let new: Vec<_> =
                found.into_values().filter(|it| parts.iter().all(|known| known.path() != it.path())).collect();
            parts.extend(new);
        }
        next += 1;
    }
    parts
}

/// The variables of the process that a file cannot do without.
pub fn required_variables(text: &str) -> Vec<String> {
    let required =
        PROCESS_VARIABLE.captures_iter(text).filter(|found| &found[1] == "requiredEnv" || found.get(3).is_some());
    required.map(|found| found[2].to_owned()).collect()
}

/// The file's environments, each with whether it has values. helmfile lists none, so they are read off its lines.
pub fn environments(text: &str) -> Vec<(String, bool)> {
    let lines: Vec<&str> =
        block(text, "environments:").filter(|line| line.starts_with(' ') && line.contains(':')).collect();
    let indentation = |line: &&str| line.len() - line.trim_start().len();
    let least = lines.iter().map(indentation).min();
    let of_block = lines.chunk_by(|_, next| Some(indentation(next)) != least).filter_map(|lines| {
        let name = lines[0].trim().split(':').next()?.trim_matches(['"', '\'']);
        Some((name.to_owned(), lines.iter().any(|line| line.contains("values:") || line.contains('*'))))
    });
    let mut found: Vec<_> = of_block.filter(|(name, _)| !name.contains(['{', '#', '<'])).collect();
    // In flow style they stand on the key's own line.
    for line in text.lines().filter(|line| line.starts_with("environments: {")).filter_map(crate::json::parse) {
        found.extend(line["environments"].entries().map(|(name, it)| (name.clone(), it["values"].is_array())));
    }
    found
}

/// The lines of a top-level key, in each part of the file.
fn block<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    let mut is_inside = false;
    text.lines().filter(move |line| {
        if line.starts_with(|first: char| first.is_alphabetic()) || line.starts_with("---") {
            is_inside = line.starts_with(key);
        }
        is_inside && !line.trim_start().starts_with('#')
    })
}
