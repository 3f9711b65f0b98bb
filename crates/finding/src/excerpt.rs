/// The start of a text that a message quotes, which may be of any length.
pub fn excerpt(text: &str, most_characters: usize) -> String {
    text.char_indices().nth(most_characters).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}
