//! The keys that every scene has: its format, the instruments that it shows, and its locks.

use crate::values::{self, quoted};
use crate::{Key, Phase, Refusal, Scene, link};

/// Puts each name that `find` knows in `list`, even where another name is refused.
fn read_names<T: PartialEq>(
    list: &mut Vec<T>,
    text: &str,
    find: &dyn Fn(&str) -> Option<T>,
    refuse: fn(String) -> String,
) -> Result<(), Refusal> {
    list.clear();
    let mut unknown = None;
    for name in values::words(text) {
        match find(&name) {
            Some(item) if list.contains(&item) => {}
            Some(item) => list.push(item),
            None => _ = unknown.get_or_insert(name),
        }
    }
    unknown.map_or(Ok(()), |name| Err(refuse(quoted(&name)).into()))
}

fn read_instruments(scene: &mut Scene, text: &str, is_hidden: bool) -> Result<(), Refusal> {
    let all = scene.instruments();
    let find = |name: &str| all.iter().copied().find(|instrument| instrument.name == name);
    let list = if is_hidden { &mut scene.hide } else { &mut scene.show };
    read_names(list, text, &find, |name| format!("There is no instrument called {name}."))
}

fn read_lock(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let all: Vec<&Key> = scene.keys().collect();
    let find = |name: &str| all.iter().copied().find(|key| key.name == name);
    read_names(&mut scene.lock, text, &find, |name| {
        format!("There is no key called {name} to lock.")
    })
}

pub static VERSION: Key = Key::new(
    "v",
    Phase::First,
    |_, text| Ok(link::check_version(text)?),
    |_| Some(link::VERSION.into()),
);
pub static SHOW: Key = Key::new(
    "show",
    Phase::View,
    |scene, text| read_instruments(scene, text, false),
    |scene| values::listed(scene.show.iter().map(|it| it.name)),
);
pub static HIDE: Key = Key::new(
    "hide",
    Phase::View,
    |scene, text| read_instruments(scene, text, true),
    |scene| values::listed(scene.hide.iter().map(|it| it.name)),
);
pub static LOCK: Key = Key::new("lock", Phase::View, read_lock, |scene| {
    values::listed(scene.lock.iter().map(|key| key.name))
});
