//! Drives each provider against a loopback server: a design in, a game folder out.

mod configuration;
mod faults;
mod limits;
mod protocols;
mod server;

use base64::prelude::{BASE64_STANDARD, Engine};
use opengame_design::Design;
use opengame_finding::Finding;
use resvg::tiny_skia::{Color, Paint, Pixmap, Rect, Transform};
use serde_json::json;
use server::{Answer, Server, reply};

const KEY: &str = "sk-image-0123456789";

struct Game {
    design: Design,
    dir: tempfile::TempDir,
    variables: Vec<(String, String)>,
}

impl Game {
    /// It wants a hero with four frames, a backdrop and a tile set; a block and an unused tile cost nothing.
    fn new() -> Self {
        let tile = json!({"material": "ground", "collision": "solid"});
        let design = json!({
            "title": "Nuts", "tagline": "Get home.", "requirements": [],
            "look": {"setting": "forest", "view": "side", "cast": ["hero"]},
            "assets": {
                "sprites": {"hero": {"subject": "knight", "size": [48, 48]}, "box": {"subject": "block", "size": [48, 48]}},
                "tiles": {"soil": tile, "unused": tile},
            },
            "entities": {"hero": {"sprite": "hero"}},
            "legend": {"#": "soil", "H": "hero"},
            "levels": [{"id": "one", "name": "One", "map": ["H", "#"]}],
        });
        Self { design: serde_json::from_value(design).unwrap(), dir: tempfile::tempdir().unwrap(), variables: vec![] }
    }

    fn set(mut self, name: &str, value: &str) -> Self {
        self.variables.insert(0, (format!("OPENGAME_{name}"), value.into()));
        self
    }

    fn using(self, medium: &str, provider: &str, server: &Server) -> Self {
        let key = KEY.replace("image", &medium.to_lowercase());
        let parts = [("PROVIDER", provider), ("BASE_URL", &server.url), ("API_KEY", &key)];
        parts.iter().fold(self, |game, (part, value)| game.set(&format!("{medium}_{part}"), value))
    }

    fn artist(&self) -> opengame_media::Artist {
        let lookup = |name: &str| self.variables.iter().find(|it| it.0 == name).map(|it| it.1.clone());
        opengame_media::configured_from(&lookup).unwrap().unwrap()
    }

    fn paint(&self) -> Vec<Finding> {
        let findings = self.artist().paint(&self.design, self.dir.path(), &|text| assert!(!text.contains("sk-")));
        assert!(!format!("{findings:?}").contains("0123456789"), "{findings:?}");
        findings
    }

    fn make(&self) -> Vec<Finding> {
        opengame_assets::make(&self.design, self.dir.path()).unwrap()
    }

    fn text(&self, path: &str) -> String {
        std::fs::read_to_string(self.dir.path().join(path)).unwrap()
    }

    fn asset(&self, path: &str) -> Pixmap {
        Pixmap::load_png(self.dir.path().join("assets").join(path)).unwrap()
    }

    /// The hero is the blue frame of [`picture`], cut out and fitted, and no file holds the key.
    fn assert_painted_by(&self, model: &str) {
        assert_eq!(self.make(), []);
        for path in ["sprites/hero.png", "poses/hero.move.0.png"] {
            let hero = self.asset(path);
            let [body, hole] = [(8, 24), (24, 24)].map(|(x, y)| hero.pixel(x, y).unwrap());
            assert!(body.blue() > 200 && body.red() < 70 && hole.alpha() == 0, "{path}: {body:?} {hole:?}");
        }
        assert!(self.text("CREDITS.md").contains(&format!("AI model {model},")), "{}", self.text("CREDITS.md"));
        let files = walkdir::WalkDir::new(&self.dir).into_iter().flatten().filter(|it| it.file_type().is_file());
        for file in files {
            assert!(!String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).contains(KEY));
        }
    }
}

/// A blue frame, off centre on magenta.
fn picture() -> Vec<u8> {
    let mut picture = Pixmap::new(256, 256).unwrap();
    picture.fill(Color::from_rgba8(255, 0, 255, 255));
    for (from, side, red) in [(30.0, 150.0, 20), (80.0, 50.0, 255)] {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, 0, 255, 255);
        picture.fill_rect(Rect::from_xywh(from, from, side, side).unwrap(), &paint, Transform::identity(), None);
    }
    picture.encode_png().unwrap()
}

fn inline_picture() -> Answer {
    reply(200, json!({"data": [{"b64_json": BASE64_STANDARD.encode(picture())}]}))
}
