//! A small HTTP/1.1 client over TLS, which can also send half a request.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;

use rustls::pki_types::CertificateDer;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use serde_json::Value;

use crate::common::PATIENCE;

pub struct Connection(BufReader<StreamOwned<ClientConnection, TcpStream>>);

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub body: String,
}

impl Reply {
    /// The `response` of an AdmissionReview.
    pub fn response(&self) -> Value {
        let review: Value = serde_json::from_str(&self.body).unwrap();
        assert_eq!(review["apiVersion"], "admission.k8s.io/v1");
        assert_eq!(review["kind"], "AdmissionReview");
        review["response"].clone()
    }
}

impl Connection {
    /// Fails unless the server presents `trusted`.
    pub fn open(address: SocketAddr, trusted: &CertificateDer<'static>) -> io::Result<Self> {
        let mut roots = RootCertStore::empty();
        roots.add(trusted.clone()).unwrap();
        #[allow(deprecated, reason = "it picks the one provider that is linked")]
        let config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
        let mut tls = ClientConnection::new(Arc::new(config), "localhost".try_into().unwrap()).unwrap();
        let mut tcp = TcpStream::connect(address)?;
        tcp.set_nodelay(true)?;
        tcp.set_read_timeout(Some(PATIENCE))?;
        tls.complete_io(&mut tcp)?;
        Ok(Self(BufReader::new(StreamOwned::new(tls, tcp))))
    }

    pub fn request(&mut self, method: &str, path: &str, body: &[u8]) -> Reply {
        self.begin(method, path, body.len());
        self.write(body);
        self.reply()
    }

    pub fn begin(&mut self, method: &str, path: &str, length: usize) {
        self.write(
            format!("{method} {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n").as_bytes(),
        );
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.0.get_mut().write_all(bytes).unwrap();
        self.0.get_mut().flush().unwrap();
    }

    pub fn reply(&mut self) -> Reply {
        let head = read_head(&mut self.0);
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
        self.0.read_exact(&mut body).unwrap();
        Reply { status: head[0].split(' ').nth(1).unwrap().parse().unwrap(), body: String::from_utf8(body).unwrap() }
    }
}

/// The first line and the headers of a request or a reply.
pub fn read_head(stream: &mut impl BufRead) -> Vec<String> {
    stream.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect()
}
