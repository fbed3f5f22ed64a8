//! The runtime's end of an NRI connection.

use std::io::{Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::time::Duration;

use crate::common::{PATIENCE, eventually};
use crate::protobuf::Proto;

pub const ORDINARY: &[&str] = &["pid", "ipc", "uts", "mount", "network"];
pub const ISOLATED: &[&str] = &["pid", "ipc", "uts", "mount", "network", "user"];
pub const SECRET: &str = "PASSWORD=hunter2";

/// The sandbox `id-NAME` of the pod `shop/NAME`, whose pause process is number 7.
pub fn sandbox(name: &str, namespaces: &[&str]) -> Proto {
    let linux = namespaces.iter().fold(Proto::new(), |linux, kind| linux.with(5, Proto::new().with(1, kind)));
    let names = Proto::new().with(1, format!("id-{name}")).with(2, name).with(3, format!("uid-{name}")).with(4, "shop");
    names.with(8, linux).number(9, 7)
}

pub struct Reply {
    pub code: u64,
    pub message: String,
    pub payload: Proto,
}

pub struct Runtime {
    pub stream: UnixStream,
    next_stream_id: u32,
}

impl Runtime {
    /// Takes the agent's next connection as far as its request to register.
    pub fn accept(listener: &UnixListener) -> Self {
        let mut accepted = None;
        listener.set_nonblocking(true).unwrap();
        eventually("the agent connects", || listener.accept().map(|(stream, _)| accepted = Some(stream)).is_ok());
        let mut runtime = Self { stream: accepted.unwrap(), next_stream_id: 1 };
        runtime.stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let request = runtime.receive(2, 1, 1);
        assert_eq!([request.text(1), request.text(2)], ["nri.pkg.api.v1alpha1.Runtime", "RegisterPlugin"]);
        assert_eq!([request.get(3).1.text(1), request.get(3).1.text(2)], ["podfate", "99"]);
        runtime
    }

    /// Registers, configures and synchronizes the agent. The time-out is so long that a busy machine cannot reach it.
    pub fn start(listener: &UnixListener, running: &[Proto]) -> Self {
        Self::start_with_timeout(listener, running, PATIENCE)
    }

    pub fn start_with_timeout(listener: &UnixListener, running: &[Proto], timeout: Duration) -> Self {
        let mut runtime = Self::accept(listener);
        runtime.send(2, 1, 2, &[]);
        let settings = Proto::new().with(2, "containerd").with(3, "v2").number(5, timeout.as_millis() as u64);
        let mask = runtime.call("Configure", settings).payload.get(2).0;
        assert_eq!(mask, 0b1000, "only container creation may be subscribed to");
        for pod in running {
            let more = runtime.call("Synchronize", Proto::new().with(1, pod).number(3, 1)).payload.get(2).0;
            assert_eq!(more, 1);
        }
        assert_eq!(runtime.call("Synchronize", Proto::new()).payload.get(2).0, 0);
        runtime
    }

    pub fn create_container(&mut self, sandbox: &Proto) -> Reply {
        let container = Proto::new().with(3, "app").with(8, SECRET);
        self.call("CreateContainer", Proto::new().with(1, sandbox).with(2, container))
    }

    pub fn call(&mut self, method: &str, payload: Proto) -> Reply {
        self.call_with_body(&Proto::new().with(1, "nri.pkg.api.v1alpha1.Plugin").with(2, method).with(3, payload).0)
    }

    pub fn call_with_body(&mut self, body: &[u8]) -> Reply {
        let id = self.next_stream_id;
        self.next_stream_id += 2;
        self.send(1, id, 1, body);
        let response = self.receive(1, id, 2);
        let status = response.get(1).1;
        Reply { code: status.get(1).0, message: status.text(2), payload: response.get(2).1 }
    }

    pub fn send(&mut self, channel: u32, stream_id: u32, kind: u8, body: &[u8]) {
        let header = [channel, body.len() as u32 + 10, body.len() as u32, stream_id].map(u32::to_be_bytes);
        self.stream.write_all(&[header.as_flattened(), &[kind, 0], body].concat()).unwrap();
    }

    fn receive(&mut self, channel: u32, stream_id: u32, kind: u8) -> Proto {
        let mut header = [0; 18];
        self.stream.read_exact(&mut header).unwrap();
        let word = |index: usize| u32::from_be_bytes(header.as_chunks().0[index]);
        assert_eq!((word(0), word(1), word(3), header[16]), (channel, word(2) + 10, stream_id, kind));
        let mut body = vec![0; word(2) as usize];
        self.stream.read_exact(&mut body).unwrap();
        Proto(body)
    }
}
