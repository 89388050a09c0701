//! Keeps the last result of each computation, so that a control recomputes only what it changes.

use formula::Objective;
use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Default)]
pub struct Memo(RefCell<Vec<Entry>>);

struct Entry {
    slot: (&'static str, TypeId),
    /// Held, and not just compared, so that a later objective cannot take its address.
    objective: Rc<Objective>,
    key: Vec<u64>,
    value: Rc<dyn Any>,
}

impl Memo {
    pub fn get<T: 'static>(
        &self,
        name: &'static str,
        objective: &Rc<Objective>,
        key: &[&[f64]],
        make: &dyn Fn() -> T,
    ) -> Rc<T> {
        let value = self.get_any((name, TypeId::of::<T>()), objective, key, &|| Rc::new(make()));
        value.downcast().unwrap_or_else(|_| unreachable!("a slot holds values of one type"))
    }

    fn get_any(
        &self,
        slot: (&'static str, TypeId),
        objective: &Rc<Objective>,
        key: &[&[f64]],
        make: &dyn Fn() -> Rc<dyn Any>,
    ) -> Rc<dyn Any> {
        let key: Vec<u64> = key.iter().copied().flatten().map(|number| number.to_bits()).collect();
        let is_current =
            |it: &&Entry| it.slot == slot && Rc::ptr_eq(&it.objective, objective) && it.key == key;
        if let Some(entry) = self.0.borrow().iter().find(is_current) {
            return entry.value.clone();
        }
        // `make` may itself ask for other entries, so nothing is borrowed while it runs.
        let value = make();
        let mut entries = self.0.borrow_mut();
        entries.retain(|entry| entry.slot != slot);
        entries.push(Entry { slot, objective: objective.clone(), key, value: value.clone() });
        value
    }
}
