//! Settings as the part of an address after `#`. People type these, so `+` is always a plus.

use crate::{Phase, Setting, Topics};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'+')
    .remove(b'-')
    .remove(b'*')
    .remove(b'/')
    .remove(b'^')
    .remove(b'(')
    .remove(b')')
    .remove(b'.')
    .remove(b',')
    .remove(b';')
    .remove(b':')
    .remove(b'_');

/// Of the format of scenes and lectures, which give it under the key `v`.
pub const VERSION: &str = "1";

/// The whole address of a scene that is too large for a link, and is kept in its tab's history.
pub const TOO_LARGE: &str = "kept";

pub fn check_version(version: &str) -> Result<(), String> {
    match version {
        VERSION => Ok(()),
        _ => Err("This is not format 1, so it may come from a later Downhill.".into()),
    }
}

/// Whether a file holds settings, and not a table: it opens with a version, or is one line that
/// opens with a key.
pub fn is_in(file: &str) -> bool {
    let file = file.trim();
    let Some((key, rest)) = file.split_once('=') else { return false };
    let is_version = |text: &str| key == "v" && text.trim().parse::<u32>().is_ok();
    rest.split_once('&').is_some_and(|(value, _)| is_version(value))
        || key.bytes().all(|byte| byte.is_ascii_alphanumeric()) && !rest.contains(['\r', '\n'])
}

pub fn read(fragment: &str) -> Vec<Setting> {
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().trim().to_string();
    let parts = fragment.trim_start_matches('#').split('&').filter(|part| !part.is_empty());
    parts
        .map(|part| part.split_once('=').unwrap_or((part, "")))
        .map(|(key, value)| (decode(key), decode(value)))
        .collect()
}

/// What the first setting of this key says.
pub fn value<'a>(settings: &'a [Setting], key: &str) -> Option<&'a str> {
    settings.iter().find(|setting| setting.0 == key).map(|setting| setting.1.as_str())
}

pub fn write(settings: &[Setting]) -> String {
    let escaped = |text| utf8_percent_encode(text, ESCAPED);
    let parts = settings.iter().map(|(key, value)| format!("{}={}", escaped(key), escaped(value)));
    parts.collect::<Vec<_>>().join("&")
}

/// `settings` with those of a link on top. A new problem takes the old one's place.
pub fn overlay(topics: Topics, mut settings: Vec<Setting>, fragment: &str) -> Vec<Setting> {
    let changes = read(fragment);
    let keys = crate::keys(topics);
    let is_source =
        |it: &Setting| keys.iter().any(|key| key.phase == Phase::Source && key.name == it.0);
    if changes.iter().any(is_source) {
        settings.retain(|setting| !is_source(setting));
    }
    [settings, changes].concat()
}
