//! The exit code of each of a release's command lines, and the keys of each report.

use crate::common::Ran;
use crate::node;
use crate::release::{Release, documents};
use crate::scripted::{Cluster, Reply};
use crate::surface::Surface;

pub fn observe(release: &Release) -> Surface {
    let (cluster, mut surface) = (live_cluster(release), Surface::default());
    release.copy("wrote", &cluster.folder);
    for line in release.read("inputs/commands.txt").lines().filter(|line| !line.starts_with('#')) {
        let args: Vec<_> = line.split(' ').collect();
        add(&mut surface, &args, &cluster.run(&args));
    }
    add(&mut surface, &["facts", "-o", "json"], &node::facts(&["-o", "json"]));
    surface
}

/// The release's stand-in for an API server, with the inputs in its folder.
pub fn live_cluster(release: &Release) -> Cluster {
    let replies = documents(&release.path("inputs/api-server.yaml")).remove(0);
    let cluster = Cluster::start(move |target| replies.get(target.split('?').next()?).cloned().map(Reply::Json));
    release.copy("inputs", &cluster.folder);
    cluster
}

/// The keys of all runs of a command count together, so it does not matter which workload brings which.
fn add(surface: &mut Surface, args: &[&str], ran: &Ran) {
    surface.add(format!("$ podfate {}", args.join(" ")), format!("exits {}", ran.code));
    let [command, .., "-o", format] = args else { return };
    assert!(!ran.stdout.is_empty(), "podfate {} printed nothing:\n{}", args.join(" "), ran.stderr);
    let report = format!("{command} {format}");
    match *format {
        "json" | "sarif" => surface.add_keys(&report, &ran.json()),
        "junit" => add_elements(surface, &report, &ran.stdout),
        "github" => add_annotations(surface, &report, &ran.stdout),
        _ => {}
    }
}

fn add_elements(surface: &mut Surface, report: &str, xml: &str) {
    for tag in xml.split('<').filter(|tag| tag.starts_with(char::is_alphabetic)) {
        let tag = tag.split('>').next().unwrap();
        let (element, attributes) = tag.split_once(' ').unwrap_or((tag, ""));
        surface.add(report, format!("<{element}>"));
        for name in attributes.split('"').step_by(2).filter_map(|part| part.trim().strip_suffix('=')) {
            surface.add(format!("{report} <{element}>"), name);
        }
    }
}

fn add_annotations(surface: &mut Surface, report: &str, lines: &str) {
    for annotation in lines.lines().filter_map(|line| line.strip_prefix("::")?.split("::").next()) {
        let (level, properties) = annotation.split_once(' ').unwrap_or((annotation, ""));
        for (name, _) in properties.split(',').filter_map(|property| property.split_once('=')) {
            surface.add(format!("{report} {level}"), name);
        }
    }
}
