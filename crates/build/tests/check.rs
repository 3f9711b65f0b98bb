//! Checks of small games, with the real compiler and bundler.

use opengame_build::*;
use std::fs;
use std::path::Path;

const KIT: [(&str, &str); 5] = [
    ("kit/core/index.ts", "export { Level, Flat, type Key, twice as double } from './level';\nexport * from './size';"),
    ("kit/core/size.ts", "/** Pixels. */\nexport const TILE = 48;\n/** @internal */\nexport const SEAM = 1;"),
    (
        "kit/core/level.ts",
        r#"import Phaser from "phaser";
        declare global { interface GameTypes {} }
        export type Key = GameTypes extends { sprite: infer Name } ? Name : string;
        /** One attempt. */
        export class Level extends Phaser.Scene {
          #count = 0;
          private hidden = 0;
          a = 1;
          b = 2;
          /** Shows
           * a sprite. */
          show(_key: Key): void { this.#count += this.hidden; }
          /** @internal */
          plumbing(): void {}
        }
        export class Flat extends Level {
          /** @internal */
          override show(): void {}
        }
        export function twice(n: number): number { return n * 2; }
        export function unlisted(): void {}"#,
    ),
    ("kit/core/modules.d.ts", "declare module '*.png' { const url: string; export default url; }"),
    ("kit/testing/index.ts", "export function scenario(name: string): void { document.title = name; }"),
];
const MAIN: &str = r#"import { Level } from "@kit/core";
import { TILE } from "../kit/core";
import "../generated/game";
import hero from "../assets/hero.png";
import data from "./data.json";
export class Forest extends Level {}
new Forest().show("hero");
console.log(hero, TILE + data.size, "</SCRIPT><!--<script>");
"#;

struct Game(tempfile::TempDir);

impl Game {
    fn new() -> Self {
        let game = Self(tempfile::tempdir().unwrap());
        KIT.iter().for_each(|(path, text)| game.write(path, text));
        game.write("generated/game.ts", "declare global { interface GameTypes { sprite: 'hero' } }\nexport {};");
        game.write("assets/hero.png", "picture");
        game.write("src/data.json", r#"{"size": 1}"#);
        game.write("src/main.ts", MAIN);
        game.write("../secret.ts", "export const secret = 'hunter2' as const;");
        game
    }

    fn dir(&self) -> std::path::PathBuf {
        self.0.path().join("my gamé #1 100%25")
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.dir().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.dir().join(path)).unwrap()
    }

    fn check(&self) -> Checked {
        check(&self.dir(), "Tom & <Jerry>").unwrap()
    }
}

fn places(checked: &Checked) -> Vec<(&str, &str, u32)> {
    let findings = checked.findings.iter();
    findings.map(|found| (&*found.rule, found.file.as_deref().unwrap_or(""), found.line.unwrap_or(0))).collect()
}

#[test]
fn a_clean_game_becomes_one_page_and_its_tests_another() {
    let game = Game::new();
    game.write("tests/deep/jump.ts", "import { scenario } from '@kit/testing';\nscenario('jumps-high');");
    game.write("tsconfig.json", "not even JSON");
    game.write(
        "package.json",
        r#"{"type": "module", "sideEffects": false, "browser": {"./src/data.json": "../secret.ts"}}"#,
    );
    let checked = game.check();
    assert_eq!((&checked.findings, checked.bundled), (&vec![], true));

    let page = game.read(GAME_PAGE);
    for expected in [
        "<title>Tom &amp; &lt;Jerry&gt;</title>",
        "data:image/png",
        "sourceURL=game.js",
        "Permission is hereby granted",
    ] {
        assert!(page.contains(expected), "{expected}");
    }
    for unwanted in ["jumps-high", "sourceMappingURL", "hunter2", &game.0.path().to_string_lossy()] {
        assert!(!page.contains(unwanted), "{unwanted}");
    }
    assert_eq!(page.to_lowercase().matches("</script").count(), 2);
    assert!(game.read(TEST_PAGE).contains("jumps-high"));
    assert!(game.read(GAME_MAP).contains("\"src/main.ts\""));
    assert!(game.read(TEST_MAP).contains("\"tests/deep/jump.ts\""));
    assert_eq!(fs::read_dir(game.dir().join(".opengame")).unwrap().count(), 1);
}

#[test]
fn type_errors_are_reported_whole_and_the_game_still_bundles() {
    let game = Game::new();
    let wrong = "const box = { a: { b: '' } };\nexport const other: { a: { b: number } } = box;";
    game.write("src/main.ts", &format!("{}{wrong}", MAIN.replace("show(\"hero\")", "show(\"Hero\")")));
    game.write("tsconfig.json", r#"{"compilerOptions": {"noCheck": true}}"#);
    let checked = game.check();
    assert_eq!(places(&checked), [("type-error", "src/main.ts", 7), ("type-error", "src/main.ts", 10)]);
    assert!(checked.findings[1].message.ends_with("Type 'string' is not assignable to type 'number'."));
    assert!(checked.bundled);
}

#[test]
fn a_clash_with_a_member_that_the_summary_only_names_says_to_rename() {
    let game = Game::new();
    for member in ["plumbing(steps: number) { return steps; }", "plumbing = 3;", "hidden = 1;"] {
        game.write("src/main.ts", &MAIN.replace("Level {}", &format!("Level {{ {member} }}")));
        let findings = game.check().findings;
        assert!(findings.first().is_some_and(|it| it.message.ends_with("rename yours.")), "{member}: {findings:?}");
    }
}

#[test]
fn sources_give_the_same_result_however_they_were_saved_and_a_fix_keeps_their_style() {
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let styles: [Save; 5] = [
        &|text| text.into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        &|text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        &|text| utf16(text, u16::to_be_bytes),
    ];
    let source = format!("{MAIN}console.log(`é\n不`, Phaser.Math.PI2,\n  Phaser.Math.PI2);\nexport const n: 1 = 2;\n");
    let results = styles.map(|save| {
        let game = Game::new();
        for (path, text) in [("src/main.ts", &*source), ("src/data.json", "{\n\"size\": 1}"), KIT[1]] {
            fs::write(game.dir().join(path), save(text)).unwrap();
        }
        let result = (game.check().findings, game.read(GAME_PAGE), game.read(GAME_MAP));
        assert_eq!(fix(&game.dir(), &Rules::seed()).unwrap().len(), 2);
        assert_eq!(fs::read(game.dir().join("src/main.ts")).unwrap(), save(&source.replace("PI2", "TAU")));
        result
    });
    assert!(results[0].0.iter().any(|finding| finding.line == Some(12)), "{:?}", results[0].0);
    for (style, result) in results.iter().enumerate() {
        assert_eq!(result.0, results[0].0);
        assert!(*result == results[0], "style {style} is bundled differently");
    }
}

#[test]
fn a_source_past_the_limit_or_in_another_encoding_is_named() {
    let game = Game::new();
    fs::File::create(game.dir().join("src/huge.ts")).unwrap().set_len(5 << 20).unwrap();
    fs::write(game.dir().join("src/latin.ts"), b"// caf\xe9").unwrap();
    let checked = game.check();
    assert_eq!(places(&checked), [("too-large", "src/huge.ts", 0), ("not-text", "src/latin.ts", 0)]);
    assert!(checked.findings[0].message.contains("4 MB") && !checked.bundled);
}

#[test]
fn a_changed_kit_is_checked_again() {
    let game = Game::new();
    assert_eq!(game.check().findings, []);
    game.write("kit/core/size.ts", "export const TILE: number = '48';");
    assert_eq!(places(&game.check()), [("type-error", "kit/core/size.ts", 1)]);
}

#[test]
fn a_failed_bundle_withdraws_the_test_page_and_keeps_the_last_good_game() {
    let game = Game::new();
    assert!(game.check().bundled);
    let good = game.read(GAME_PAGE);
    for (source, rule) in [("\nconst = ;", "type-error"), ("\nimport a from '../assets/no.png'; a;", "bundle-error")] {
        game.write("src/main.ts", source);
        let checked = game.check();
        assert!(places(&checked).iter().all(|place| *place == (rule, "src/main.ts", 2)), "{checked:?}");
        assert!(!checked.bundled && !checked.findings.is_empty());
        assert!(!game.dir().join(TEST_PAGE).exists());
        assert!(game.read(GAME_PAGE) == good);
    }
    fs::remove_file(game.dir().join("src/main.ts")).unwrap();
    assert_eq!(places(&game.check()), [("missing-entry", "src/main.ts", 0)]);
}

#[test]
fn imports_cannot_leave_the_folder_or_ship_tests() {
    let game = Game::new();
    game.write("tests/a.ts", "export {};");
    let absolute = format!("import {:?};", game.0.path().join("secret.ts"));
    let lines = [
        ("import { secret } from '../../secret'; export const n: 1 = secret;", "import-outside"),
        ("export * from './a/../../../secret';", "import-outside"),
        (&absolute, "import-outside"),
        ("import('..\\x2f..\\x2fsecret');", "import-outside"),
        ("import(`../../${name}.ts`);", "import-outside"),
        ("require('../../secret');", "import-outside"),
        ("import old = require('../../secret');", "import-outside"),
        ("type Secret = typeof import('../../secret');", "import-outside"),
        ("/// <reference path=\"../../secret.ts\" />", "import-outside"),
        ("//# sourceMappingURL=../../secret.ts", "import-outside"),
        ("import '../vite.config';", "import-outside"),
        ("import 'node:fs';", "import-package"),
        ("import 'phaser/../../secret';", "import-package"),
        ("import '@kit/../../secret';", "import-package"),
        ("import '@kit/testing';", "import-test"),
        ("import '../kit/testing/index';", "import-test"),
        ("import '../tests/a';", "import-test"),
    ];
    game.write("src/main.ts", &lines.map(|(line, _)| line).join("\n"));
    let checked = game.check();
    let expected: Vec<_> = lines.iter().zip(1..).map(|((_, rule), line)| (*rule, "src/main.ts", line)).collect();
    assert_eq!(places(&checked), expected);
    assert!(!checked.bundled && !format!("{checked:?}").contains("hunter2"));
    assert!(!game.dir().join("dist").exists());
}

#[test]
fn a_file_reached_in_a_way_that_the_scan_cannot_see_stops_the_bundle() {
    let game = Game::new();
    game.write("src/main.ts", "import './look.css';");
    game.write("src/look.css", "@import '../../secret.css';");
    game.write("../secret.css", ".hunter2 {}");
    let checked = game.check();
    assert!(places(&checked).contains(&("import-outside", "", 0)) && !checked.bundled, "{checked:?}");
}

#[cfg(unix)]
#[test]
fn links_are_neither_read_nor_written_through() {
    use std::os::unix::fs::symlink;
    let game = Game::new();
    symlink(game.0.path().join("secret.ts"), game.dir().join("src/link.ts")).unwrap();
    game.write("src/main.ts", "import { secret } from './link';\nexport const n: 1 = secret;");
    let checked = game.check();
    assert!(places(&checked).contains(&("import-outside", "src/link.ts", 0)));
    assert!(!checked.bundled && !format!("{checked:?}").contains("hunter2"));

    symlink(game.0.path(), game.dir().join("dist")).unwrap();
    assert!(check(&game.dir(), "").unwrap_err().to_string().contains("dist is a link"));
}

#[cfg(unix)]
#[test]
fn the_game_folder_itself_may_be_reached_by_a_link() {
    let game = Game::new();
    std::os::unix::fs::symlink(game.dir(), game.0.path().join("shortcut")).unwrap();
    let checked = check(&game.0.path().join("shortcut"), "").unwrap();
    assert_eq!((checked.findings, checked.bundled), (vec![], true));
}

#[test]
fn the_summary_holds_only_what_the_index_exports() {
    let game = Game::new();
    let expected = r#"// import { ... } from "@kit/core"
// One attempt.
class Level extends Phaser.Scene {a: number; b: number
show(key: Key) // Shows a sprite.
// Internal, so never use or define: hidden, plumbing
}
class Flat extends Level {}
type Key = GameTypes extends { sprite: infer Name } ? Name : string
function double(n: number): number
// Pixels.
const TILE = 48
// import { ... } from "@kit/testing"
function scenario(name: string)
"#;
    assert_eq!(api_summary(&game.dir(), &["core", "testing"]).unwrap(), expected);
    assert!(api_summary(&game.dir(), &["racing"]).unwrap_err().to_string().contains("kit/racing"));
}

#[test]
fn guides_are_listed_and_served_by_name() {
    let guides = phaser_guides().unwrap();
    assert!(guides.iter().all(|(_, line)| (10..150).contains(&line.len())), "{guides:?}");
    assert!(guides.iter().any(|(name, _)| name == "tweens"));
    assert!(phaser_guide("tweens").unwrap().starts_with("# Tweens"));
    assert!(phaser_guide("../skills/tweens").unwrap_err().to_string().contains("the guides are"));
}

#[test]
fn a_missing_folder_is_an_error() {
    assert!(check(Path::new("no such folder"), "").unwrap_err().to_string().contains("is not a folder"));
}
