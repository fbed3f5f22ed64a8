//! The report for a terminal.

use crate::common::Folder;
use crate::samples::*;

fn count(text: &str, part: &str) -> usize {
    text.matches(part).count()
}

#[test]
fn a_failure_shows_its_line_reason_effect_and_fix_once_for_all_pools() {
    let input = format!("# Source: shop/templates/web.yaml\n{}", deployment("web", UNSAFE_SYSCTL));
    let ran = release(&input).run(&check(&[])).exits(1);
    assert_eq!(count(&ran.stdout, "error["), 1, "{}", ran.stdout);
    ran.prints(
        r#"error[sysctl-forbidden]: forbidden sysctl: "net.core.somaxconn" not allowlisted
  --> app.yaml:11:36
   |
11 |       securityContext: {sysctls: [{name: net.core.somaxconn, value: '1024'}]}
   |                                    ^^^^^^^^^^^^^^^^^^^^^^^^ kubelet: SysctlForbidden
   = workload: Deployment default/web
   = pools: batch, general
   = template: shop/templates/web.yaml
"#,
    )
    .prints("   = effect: ")
    .prints("   = fix: ");
}

#[test]
fn the_underline_allows_for_wide_and_escaped_characters() {
    let pod = "{kind: Pod, apiVersion: v1, metadata: {name: a},\n spec: {containers: [{name: a, image: a}],\n \
               hostname: \"日本\u{202e}\", hostNetwork: 7}}\n";
    let ran = Folder::with(&[("pod.yaml", pod)]).run(&["check", "pod.yaml"]).exits(2);
    ran.complains(
        "3 |  hostname: \"日本\\u{202e}\", hostNetwork: 7}}\n  |                            ^^^^^^^^^^^^^^\n",
    );
}

#[test]
fn the_grid_has_a_row_for_each_workload_and_a_column_for_each_pool() {
    let pinned = deployment("pinned", "nodeSelector: {pool: edge}");
    let input = [deployment("web", UNSAFE_SYSCTL), pinned, deployment("job", NON_ROOT), SERVICE.into()].concat();
    release(&input).run(&check(&[])).prints(
        "
WORKLOAD                   VERDICT          batch     edge     general
Deployment default/web     fails-somewhere  rejected  runs     rejected
Deployment default/pinned  runs             -         runs     -
Deployment default/job     unknown          unknown   unknown  unknown

Checked 3 workloads on 3 pools: 1 fails somewhere, 1 unknown, 1 runs.
Skipped 1 other object: 1 Service.
Not checked: namespace policy (Pod Security, LimitRanges, quotas). `podfate snapshot -n NAME` saves it.
",
    );
}

#[test]
fn many_pools_get_numbers_and_a_legend() {
    let folder = release(&deployment("web", UNSAFE_SYSCTL));
    let allowed = |number| if number == 2 { &["net.*"][..] } else { &[] };
    folder.write(
        "fleet.yaml",
        (1..=12).map(|it| pool(&format!("pool-{it:02}"), "linux", allowed(it))).collect::<String>(),
    );
    let ran = folder.run(&check(&[])).prints("VERDICT          1 2 3 4 5 6 7 8 9 10 11 12\n");
    let ran =
        ran.prints("fails-somewhere  X + X X X X X X X X  X  X\n").prints("X rejected   + runs   - not reachable");
    ran.prints(" 12 pool-12").prints("pool-07 and 5 more\n");
}

#[test]
fn unknowns_are_grouped_by_fact_and_long_lists_are_cut_unless_verbose() {
    let unknown = (0..9).map(|number| deployment(&format!("job-{number}"), NON_ROOT));
    let fine = (0..20).map(|number| deployment(&format!("web-{number}"), PLAIN));
    let folder = release(&unknown.chain(fine).collect::<String>());

    let ran = folder.run(&check(&[])).exits(0).prints("= needs: image-user");
    let ran = ran.prints("= also: Deployment default/job-1 (app.yaml:22)").prints("and 2 more (--verbose lists them)");
    let ran = ran.prints("and 20 more with nothing amiss");
    assert_eq!((count(&ran.stdout, "unknown["), count(&ran.stdout, "web-")), (1, 0), "{}", ran.stdout);

    folder.run(&check(&["-v"])).prints("Deployment default/job-8 (app.yaml:106)").prints("Deployment default/web-19 ");
}

#[test]
fn advice_for_many_workloads_is_given_once() {
    let folder = release(&["a", "b", "c"].map(|name| deployment(name, "runtimeClassName: gvisor")).concat());
    let text = folder.run(&check(&[])).exits(0).prints("Deployment default/c (app.yaml:").stdout;
    assert_eq!(count(&text, "note["), 1, "{text}");
    let annotations = folder.run(&check(&["-o", "github"])).stdout;
    assert_eq!(count(&annotations, "::notice file="), 1, "{annotations}");
    assert_eq!(folder.run(&check(&["-o", "sarif"])).json()["runs"][0]["results"].as_array().unwrap().len(), 1);
}

#[test]
fn the_stock_node_is_named_only_when_it_is_assumed() {
    let folder = release(&deployment("web", PLAIN));
    let text = folder.run(&["check", "app.yaml"]).exits(0).prints("note[stock-node]").prints("stock-linux").stdout;
    assert!(!text.contains("stock-windows"), "{text}");
    assert!(!folder.run(&check(&[])).exits(0).stdout.contains("stock"));
}
