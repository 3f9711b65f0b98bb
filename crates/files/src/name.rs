/// Whether a file or folder can have this name on Windows as well as elsewhere.
pub fn is_portable_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    let is_device = ["CON", "PRN", "AUX", "NUL"].contains(&&*stem)
        || port.is_some_and(|number| number.len() == 1 && number.parse::<u8>().is_ok());
    let is_forbidden = |c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c);
    !name.is_empty() && !is_device && !name.contains(is_forbidden) && !name.ends_with(['.', ' '])
}
