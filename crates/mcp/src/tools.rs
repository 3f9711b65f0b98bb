//! The tools. Each is its arguments, whose comments the agent reads, and one call into the libraries.

use anyhow::{Result, anyhow, ensure};
use opengame_agent::Lesson;
use opengame_agent::guest::{self, Guest, Told, ToolCall};
use opengame_files::{Malformed, parse_json};
use opengame_project::Project;
use opengame_publish::{Format, Workspace};
use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::HashMap;
use std::path::PathBuf;

pub static ALL: [Entry; 11] = [
    Entry::of::<StartGame>("start_game"),
    Entry::of::<WriteFiles>("write_files"),
    Entry { is_read_only: true, ..Entry::of::<Read>("read") },
    Entry::of::<Check>("check"),
    Entry::of::<Playtest>("playtest"),
    Entry::of::<PlaySteps>("play_steps"),
    Entry::of::<MakeAssets>("make_assets"),
    Entry::of::<ChangeGame>("change_game"),
    Entry::of::<GoBack>("go_back"),
    Entry::of::<Export>("export"),
    Entry::of::<Learn>("learn"),
];

/// The lesson that is going on in each game folder.
pub type Lessons = HashMap<PathBuf, Lesson>;

pub struct Context<'a> {
    pub workspace: Workspace,
    pub guest: Guest<'a>,
    pub lessons: &'a mut Lessons,
}

impl Context<'_> {
    fn open(&self, game: &str) -> Result<Project> {
        self.workspace.game(game, self.guest.skills())
    }
}

trait Call: DeserializeOwned + JsonSchema {
    fn run(self, context: &mut Context<'_>) -> Result<Told>;
}

pub struct Entry {
    pub name: &'static str,
    /// Takes the arguments as JSON.
    pub run: fn(&mut Context<'_>, &str) -> Result<Told>,
    schema: fn() -> Value,
    is_read_only: bool,
}

/// The agent never saw the text, so its lines would mean nothing.
fn bad_arguments(Malformed { cause, suggestion, .. }: Malformed) -> anyhow::Error {
    anyhow!("bad arguments: {cause}{}", suggestion.map(|name| format!(". Did you mean `{name}`?")).unwrap_or_default())
}

impl Entry {
    const fn of<T: Call>(name: &'static str) -> Self {
        Self {
            name,
            run: |context, arguments| parse_json::<T>(arguments).map_err(bad_arguments)?.run(context),
            // Not every client follows a `$ref`.
            schema: || {
                let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
                settings.into_generator().into_root_schema_for::<T>().to_value()
            },
            is_read_only: false,
        }
    }

    pub fn described(&self, families: &str) -> Tool {
        let mut schema: JsonObject = serde_json::from_value((self.schema)()).expect("a struct's schema");
        let [description, ..] = ["description", "title", "$schema"].map(|field| schema.shift_remove(field));
        if let Some(Value::String(about)) = schema["properties"].pointer_mut("/family/description") {
            *about += &format!("\n{families}");
        }
        let description = description.as_ref().and_then(Value::as_str).unwrap_or_default().replace('\n', " ");
        // Nothing is lost, since each change is a checkpoint.
        let hints = ToolAnnotations::new().read_only(self.is_read_only).destructive(false);
        Tool::new(self.name, description, schema).with_annotations(hints)
    }
}

/// Starts a 2D web game in a new folder, and says how to write its design, game.json. Call this first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct StartGame {
    /// The user's idea, whole and word for word: the requirements will quote it.
    idea: String,
    /// A family, or family/starter to name the most useful example. Go by physics and viewpoint, not by genre.
    /// Never bend the game to fit: if no family's physics do, choose blank.
    family: String,
    /// A name for its folder. By default it is taken from the idea.
    game: Option<String>,
}

impl Call for StartGame {
    fn run(self, Context { workspace, guest, .. }: &mut Context<'_>) -> Result<Told> {
        let game = self.game.unwrap_or_else(|| workspace.folder_for(&self.idea));
        let dir = workspace.path(&game)?;
        ensure!(Project::ensure_vacant(&dir).is_ok(), "\"{game}\" is taken; choose another name");
        let told = guest.start(&dir, &self.idea, &self.family, fastrand::u32(..1_000_000))?;
        Ok(Told { text: format!("Started in {}. Its `game` is \"{game}\".\n\n{}", dir.display(), told.text), ..told })
    }
}

/// Writes or edits any number of files, in order, then keeps a checkpoint and gives every fault of design, lint and
/// type. You may write game.json, src/**.ts, tests/**.ts, art/*.svg and art/*.abc. The first design that has no fault
/// is accepted, which freezes its requirements; the answer then says how to write the code.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WriteFiles {
    game: String,
    #[serde(default)]
    files: Vec<File>,
    /// Only where a guide offers it, and done before the files: {"changes": {a JSON merge patch}} for the example's
    /// design, or {} for its code.
    copy_example: Option<JsonObject>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct File {
    /// Such as src/level.ts.
    path: String,
    /// The whole file. Empty text deletes it.
    #[schemars(with = "Option<String>")]
    content: Option<Value>,
    /// In place of content: text that is in the file once.
    old: Option<String>,
    /// What replaces old.
    new: Option<String>,
}

impl Call for WriteFiles {
    fn run(self, context: &mut Context<'_>) -> Result<Told> {
        let change = |File { path, content, old, new }| guest::Change { path, content, old, new };
        let changes = Vec::from_iter(self.files.into_iter().map(change));
        context.guest.write(&context.open(&self.game)?, self.copy_example.map(Value::from), &changes)
    }
}

/// Reads guides, and files or folders of a game or of its kit/.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Read {
    game: String,
    /// "design" (the format of game.json), "code" (the game's sources, and how to write them), "api" (the kit's API
    /// for this design), a family's name, or one of Phaser 4's guides, which "list" names. Each is long: one at a time.
    #[serde(default)]
    guides: Vec<String>,
    #[serde(default)]
    paths: Vec<String>,
}

impl Call for Read {
    fn run(self, context: &mut Context<'_>) -> Result<Told> {
        context.guest.read(&context.open(&self.game)?, &self.paths, &self.guides)
    }
}

/// Checks the design, lints and types, with no browser. write_files and playtest do this too, so it is needed only
/// after files were changed by other means, or to accept a design whose warnings are intended.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Check {
    game: String,
}

impl Call for Check {
    fn run(self, context: &mut Context<'_>) -> Result<Told> {
        context.guest.check(&context.open(&self.game)?)
    }
}

/// Builds the game and plays it in a browser: it runs each requirement's scenario, and a bot tries to win each level.
/// Gives PROVEN or NOT PROVEN, what to mend, and screenshots. It takes from seconds to a few minutes.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Playtest {
    game: String,
    /// How many to show, up to 12. By default 6, once nothing is left to mend.
    screenshots: Option<usize>,
}

impl Call for Playtest {
    fn run(self, context: &mut Context<'_>) -> Result<Told> {
        context.guest.playtest(&context.open(&self.game)?, self.screenshots)
    }
}

/// Plays your own inputs from the title screen, and shows the screen and its text at the end.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PlaySteps {
    game: String,
    /// Such as "Enter ArrowRight:40 ArrowRight+Space:30 shot click@640,360 wait:60". A key's code taps it, :N holds it
    /// for N ticks of 1/60 s, shot takes one more screenshot, and level=2 starts that level.
    steps: String,
}

impl Call for PlaySteps {
    fn run(self, context: &mut Context<'_>) -> Result<Told> {
        context.guest.step(&context.open(&self.game)?, &self.steps)
    }
}

/// Shows the design's pictures on one contact sheet; call it after changing a sprite's subject or drawing. If the user
/// has set up an image or audio provider, this is also the one tool that has it paint what is missing, at their cost.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct MakeAssets {
    game: String,
    /// Keys of sprites, tiles or sounds, or "music", to make again.
    #[serde(default)]
    remake: Vec<String>,
}

impl Call for MakeAssets {
    fn run(self, context: &mut Context<'_>) -> Result<Told> {
        context.guest.make_assets(&context.open(&self.game)?, &self.remake)
    }
}

/// Opens an existing game's requirements for a new request from the user. Repairs and tuning do not need it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ChangeGame {
    game: String,
    /// The user's request, word for word.
    request: String,
}

impl Call for ChangeGame {
    fn run(self, context: &mut Context<'_>) -> Result<Told> {
        context.guest.change(&context.open(&self.game)?, &self.request)
    }
}

/// Brings back a checkpoint, and keeps the present state as another.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GoBack {
    game: String,
    /// Leave it out to list them.
    checkpoint: Option<u32>,
}

impl Call for GoBack {
    fn run(self, context: &mut Context<'_>) -> Result<Told> {
        context.guest.go_back(&context.open(&self.game)?, self.checkpoint)
    }
}

/// Writes the game for its players, with its credits and without its prompt or tests, and gives the file's path.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Export {
    game: String,
    /// html is one file that plays from disk; zip is for itch.io.
    #[serde(default)]
    format: Kind,
}

#[derive(Default, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Kind {
    #[default]
    Html,
    Zip,
}

impl Call for Export {
    fn run(self, context: &mut Context<'_>) -> Result<Told> {
        let (project, guest) = (context.open(&self.game)?, &context.guest);
        guest.ensure_designed(&project)?;
        let format = match self.format {
            Kind::Html => Format::Html,
            Kind::Zip => Format::Zip,
        };
        // The agent names no path, so that it can replace none of the user's files.
        let file = project.path(&format!("dist/game.{}", format.extension()))?;
        let export = opengame_publish::export_to(&project, guest.skills(), &file)?;
        let how = "\nOn itch.io: kind of project HTML, played in the browser, viewport 1280 by 720.";
        let wrote = format!("Wrote {}{}", file.display(), if format == Format::Zip { how } else { "" });
        let done = if export.bytes.is_some() { wrote } else { "Nothing was written.".into() };
        let text = format!("{done}\n{}", guest.to_mend(&project, &export.findings));
        Ok(Told { is_refusal: export.bytes.is_none(), ..text.into() })
    }
}

/// Keeps what a proven game teaches, as fixes and templates for the user's later games. Call it with no `calls` to
/// get the question, and then with your answer. What you propose is tested before it is kept.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Learn {
    game: String,
    /// As the question describes them. An empty list ends the lesson.
    calls: Option<Vec<Proposal>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Proposal {
    name: String,
    arguments: JsonObject,
}

impl Call for Learn {
    fn run(self, context: &mut Context<'_>) -> Result<Told> {
        let call = |Proposal { name, arguments }| ToolCall { id: String::new(), name, arguments: arguments.into() };
        let calls = self.calls.map(|calls| Vec::from_iter(calls.into_iter().map(call)));
        let project = context.open(&self.game)?;
        let mut lesson = context.lessons.remove(project.root());
        let told = context.guest.learn(&project, &mut lesson, calls.as_deref());
        context.lessons.extend(lesson.map(|lesson| (project.root().into(), lesson)));
        told
    }
}
