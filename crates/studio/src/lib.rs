//! The studio: a local page for making and changing games.
