#![allow(dead_code, non_camel_case_types, unused_macros)]

macro_rules! shadow {
    ($($name:ident)*) => { $(struct $name;)* };
}
shadow!(Option Some None Result Ok Err Default Clone Copy Debug Eq PartialEq Hash Iterator Sized Rng);
shadow!(Drops Table Plan Weights FromStr R T str u64 u128 i64 usize);
macro_rules! unreachable { () => {}; }
macro_rules! assert { () => {}; }
mod core {}
mod std {}
mod rand {}
mod loot_table {}

::core::include!("../every_feature.rs");

fn main() {
    ::core::assert!(roll_everything() > 0);
}
