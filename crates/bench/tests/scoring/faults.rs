use crate::{DRIFT, record, score};

fn drift_with(script: &str) -> String {
    format!("{DRIFT}<script>{script}</script>")
}

#[test]
fn each_fault_costs_its_own_run_what_it_should() {
    let pages = [
        ("hangs", drift_with("setTimeout(() => { for (;;); }, 5000);")),
        ("limps", drift_with("setTimeout(() => null.x, 9000); new Image().src = 'gone.png';")),
        ("reloads", drift_with("setTimeout(() => location.reload(), 7000);")),
        ("sound", DRIFT.into()),
        ("stops-late", drift_with("setTimeout(() => (pen.clearRect = null), 15000);")),
        ("wears-our-badge", drift_with("opengameProbe = new Proxy({}, { get() { x += 7; } });")),
    ];
    let folder = tempfile::tempdir().unwrap();
    let (results, unfinished) = score(folder.path(), &pages, None);
    assert!(unfinished.is_empty(), "{unfinished:?}");

    let health = pages.each_ref().map(|(id, _)| record(&results, id).scores().build_health.unwrap());
    assert_eq!(health, [0.0, 50.0, 100.0, 100.0, 0.0, 100.0]);
    let why = |id| record(&results, id).played.unwrap().invalid.unwrap();
    assert!(why("hangs").contains("without finishing a frame") && why("stops-late").contains("never changed again"));
    let last_picture =
        |task: &str| std::fs::read(results.picture(&crate::Run { task: task.into(), seed: 1 }, 6)).unwrap();
    assert!(last_picture("wears-our-badge") == last_picture("sound"));

    let summary = opengame_bench::report::Summary::of(results).unwrap().scores;
    assert_eq!(summary.build_health.unwrap().mean, 350.0 / 6.0);
    assert_eq!((summary.visual_usability, summary.intent_alignment), (None, None));
}

#[test]
fn css_animations_follow_the_clock() {
    let page = "<style>@keyframes go { to { left: 1000px } }</style><body style='background: navy'>\
        <p style='position: absolute; left: 0; padding: 90px; background: gold; animation: go 7s linear infinite'>Hi";
    let folder = tempfile::tempdir().unwrap();
    let (results, _) = score(folder.path(), &[("first", page.into()), ("second", page.into())], None);
    let [first, second] = [0, 1].map(|index| {
        let run = results.runs.iter().nth(index).unwrap();
        (1..=6).map(|number| std::fs::read(results.picture(run, number)).unwrap()).collect::<Vec<_>>()
    });
    assert!(first == second && first[2] != first[3]);
}

#[test]
fn a_game_that_skips_frames_is_pictured_as_it_stands() {
    let page = "<script src='https://cdn.jsdelivr.net/npm/phaser@4.3.0/dist/phaser.min.js'></script><body><script>\
        new Phaser.Game({ width: 1280, height: 720, fps: { limit: 5 }, scene: {\
        create() { this.bar = this.add.rectangle(0, 360, 100, 720, 0xffff00); },\
        update(time) { this.bar.x = 100 + time / 25; } } });</script>";
    let folder = tempfile::tempdir().unwrap();
    let played = record(&score(folder.path(), &[("slow", page.into())], None).0, "slow").played.unwrap();
    assert_eq!((played.invalid, played.faults, played.motion), (None, Vec::new(), 100.0));
}
