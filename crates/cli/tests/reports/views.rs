//! Text, Markdown and HTML are views of one digest, and each says why the run ends as it does.

use serde_json::Value;

use crate::common::Folder;
use crate::samples::*;

/// The page's data.
fn data_of(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn many(count: usize, name: &str, spec: &str) -> String {
    (0..count).map(|number| deployment(&format!("{name}-{number}"), spec)).collect()
}

#[test]
fn they_agree_on_the_headline_the_causes_and_the_counts() {
    let workloads = [many(40, "web", UNSAFE_SYSCTL), many(3, "job", NON_ROOT), many(2, "lost", NOWHERE)];
    let folder = release(&(workloads.concat() + &many(5, "api", PLAIN)));
    let text = folder.run(&check(&["--report=markdown=out.md", "--report=html=out.html"])).exits(1).stdout;
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let (markdown, page) = (read("out.md").replace('`', ""), data_of(&read("out.html")));

    let headline = "Checked 50 workloads on 3 pools: 40 fail somewhere, 2 unschedulable, 3 unknown, 5 run.";
    let ending = "Exit code 1: 42 workloads fail the run.";
    assert_eq!((text.lines().next(), text.lines().last()), (Some(headline), Some(ending)));
    assert!(markdown.contains(&format!("{headline} {ending}")), "{markdown}");
    assert_eq!([&page["conclusion"][0], &page["ending"][0]], [headline, ending]);

    let causes = page["causes"].as_array().unwrap();
    assert_eq!(Vec::from_iter(causes.iter().map(|it| &it["count"])), ["40 workloads", "2 workloads", "3 workloads"]);
    for cause in causes {
        let part = |index: usize| &page["shared"][cause["card"][index].as_u64().unwrap() as usize];
        let [count, level, name, message] =
            [&cause["count"], &part(0)[0], part(1), part(2)].map(|it| it.as_str().unwrap());
        assert!(text.contains(&format!("{count}  {level}[{name}]: {message}\n")), "{name} in\n{text}");
        assert!(markdown.contains(&format!("| {count} | {level} {name} | {message} |")), "{name} in\n{markdown}");
    }
}

#[test]
fn a_cause_does_not_give_one_fix_as_everyones() {
    let other = UNSAFE_SYSCTL.replace("net.core.somaxconn", "kernel.msgmax");
    let text = release(&(many(2, "a", &other) + &many(40, "web", UNSAFE_SYSCTL))).run(&check(&[])).exits(1).stdout;
    assert!(text.contains("  in: Deployment default/web-0") && text.contains(" (and 1 other fix)\n"), "{text}");
    let alike = release(&many(40, "web", UNSAFE_SYSCTL)).run(&check(&[])).exits(1).prints("  fix: ").stdout;
    assert!(!alike.contains("other fix"), "{alike}");
}

#[test]
fn the_last_line_says_why_and_nothing_counts_to_zero() {
    for (manifests, flag, ending) in [
        (deployment("web", PLAIN), "--color=never", "0: nothing fails"),
        (deployment("web", NON_ROOT), "--color=never", "0: --fail-on does not count 1 workload with an unknown answer"),
        (deployment("web", NOWHERE), "--fail-on=fails", "0: --fail-on does not count 1 workload that will not start"),
        (deployment("web", NOWHERE), "--write-baseline=known.yaml", "0: the findings go into the baseline"),
        (deployment("web", NOWHERE), "--color=never", "1: 1 workload fails the run"),
        (deployment("web", PLAIN) + "just: text", "--color=never", "2: 1 part of the input could not be read"),
        (String::new(), "--color=never", "2: the input holds no workload"),
    ] {
        let ran = release(&manifests).run(&check(&[flag]));
        assert_eq!(ran.stdout.lines().last(), Some(format!("Exit code {ending}.").as_str()));
        assert!(ending.starts_with(&ran.code.to_string()) && !ran.stdout.contains(" 0 "), "{ran:?}");
    }
}

#[test]
fn the_selector_that_a_fix_gives_mends_the_workload() {
    let selector = r#"nodeSelector: {pool: "edge"}"#;
    release(&deployment("web", UNSAFE_SYSCTL)).run(&check(&[])).exits(1).prints(&format!("`{selector}`"));
    release(&deployment("web", &format!("{UNSAFE_SYSCTL}\n      {selector}"))).run(&check(&[])).exits(0);
}

#[test]
fn the_page_is_small_and_shows_no_value_of_set() {
    let page = release(&many(1000, "web", UNSAFE_SYSCTL)).run(&check(&["-o", "html"])).exits(1).stdout;
    assert!(page.len() < 300_000, "{} bytes", page.len());

    let folder = Folder::with(&[("web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}")]);
    let page = folder.run(&["check", "web", "--set", "a=hunter2", "--set=b=hunter2", "-o", "html"]).stdout;
    assert_eq!(data_of(&page)["about"][1][1], "podfate check web --set ... --set=... -o html");
}

#[test]
fn junit_cases_have_names_of_their_own() {
    let ran = release(&deployment("web", UNSAFE_SYSCTL).repeat(2)).run(&check(&["-o", "junit"]));
    ran.prints(r#"name="Deployment default/web" "#).prints(r#"name="Deployment default/web (2)" "#);
}
