//! The buttons that save a figure as a file.

use super::{BLANK, Extension, film, pictures};
use crate::web::files;
use topics::export::{SAVE_CSV, SAVE_GIF, SAVE_PNG, SAVE_SCRIPT, SAVE_SVG, csv_file, script};

pub static EXTENSION: Extension = Extension {
    verbs: &[
        (&SAVE_PNG, |mount, plot| pictures::save_png(mount, plot)),
        (&SAVE_SVG, |mount, plot| pictures::save_svg(mount, plot)),
        (&SAVE_GIF, film::begin),
        (&SAVE_CSV, |mount, _| {
            mount.figure.clear_messages();
            let (name, text) =
                csv_file(&mount.figure).map_err(|reason| mount.figure.refuse(reason)).ok()?;
            files::save(name, &text)
        }),
        (&SAVE_SCRIPT, |mount, _| {
            mount.figure.clear_messages();
            let script = script(&mount.figure).map_err(|reason| mount.figure.refuse(reason));
            files::save("downhill_run.py", &script.ok()?)
        }),
    ],
    take_frame: film::take_frame,
    ..BLANK
};
