//! Text made short enough for a link or a box to paste into: zlib, then Base64.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

pub fn pack(text: &str) -> String {
    BASE64_STANDARD_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), 9))
}

/// An error holds what could be read before the damage, or before the limit in bytes.
pub fn unpack(packed: &str, limit: usize) -> Result<String, String> {
    // Zeros fill the last group of four, so that a text that is cut anywhere still decodes.
    let filled = format!("{packed}{}", "A".repeat(packed.len().wrapping_neg() % 4));
    let bytes = BASE64_STANDARD_NO_PAD.decode(filled).unwrap_or_default();
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    decompress_to_vec_zlib_with_limit(&bytes, limit).map(text).map_err(|error| text(error.output))
}

/// FNV-1a, which unlike the standard library's hash is fixed for good.
pub fn hash(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
