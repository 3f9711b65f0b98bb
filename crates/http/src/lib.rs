//! The set-up that every HTTP client shares. A blocking client starts from `blocking::ClientBuilder::from`.

use reqwest::{ClientBuilder, Url};
use std::time::Duration;

/// With TLS, and the system's proxies and certificates.
pub fn client() -> ClientBuilder {
    // Fails only when a provider is installed already, which serves as well.
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but aws-lc is far slower to build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    ClientBuilder::new().connect_timeout(Duration::from_secs(20))
}

/// A proxy could not reach a server on this machine, so such a server is called directly.
pub fn client_for(url: &Url) -> ClientBuilder {
    match url.host_str() {
        Some("localhost" | "127.0.0.1" | "[::1]" | "0.0.0.0") => client().no_proxy(),
        _ => client(),
    }
}
