//! TCP listeners that outlast a failed connection.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use anyhow::Context;
use tokio::net::{TcpListener, TcpStream};

/// Reads `HOST:PORT`, or `:PORT` for every address of the machine. For use as a clap `value_parser`.
pub fn parse_address(text: &str) -> Result<SocketAddr, String> {
    let address = match text.strip_prefix(':') {
        Some(port) => port.parse().ok().map(|port: u16| (Ipv6Addr::UNSPECIFIED, port).into()),
        None => text.to_socket_addrs().ok().and_then(|mut found| found.next()),
    };
    address.ok_or_else(|| "expected HOST:PORT or :PORT, such as 127.0.0.1:8443".to_owned())
}

/// Binds `address` and logs the result, which is how a caller learns what port 0 became.
pub async fn listen(address: SocketAddr, purpose: &str) -> anyhow::Result<TcpListener> {
    let bound = match TcpListener::bind(address).await {
        // The machine may have no IPv6.
        Err(error) if address.ip() == Ipv6Addr::UNSPECIFIED && error.kind() != ErrorKind::AddrInUse => {
            TcpListener::bind((Ipv4Addr::UNSPECIFIED, address.port())).await
        }
        bound => bound,
    };
    let listener = bound.with_context(|| format!("cannot listen on {address}"))?;
    tracing::info!(address = %listener.local_addr()?, purpose, "listening");
    Ok(listener)
}

/// The next connection. Waits out errors, such as a shortage of file descriptors.
pub async fn accept(listener: &TcpListener) -> TcpStream {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                // Only latency suffers if this fails.
                let _ = stream.set_nodelay(true);
                return stream;
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}
