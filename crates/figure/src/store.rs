//! One value of each type. A topic keeps its data in types of its own, so the framework can hold
//! them without naming any. A value that was never set is its type's default.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Default)]
pub(crate) struct Store(Vec<(TypeId, Rc<dyn Any>)>);

fn new<T: Any + Default>() -> Rc<dyn Any> {
    Rc::new(T::default())
}

/// Each type's default is made once, and lasts for good.
fn default_of(id: TypeId, make: fn() -> Rc<dyn Any>) -> &'static dyn Any {
    thread_local!(static DEFAULTS: RefCell<Vec<&'static dyn Any>> = RefCell::default());
    let known = DEFAULTS.with_borrow(|all| all.iter().copied().find(|&it| it.type_id() == id));
    known.unwrap_or_else(|| {
        let default: &'static dyn Any = &**Box::leak(Box::new(make()));
        DEFAULTS.with_borrow_mut(|all| all.push(default));
        default
    })
}

impl Store {
    fn find(&self, id: TypeId, make: fn() -> Rc<dyn Any>) -> &dyn Any {
        self.0.iter().find(|entry| entry.0 == id).map_or_else(|| default_of(id, make), |it| &*it.1)
    }

    fn slot(&mut self, id: TypeId, make: fn() -> Rc<dyn Any>) -> &mut Rc<dyn Any> {
        let index = self.0.iter().position(|entry| entry.0 == id).unwrap_or_else(|| {
            self.0.push((id, make()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    pub fn get<T: Any + Default>(&self) -> &T {
        self.find(TypeId::of::<T>(), new::<T>).downcast_ref().expect("it is filed by its type")
    }

    /// `copy` is called if another store shares the value.
    fn get_mut<T: Any + Default>(&mut self, copy: fn(&T) -> T) -> &mut T {
        let slot = self.slot(TypeId::of::<T>(), new::<T>);
        if Rc::strong_count(slot) > 1
            && let Some(shared) = slot.downcast_ref()
        {
            *slot = Rc::new(copy(shared));
        }
        Rc::get_mut(slot).and_then(|it| it.downcast_mut()).expect("it is filed by its type")
    }

    pub fn shares_all_with(&self, other: &Self) -> bool {
        self.0.len() == other.0.len()
            && self.0.iter().zip(&other.0).all(|(a, b)| Rc::ptr_eq(&a.1, &b.1))
    }

    pub fn edit<T: Any + Default + Clone>(&mut self) -> &mut T {
        self.get_mut(T::clone)
    }
}

/// What instruments remember that is no part of the scene, such as a point that is selected.
#[derive(Default)]
pub struct States(Store);

impl States {
    pub fn get<T: Any + Default>(&self) -> &T {
        self.0.get()
    }

    pub fn edit<T: Any + Default>(&mut self) -> &mut T {
        self.0.get_mut(|_| unreachable!("states are never cloned"))
    }
}
