//! Tiled maps, written and read back.

use crate::Game;
use base64::prelude::{BASE64_STANDARD, Engine};
use opengame_assets::adopt_maps;
use serde_json::{Value, json};
use std::io::Read;

fn edit_map(game: &Game, change: impl FnOnce(&mut Value)) {
    let mut map: Value = serde_json::from_str(&game.text("maps/one.json")).unwrap();
    change(&mut map);
    std::fs::write(game.asset("maps/one.json"), serde_json::to_vec_pretty(&map).unwrap()).unwrap();
}

#[test]
fn tiles_are_numbered_in_blob_order() {
    let mut game =
        Game::with(json!({"levels": [{"id": "one", "name": "One", "map": ["....", ".#..", "....", "####"]}]}));
    game.make();
    let map: Value = serde_json::from_str(&game.text("maps/one.json")).unwrap();
    // Alone is mask 0, the first. The floor runs on past the edges: mask 124, the 32nd.
    assert_eq!((&map["layers"][0]["data"][5], &map["layers"][0]["data"][12]), (&json!(1), &json!(32)));
    game.design.levels[0].map[0] = "#...".into();
    assert!(!adopt_maps(&mut game.design, game.dir.path()), "our own map never overrides the design");
}

#[test]
fn a_map_that_was_only_saved_again_changes_nothing() {
    let mut game = Game::made();
    edit_map(&game, |_| {});
    assert!(!adopt_maps(&mut game.design, game.dir.path()));
    assert_eq!(game.make(), []);
}

#[test]
fn an_edited_and_compressed_map_becomes_the_level() {
    let mut game = Game::made();
    let flipped = 0x8000_0005u32;
    let tiles = [0, 0, 0, 1, 0, flipped].map(u32::to_le_bytes).concat();
    let mut packed = Vec::new();
    flate2::read::ZlibEncoder::new(&tiles[..], Default::default()).read_to_end(&mut packed).unwrap();
    edit_map(&game, |map| {
        map["layers"][0]["data"] = BASE64_STANDARD.encode(packed).into();
        map["layers"][0]["compression"] = "zlib".into();
        map["layers"][1]["objects"][1]["x"] = 51.5.into();
    });
    assert!(adopt_maps(&mut game.design, game.dir.path()));
    assert_eq!(game.design.levels[0].map, ["Ho.", "#.#"]);
    assert_eq!(game.make(), []);
    assert!(game.text("maps/one.json").contains("zlib"));
}

#[test]
fn a_map_may_have_comments_groups_and_tile_objects() {
    let mut game = Game::made();
    edit_map(&game, |map| {
        map["layers"][1]["objects"][1] = json!({"class": "nut", "gid": 1, "x": 96, "y": 96, "width": 48, "height": 48});
        map["layers"] = json!([{"type": "group", "layers": map["layers"]}, {"type": "imagelayer", "image": "a.png"}]);
    });
    let noted = game.text("maps/one.json").replace("\n}", ", // Mine\n}\n\n").replace('\n', "\r\n");
    std::fs::write(game.asset("maps/one.json"), format!("\u{feff}{noted}")).unwrap();
    assert!(adopt_maps(&mut game.design, game.dir.path()));
    assert_eq!(game.design.levels[0].map, ["H..", "##o"]);
}

#[test]
fn an_unusable_map_is_reported_and_the_design_stands() {
    let mut game = Game::made();
    for (field, value, reason) in [
        ("width", json!(2), "not the map's size"),
        ("width", json!(u32::MAX), "2000 a side"),
        ("layers", json!(3), "not a Tiled"),
    ] {
        edit_map(&game, |map| map[field] = value);
        assert!(!adopt_maps(&mut game.design, game.dir.path()));
        assert!(game.make()[0].message.contains(reason), "{reason}");
    }
}

#[test]
fn a_map_saved_as_tmx_becomes_the_level_however_its_text_is_encoded() {
    let tmx = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="48" tileheight="48" infinite="0">
 <tileset firstgid="1" name="soil" tilewidth="48" tileheight="48" spacing="2" margin="1" tilecount="48" columns="8">
  <image source="../tiles/forest.soil.png" width="400" height="300"/>
<tile id="0"><objectgroup><object id="1" x="0" y="0"/></objectgroup></tile></tileset>
 <group id="3" name="world"><layer id="1" name="terrain" width="3" height="2"><data encoding="csv">
0,0,1,
1,1,0
</data></layer></group>
 <objectgroup id="2"><object id="1" name="Bob" type="hero" x="48" y="0" width="48" height="48"/></objectgroup>
</map>
"#;
    let utf16 = format!("\u{feff}{}", tmx.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [tmx.as_bytes().to_vec(), utf16] {
        let mut game = Game::made();
        std::fs::write(game.asset("maps/one.tmx"), bytes).unwrap();
        assert!(adopt_maps(&mut game.design, game.dir.path()));
        assert_eq!(game.design.levels[0].map, [".H#", "##."]);
        assert_eq!(game.make(), []);
    }
    let game = Game::made();
    let mut bomb = Vec::new();
    flate2::read::GzEncoder::new(&vec![0; 1 << 20][..], Default::default()).read_to_end(&mut bomb).unwrap();
    let csv = "encoding=\"csv\">\n0,0,1,\n1,1,0";
    // With its end cut off, reading all of it would find it damaged.
    let huge = format!(r#"encoding="base64" compression="gzip">{}"#, BASE64_STANDARD.encode(&bomb[..bomb.len() - 20]));
    let (deep, layers) = ("<properties>".repeat(200_000), "<objectgroup/>".repeat(101) + "</map>");
    for (old, new, reason) in [
        ("1,1,0", "1", "not the map's size"),
        ("<tileset ", r#"<tileset firstgid="49" source="../rock.tsx"/><tileset "#, "embed"),
        (csv, r#"encoding="base64" compression="zstd">AAAA"#, "zlib or gzip"),
        (csv, &huge, "not the map's size"),
        ("</map>", &deep, "not a whole Tiled map"),
        ("</map>", &layers, "over 100 layers"),
        ("</map>", "", "no </map>"),
        ("1,1,0", "1,one,0", "line 9: a tile is not a number"),
        ("name=\"soil\"", "name=\"Soil\"", "did you mean \"soil\""),
        ("x=\"48\"", "x=\"NaN\"", "outside the map"),
        ("infinite=\"0\"", "infinite=\"1\"", "an infinite map"),
    ] {
        std::fs::write(game.asset("maps/one.tmx"), tmx.replace(old, new)).unwrap();
        let message = &game.make()[0].message;
        assert!(message.starts_with("assets/maps/one.tmx") && message.contains(reason), "{message}");
    }
}
