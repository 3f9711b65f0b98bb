/// The known name that `name` is likeliest a slip for, if any is close.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // A pasted paragraph is no slip, and comparing it would be slow.
    let is_short = |name: &&str| name.len() <= 200;
    let name = Some(name).filter(is_short)?.to_lowercase();
    let likeness = |other: &str| (strsim::jaro_winkler(&name, &other.to_lowercase()) * 100.0) as u32;
    known.into_iter().filter(is_short).max_by_key(|other| likeness(other)).filter(|other| likeness(other) >= 85)
}
