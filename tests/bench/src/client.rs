//! The HTTP/1.1 client that loads both servers, over TLS.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;

use anyhow::{Context, Result};
use rustls::{ClientConfig, ClientConnection, StreamOwned};

use crate::common::PATIENCE;

pub struct Connection(BufReader<StreamOwned<ClientConnection, TcpStream>>);

impl Connection {
    pub fn open(address: SocketAddr, config: &Arc<ClientConfig>) -> Result<Self> {
        let tcp = TcpStream::connect(address)?;
        tcp.set_nodelay(true)?;
        tcp.set_read_timeout(Some(PATIENCE))?;
        let tls = ClientConnection::new(config.clone(), "localhost".try_into()?)?;
        Ok(Self(BufReader::new(StreamOwned::new(tls, tcp))))
    }

    /// The status and the body of the reply.
    pub fn request(&mut self, method: &str, path: &str, body: &[u8]) -> Result<(u16, Vec<u8>)> {
        self.send(method, path, body.len(), body)?;
        let head = read_head(&mut self.0);
        let status = head.first().and_then(|line| line.split(' ').nth(1)).context("the server hung up")?.parse()?;
        let mut headers = head.iter().filter_map(|line| line.split_once(": "));
        let (_, length) =
            headers.find(|it| it.0.eq_ignore_ascii_case("content-length")).context("no Content-Length")?;
        let mut body = vec![0; length.parse()?];
        self.0.read_exact(&mut body)?;
        Ok((status, body))
    }

    /// `body` may be shorter than `length`.
    pub fn send(&mut self, method: &str, path: &str, length: usize, body: &[u8]) -> Result<()> {
        let headers = format!("Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {length}");
        let head = format!("{method} {path} HTTP/1.1\r\n{headers}\r\n\r\n");
        self.0.get_mut().write_all(&[head.as_bytes(), body].concat())?;
        Ok(self.0.get_mut().flush()?)
    }
}

/// The first line and the headers of a request or a reply.
pub fn read_head(stream: &mut impl BufRead) -> Vec<String> {
    stream.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect()
}
