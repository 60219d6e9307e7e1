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
#[derive(::core::cmp::PartialEq)]
pub enum FishingEntry {
    ///Treasure
    Treasure,
    ///Fish
    Fish,
}
const _: () = {
    use loot_table::__private as __loot;
    static __LOOT_PLAN: __loot::Plan<'static> = {
        static __BYTES: [::core::primitive::u8; 329usize] = *b"..";
        __loot::Plan {
            bytes: &__BYTES,
            names: &["Treasure", "Fish", "Fishing", "luck", "open_water"],
        }
    };
    pub struct __LootHome;
    impl __loot::Origin<&'static __loot::str> for __LootHome {
        const SOURCE: __loot::Source<'static, &'static __loot::str> = __loot::Source::of_names(
            __LOOT_PLAN,
        );
    }
    #[inline]
    const fn __loot_table(
        __index: __loot::u32,
    ) -> __loot::Table<'static, &'static __loot::str> {
        <__LootHome as __loot::Origin<&'static __loot::str>>::SOURCE.table(__index)
    }
    impl __loot::Home for __LootHome {
        const PLAN: &'static __loot::Plan<'static> = &__LOOT_PLAN;
    }
    impl __loot::Variants for Fishing {
        type Home = __LootHome;
        #[inline(always)]
        fn split(&self) -> (__loot::usize, __loot::u32) {
            (
                match *self {
                    Fishing::Treasure => 0,
                    Fishing::Fish { .. } => 1,
                },
                match *self {
                    Fishing::Fish(__held) => __held,
                    _ => 0,
                },
            )
        }
    }
    impl __loot::Slots for Fishing {
        const FACTS: &'static [__loot::u8] = b"..";
        const BLANK: Self = Self::Treasure;
    }
    impl __loot::Parts<&'static __loot::str> for Fishing {
        #[inline(always)]
        fn visit(&self, __visitor: &mut impl __loot::Visitor<&'static __loot::str>) {
            __loot::visit_leaf(__visitor, self, __LOOT_PLAN)
        }
    }
    impl Fishing {
        /// The `(item, quantity)` pairs that this holds, in declaration order.
        #[inline]
        pub fn items(&self) -> __loot::Items<Self, &'static __loot::str> {
            __loot::items(self)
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
        #[inline]
        pub const fn table() -> __loot::Table<'static, &'static __loot::str> {
            __loot_table(0)
        }
        /// Which entry this is, without what it holds.
        #[inline]
        pub fn entry(&self) -> FishingEntry {
            __loot::entry(self, &FishingEntry::ALL)
        }
    }
    impl __loot::Handle<&'static __loot::str> for Fishing {
        type Origin = __LootHome;
    }
    impl FishingEntry {
        /// Every entry, in source order.
        pub const ALL: [Self; 2usize] = [FishingEntry::Treasure, FishingEntry::Fish];
        /// The entry's name as it was written.
        #[inline]
        pub fn name(self) -> &'static __loot::str {
            __loot::entry_name::<Fishing>(self as __loot::usize)
        }
    }
    _ = Fishing::entry;
    __loot::standard_impls! {
        all[Fishing FishingEntry] structs[] enums[Fishing] entries[FishingEntry of
        Fishing]
    }
    #[inline(always)]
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
    #[inline(always)]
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
            _ => __loot::look_up(&[Fishing::Treasure], __picked),
        }
    }
};
