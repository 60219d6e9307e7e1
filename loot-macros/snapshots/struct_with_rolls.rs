// pub struct Dragon {
//     Gold(100..=250),
//     Gems[1..=3] => table!<Ruby: 1, Opal: 2>,
//     Pet: 1/5000,
// }

#[derive(::core::cmp::PartialEq)]
/**A roll rolls each of these entries.

| Entry | Odds | Gives |
|---|---|---|
| Gold | always | a stack of 100 to 250 |
| Gems | always | 1 to 3 rolls of Dragon\.Gems |
| Pet | 0.02% (1/5000) |  |
*/
pub struct Dragon {
    ///Odds: always. Gives a stack of 100 to 250.
    pub gold: ::core::primitive::u32,
    ///Odds: always. Gives 1 to 3 rolls of Dragon\.Gems.
    pub gems: DragonGemsDrops,
    ///Odds: 0.02% (1/5000).
    pub pet: ::core::primitive::bool,
}
///The results of Dragon\.Gems.
pub type DragonGemsDrops = loot_table::__private::Drops<DragonGems, 3>;
#[derive(::core::cmp::PartialEq)]
/**A roll picks one of these entries.

| Entry | Odds | Gives |
|---|---|---|
| Ruby | 33.33% (1/3) |  |
| Opal | 66.67% (2/3) |  |
*/
pub enum DragonGems {
    ///Odds: 33.33% (1/3).
    Ruby,
    ///Odds: 66.67% (2/3).
    Opal,
}
const _: () = {
    use loot_table::__private as __loot;
    static __LOOT_PLAN: __loot::Plan<'static> = {
        static __BYTES: [::core::primitive::u8; 604usize] = *b"..";
        __loot::Plan {
            bytes: &__BYTES,
            names: &["Gold", "Gems", "Pet", "Dragon", "Ruby", "Opal"],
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
    impl __loot::Slots for Dragon {
        const FACTS: &'static [__loot::u8] = b"..";
        const BLANK: Self = Self {
            gold: 0,
            gems: __loot::Slots::BLANK,
            pet: false,
        };
    }
    impl __loot::Parts<&'static __loot::str> for Dragon {
        #[inline(always)]
        fn visit(&self, __visitor: &mut impl __loot::Visitor<&'static __loot::str>) {
            __loot::visit_leaves(__visitor, (self.gold,), [0u32], __LOOT_PLAN);
            __loot::visit_part(__visitor, &self.gems);
            __loot::visit_leaves(__visitor, (self.pet,), [2u32], __LOOT_PLAN);
        }
    }
    impl Dragon {
        /// The `(item, quantity)` pairs that this holds, in declaration order.
        #[inline]
        pub fn items(&self) -> __loot::Items<Self, &'static __loot::str> {
            __loot::items(self)
        }
        /// Rolls the table. It never allocates or fails.
        #[inline]
        pub fn roll(rng: &mut (impl __loot::Generator + ?__loot::Sized)) -> Self {
            __loot::Roller::rolled(rng)
        }
        /// The table as a `rand` distribution, which gives the same drops as `roll`.
        #[inline]
        pub fn distribution() -> __loot::TableDistribution<Self> {
            __loot::distribution()
        }
        /// Rolls into every slot, with a sequence of its own. For one pick it is faster than a loop of rolls.
        #[inline]
        pub fn fill(
            rng: &mut (impl __loot::Generator + ?__loot::Sized),
            slots: &mut [Self],
        ) {
            __loot::fill(rng, slots)
        }
        /// The table as a value, to store or to roll with a filter.
        #[inline]
        pub const fn table() -> __loot::Table<'static, &'static __loot::str> {
            __loot_table(0)
        }
    }
    impl __loot::Handle<&'static __loot::str> for Dragon {
        type Origin = __LootHome;
    }
    impl __loot::Variants for DragonGems {
        type Home = __LootHome;
        #[inline(always)]
        fn split(&self) -> (__loot::usize, __loot::u32) {
            (*self as __loot::usize, 0)
        }
    }
    impl __loot::Slots for DragonGems {
        const FACTS: &'static [__loot::u8] = b"..";
        const BLANK: Self = Self::Ruby;
    }
    impl __loot::Parts<&'static __loot::str> for DragonGems {
        #[inline(always)]
        fn visit(&self, __visitor: &mut impl __loot::Visitor<&'static __loot::str>) {
            __loot::visit_leaf(__visitor, self, __LOOT_PLAN)
        }
    }
    impl DragonGems {
        /// The `(item, quantity)` pairs that this holds, in declaration order.
        #[inline]
        pub fn items(&self) -> __loot::Items<Self, &'static __loot::str> {
            __loot::items(self)
        }
    }
    __loot::standard_impls! {
        all[Dragon DragonGems] structs[Dragon] enums[DragonGems] entries[]
    }
    impl __loot::Roller for Dragon {
        #[inline(always)]
        fn rolled<__R: __loot::Rng + ?__loot::Sized>(__rng: &mut __R) -> Dragon {
            Dragon {
                gold: __loot::range(__rng, 100, 250),
                gems: __loot::repeat(__loot::range(__rng, 1, 3), __rng, __loot_roll_1),
                pet: __loot::happens(__rng, 1, 5000),
            }
        }
    }
    #[inline(always)]
    fn __loot_roll_1<__R: __loot::Rng + ?__loot::Sized>(__rng: &mut __R) -> DragonGems {
        static __ALIAS: __loot::Alias<DragonGems, 2usize> = __loot::Alias([
            (1431655765, [DragonGems::Ruby, DragonGems::Opal]),
            (2147483648, [DragonGems::Opal, DragonGems::Opal]),
        ]);
        __ALIAS.sample(__rng, &__LOOT_PLAN, 504u32)
    }
};
