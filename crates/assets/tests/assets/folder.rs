//! What is remade, what is kept, and what is credited.

use crate::Game;
use opengame_finding::Severity;
use resvg::tiny_skia::{Color, Pixmap};
use serde_json::json;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::time::SystemTime;

fn files(game: &Game) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(game.asset("")).into_iter().map(Result::unwrap);
    let name = |path: &std::path::Path| path.strip_prefix(game.asset("")).unwrap().to_string_lossy().replace('\\', "/");
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|file| (name(file.path()), fs::read(file.path()).unwrap()))
        .collect()
}

fn rewritten_by_make(game: &Game) -> Vec<String> {
    for path in files(game).keys() {
        File::options().write(true).open(game.asset(path)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    game.make();
    files(game)
        .into_keys()
        .filter(|path| fs::metadata(game.asset(path)).unwrap().modified().unwrap() != SystemTime::UNIX_EPOCH)
        .collect()
}

fn red_png(width: u32, height: u32) -> Vec<u8> {
    let mut picture = Pixmap::new(width, height).unwrap();
    picture.fill(Color::from_rgba8(255, 0, 0, 255));
    picture.encode_png().unwrap()
}

#[test]
fn the_same_design_gives_the_same_bytes_and_every_import_exists() {
    let game = Game::made();
    assert!(files(&game) == files(&Game::made()));
    let index = game.text("index.ts");
    let imports: Vec<_> =
        index.lines().filter_map(|line| line.split_once(" from \"./")?.1.strip_suffix("\";")).collect();
    assert!(imports.len() > 20 && imports.iter().all(|path| game.asset(path).is_file()));
    assert_eq!(game.picture(&game.file_of("cast:hero")).height(), 256);
    assert!(Pixmap::load_png(opengame_assets::contact_sheet(game.dir.path()).unwrap()).unwrap().height() >= 126);
}

#[test]
fn only_what_changed_is_remade_and_what_is_stale_is_removed() {
    let mut game = Game::made();
    assert_eq!(rewritten_by_make(&game), [""; 0]);
    game.design.assets.sprites["nut"].size = [30, 30];
    assert_eq!(rewritten_by_make(&game), ["generated.json", "sprites/nut.png"]);
    game.design.assets.sprites.shift_remove("nut");
    game.make();
    assert!(!game.asset("sprites/nut.png").exists());
}

#[test]
fn the_users_picture_is_used_and_outlives_every_change() {
    let mut game = Game::with(json!({}));
    game.design.assets.sprites["hero"].subject = "otter".into();
    game.make();
    assert!(game.text("../CREDITS.md").contains("Fluent Emoji (otter)"));
    let own = red_png(440, 480);
    fs::write(game.asset("sprites/hero.png"), &own).unwrap();
    fs::write(game.asset("credits.txt"), "Hero by Ada, CC0\n").unwrap();
    game.design.assets.sprites["hero"].subject = "swan".into();
    assert_eq!(game.make(), []);
    for (key, height) in [("hero", 48), ("cast:hero", 256)] {
        let shown = game.picture(&game.file_of(key));
        assert_eq!((shown.height(), shown.pixel(20, 20).unwrap().red()), (height, 255));
    }
    let credits = game.text("../CREDITS.md");
    assert!(credits.contains("Hero by Ada") && credits.contains("Phaser") && !credits.contains("Emoji"), "{credits}");

    fs::remove_file(game.asset("generated.json")).unwrap();
    game.make();
    game.design.assets.sprites.shift_remove("hero");
    game.make();
    assert!(fs::read(game.asset("sprites/hero.png")).unwrap() == own);
    assert!(!game.asset("fitted/sprites/hero.png").exists());
}

#[test]
fn an_unusable_file_is_named_and_kept_while_a_generated_one_stands_in() {
    let game = Game::made();
    let cut_short = |path| fs::read(game.asset(path)).unwrap()[..200].to_vec();
    let cases = [
        ("sprites/hero.png", cut_short("sprites/hero.png"), "not a whole PNG"),
        ("sprites/nut.png", red_png(5000, 2), "5000x2"),
        ("backdrops/forest.0.png", vec![0; 9 << 20], "larger than the limit of 8 MB"),
        ("tiles/forest.soil.png", red_png(48, 48), "400x300"),
        ("sounds/jump.wav", cut_short("sounds/jump.wav"), "not a whole WAV"),
        ("fonts/latin.woff2", cut_short("fonts/latin.woff2"), "not a whole WOFF2"),
    ];
    for (path, bytes, _) in &cases {
        fs::write(game.asset(path), bytes).unwrap();
    }
    let findings = game.make();
    assert_eq!((findings.len(), &findings), (cases.len(), &game.make()));
    for (path, bytes, reason) in &cases {
        let finding = findings.iter().find(|finding| finding.file == Some(format!("assets/{path}"))).unwrap();
        assert!(finding.message.contains(reason) && finding.severity == Severity::Warning, "{finding}");
        assert!(fs::read(game.asset(path)).unwrap() == *bytes);
        assert!(game.text("index.ts").contains(&format!("\"./stand-ins/{path}\"")));
    }
}

#[test]
fn the_users_backdrop_spans_the_screen() {
    let game = Game::made();
    fs::write(game.asset("backdrops/forest.0.png"), red_png(320, 180)).unwrap();
    assert_eq!(game.make(), []);
    assert_eq!(game.manifest("sceneries")["forest"]["layers"][0]["scale"], 4.0);
}

#[test]
fn the_users_font_is_taken_as_it_is() {
    let mut game = Game::made();
    game.design.title = "Łódź".into();
    game.make();
    fs::copy(game.asset("fonts/latin-ext.woff2"), game.asset("fonts/latin.woff2")).unwrap();
    assert_eq!(game.make(), []);
}

#[test]
fn a_ledger_cannot_delete_outside_the_folder() {
    let game = Game::made();
    fs::write(game.asset("../notes.txt"), "mine").unwrap();
    let entry = json!({"recipe": 0, "content": crc32fast::hash(b"mine")});
    let ledger = json!({"edition": "", "answers": {}, "files": {"../notes.txt": entry}});
    fs::write(game.asset("generated.json"), ledger.to_string()).unwrap();
    game.make();
    assert_eq!(game.text("../notes.txt"), "mine");
}

#[test]
fn a_ledger_from_before_formats_is_read_and_a_newer_one_is_refused_untouched() {
    let mut game = Game::made();
    let ledger = game.text("generated.json");
    assert!(ledger.starts_with("{\n  \"format\": 1,"));
    fs::write(game.asset("generated.json"), ledger.replace("\"format\": 1,", "")).unwrap();
    game.design.assets.sprites["nut"].size = [20, 20];
    assert_eq!(rewritten_by_make(&game), ["generated.json", "sprites/nut.png"]);

    let newer = r#"{"format": 2, "files": []}"#;
    fs::write(game.asset("generated.json"), newer).unwrap();
    game.design.assets.sprites["nut"].size = [30, 30];
    let error = opengame_assets::make(&game.design, game.dir.path()).unwrap_err();
    assert!(error.is::<opengame_files::BadInput>() && error.to_string().contains("newer"), "{error}");
    assert_eq!((&*game.text("generated.json"), game.picture("sprites/nut.png").width()), (newer, 20));
}

#[test]
fn a_file_written_by_a_run_that_failed_is_still_ours() {
    let mut game = Game::made();
    game.design.assets.sprites["nut"].size = [20, 20];
    fs::remove_file(game.asset("index.ts")).unwrap();
    fs::create_dir(game.asset("index.ts")).unwrap();
    opengame_assets::make(&game.design, game.dir.path()).unwrap_err();
    assert_eq!(game.picture("sprites/nut.png").width(), 20);

    fs::remove_dir(game.asset("index.ts")).unwrap();
    game.design.assets.sprites["nut"].size = [28, 32];
    assert_eq!(game.make(), []);
    assert_eq!((game.picture("sprites/nut.png").width(), &*game.file_of("nut")), (28, "sprites/nut.png"));
    assert!(!game.asset("../.opengame/assets-pending").exists());
}

#[test]
fn a_key_that_changes_only_in_case_leaves_one_file() {
    let mut game = Game::made();
    let nut = game.design.assets.sprites.shift_remove("nut").unwrap();
    game.design.assets.sprites.insert("Nut".into(), nut);
    assert_eq!(game.make(), []);
    let mut names = Vec::from_iter(fs::read_dir(game.asset("sprites")).unwrap().map(|it| it.unwrap().file_name()));
    names.sort();
    assert_eq!(names, ["Nut.png", "hero.png"]);
}

#[test]
fn credits_that_cannot_be_read_are_not_dropped_in_silence() {
    let game = Game::made();
    fs::write(game.asset("credits.txt"), b"Hero by Ren\xe9").unwrap();
    assert!(game.make()[0].message.contains("save it as UTF-8"));
}

#[test]
fn a_subject_with_no_picture_says_what_stood_in() {
    let mut game = Game::with(json!({}));
    game.design.assets.sprites["hero"].subject = "zorblax \"</g>$a".into();
    let findings = game.make();
    assert_eq!((findings.len(), findings[0].severity), (1, Severity::Note));
    assert!(findings[0].message.contains("zorblax") && findings[0].message.contains("\"adventurer\""));
    assert_eq!(game.manifest("poses")["hero"]["move"].as_array().unwrap().len(), 4);
}

#[test]
fn a_ship_in_space_is_not_the_one_at_sea() {
    let mut game = Game::with(json!({"assets": {"sprites": {"foe": {"subject": "ship", "size": [48, 48]}}}}));
    game.make();
    assert!(game.text("../CREDITS.md").contains("Emoji (ship)"));
    game.design.look.setting = opengame_design::Setting::Space;
    game.make();
    assert!(!game.text("../CREDITS.md").contains("Emoji"));
}

#[test]
fn each_icon_is_credited_to_its_own_author_and_nobody_else_is_named() {
    let sprite = |name| (name, json!({"subject": name, "size": [48, 48]}));
    let sprites = serde_json::Value::from_iter(["anvil", "catapult", "trebuchet", "knight"].map(sprite));
    let game = Game::with(json!({"assets": {"sprites": sprites}}));
    game.make();
    let credits = game.manifest("credits");
    let starts: Vec<_> = credits.as_array().unwrap().iter().map(|it| it.as_str().unwrap().split(',').next()).collect();
    let icons =
        ["Delapouite (trebuchet)", "HeavenlyDog (catapult)", "Lorc (anvil)"].map(|it| format!("Icons made by {it}"));
    assert_eq!(starts, ["Phaser", &icons[0], &icons[1], &icons[2], "Fredoka"].map(Some));
}

#[test]
fn a_bird_beats_its_wings() {
    let game = Game::with(json!({"assets": {"sprites": {"foe": {"subject": "owl", "size": [48, 48]}}}}));
    game.make();
    let frames = [0, 1, 2, 3].map(|number| game.picture(&game.file_of(&format!("foe:move:{number}"))));
    assert!((0..4).all(|at| frames[at] != frames[(at + 1) % 4]));
}

#[test]
fn a_board_gets_tiles_of_twice_the_size_unless_they_are_the_users() {
    let game = Game::with(json!({"look": {"setting": "forest", "view": "flat"}}));
    game.make();
    assert_eq!(game.picture(&game.file_of("large:tiles:forest:soil")).width(), 800);
    fs::write(game.asset("tiles/forest.soil.png"), red_png(400, 300)).unwrap();
    assert_eq!(game.make(), []);
    assert!(!game.text("index.ts").contains("large:"));
}

#[test]
fn the_chinese_font_holds_just_the_characters_in_use() {
    let mut game = Game::made();
    assert!(!game.asset("fonts/chinese.woff2").exists());
    game.design.title = "松鼠".into();
    for (folder, file, text) in [("../src/rules", "say.ts", "赢！"), ("../kit/core", "words.ts", "开始")] {
        fs::create_dir_all(game.asset(folder)).unwrap();
        fs::write(game.asset(folder).join(file), text).unwrap();
    }
    game.make();
    let bytes = fs::read(game.asset("fonts/chinese.woff2")).unwrap();
    let reader = font_subset::FontReader::new(&bytes).unwrap();
    let font = reader.read().unwrap();
    assert!("松鼠赢！开始".chars().all(|c| font.contains_char(c)) && !font.contains_char('猫'));
    assert!(game.text("../CREDITS.md").contains("ZCOOL"));
}

#[test]
fn a_forgotten_asset_is_remade_and_the_users_own_is_not() {
    let game = Game::made();
    fs::write(game.asset("sprites/hero.png"), red_png(44, 48)).unwrap();
    game.make();
    let before = files(&game);
    let forget = |key| opengame_assets::forget(game.dir.path(), key);
    forget(Some("nut")).unwrap();
    assert_eq!(Vec::from_iter(before.keys().filter(|path| !game.asset(path).exists())), ["sprites/nut.png"]);
    assert!(forget(Some("png")).unwrap_err().to_string().contains("no asset `png`"));
    forget(None).unwrap();
    assert!(game.asset("sprites/hero.png").exists() && !game.asset("sounds/jump.wav").exists());
    game.make();
    assert!(files(&game) == before);
}

#[test]
fn a_game_of_sixty_sprites_leaves_room_for_phaser_in_three_megabytes() {
    let subjects = "knight wizard ninja zombie robot fox cat goblin coin gem key chest door owl bat slime dragon bomb \
        tree crossbow archer orc skeleton pirate witch king wolf bear deer ghost spider crab bee fish potion sword \
        shield heart star apple mushroom barrel crate torch flag portal cannon tower castle rock anvil scroll crown \
        lantern rocket car swan pizza trophy book";
    let sprite = |name| (name, json!({"subject": name, "size": [64, 64]}));
    let tile = |material| (material, json!({"material": material, "collision": "solid"}));
    let entity = |name| (name, json!({"sprite": name}));
    let settings = ["forest", "jungle", "city", "castle", "underwater", "candy"];
    let mut sizes = Vec::new();
    let cases = [("side", 30, 3), ("side", 60, 6), ("top", 60, 6), ("flat", 30, 2), ("flat", 60, 6)];
    for (view, sprites, count) in cases {
        let levels = settings[..count].iter().map(|name| json!({"id": name, "name": name, "setting": name}));
        let game = Game::with(json!({
            "look": {"setting": "forest", "view": view, "cast": ["knight", "wizard", "fox", "dragon", "coin"]},
            "assets": {
                "sprites": serde_json::Value::from_iter(subjects.split(' ').take(sprites).map(sprite)),
                "tiles": serde_json::Value::from_iter(["ground", "ledge", "wall", "path"].map(tile)),
            },
            "entities": serde_json::Value::from_iter(subjects.split(' ').take(20).map(entity)),
            "levels": Vec::from_iter(levels),
        }));
        game.make();
        let shipped = files(&game).into_iter().filter(|(path, _)| !path.ends_with(".json"));
        let as_base64 = shipped.map(|(_, bytes)| bytes.len()).sum::<usize>() * 4 / 3;
        sizes.push((view, sprites, count, as_base64));
        assert_eq!(game.asset("cast/owl.png").exists(), view == "flat");
    }
    assert!(sizes.iter().all(|size| size.3 < 1_150_000), "{sizes:?}");
}
