//! A server certificate that follows its files.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use arc_swap::ArcSwap;
use rustls::ServerConfig;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio_rustls::TlsAcceptor;

use crate::metrics::Metrics;

/// Polling sees through the symbolic links that the kubelet swaps under a mounted Secret.
const POLL: Duration = Duration::from_secs(1);

#[allow(deprecated, reason = "ring lacks post-quantum key exchange, but the Kubernetes client links it anyway")]
fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

#[derive(Debug)]
pub struct Certificate {
    files: Files,
    current: ArcSwap<CertifiedKey>,
}

#[derive(Debug)]
struct Files {
    chain: PathBuf,
    key: PathBuf,
}

impl Files {
    fn read(&self) -> Result<CertifiedKey> {
        let (chain_name, key_name) = (self.chain.display(), self.key.display());
        let chain: Vec<_> = CertificateDer::pem_file_iter(&self.chain)
            .and_then(Iterator::collect)
            .with_context(|| format!("cannot read a PEM certificate from {chain_name}"))?;
        ensure!(!chain.is_empty(), "{chain_name} holds no PEM certificate");
        let key = PrivateKeyDer::from_pem_file(&self.key)
            .with_context(|| format!("cannot read a PEM private key from {key_name}"))?;
        CertifiedKey::from_der(chain, key, &provider())
            .with_context(|| format!("{key_name} is not a usable key for the certificate in {chain_name}"))
    }
}

impl Certificate {
    pub fn load(chain: PathBuf, key: PathBuf) -> Result<Arc<Self>> {
        let files = Files { chain, key };
        Ok(Arc::new(Self { current: ArcSwap::from_pointee(files.read()?), files }))
    }

    pub fn acceptor(self: Arc<Self>) -> Result<TlsAcceptor> {
        let builder = ServerConfig::builder_with_provider(provider().into()).with_safe_default_protocol_versions()?;
        let mut config = builder.with_no_client_auth().with_cert_resolver(self);
        config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
        Ok(Arc::new(config).into())
    }

    /// Takes up each new pair. A broken or half-written one leaves the last good one in use.
    pub async fn follow(self: Arc<Self>, metrics: Arc<Metrics>) {
        let mut failing = false;
        loop {
            tokio::time::sleep(POLL).await;
            let read = self.files.read();
            let was_failing = std::mem::replace(&mut failing, read.is_err());
            match read {
                Ok(pair) if pair.cert != self.current.load().cert => {
                    self.current.store(Arc::new(pair));
                    tracing::info!("reloaded the certificate");
                }
                Err(error) if !was_failing => {
                    metrics.error("certificate");
                    tracing::warn!(error = format!("{error:#}"), "keeping the previous certificate");
                }
                _ => {}
            }
        }
    }
}

impl ResolvesServerCert for Certificate {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        Some(self.current.load_full())
    }
}
