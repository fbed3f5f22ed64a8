//! The plugin's side of the Node Resource Interface.

mod frame;
mod messages;
mod session;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::UnixStream;

use crate::audit::Auditor;
use crate::metrics::Metrics;

/// Pods start unchecked while no plugin is connected, so the pause is short and does not grow.
const RECONNECT_PAUSE: Duration = Duration::from_millis(500);

/// Stays registered with the runtime at `socket`, through its restarts.
pub async fn serve(socket: &Path, auditor: &Arc<Auditor>, metrics: &Metrics) {
    let mut last_problem = String::new();
    loop {
        let error = match UnixStream::connect(socket).await {
            Ok(stream) => session::serve(stream, auditor, metrics).await,
            Err(error) => error.into(),
        };
        let was_connected = metrics.nri_connected.set(0) == 1;
        let problem = format!("{error:#}");
        if was_connected || problem != last_problem {
            let socket = socket.display();
            tracing::warn!(%socket, error = problem, "not connected over NRI: pods are scanned, and none is refused");
        }
        last_problem = problem;
        tokio::time::sleep(RECONNECT_PAUSE).await;
    }
}

/// Decodes `bytes` as the agent decodes what a runtime sends, `read_size` bytes at a time, without any I/O.
/// Returns how many well-formed calls it held, or why the connection would be dropped. For fuzzers.
#[doc(hidden)]
pub fn decode_stream(bytes: &[u8], read_size: usize) -> Result<usize, impl std::error::Error + use<>> {
    let mut decoder = frame::Decoder::default();
    let mut calls = 0;
    for read in bytes.chunks(read_size.max(1)) {
        decoder.push(read);
        while let Some(message) = decoder.next_message()? {
            let is_call = message.channel == frame::Channel::Plugin && message.kind == frame::REQUEST;
            calls += usize::from(is_call && messages::Call::decode(message.body).is_ok());
        }
    }
    Ok::<_, frame::FrameError>(calls)
}
