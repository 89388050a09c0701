//! Keeps the last result of each computation, so that a control recomputes only what it changes.
//! Slow work is reached only through its key, so nothing stale is ever finished.

use crate::Figure;
use std::any::Any;
use std::cell::RefCell;
use std::panic::Location;
use std::rc::Rc;

/// In a key, stands for this very allocation. It is held, so no later one can take its address.
pub struct Same<T: ?Sized>(pub Rc<T>);

impl<T: ?Sized> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: ?Sized> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Default)]
pub(crate) struct Memo(RefCell<Vec<Entry>>);

/// The place in the source that asks, and which of its results it asks for.
type Slot = (usize, &'static Location<'static>);

struct Entry {
    slot: Slot,
    key: Box<dyn Any>,
    value: Rc<dyn Any>,
}

impl Memo {
    fn get(
        &self,
        slot: Slot,
        key: Box<dyn Any>,
        are_equal: fn(&dyn Any, &dyn Any) -> bool,
        make: &dyn Fn() -> Rc<dyn Any>,
    ) -> Rc<dyn Any> {
        let is_current = |entry: &&Entry| entry.slot == slot && are_equal(&*entry.key, &*key);
        if let Some(entry) = self.0.borrow().iter().find(is_current) {
            return entry.value.clone();
        }
        // `make` may itself ask for other entries, so nothing is borrowed while it runs.
        let value = make();
        let mut entries = self.0.borrow_mut();
        entries.retain(|entry| entry.slot != slot);
        entries.push(Entry { slot, key, value: value.clone() });
        value
    }
}

impl Figure {
    /// `make`'s result, kept until `key` changes. The key must hold all that `make` reads. Each
    /// place in the source that calls this keeps one result.
    #[track_caller]
    pub fn remember<K: PartialEq + Any, T: Any>(&self, key: K, make: &dyn Fn() -> T) -> Rc<T> {
        self.remember_nth(0, key, make)
    }

    /// For a place that keeps several results.
    #[track_caller]
    pub fn remember_nth<K: PartialEq + Any, T: Any>(
        &self,
        nth: usize,
        key: K,
        make: &dyn Fn() -> T,
    ) -> Rc<T> {
        let are_equal = |a: &dyn Any, b: &dyn Any| a.downcast_ref::<K>() == b.downcast_ref();
        let slot = (nth, Location::caller());
        let value = self.memo.get(slot, Box::new(key), are_equal, &|| Rc::new(make()));
        value.downcast().unwrap_or_else(|_| unreachable!("a place asks for one type"))
    }
}
