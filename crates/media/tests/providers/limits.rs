//! What one run may spend, and stopping it.

use crate::protocols::dashscope;
use crate::server::{Server, reply};
use crate::{Game, inline_picture, picture};
use serde_json::json;
use tokio_util::sync::CancellationToken;

#[test]
fn a_run_stops_at_its_limit_with_the_stills_made_and_the_next_run_goes_on() {
    let server = Server::start(|_| inline_picture());
    let game = Game::new().using("IMAGE", "openai", &server).set("IMAGE_MAX_CALLS", "4");
    let artist = game.artist();
    let findings = artist.paint(&game.design, game.dir.path(), &|_| {});
    let edits = server.seen("").iter().filter(|seen| seen.line.ends_with("edits")).count();
    assert_eq!((server.seen("").len(), edits, findings.is_empty()), (4, 1, false), "{findings:?}");
    for part in ["hero", "the still picture stands in", "4 paid calls", "OPENGAME_IMAGE_MAX_CALLS"] {
        assert!(findings[0].message.contains(part) && !findings[0].is_error(), "{findings:?}");
    }
    assert_eq!((artist.paint(&game.design, game.dir.path(), &|_| {}), server.seen("").len()), (vec![], 7));
}

#[test]
fn a_large_design_meets_the_default_limit_after_its_hero_and_scenery() {
    let server = Server::start(|_| reply(400, json!({"error": {"message": "Refused"}})));
    let mut game = Game::new().using("IMAGE", "openai", &server);
    let knight = game.design.assets.sprites["hero"].clone();
    game.design.assets.sprites.extend((0..60).map(|number| (format!("extra{number}"), knight.clone())));
    let findings = game.paint();
    let unasked = Vec::from_iter(findings.iter().filter(|finding| finding.message.contains("was not asked")));
    assert_eq!((server.seen("POST").len(), unasked.len()), (40, 23));
    assert!(unasked.iter().all(|finding| finding.message.starts_with("`extra")), "{unasked:?}");
}

#[test]
fn video_and_music_have_limits_of_their_own() {
    let (images, others) = (Server::start(|_| inline_picture()), dashscope(&Server::serving(picture())));
    let game = Game::new().using("IMAGE", "openai", &images).using("VIDEO", "tongyi", &others);
    let findings =
        game.using("AUDIO", "tongyi", &others).set("VIDEO_MAX_CALLS", "0").set("AUDIO_MAX_CALLS", "0").paint();
    let [music, video] = &findings[..] else { panic!("{findings:?}") };
    assert!(music.message.contains("built-in tune stands in") && music.message.contains("AUDIO_MAX_CALLS"), "{music}");
    let cause = ["VIDEO_MAX_CALLS", "ffmpeg"].iter().any(|cause| video.message.contains(cause));
    assert!(
        cause && video.message.contains("an edit of its picture stands in") && others.seen("").is_empty(),
        "{video}"
    );
}

#[test]
fn a_cancelled_run_stops_waiting_and_the_next_collects_what_was_paid_for() {
    let cancel = CancellationToken::new();
    let on_poll = cancel.clone();
    let server = Server::start(move |seen| {
        if seen.line.starts_with("GET") {
            on_poll.cancel();
        }
        reply(200, json!({"output": {"task_id": "t", "task_status": "RUNNING"}}))
    });
    let game = Game::new().using("IMAGE", "tongyi", &server);
    let findings = game.artist().cancelled_by(&cancel).paint(&game.design, game.dir.path(), &|_| {});
    assert!(findings.len() == 3 && findings.iter().all(|it| it.message.contains("cancelled")), "{findings:?}");
    assert_eq!(std::fs::read_dir(game.dir.path().join(".opengame/tasks")).unwrap().count(), server.seen("POST").len());
}
