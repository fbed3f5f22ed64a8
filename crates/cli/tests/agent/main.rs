//! `podfate agent` and `podfate facts` as processes, on a node that is made of mocks.

#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
#[path = "../secrets/marked.rs"]
mod marked;

mod kubelet_tls;
mod mock_cluster;
mod mock_node;
mod mock_nri;
mod protobuf;

mod facts;
mod plugin;
mod scan;
mod secrets;
