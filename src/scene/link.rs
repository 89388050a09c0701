//! Settings as the part of an address after `#`. People type these, so `+` is always a plus.

use super::Setting;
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

pub fn read(fragment: &str) -> Vec<Setting> {
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().trim().to_string();
    let parts = fragment.trim_start_matches('#').split('&').filter(|part| !part.is_empty());
    parts
        .map(|part| part.split_once('=').unwrap_or((part, "")))
        .map(|(key, value)| (decode(key), decode(value)))
        .collect()
}

pub fn write(settings: &[Setting]) -> String {
    let part = |(key, value): &Setting| format!("{key}={}", utf8_percent_encode(value, ESCAPED));
    settings.iter().map(part).collect::<Vec<_>>().join("&")
}

/// `settings` with those of a link on top. A new objective takes the old one's place.
pub fn overlay(mut settings: Vec<Setting>, fragment: &str) -> Vec<Setting> {
    let changes = read(fragment);
    let is_source = |setting: &Setting| super::source::KEYS.contains(&setting.0.as_str());
    if changes.iter().any(is_source) {
        settings.retain(|setting| !is_source(setting));
    }
    [settings, changes].concat()
}
