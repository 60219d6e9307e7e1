//! What generated code names. None of it is a promise: do not use it.

// Short paths to these save rustc time in a large game.
pub use core::hash::Hasher;
pub use core::prelude::v1::{Clone, Copy, Eq, None, Option, Ord, PartialOrd, Result, Sized, Some};
pub use core::primitive::{bool, i8, i16, i32, i64, isize, str, u8, u16, u32, usize};
pub use core::{cmp::Ordering, fmt::Debug, fmt::Formatter, fmt::Result as Formatted};
pub use core::{hash::Hash, str::FromStr};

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
    Landed, Picked, UniqueRow, claim, first, happens, look_up, open_gates, pick, pick_from, picked,
    range, range_if, repeat, sample, unique, unique_by_weight,
};
pub use loot_runtime::typed::links::{Callee, by_names, stand_in};
pub use loot_runtime::typed::traits::Generator;
pub use loot_runtime::typed::unique_items::{QuickStart, Taken, unique_items};
pub use loot_runtime::typed::variants::{
    Variants, debug, debug_entry, entry, entry_name, equals, hash, hash_entry, holder, order,
    parse_entry, partial_order, visit_leaf,
};
pub use loot_runtime::typed::{
    Dimensions, Drops, Handle, Home, ItemType, Items, Kept, Origin, Parts, Roller, Size, Slots,
    Tunable, Visitor, Weights, capped, debug_fields, fill, hash_fields, items, modified, source,
    visit_held, visit_leaves, visit_names, visit_part, visit_stack, weights,
};
pub use rand::Rng;
#[cfg(feature = "serde")]
pub use {loot_runtime::pity::save as pity_save, loot_runtime::typed::save, serde};

pub use crate::distribution::{TableDistribution, distribution};
pub use crate::tables::{Tables, baked};
pub use crate::{__save_pity as save_pity, __standard_impls as standard_impls};

/// The standard traits of an invocation's types. They are written out because that is quicker for
/// rustc than a derive, and here because it is quicker than an unoptimised procedural macro. The
/// caller has imported this module as `__loot`.
///
/// `#[inline]` keeps a library from compiling those that nothing calls.
#[doc(hidden)]
#[macro_export]
macro_rules! __standard_impls {
    (
        all [$($type:tt)*]
        structs [$($struct:tt)*]
        enums [$($enum:tt)*]
        entries [$($entry:tt of $table:tt)*]
    ) => {
        $(
            #[automatically_derived]
            impl __loot::Clone for $type {
                #[inline]
                fn clone(&self) -> Self {
                    *self
                }
            }
            impl __loot::Copy for $type {}
            impl __loot::Eq for $type {}
        )*
        $(
            impl __loot::Debug for $struct {
                #[inline]
                fn fmt(&self, f: &mut __loot::Formatter<'_>) -> __loot::Formatted {
                    __loot::debug_fields(self, f)
                }
            }
            impl __loot::Hash for $struct {
                #[inline]
                fn hash<__H: __loot::Hasher>(&self, hasher: &mut __H) {
                    __loot::hash_fields(self, hasher)
                }
            }
        )*
        $(
            impl __loot::Debug for $enum {
                #[inline]
                fn fmt(&self, f: &mut __loot::Formatter<'_>) -> __loot::Formatted {
                    __loot::debug(self, f)
                }
            }
            impl __loot::Hash for $enum {
                fn hash<__H: __loot::Hasher>(&self, hasher: &mut __H) {
                    __loot::hash(self, hasher)
                }
            }
        )*
        $(
            impl __loot::Debug for $entry {
                #[inline]
                fn fmt(&self, f: &mut __loot::Formatter<'_>) -> __loot::Formatted {
                    __loot::debug_entry::<$table>(*self as __loot::usize, f)
                }
            }
            #[automatically_derived]
            impl __loot::Hash for $entry {
                #[inline]
                fn hash<__H: __loot::Hasher>(&self, hasher: &mut __H) {
                    __loot::hash_entry(*self as __loot::isize, hasher)
                }
            }
            #[automatically_derived]
            impl __loot::PartialOrd for $entry {
                #[inline]
                fn partial_cmp(&self, other: &Self) -> __loot::Option<__loot::Ordering> {
                    __loot::partial_order(*self as __loot::usize, *other as __loot::usize)
                }
            }
            #[automatically_derived]
            impl __loot::Ord for $entry {
                #[inline]
                fn cmp(&self, other: &Self) -> __loot::Ordering {
                    __loot::order(*self as __loot::usize, *other as __loot::usize)
                }
            }
            impl __loot::FromStr for $entry {
                type Err = __loot::UnknownName;

                #[inline]
                fn from_str(name: &__loot::str) -> __loot::Result<Self, __loot::UnknownName> {
                    __loot::parse_entry::<$table, Self>(&Self::ALL, name)
                }
            }
        )*
        $crate::__save_impls!(
            [$($entry)*],
            |entry, to| to.serialize_str(entry.name()),
            $crate::__private::save::deserialize_entry
        );
    };
}

// The procedural macro always calls these, so its output does not depend on a feature.

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __save_impls {
    ([$($type:tt)*], |$value:ident, $to:ident| $serialize:expr, $deserialize:path) => {$(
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
    )*};
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __save_impls {
    ($($unused:tt)*) => {};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __save_pity {
    ($type:tt) => {
        $crate::__save_impls!(
            [$type],
            |state, to| $crate::__private::pity_save::serialize(
                $crate::__private::DeclaredPity::named_counts(state),
                to
            ),
            $crate::__private::pity_save::deserialize
        );
    };
}
