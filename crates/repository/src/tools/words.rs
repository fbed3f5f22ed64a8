//! A renderer's error as one short line. Renderers print whole objects and values, and those may hold secrets.

use std::sync::LazyLock;

use regex::Regex;

const LONGEST: usize = 300;

/// Where a copy of an object, a patch or a value begins.
static DUMP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"map\[|&?\w+\.\w+\{|\{"|\[\{|\[patch: |\bapiVersion: |cannot unmarshal \S+ `|node contents:"#)
        .expect("it is valid")
});

/// The YAML parsers quote the text at fault after these words. A password that begins with `*` reads as an anchor.
static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
    let quotes = [
        r"(document separator|invalid map key): .*",
        r"(anchor) '[^']*'",
        r"(cannot decode !!\w+) `.*`",
        r#"(mapping key) "(?:[^"\\]|\\.)*""#,
    ];
    Regex::new(&quotes.join("|")).expect("it is valid")
});

/// Matches a plugin's whole configuration, which kustomize quotes before it says what is wrong with it.
static CONFIGURATION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r" with config: `.*?`").expect("it is valid"));

/// Matches what kustomize repeats for each overlay on the way to the fault.
static ON_THE_WAY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?s:.*)(?:recursed (?:accumulation|merging) (?:of|from) path '[^']*': |accumulating components?: )")
        .expect("it is valid")
});

/// Matches kustomize's dump of the id of an object that a generator is to change.
static GENERATED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"merging from generator &\{[^}]*\}: id resid\.ResId\{.*?Kind:\W+(\w+).*? Name:\W+([\w.-]+)[^}]*\}"#)
        .expect("it is valid")
});

pub fn error_line(stderr: &str) -> String {
    let is_noise = |line: &str| ["# Warning", "WARNING", "level=", "Use --debug"].iter().any(|it| line.starts_with(it));
    let lines: Vec<&str> = stderr.lines().map(str::trim).filter(|line| !line.is_empty() && !is_noise(line)).collect();
    let start = lines.iter().position(|line| line.to_ascii_lowercase().starts_with("error:")).unwrap_or(0);
    let text = lines[start..].join(" ");
    let text = CONFIGURATION.replace_all(&text, "");
    let text = GENERATED.replace(&text, "a generator's $1 $2");
    let text = QUOTED.replace_all(&text, "$1$2$3$4");
    let text = ON_THE_WAY.replace(text.trim_start_matches("Error: ").trim_start_matches("error: "), "");
    let text = text.trim_start_matches("accumulating resources: ").trim_start_matches("map[string]interface {}(nil): ");
    let end = DUMP.find(text).map_or(text.len(), |dump| dump.start()).min(text.floor_char_boundary(LONGEST));
    if end < text.len() { format!("{}…", &text[..end]) } else { text.into() }
}
