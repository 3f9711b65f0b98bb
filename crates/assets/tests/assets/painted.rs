//! What becomes of a provider's pictures.

use crate::Game;
use opengame_assets::{PaintingKind, wanted_paintings};
use serde_json::json;

fn keep_webp(game: &Game, is_meant: fn(PaintingKind) -> bool, pixel: impl Fn(u32, u32) -> [u8; 4]) {
    let samples: Vec<u8> = (0..200 * 200).flat_map(|at| pixel(at % 200, at / 200)).collect();
    let mut webp = Vec::new();
    image_webp::WebPEncoder::new(&mut webp).encode(&samples, 200, 200, image_webp::ColorType::Rgba8).unwrap();
    let wanted = wanted_paintings(&game.design, game.dir.path()).unwrap();
    wanted.iter().find(|it| is_meant(it.kind)).unwrap().keep(game.dir.path(), &webp, "brush-1").unwrap();
}

#[test]
fn a_white_eye_survives_a_white_or_clear_background() {
    for background in [[255; 4], [0; 4]] {
        let game = Game::with(json!({}));
        keep_webp(
            &game,
            |kind| matches!(kind, PaintingKind::Sprite { .. }),
            |x, y| match x.abs_diff(100).max(y.abs_diff(100)) {
                0..20 => [255; 4],
                20..60 => [200, 0, 0, 255],
                _ => background,
            },
        );
        assert_eq!(game.make(), []);
        let hero = game.picture("sprites/hero.png");
        let [eye, body] = [22, 6].map(|x| hero.pixel(x, 24).unwrap());
        assert!(eye.green() > 250 && body.red() > 190 && body.green() < 10, "{eye:?} {body:?}");
        assert!(!game.text("../CREDITS.md").contains("chipmunk"));
    }
}

#[test]
fn a_painted_floor_meets_itself_both_ways() {
    let game = Game::with(json!({"look": {"setting": "forest", "view": "top"}}));
    keep_webp(&game, |kind| kind == PaintingKind::Backdrop, |x, y| [x as u8, y as u8, 0, 255]);
    assert_eq!(game.make(), []);
    let floor = game.picture("backdrops/forest.0.png");
    let at = |x, y| floor.pixel(x, y).unwrap();
    assert!(at(200, 300).red().abs_diff(at(700, 300).red()) > 40);
    assert!(at(0, 300).red().abs_diff(at(767, 300).red()) < 10);
    assert!(at(300, 0).green().abs_diff(at(300, 767).green()) < 10);
}

#[test]
fn forgetting_a_painting_twice_keeps_both() {
    let game = Game::with(json!({}));
    for shade in [10, 200] {
        keep_webp(&game, |kind| kind == PaintingKind::Backdrop, |_, _| [shade, 0, 0, 255]);
        opengame_assets::forget(game.dir.path(), Some("forest")).unwrap();
    }
    let kept = std::fs::read_dir(game.dir.path().join(".opengame/forgotten/painted/backdrops")).unwrap();
    assert_eq!(kept.count(), 2);
}
