//! The studio's own page, compiled from `page/` on first use. It holds no data, so it needs no token.

use anyhow::{Context, Result};
use axum::Router;
use axum::body::Bytes;
use axum::http::header;
use axum::routing::get;
use include_dir::{Dir, include_dir};
use opengame_assets::LATIN_FONT;
use std::fs;
use std::path::PathBuf;

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/page");

pub struct Page(PathBuf);

impl Page {
    pub fn build() -> Result<Self> {
        let arguments =
            ["studio=main.ts", "studio=style/main.css", "bridge=bridge.ts", "--outdir=.", "--external:/fonts/*"];
        opengame_build::bundle_embedded(&SOURCES, &arguments, "studio.js")
            .map(Self)
            .context("cannot compile the studio's page")
    }

    /// The script that runs before a game, in its frame.
    pub fn bridge(&self) -> Result<String> {
        Ok(fs::read_to_string(self.0.join("bridge.js"))?)
    }

    pub fn routes(&self, games_origin: &str) -> Result<Router> {
        let policy = format!(
            "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; \
             img-src 'self' blob:; media-src blob:; frame-src {games_origin}; frame-ancestors 'none'; \
             base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
        );
        let own = [
            ("/", "index.html", "text/html; charset=utf-8"),
            ("/studio.js", "studio.js", "text/javascript; charset=utf-8"),
            ("/studio.css", "studio.css", "text/css; charset=utf-8"),
            ("/logo.svg", "logo.svg", "image/svg+xml"),
        ];
        let mut files = Vec::from(own.map(|(route, file, mime)| (route.to_owned(), self.0.join(file), mime)));
        for weight in [400, 500, 600] {
            let file = LATIN_FONT.dir()?.join(format!("files/fredoka-latin-{weight}-normal.woff2"));
            files.push((format!("/fonts/{weight}.woff2"), file, "font/woff2"));
        }
        files.into_iter().try_fold(Router::new(), |router, (route, file, mime)| {
            let body = Bytes::from(fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?);
            let headers = [
                (header::CONTENT_TYPE, mime.to_owned()),
                (header::CONTENT_SECURITY_POLICY, policy.clone()),
                (header::REFERRER_POLICY, "same-origin".to_owned()),
            ];
            Ok(router.route(&route, get((headers, body))))
        })
    }
}
