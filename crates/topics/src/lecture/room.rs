//! A QR code that puts the room on the present scene.

use super::presenter::presented;
use figure::prelude::*;
use qrcodegen::{QrCode, QrCodeEcc};

pub const FOLD: &str = "code";

/// The lab's address, up to and with its `#`. The host supplies it.
#[derive(Default)]
pub struct Address(pub String);

pub static CODE: Instrument = Instrument {
    name: "code",
    presence: Presence::Usual,
    applies: |figure| figure.is_unfolded(FOLD) && presented(figure).is_some(),
    place: Place::Head,
    markup,
    ..BLANK
};

/// Characters. This takes 133 modules a side, which have four pixels each on 720 lines.
const LONGEST: usize = 1600;
/// The blank modules that the standard asks for on each side.
const QUIET_ZONE: i32 = 4;

/// The dark modules as an SVG path, and the length of a side.
fn modules(link: &str) -> Option<(String, i32)> {
    let code = QrCode::encode_text(link, QrCodeEcc::Low).ok()?;
    let places = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let dark = places.filter(|&(x, y)| code.get_module(x, y));
    let path = dark.map(|(x, y)| format!("M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE));
    Some((path.collect(), code.size() + 2 * QUIET_ZONE))
}

/// Whether the address means this computer, whichever computer reads it.
fn is_local(address: &str) -> bool {
    let host = address.split_once("://").map_or("", |parts| parts.1);
    !address.starts_with("http")
        || ["localhost:", "localhost/", "127.", "0.0.0.0", "[::1]"]
            .iter()
            .any(|it| host.starts_with(it))
}

fn markup(figure: &Figure) -> Markup {
    let Address(address) = figure.lasting.get();
    // A camera may end a link at a character that no URL should have.
    let link = format!("{address}{}", figure.link().replace('^', "%5E"));
    let code = (link.len() <= LONGEST).then(|| figure.remember(link.clone(), &|| modules(&link)));
    html! {
        @if let Some(Some((path, side))) = code.as_deref() {
            svg role="img" aria-label="QR code of this scene" viewBox={ "0 0 " (side) " " (side) } shape-rendering="crispEdges" {
                rect width=(side) height=(side) fill="#fff" {}
                path d=(path) fill="#000" {}
            }
            @if is_local(address) {
                p.warning { "This lab runs on this computer alone, so no phone can open its link. Present from a published copy." }
            } @else {
                p { "Scan this to have the scene on your own screen." }
            }
        } @else {
            p.warning { "This scene’s link is too long for a code that a room could scan. The limit is 1,600 characters. Send its link or its file from the lab." }
        }
        (figure.button("Close", &widgets::FOLD, FOLD))
    }
}
