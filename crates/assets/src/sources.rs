//! The works by others that a game may use, and how each is credited.

use crate::book::Book;
use opengame_packages::Package;

pub const EMOJI: Package = Package {
    name: "@iconify-json/fluent-emoji-flat",
    version: "1.2.6",
    integrity: "sha512-RY47RgPb47fYUiyrA64sIOL0+UU02s29sXpNBbIQRBUlPlfNFTKUmZDERGuxDs/7yNGWqQYvuaSYM1M4fRXlUw==",
};
/// `art/authors.txt` is of this version.
pub const SILHOUETTES: Package = Package {
    name: "@iconify-json/game-icons",
    version: "1.2.4",
    integrity: "sha512-/HDDZxowXgDJcOEwPspUCq5RuDdl25OyZKdtxqqiPJQNTrWIym7r4StLzIVs77DyNzOWWhH5wDqwYR3WHeDfkg==",
};
pub const LATIN_FONT: Package = Package {
    name: "@fontsource/fredoka",
    version: "5.3.1",
    integrity: "sha512-SlxQ/5ycMIup/ydXYrXJylo2b1Mw9h4efFKtbJQc2HsKtJDz0229qr5wY7McOiwIxpY5xJKBk6y+sLyOAf1E+g==",
};
pub const CHINESE_FONT: Package = Package {
    name: "@fontsource/zcool-kuaile",
    version: "5.3.0",
    integrity: "sha512-jn4vpQ6QSVEckUn7uk5a9XcZMxEksTRqljmeE1VKRGMjGd6VoXdMyLGSdnTXSVwZLCCEHaIcm/2cdQuwvasJ9w==",
};

pub const PHASER_CREDIT: &str = "Phaser, © Richard Davey, Phaser Studio Inc., MIT licence (https://phaser.io)";
pub const LATIN_FONT_CREDIT: &str =
    "Fredoka, © 2016 The Fredoka Project Authors, SIL Open Font License 1.1 (https://openfontlicense.org)";
pub const CHINESE_FONT_CREDIT: &str =
    "ZCOOL KuaiLe, © 2018 The ZCOOL KuaiLe Project Authors, SIL Open Font License 1.1 (https://openfontlicense.org)";

pub fn emoji_credit(names: &str) -> String {
    format!(
        "Fluent Emoji ({names}), © Microsoft Corporation, MIT licence \
         (https://github.com/microsoft/fluentui-emoji), outlined and shaded"
    )
}

static AUTHORS: Book = Book::new(include_str!("../art/authors.txt"));

pub fn author_of(silhouette: &str) -> &'static str {
    AUTHORS.entries().keys().find(|author| AUTHORS.lists(author, silhouette)).unwrap_or(&"Delapouite")
}

pub fn uncreditable_silhouettes() -> impl Iterator<Item = &'static str> {
    AUTHORS.text("unknown").split_whitespace()
}

pub fn silhouette_credit(author: &str, names: &str) -> String {
    let licence = match author {
        "Viscious Speed" | "Zeromancer" => "CC0",
        _ => "CC BY 3.0 (https://creativecommons.org/licenses/by/3.0/)",
    };
    format!("Icons made by {author} ({names}), from https://game-icons.net, {licence}, coloured and outlined")
}

/// All that [`crate::make`] can need, so that after one fetch it needs no network.
pub const COMMON_PACKAGES: [Package; 4] = [LATIN_FONT, CHINESE_FONT, EMOJI, SILHOUETTES];
