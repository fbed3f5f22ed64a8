//! Lets a client certificate be of X.509 version 1, as `openssl x509 -req` makes them.
//!
//! rustls parses a certificate only to compare it with its key, and cannot parse these. The server compares the two
//! anyway, so keys are loaded without a public half to compare.

use std::sync::Arc;

use rustls::crypto::{CryptoProvider, KeyProvider, ring};
use rustls::pki_types::PrivateKeyDer;
use rustls::sign::{Signer, SigningKey};
use rustls::{SignatureAlgorithm, SignatureScheme};

#[derive(Debug)]
struct Keys;

#[derive(Debug)]
struct Key(Arc<dyn SigningKey>);

/// Sets the process's default TLS provider, which kube takes. A second call changes nothing.
#[allow(deprecated, reason = "it is the one provider that is linked")]
pub(crate) fn install() {
    _ = CryptoProvider { key_provider: &Keys, ..ring::default_provider() }.install_default();
}

impl KeyProvider for Keys {
    fn load_private_key(&self, key: PrivateKeyDer<'static>) -> Result<Arc<dyn SigningKey>, rustls::Error> {
        Ok(Arc::new(Key(ring::sign::any_supported_type(&key)?)))
    }
}

impl SigningKey for Key {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        self.0.choose_scheme(offered)
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        self.0.algorithm()
    }
}
