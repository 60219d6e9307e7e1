// pub enum Fishing(luck: i32, open_water: bool) {
//     Treasure: (5 + 2 * luck) if open_water,
//     Fish(1..=(1 + luck)): 85,
// }

#[derive(::core::cmp::PartialEq)]
/**A roll picks one of these entries.

| Entry | Odds | Gives |
|---|---|---|
| Treasure | a weight of `(5 + 2 * luck)` if `open_water` |  |
| Fish | a weight of 85 | a stack of `1` to `(1 + luck)` |
*/
pub enum Fishing {
    ///Odds: a weight of `(5 + 2 * luck)` if `open_water`.
    Treasure,
    ///Odds: a weight of 85. Gives a stack of `1` to `(1 + luck)`.
    Fish(::core::primitive::u32),
}
///The entries of Fishing, without what they hold. They sort in source order.
#[derive(
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd,
    ::core::cmp::Ord,
    ::core::hash::Hash
)]
pub enum FishingEntry {
    ///Treasure
    Treasure,
    ///Fish
    Fish,
}
const _: () = {
    use loot_table::__private as __loot;
    static __LOOT_PLAN: __loot::Plan<'static> = {
        static __BYTES: [::core::primitive::u8; 318usize] = *b"..";
        __loot::Plan {
            bytes: &__BYTES,
            names: &["Treasure", "Fish", "Fishing", "luck", "open_water"],
        }
    };
    static __LOOT_SOURCE: __loot::Source<'static, &'static ::core::primitive::str> = __loot::Source::of_names(
        __LOOT_PLAN,
    );
    #[automatically_derived]
    impl __loot::Clone for Fishing {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl __loot::Copy for Fishing {}
    impl __loot::Eq for Fishing {}
    impl __loot::Variants for Fishing {
        #[inline]
        fn names() -> __loot::Names {
            __loot::Names {
                plan: &__LOOT_PLAN,
                table: 0,
                variants: b"..",
                idents: "TreasureFish",
            }
        }
        #[inline]
        fn split(&self) -> (__loot::usize, __loot::u32) {
            (
                match *self {
                    Fishing::Treasure { .. } => 0,
                    Fishing::Fish { .. } => 1,
                },
                match *self {
                    Fishing::Fish(__held) => __held,
                    _ => 0,
                },
            )
        }
    }
    impl __loot::fmt::Debug for Fishing {
        fn fmt(&self, f: &mut __loot::fmt::Formatter<'_>) -> __loot::fmt::Result {
            __loot::debug(self, f)
        }
    }
    impl __loot::Hash for Fishing {
        fn hash<__H: __loot::Hasher>(&self, hasher: &mut __H) {
            __loot::hash(self, hasher)
        }
    }
    impl __loot::Slots for Fishing {
        const BLANK: Self = Self::Treasure;
        const SIZE: __loot::Size = __loot::Size::of(1, 1);
    }
    impl __loot::Parts<&'static ::core::primitive::str> for Fishing {
        #[inline]
        fn visit(
            &self,
            __visitor: &mut impl __loot::Visitor<&'static ::core::primitive::str>,
        ) {
            __loot::visit_leaf(self, __visitor, __LOOT_PLAN)
        }
    }
    impl Fishing {
        /// The `(item, quantity)` pairs that this holds, in declaration order.
        #[inline]
        pub fn items(&self) -> __loot::Items<Self, &'static ::core::primitive::str> {
            __loot::Items::new(*self)
        }
        /// Rolls the table. It never allocates or fails.
        #[inline]
        pub fn roll(
            rng: &mut (impl __loot::Generator + ?__loot::Sized),
            luck: i32,
            open_water: bool,
        ) -> Self {
            __loot_roll_0(rng, &[luck as __loot::i64, open_water as __loot::i64])
        }
        /// The table as a value, to store or to roll with a filter.
        pub const fn table() -> __loot::Table<'static, &'static ::core::primitive::str> {
            __LOOT_SOURCE.table(0)
        }
        /// Which entry this is, without what it holds.
        #[inline]
        pub fn entry(&self) -> FishingEntry {
            FishingEntry::ALL[__loot::Variants::split(self).0]
        }
    }
    impl __loot::Handle<&'static ::core::primitive::str> for Fishing {
        const HANDLE: __loot::Table<'static, &'static ::core::primitive::str> = Fishing::table();
    }
    #[automatically_derived]
    impl __loot::Clone for FishingEntry {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl __loot::Copy for FishingEntry {}
    impl __loot::Eq for FishingEntry {}
    impl FishingEntry {
        /// Every entry, in source order.
        pub const ALL: [Self; 2usize] = [FishingEntry::Treasure, FishingEntry::Fish];
        /// The entry's name as it was written.
        #[inline]
        pub fn name(self) -> &'static __loot::str {
            <Fishing as __loot::Variants>::names().written(self as __loot::usize)
        }
    }
    impl __loot::FromStr for FishingEntry {
        type Err = __loot::UnknownName;
        fn from_str(name: &__loot::str) -> __loot::Result<Self, __loot::UnknownName> {
            <Fishing as __loot::Variants>::names().parse(&Self::ALL, name)
        }
    }
    impl __loot::fmt::Debug for FishingEntry {
        fn fmt(&self, f: &mut __loot::fmt::Formatter<'_>) -> __loot::fmt::Result {
            f.write_str(
                <Fishing as __loot::Variants>::names().ident(*self as __loot::usize),
            )
        }
    }
    __loot::save_entry!(FishingEntry);
    _ = Fishing::entry;
    #[inline]
    fn __loot_roll_0<__R: __loot::Rng + ?__loot::Sized>(
        __rng: &mut __R,
        __args: &[__loot::i64; 2usize],
    ) -> Fishing {
        let __args = &[__args[0usize] as __loot::i32 as __loot::i64, __args[1usize]];
        let __picked = __loot::Picked {
            outcome: __loot::pick_from(
                __rng,
                [],
                [
                    if __args[1usize] != 0 {
                        __loot::scaled_weight(
                            __loot::Op::Add
                                .apply(
                                    5i64,
                                    __loot::Op::Multiply.apply(2i64, __args[0usize]),
                                ),
                            1,
                        )
                    } else {
                        0
                    },
                    85,
                ],
                0,
            ),
            quantity: 0,
        };
        __loot_build_0(__rng, __picked, __args)
    }
    #[inline]
    fn __loot_build_0<__R: __loot::Rng + ?__loot::Sized>(
        __rng: &mut __R,
        __picked: __loot::Picked,
        __args: &[__loot::i64; 2usize],
    ) -> Fishing {
        let __args = &[__args[0usize] as __loot::i32 as __loot::i64, __args[1usize]];
        match __picked.outcome {
            1 => {
                Fishing::Fish(
                    __loot::between(
                        __rng,
                        __loot::clamped_range(
                            1i64,
                            __loot::Op::Add.apply(1i64, __args[0usize]),
                        ),
                    ),
                )
            }
            _ => {
                static __VALUES: [Fishing; 2usize] = [
                    Fishing::Treasure,
                    __loot::Slots::BLANK,
                ];
                __VALUES[__picked.outcome as __loot::usize]
            }
        }
    }
};
