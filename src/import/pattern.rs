//! Regular expressions for the readers of text.

/// A regular expression that ignores letter case, and is compiled once.
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::import::pattern::compile(&[$($part),+]));
        &*COMPILED
    }};
}

pub fn compile(parts: &[&str]) -> regex::Regex {
    // With Unicode's word boundaries, a line with one accent would be searched many times slower.
    let pattern = format!("(?i){}", parts.concat().replace(r"\b", r"(?-u:\b)").replace(r"\d", "[0-9]"));
    regex::Regex::new(&pattern).expect("the patterns are constants")
}

/// What a named group matched, without the spaces around it. It is empty if the group took no part.
pub fn group<'t>(found: &regex::Captures<'t>, name: &str) -> &'t str {
    found.name(name).map_or("", |group| group.as_str().trim())
}
