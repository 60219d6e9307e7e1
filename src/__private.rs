//! What generated code names. None of it is a promise: do not use it.

// Short paths to these save rustc time in a large game.
pub use core::hash::Hasher;
pub use core::prelude::v1::{Clone, Copy, Default, Eq, None, Option, Result, Sized, Some};
pub use core::primitive::{bool, i8, i16, i32, i64, str, u8, u16, u32, usize};
pub use core::{fmt, hash::Hash, str::FromStr};

pub use loot_macros::{include_tables, loot_table};
pub use loot_runtime::UnknownName;
pub use loot_runtime::handle::{Source, Table};
pub use loot_runtime::pick::scaled_weight;
pub use loot_runtime::pity::{DeclaredPity, PityState};
pub use loot_runtime::plan::{Op, Plan, UNTESTED_VARIANT, place_in_list, within};
pub use loot_runtime::sample::alias::Alias;
pub use loot_runtime::sample::{
    Ends, Ratio, between, binomial, clamped, clamped_range, dice, uniform,
};
pub use loot_runtime::typed::glue::{
    Picked, UniqueRow, first, open_gates, pick, pick_from, picked, repeat, sample, unique,
    unique_by_weight,
};
pub use loot_runtime::typed::links::{Callee, by_names, stand_in};
pub use loot_runtime::typed::traits::Generator;
pub use loot_runtime::typed::variants::{
    Names, Nested, Variants, debug, equals, hash, nested, visit_leaf,
};
pub use loot_runtime::typed::{
    Drops, Handle, ItemType, Items, Kept, Parts, Roller, Setting, Size, Slots, Tunable, Visitor,
    Weights, capped, fill, source, visit_names, visit_stack,
};
pub use rand::Rng;
#[cfg(feature = "serde")]
pub use {loot_runtime::pity::save as pity_save, loot_runtime::typed::save, serde};

pub use crate::distribution::{TableDistribution, distribution};
pub use crate::tables::{Tables, baked};
pub use crate::{__save_entry as save_entry, __save_pity as save_pity};

// The procedural macro always calls these, so its output does not depend on a feature.

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __save_impls {
    ($type:ty, |$value:ident, $to:ident| $serialize:expr, $deserialize:path) => {
        impl $crate::__private::serde::Serialize for $type {
            fn serialize<__S: $crate::__private::serde::Serializer>(
                &self,
                $to: __S,
            ) -> ::core::result::Result<__S::Ok, __S::Error> {
                let $value = self;
                $serialize
            }
        }

        impl<'de> $crate::__private::serde::Deserialize<'de> for $type {
            fn deserialize<__D: $crate::__private::serde::Deserializer<'de>>(
                from: __D,
            ) -> ::core::result::Result<Self, __D::Error> {
                $deserialize(from)
            }
        }
    };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __save_impls {
    ($($unused:tt)*) => {};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __save_entry {
    ($type:ty) => {
        $crate::__save_impls!(
            $type,
            |entry, to| to.serialize_str(entry.name()),
            $crate::__private::save::deserialize_entry
        );
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __save_pity {
    ($type:ty) => {
        $crate::__save_impls!(
            $type,
            |state, to| $crate::__private::pity_save::serialize(
                $crate::__private::DeclaredPity::named_counts(state),
                to
            ),
            $crate::__private::pity_save::deserialize
        );
    };
}
