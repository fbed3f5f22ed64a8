//! Every command and flag, with short forms, values and defaults, read from the help.

use crate::common::Folder;
use crate::surface::Surface;

pub fn observe() -> Surface {
    let mut surface = Surface::default();
    add_command(&mut surface, &[]);
    surface
}

fn add_command(surface: &mut Surface, words: &[&str]) {
    let help = Folder::new().run(&[words, &["-h"]].concat()).exits(0).stdout;
    let command = [&["podfate"], words].concat().join(" ");
    for (heading, entry) in entries(&help) {
        let name = entry.split(' ').next().unwrap();
        if heading == "Commands:" {
            surface.add(&command, name);
            if name != "help" {
                add_command(surface, &[words, &[name]].concat());
            }
        } else if name.starts_with('-') {
            add_flag(surface, &command, &entry);
        } else if let Some(values) = bracketed(&entry, "possible values") {
            values.split(", ").for_each(|value| surface.add(&command, value));
        }
    }
}

/// `entry` is such as `-o, --output <FORMAT> The format [default: text] [possible values: text, json]`.
fn add_flag(surface: &mut Surface, command: &str, entry: &str) {
    let mut words = entry.split(' ').peekable();
    let short = words.next_if(|word| word.ends_with(','));
    let flag = words.next().unwrap();
    let subject = format!("{command} {}", flag.split(['=', '[', '.']).next().unwrap());
    let takes_a_value = flag.contains('<') || words.next().is_some_and(|word| word.starts_with('<'));
    // A switch may gain an optional value, as in `--flag[=<VALUE>]`.
    surface.add(&subject, if takes_a_value && !flag.contains("[=") { "takes a value" } else { "switch" });
    if let Some(short) = short {
        surface.add(&subject, short.trim_end_matches(','));
    }
    for value in bracketed(entry, "possible values").into_iter().flat_map(|values| values.split(", ")) {
        surface.add(&subject, format!("={value}"));
    }
    // A default of several words is prose.
    if let Some(default) = bracketed(entry, "default").filter(|default| !default.contains(' ')) {
        surface.add(&subject, format!("default {default}"));
    }
    if let Some(variable) = bracketed(entry, "env") {
        surface.add(&subject, format!("${}", variable.split('=').next().unwrap()));
    }
}

/// Each entry as one line, with its heading. A line that is indented further than a long flag continues an entry.
fn entries(help: &str) -> Vec<(&str, String)> {
    let (mut entries, mut heading) = (Vec::<(&str, String)>::new(), "");
    for line in help.lines().filter(|line| !line.trim().is_empty()) {
        let text = line.split_whitespace().collect::<Vec<_>>().join(" ");
        match line.len() - line.trim_start().len() {
            0 => heading = line,
            _ if !heading.ends_with(':') => {}
            1..=6 => entries.push((heading, text)),
            _ => entries.last_mut().unwrap().1 += &format!(" {text}"),
        }
    }
    entries
}

fn bracketed<'a>(entry: &'a str, label: &str) -> Option<&'a str> {
    let (_, rest) = entry.split_once(&format!("[{label}: "))?;
    rest.split(']').next()
}
