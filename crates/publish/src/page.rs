//! A built page, taken apart around the game's own script.

const OPENING: &str = "sourceURL=phaser.js\n</script>\n<script>";
const CLOSING: &str = "\n//-->\n//# sourceURL=game.js";

pub struct Page<'a> {
    head: &'a str,
    pub script: &'a str,
    tail: &'a str,
}

impl<'a> Page<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let (head, rest) = text.split_once(OPENING)?;
        let (script, tail) = rest.rsplit_once(CLOSING)?;
        Some(Self { head, script, tail })
    }

    /// All that comes before the game's script in the body, which is Phaser.
    pub fn engine(&self) -> &str {
        self.head.split_once("<body>").map_or(self.head, |(_, body)| body)
    }

    pub fn with_script(&self, script: &str) -> String {
        [self.head, OPENING, script, CLOSING, self.tail].concat()
    }
}
