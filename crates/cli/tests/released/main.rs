//! Holds this build to every release in tests/released: whatever a release offered is still there.

#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;

// The stand-ins of the other tests.
#[allow(dead_code)]
#[path = "../webhook/api_server.rs"]
mod api_server;
#[allow(dead_code)]
#[path = "../webhook/client.rs"]
mod client;
#[allow(dead_code)]
#[path = "../agent/mock_cluster.rs"]
mod mock_cluster;
#[allow(dead_code)]
#[path = "../agent/mock_node.rs"]
mod mock_node;
#[allow(dead_code)]
#[path = "../webhook/objects.rs"]
mod objects;
#[allow(dead_code)]
#[path = "../agent/protobuf.rs"]
mod protobuf;
#[allow(dead_code)]
#[path = "../live/scripted.rs"]
mod scripted;
#[allow(dead_code)]
#[path = "../webhook/server.rs"]
mod server;

#[path = "../../../../tests/released/f8a6db5/program.rs"]
mod program_f8a6db5;

#[path = "../../../../tests/released/2ec56dc/program.rs"]
mod program_2ec56dc;

mod breaks;
mod chart;
mod commands;
mod flags;
mod formats;
mod ids;
mod node;
mod operations;
mod record;
mod release;
mod routes;
mod stored;
mod surface;
mod wit;

use release::Release;
use surface::Surface;

fn hold(name: &str, observe: impl Fn(&Release) -> Surface) {
    for release in Release::all() {
        release.assert_kept(name, &observe(&release));
    }
}

#[test]
fn the_wit_is_unchanged() {
    hold("wit", |_| wit::observe());
}

#[test]
fn rule_ids_and_fact_ids_stay() {
    hold("ids", ids::observe);
}

#[test]
fn operations_read_and_answer_their_keys() {
    hold("operations", operations::observe);
}

#[test]
fn commands_keep_their_flags() {
    hold("flags", |_| flags::observe());
}

#[test]
fn commands_keep_their_exit_codes_and_keys() {
    hold("commands", commands::observe);
}

#[test]
fn the_servers_keep_their_routes() {
    hold("routes", |_| routes::observe());
}

#[test]
fn the_chart_keeps_its_values() {
    hold("chart", |_| chart::observe(&common::repository()));
}

#[test]
fn the_files_that_a_release_wrote_open_whole() {
    hold("stored", stored::observe);
}

#[test]
fn a_program_on_the_host_crate_still_runs() {
    program_f8a6db5::main().unwrap();
    program_2ec56dc::main().unwrap();
}
