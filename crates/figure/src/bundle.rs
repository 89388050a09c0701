//! Several named texts as one. Each is preceded by its name and its length, so a text may be a
//! bundle itself, and a large one is never escaped.

pub fn entry(name: &str, text: &str) -> String {
    format!("{name}:{}:{text}", text.len())
}

/// Each name and its text, as far as they can be read.
pub fn read(mut bundle: &str) -> Vec<(&str, &str)> {
    let next = || {
        let (name, rest) = bundle.split_once(':')?;
        let (length, rest) = rest.split_once(':')?;
        let text;
        (text, bundle) = rest.split_at_checked(length.parse().ok()?)?;
        Some((name, text))
    };
    std::iter::from_fn(next).collect()
}
