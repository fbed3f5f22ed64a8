//! resolv.conf: what was read can be written and read again, and comments and line ends change nothing.
#![no_main]

use std::collections::HashSet;

use podfate_rules::fuzzing::parse_resolv_conf;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let parsed = parse_resolv_conf(text);
    assert_eq!(parse_resolv_conf(&text.replace('\n', "\r\n# nameserver\n")), parsed);
    let Some(dns) = parsed else { return assert!(text.lines().any(|line| line.trim() == "nameserver")) };
    let words = |key: &str| dns[key].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
    let names: HashSet<_> = words("options").map(|option| option.split(':').next()).collect();
    assert_eq!(names.len(), words("options").count(), "an option is set twice");
    let mut written: String = words("servers").map(|server| format!("nameserver {server}\n")).collect();
    written.extend(words("options").map(|option| format!("options {option}\n")));
    written += "search";
    written.extend(words("searches").map(|domain| format!(" {domain}.")));
    assert_eq!(parse_resolv_conf(&written).as_ref(), Some(&dns));
});
