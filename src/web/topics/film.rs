//! A plot through its run, as a GIF. Each frame of the page makes one of the film.

use super::pictures::Print;
use super::reel::{Pixel, Reel};
use crate::web::mount::Mount;
use crate::web::{files, find};
use figure::Figure;
use topics::descent::has_landscape;
use topics::descent::playback::{advance, cursor, is_playing, last_step, set_playing};
use topics::export::Recording;

/// In hundredths of a second: each frame, the start, and the end before it loops.
const DELAYS: [u16; 3] = [5, 50, 150];
/// About so many pixels on the longer side, which fills most of a slide.
const WIDTH: f64 = 1000.0;

struct Film {
    name: String,
    /// The scene that it is of.
    link: String,
    /// Once the figure has finished its work.
    shoot: Option<Shoot>,
}

struct Shoot {
    print: Print,
    reel: Reel,
    /// The steps that each frame shows.
    moments: Vec<f64>,
    taken: usize,
}

/// With no name, it only gives up the one that is under way.
pub fn begin(mount: &mut Mount, name: &str) -> Option<()> {
    mount.figure.clear_messages();
    let film = (!name.is_empty()).then(|| Film {
        name: name.into(),
        link: mount.figure.link(),
        shoot: None,
    });
    keep(mount, film);
    mount.request_frame();
    Some(())
}

fn keep(mount: &mut Mount, film: Option<Film>) {
    let share = |shoot: &Shoot| shoot.taken as f64 / shoot.moments.len() as f64;
    mount.figure.lasting.edit::<Recording>().0 =
        film.as_ref().map(|it| it.shoot.as_ref().map_or(0.0, share));
    *mount.states.edit() = film;
    mount.update_markup();
}

/// It leaves the rest of the frame to the figure.
pub fn take_frame(mount: &mut Mount) -> bool {
    if let Some(film) = mount.states.edit::<Option<Film>>().take() {
        let film = go_on(mount, film).unwrap_or_else(|reason| {
            mount.figure.refuse(reason);
            None
        });
        keep(mount, film);
        mount.request_frame();
    }
    false
}

const FAILED: &str = "The browser could not draw this plot for a GIF.";

/// None once it is saved.
fn go_on(mount: &mut Mount, mut film: Film) -> Result<Option<Film>, &'static str> {
    if mount.figure.link() != film.link {
        return Err("The figure changed while its GIF was being made, so none was saved.");
    }
    let Some(shoot) = &mut film.shoot else {
        if find(&mount.root, "[aria-busy]").is_none() && !mount.figure.work() {
            film.shoot = Some(Shoot::of(mount, &film.name)?);
        }
        return Ok(Some(film));
    };
    let (nth, is_last) = (shoot.taken, shoot.taken + 1 == shoot.moments.len());
    let (_, pixels) =
        pixels_at(&mut shoot.print, &mut mount.figure, shoot.moments[nth]).ok_or(FAILED)?;
    shoot
        .reel
        .add(pixels, DELAYS[if is_last { 2 } else { usize::from(nth == 0) }])
        .ok_or(FAILED)?;
    shoot.taken += 1;
    if !is_last {
        return Ok(Some(film));
    }
    let bytes = film.shoot.and_then(|shoot| shoot.reel.finish()).ok_or(FAILED)?;
    files::save_bytes(&format!("{}.gif", film.name), &bytes).map(|()| None).ok_or(FAILED)
}

impl Shoot {
    fn of(mount: &mut Mount, name: &str) -> Result<Self, &'static str> {
        let (mut print, figure) = (Print::of(mount, name).ok_or(FAILED)?, &mut mount.figure);
        let mut moments = Vec::new();
        set_playing(figure, Some(0.0));
        while is_playing(figure) {
            moments.extend(cursor(figure));
            advance(figure, f64::from(DELAYS[0]) / 100.0);
        }
        moments.push(last_step(figure) as f64);
        let marks_at = |figure: &mut Figure, steps| {
            set_playing(figure, Some(steps));
            figure.picture(name, print.surface.plot, print.surface.size).marks
        };
        let samples = [0, moments.len() / 2, moments.len() - 1].map(|nth| moments[nth]);
        let [first, middle, last] = samples.map(|steps| marks_at(figure, steps));
        set_playing(figure, None);
        if first == middle && middle == last {
            return Err("This plot does not change along the run. Save it as a PNG.");
        }
        let frames = samples.map(|steps| pixels_at(&mut print, figure, steps));
        let frames: Vec<_> = frames.into_iter().collect::<Option<_>>().ok_or(FAILED)?;
        let samples = Vec::from_iter(frames.iter().flat_map(|it| &it.1).copied());
        let reel = Reel::new(frames[0].0, &samples).ok_or(FAILED)?;
        Ok(Self { print, reel, moments, taken: 0 })
    }
}

/// The frame's size, and its pixels.
fn pixels_at(print: &mut Print, figure: &mut Figure, steps: f64) -> Option<([u32; 2], Vec<Pixel>)> {
    let size = print.surface.size;
    let ratio = (2.0 * WIDTH / size.x.max(size.y)).round().clamp(2.0, 6.0) / 2.0;
    set_playing(figure, Some(steps));
    // A network's plot names its own step.
    print.step = has_landscape(figure).then_some(steps as usize);
    let context = print.flattened(figure, ratio);
    set_playing(figure, None);
    let size = context.as_ref()?.canvas().map(|it| [it.width(), it.height()])?;
    let image = context?.get_image_data(0.0, 0.0, size[0].into(), size[1].into()).ok()?;
    Some((size, image.data().as_chunks().0.into()))
}
