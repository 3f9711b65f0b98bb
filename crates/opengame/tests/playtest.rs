//! The playtester, in a real browser, on the games in `faults/games`.

mod faults;

use faults::{Edit, Fault, Game};
use opengame_browser::{Browser, Folder, ORIGIN, PageOptions, Reply, Site};
use opengame_finding::{Finding, Severity};
use opengame_playtest::{BadSteps, Cancelled, FoundBy, NoGame, Playtester, Report, Status, Stepped};
use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;
use tempfile::TempDir;
use tokio_util::sync::CancellationToken;

fn playtester() -> Playtester {
    Playtester::start().unwrap()
}

fn edit(file: &str, find: &str, replace: &str) -> Edit {
    Edit { file: file.into(), find: find.into(), replace: replace.into() }
}

fn seeded(name: &str) -> Game {
    let fault = faults::set("first").into_iter().find(|fault| fault.name == name).unwrap();
    Game::new(&fault.game, &fault.edits)
}

fn step(playtester: &Playtester, game: &Game, steps: &str) -> Stepped {
    playtester.step(game.path(), steps, TempDir::new().unwrap().path()).unwrap()
}

fn only_finding(report: &Report) -> &Finding {
    assert_eq!(report.findings.len(), 1, "{:#?}", report.findings);
    &report.findings[0]
}

/// The names of the faults that went unnoticed.
fn missed(faults: &[Fault]) -> Vec<&str> {
    let playtester = playtester();
    let is_missed = |fault: &&Fault| {
        let report = Game::new(&fault.game, &fault.edits).playtest(&playtester);
        let noticed = fault.is_noticed_in(&report);
        let rules: Vec<_> = report.findings.iter().map(|finding| &finding.rule).collect();
        println!("{} {} ({}): {rules:?}", if noticed { "noticed" } else { "MISSED " }, fault.name, fault.kind);
        !noticed
    };
    faults.iter().filter(is_missed).map(|fault| fault.name.as_str()).collect()
}

#[test]
fn a_sample_of_the_seeded_faults_is_noticed() {
    let all = faults::names_in("sets").into_iter().flat_map(|name| faults::set(&name));
    let sample: Vec<_> = all.filter(|fault| fault.sample).collect();
    assert!(sample.len() >= 10);
    assert_eq!(missed(&sample), [""; 0]);
}

#[test]
#[ignore = "plays every seeded fault; FAULT_SET picks one set, and FAULT_NAMES some faults"]
fn nearly_all_seeded_faults_are_noticed() {
    let wanted = std::env::var("FAULT_NAMES").ok();
    for name in std::env::var("FAULT_SET").map_or_else(|_| faults::names_in("sets"), |name| vec![name]) {
        let mut set = faults::set(&name);
        set.retain(|fault| wanted.as_ref().is_none_or(|names| names.split(',').any(|name| name.trim() == fault.name)));
        let mut missed = missed(&set);
        println!("{name}: {} of {} noticed", set.len() - missed.len(), set.len());
        missed.retain(|name| !set.iter().any(|fault| fault.missed && fault.name == *name));
        let allowed = if name == "first" { set.len() / 20 } else { 0 };
        assert!(missed.len() <= allowed, "{name}: missed {missed:?}");
    }
}

#[test]
fn clean_plain_games_have_no_finding_claim_no_win_and_are_left_untouched() {
    for (name, last_screen) in [("hopper", "over"), ("blaster", "battle")] {
        let game = Game::new(name, &[]);
        let entries = || fs::read_dir(game.path()).unwrap().count();
        let before = entries();
        let report = game.playtest(&playtester());
        assert_eq!(report.findings, []);
        assert!(report.ok() && !report.complete() && report.levels.is_empty());
        assert!(report.screenshots.iter().any(|shot| shot.label == last_screen), "{:?}", report.screenshots);
        assert_eq!(entries(), before);
    }
}

#[test]
fn a_platformer_is_won_by_search_then_by_its_saved_runs_and_again_after_an_edit() {
    let (playtester, mut game) = (playtester(), Game::new("vault", &[]));
    let ways = |report: &Report| report.levels.iter().map(|level| level.found_by.unwrap()).collect::<Vec<_>>();
    let first = game.playtest(&playtester);
    assert_eq!(first.findings, []);
    assert!(first.ok() && first.complete());
    assert_eq!(ways(&first), [FoundBy::Search; 3]);
    let labels: Vec<_> = first.screenshots.iter().map(|shot| shot.label.as_str()).collect();
    assert_eq!(labels, ["Title", "Level 1: Field", "Level 2: Gate", "Level 3: Summit", "Won", "Lost"]);

    let stepped = step(&playtester, &game, &format!("{} wait:45 Enter", first.levels[2].inputs.as_ref().unwrap()));
    assert_eq!(stepped.screen, "ending");
    assert_eq!(ways(&game.playtest(&playtester)), [FoundBy::SavedRun; 3]);

    // Runs of a newer version are neither used nor replaced, and the search finds the very same ones again.
    let runs = game.path().join(".opengame/runs.json");
    let saved = fs::read_to_string(&runs).unwrap();
    let newer = saved.replace("\"version\": 1", "\"version\": 99");
    fs::write(&runs, &newer).unwrap();
    assert_eq!(game.playtest(&playtester).levels, first.levels);
    assert_eq!(fs::read_to_string(&runs).unwrap(), newer);
    fs::write(&runs, saved).unwrap();

    game.edit(&[edit("game.json", "\"runAndJump\": {}", "\"runAndJump\": {\"speed\": 240}")]);
    let slower = game.playtest(&playtester);
    assert!(slower.complete());
    assert_eq!(ways(&slower), [FoundBy::Search; 3]);
}

#[test]
fn a_pilot_wins_and_each_requirement_gets_its_status() {
    let playtester = playtester();
    let mut game = Game::new("lamps", &[]);
    let report = game.playtest(&playtester);
    assert_eq!(report.findings, []);
    assert!(report.complete() && report.levels.iter().all(|level| level.found_by == Some(FoundBy::Pilot)));

    let more = r#""requirements": [
        {"id": "glow", "text": "Lamps glow.", "quote": "lamp", "weight": 1, "kind": "look"},
        {"id": "hum", "text": "Lamps hum.", "quote": "lamp", "weight": 1, "kind": "behaviour"},
        {"id": "sing", "text": "Lamps sing.", "quote": "lamp", "weight": 1, "kind": "behaviour", "not_built": true},"#;
    let calm = format!(r#""exceptions": [{{"rule": "cannot-lose", "reason": "It is calm."}}], {more}"#);
    game.edit(&[edit("game.json", "\"requirements\": [", &calm), edit("src/level.ts", "this.lose(", "this.fx.toast(")]);
    let report = game.playtest(&playtester);
    let statuses: Vec<_> = report.requirements.iter().map(|it| it.status).collect();
    assert_eq!(statuses, [Status::Untested, Status::Untested, Status::NotBuilt, Status::Proven, Status::Failed]);
    let findings: Vec<_> = report.findings.iter().map(|it| (it.severity, it.rule.as_str())).collect();
    let expected =
        [(Severity::Error, "scenario-failed"), (Severity::Warning, "no-scenario"), (Severity::Note, "cannot-lose")];
    assert_eq!(findings, expected);
}

#[test]
fn a_gap_too_wide_and_a_key_behind_its_door_are_reported_where_they_are() {
    for (name, columns) in [("kit-gap-too-wide", 19..=30), ("kit-key-behind-its-door", 63..=63)] {
        let game = seeded(name);
        let report = game.playtest(&playtester());
        let finding = only_finding(&report);
        assert_eq!((finding.rule.as_str(), finding.level.as_deref()), ("no-win-found", Some("gate")));
        assert!(columns.into_iter().any(|column| finding.message.contains(&format!("column {column},"))), "{finding}");
        assert!(fs::read(finding.screenshot.as_ref().unwrap()).unwrap().starts_with(&[0xff, 0xd8]));
        assert_eq!(report.levels.iter().map(|level| level.won).collect::<Vec<_>>(), [true, false, true]);
    }
}

#[test]
fn the_inputs_of_a_finding_reproduce_it() {
    let playtester = playtester();
    for name in ["kit-crash-on-last-level", "crash-on-contact"] {
        let game = seeded(name);
        let report = game.playtest(&playtester);
        let found = only_finding(&report);
        let again = step(&playtester, &game, found.inputs.as_ref().unwrap()).findings;
        assert_eq!(again.iter().map(Finding::to_string).collect::<Vec<_>>(), [found.to_string()]);
        assert_eq!(step(&playtester, &game, "wait:30").findings, []);
    }
}

#[test]
fn a_still_puzzle_that_answers_only_a_key_is_not_frozen() {
    let edits = [
        edit("src/level.ts", "this.hud(\"Time\", () => Math.ceil(this.tuning.seconds - this.elapsed));", ""),
        edit("src/level.ts", "if (this.controls.pressed(\"reset\")) this.lit.fill(false);", UNTIL_RESET),
        edit(
            "src/level.ts",
            "  flip(index: number): void {",
            "  isJammed = false;\n  flip(index: number): void {\n    if (this.isJammed) return;",
        ),
    ];
    let mut game = Game::new("lamps", &edits);
    let playtester = playtester();
    assert_eq!(game.playtest(&playtester).findings, []);

    game.edit(&[edit("src/level.ts", "this.isJammed = false; this.flip(0);", "")]);
    let report = game.playtest(&playtester);
    let frozen = report.findings.iter().find(|finding| finding.rule == "frozen-screen").unwrap();
    assert!(frozen.inputs.is_some() && Path::new(frozen.screenshot.as_ref().unwrap()).is_file());
}

/// After five seconds the lamps jam, until the reset key is pressed.
const UNTIL_RESET: &str = "if (Math.round(this.elapsed * 60) === 300) this.isJammed = true;
    if (this.controls.pressed(\"reset\")) { this.isJammed = false; this.flip(0); }";

#[test]
fn a_picture_is_the_same_with_or_without_webgl_and_shows_a_tint() {
    let playtester = playtester();
    let picture = |more: &str| {
        let coin = "pen.screen.sprite(\"coin\", 640, 300, { width: 300, tint: \"#00ffff\" });";
        let edits = [
            edit("src/level.ts", "pen.screen.text(", &format!("{coin}\n    pen.screen.text(")),
            edit("src/level.ts", "this.hud(", &format!("{more}\n    this.hud(")),
        ];
        let (game, out) = (Game::new("vault", &edits), TempDir::new().unwrap());
        let stepped = playtester.step(game.path(), "Enter ArrowRight:40", out.path()).unwrap();
        zune_jpeg::JpegDecoder::new(Cursor::new(fs::read(&stepped.screenshots[0].path).unwrap())).decode().unwrap()
    };
    // A blend mode leaves the frame to WebGL, even if it adds only black.
    let [on_canvas, in_webgl] = ["", "this.add.rectangle(0, 0, 9, 9, 0).setBlendMode(1);"].map(picture);
    let unlike = on_canvas.iter().zip(in_webgl.iter()).filter(|(one, other)| one.abs_diff(**other) > 24).count();
    assert!(on_canvas != in_webgl, "the kit's own drawing needs WebGL, which is ten times slower");
    assert!(unlike < on_canvas.len() / 200, "{unlike} of {} values differ", on_canvas.len());
    let red_of_the_coin = (300 * 1280 + 640) * 3;
    assert!(on_canvas[red_of_the_coin] < 30 && on_canvas[red_of_the_coin + 1] > 120);
}

#[test]
fn a_cancelled_playtest_writes_nothing_and_leaves_the_browser_usable() {
    let (game, token) = (Game::new("lamps", &[]), CancellationToken::new());
    let playtester = playtester().cancelled_by(token.clone());
    let cancel_late = |stage: &str| {
        if stage.starts_with("Replaying") {
            token.cancel();
        }
    };
    assert!(playtester.run(game.path(), game.design.as_ref(), &cancel_late).unwrap_err().is::<Cancelled>());
    assert!(playtester.step(game.path(), "Enter", &game.path().join("shots")).unwrap_err().is::<Cancelled>());
    for path in [".opengame/screenshots", ".opengame/runs.json", "shots"] {
        assert!(!game.path().join(path).exists(), "{path}");
    }
    assert!(game.playtest(&playtester.cancelled_by(CancellationToken::new())).complete());
}

#[test]
fn steps_click_where_the_screenshot_shows_and_name_their_mistakes() {
    let (playtester, game, out) = (playtester(), Game::new("hopper", &[]), TempDir::new().unwrap());
    let stepped = playtester.step(game.path(), "wait:5 shot click@408,328 ArrowRight:60", out.path()).unwrap();
    assert_eq!(
        (stepped.screen.as_str(), &stepped.text[..]),
        ("play", &["Score: 30".to_owned(), "Lives: 2".into(), "II".into()][..])
    );
    let pictures: Vec<_> = stepped.screenshots.iter().map(|shot| fs::read(&shot.path).unwrap()).collect();
    assert!(pictures.len() == 2 && pictures[0] != pictures[1]);
    for bad in ["Right:5", "level=1"] {
        assert!(playtester.step(game.path(), bad, out.path()).unwrap_err().is::<BadSteps>());
    }
}

#[test]
fn a_folder_with_no_game_says_what_was_looked_for() {
    let (playtester, folder) = (playtester(), TempDir::new().unwrap());
    let refusal = || playtester.run(folder.path(), None, &|_| {}).unwrap_err().downcast::<NoGame>().unwrap().0;
    assert!(refusal().contains("no index.html there or in dist/"));
    fs::write(folder.path().join("index.html"), "<p>Only words</p>").unwrap();
    assert!(refusal().contains("starts no Phaser 3 or 4 game"));
}

#[test]
fn a_report_with_no_format_is_read_and_a_newer_one_is_refused_untouched() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("report.json");
    let first = r#"{"title": "Old", "findings": [], "booted": true, "levels": [{"id": "a", "name": "A", "won": true}],
        "requirements": [], "screenshots": [], "simulated_seconds": 1.0, "wall_seconds": 1.0}"#;
    fs::write(&file, first).unwrap();
    let report = Report::load(folder.path()).unwrap().unwrap();
    assert!(report.complete());
    report.save(folder.path()).unwrap();
    let newer = fs::read_to_string(&file).unwrap().replace("\"format\": 1", "\"format\": 2");
    fs::write(&file, &newer).unwrap();
    for error in [report.save(folder.path()).unwrap_err(), Report::load(folder.path()).unwrap_err()] {
        assert!(error.to_string().contains("newer opengame"), "{error}");
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), newer);
}

#[test]
fn a_throw_is_placed_in_its_file_whatever_that_is_called() {
    let (playtester, out) = (playtester(), TempDir::new().unwrap());
    let place = |game: &Path| {
        let found = playtester.step(game, "Enter wait:5", out.path()).unwrap().findings;
        found.into_iter().find(|it| it.rule == "crash").map(|it| (it.file.unwrap(), it.line.unwrap())).unwrap()
    };
    let mut kit = Game::new("lamps", &[]);
    fs::write(kit.path().join("src/né (1) %41.ts"), "\u{feff}export {};\r\n\r\nthrow new Error('odd');\r\n").unwrap();
    kit.edit(&[edit("src/level.ts", "export ", "import './né (1) %41';\nexport ")]);
    assert_eq!(place(kit.path()), ("src/né (1) %41.ts".into(), 3));

    let page = out.path().join("né (1) #2 %41.html");
    fs::write(&page, "<script>\nthrow new Error('odd');</script>").unwrap();
    assert_eq!(place(&page), ("né (1) #2 %41.html".into(), 2));
}

#[test]
fn a_game_that_kills_its_page_by_one_allocation_is_out_of_memory() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("index.html"), "<script>setTimeout(() => 'x'.repeat(3e8).split(''), 50)</script>")
        .unwrap();
    let stepped = playtester().step(folder.path(), "wait:30", folder.path()).unwrap();
    assert_eq!(stepped.findings.iter().map(|it| it.rule.as_str()).collect::<Vec<_>>(), ["out-of-memory"]);
}

#[test]
#[ignore = "it takes 15 s of processor time to be called slow"]
fn a_game_with_few_frames_for_its_processor_time_is_too_slow() {
    let folder = TempDir::new().unwrap();
    let page =
        "<script>let x = 1; setInterval(() => { for (let i = 0; i < 4e7; i++) x = Math.sin(x) + 1; }, 17)</script>";
    fs::write(folder.path().join("index.html"), page).unwrap();
    let stepped = playtester().step(folder.path(), "wait:600", folder.path()).unwrap();
    assert_eq!(stepped.findings.iter().map(|it| it.rule.as_str()).collect::<Vec<_>>(), ["too-slow"]);
}

struct Files(Folder);

impl Site for Files {
    fn answer(&self, url: &str) -> Reply {
        let path = url.trim_start_matches(ORIGIN);
        self.0.read(path).map_or(Reply::NotFound, |body| Reply::file(path, body))
    }
}

/// Evaluates an expression in a page that has no driver.
fn evaluate(folder: &Path, file: &str, prelude: &str, expression: &str) -> serde_json::Value {
    let browser = Browser::launch().unwrap();
    let site = Arc::new(Files(Folder::new(folder).unwrap()));
    let page =
        browser.open(PageOptions { url: &format!("{ORIGIN}/{file}"), site, prelude, viewport: [640, 360] }).unwrap();
    let loaded =
        "await new Promise((go) => (document.readyState === 'complete' ? go() : addEventListener('load', go)))";
    page.evaluate(&format!("(async () => {{ {loaded}; {expression} }})()")).unwrap()
}

#[test]
fn the_shipped_game_plays_the_same_at_any_refresh_rate() {
    let game = Game::new("vault", &[]);
    let state_at = |hertz: u32, advance: &str| {
        let prelude = "globalThis.waiting = []; requestAnimationFrame = (callback) => waiting.push(callback);";
        let play = format!(
            "let now = performance.now();
            const frame = () => {{ heartbeat(''); now += 1000 / {hertz}; waiting.splice(0).forEach((go) => go(now)); }};
            const probe = opengameProbe;
            while (probe.screen() === 'loading') {{ frame(); await new Promise((go) => setTimeout(go, 5)); }}
            probe.game.renderer.render = () => {{}};
            probe.startLevel(0);
            for (const code of ['ArrowRight', 'Space']) dispatchEvent(new KeyboardEvent('keydown', {{ code }}));
            while (probe.levelTicks() < 100) {advance};
            return [probe.levelTicks(), probe.state()];"
        );
        evaluate(game.path(), "dist/index.html", prelude, &play)
    };
    let tested = state_at(60, "probe.tick()");
    assert!(tested[1]["distance"].as_f64().unwrap() > 200.0);
    assert_eq!(state_at(60, "frame()"), tested);
    assert_eq!(state_at(144, "frame()"), tested);
}

#[test]
fn the_report_is_one_page_whose_recordings_win() {
    let (game, out) = (Game::new("lamps", &[]), TempDir::new().unwrap());
    let report = game.playtest(&playtester());
    let page = report.save(out.path()).unwrap();
    let saved = Report::load(out.path()).unwrap().unwrap();
    assert_eq!((&saved.levels[1].inputs, &saved.requirements), (&report.levels[1].inputs, &report.requirements));
    assert_eq!(fs::read_to_string(page).unwrap().matches("<img ").count(), report.screenshots.len());

    // The frame is sealed, so it is given a line that tells the page when the level is won.
    let watch = "const data = document.getElementById('game');
        const tell = `<script>const draw = opengameProbe.draw; opengameProbe.draw = () => {
            draw();
            if (opengameProbe.screen() === 'won' && opengameProbe.levelIndex() === 1) parent.postMessage('won', '*');
        }</script></body>`;
        const { driver, page } = JSON.parse(data.textContent);
        data.textContent = JSON.stringify({ driver, page: page.slice(0, page.lastIndexOf('</body>')) + tell });
        document.querySelectorAll('button')[1].click();
        return new Promise((done) => addEventListener('message', ({ data }) => done(data)));";
    assert_eq!(evaluate(out.path(), "report.html", "", watch), "won");
}

#[test]
fn the_search_is_never_offered_the_pause_menu() {
    let game = Game::new("vault", &[]);
    let offered = "const frame = () => waiting.splice(0).forEach((go) => go(0));
        while (globalThis.opengameProbe?.screen() !== 'title') { frame(); await new Promise((go) => setTimeout(go, 20)); }
        opengameProbe.startLevel(0);
        const click = (x, y) => ({ keys: [], pointer: { x, y, down: true }, tap: true, ticks: [2, 2], weight: 1 });
        opengameProbe.game.scene.getScene('level').choices = () => [click(1240, 30), click(640, 360)];
        return opengameProbe.choices().map(({ pointer }) => pointer.x);";
    let prelude = "globalThis.waiting = []; requestAnimationFrame = (callback) => waiting.push(callback);";
    assert_eq!(evaluate(game.path(), "dist/index.html", prelude, offered), serde_json::json!([640]));
}
