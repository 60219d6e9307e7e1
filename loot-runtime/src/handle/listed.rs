//! Items that were made at run time.

use alloc::vec::Vec;
use core::any::Any;
use core::fmt;
use core::panic::AssertUnwindSafe;

use super::ItemList;

/// The item of each name id that has one. Only ever cloned from, so a panic cannot break it.
type ById<I> = AssertUnwindSafe<Vec<Option<I>>>;

/// The items of one plan.
pub struct Listed<I> {
    list: ItemList<I, ById<I>>,
    /// This keeps the bounds of [`new`](Self::new) off every type that holds a list.
    erase: fn(&Self) -> &ItemList<I>,
}

impl<I> Listed<I> {
    /// Takes the items by the ids of their names.
    pub fn new(items: Vec<Option<I>>) -> Self
    where
        I: Clone + Sync + 'static,
    {
        let item = |items: &dyn Any, name: u32| {
            let items = items.downcast_ref::<ById<I>>();
            items.and_then(|items| items[name as usize].clone()).expect("every item was looked up")
        };
        Self { list: ItemList { item, items: AssertUnwindSafe(items) }, erase: |items| &items.list }
    }

    /// The item with this id, which has one.
    #[inline(always)]
    pub fn get(&self, name: u32) -> &I {
        self.list.items[name as usize].as_ref().expect("every item was looked up")
    }

    /// The list, as a handle borrows it.
    pub fn erased(&self) -> &ItemList<I> {
        (self.erase)(self)
    }
}

impl<I: Clone> Clone for Listed<I> {
    fn clone(&self) -> Self {
        let items = AssertUnwindSafe(self.list.items.0.clone());
        Self { list: ItemList { item: self.list.item, items }, erase: self.erase }
    }
}

impl<I> fmt::Debug for Listed<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listed").finish_non_exhaustive()
    }
}
