//! Gives each distinct name one `'static` copy.
//!
//! Loaded items are then the same type as baked ones, and stay valid in an inventory after a
//! reload. Memory grows with the distinct names of the loads that were accepted, and not with their
//! number. Tables are judged before their names come here, so a load that is refused leaves none.

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex, PoisonError};

static NAMES: LazyLock<Mutex<HashSet<&'static str>>> = LazyLock::new(Mutex::default);

pub(crate) fn all(names: &[String]) -> Vec<&'static str> {
    let mut known = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let intern = |name: &String| {
        known.get(&**name).copied().unwrap_or_else(|| {
            let copy = &*Box::leak(Box::<str>::from(&**name));
            known.insert(copy);
            copy
        })
    };
    names.iter().map(intern).collect()
}
