// pub struct Dragon {
//     Gold(100..=250),
//     Gems[1..=3] => table!<Ruby: 1, Opal: 2>,
//     Pet: 1/5000,
// }

#[derive(::core::fmt::Debug, ::core::cmp::PartialEq, ::core::hash::Hash)]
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
        static __BYTES: [::core::primitive::u8; 572usize] = *b"..";
        __loot::Plan {
            bytes: &__BYTES,
            names: &["Gold", "Gems", "Pet", "Dragon", "Ruby", "Opal"],
        }
    };
    static __LOOT_SOURCE: __loot::Source<'static, &'static ::core::primitive::str> = __loot::Source::of_names(
        __LOOT_PLAN,
    );
    #[automatically_derived]
    impl __loot::Clone for Dragon {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl __loot::Copy for Dragon {}
    impl __loot::Eq for Dragon {}
    impl __loot::Slots for Dragon {
        const BLANK: Self = Self {
            gold: 0,
            gems: __loot::Slots::BLANK,
            pet: false,
        };
        const SIZE: __loot::Size = __loot::Size::of(5, 2);
    }
    impl __loot::Parts<&'static ::core::primitive::str> for Dragon {
        #[inline]
        fn visit(
            &self,
            __visitor: &mut impl __loot::Visitor<&'static ::core::primitive::str>,
        ) {
            __visitor.leaf(self.gold, 0, __LOOT_PLAN);
            __visitor.part(&self.gems);
            __visitor.leaf(self.pet as __loot::u32, 2, __LOOT_PLAN);
        }
    }
    impl Dragon {
        /// The `(item, quantity)` pairs that this holds, in declaration order.
        #[inline]
        pub fn items(&self) -> __loot::Items<Self, &'static ::core::primitive::str> {
            __loot::Items::new(*self)
        }
        /// Rolls the table. It never allocates or fails.
        #[inline]
        pub fn roll(rng: &mut (impl __loot::Generator + ?__loot::Sized)) -> Self {
            __loot::Roller::rolled(rng)
        }
        /// The table as a value, to store or to roll with a filter.
        pub const fn table() -> __loot::Table<'static, &'static ::core::primitive::str> {
            __LOOT_SOURCE.table(0)
        }
        /// The table as a `rand` distribution, which gives the same drops as `roll`.
        pub fn distribution() -> __loot::TableDistribution<Self> {
            __loot::distribution()
        }
        /// Rolls into every slot, with a sequence of its own. For one pick it is faster than a loop of rolls.
        #[inline]
        pub fn fill(
            rng: &mut (impl __loot::Generator + ?__loot::Sized),
            slots: &mut [Self],
        ) {
            __loot::fill(rng, slots);
        }
    }
    impl __loot::Handle<&'static ::core::primitive::str> for Dragon {
        const HANDLE: __loot::Table<'static, &'static ::core::primitive::str> = Dragon::table();
    }
    #[automatically_derived]
    impl __loot::Clone for DragonGems {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl __loot::Copy for DragonGems {}
    impl __loot::Eq for DragonGems {}
    impl __loot::Variants for DragonGems {
        #[inline]
        fn names() -> __loot::Names {
            __loot::Names {
                plan: &__LOOT_PLAN,
                table: 1,
                variants: b"..",
                idents: "RubyOpal",
            }
        }
        #[inline]
        fn split(&self) -> (__loot::usize, __loot::u32) {
            (*self as __loot::usize, 0)
        }
    }
    impl __loot::fmt::Debug for DragonGems {
        fn fmt(&self, f: &mut __loot::fmt::Formatter<'_>) -> __loot::fmt::Result {
            __loot::debug(self, f)
        }
    }
    impl __loot::Hash for DragonGems {
        fn hash<__H: __loot::Hasher>(&self, hasher: &mut __H) {
            __loot::hash(self, hasher)
        }
    }
    impl __loot::Slots for DragonGems {
        const BLANK: Self = Self::Ruby;
        const SIZE: __loot::Size = __loot::Size::of(1, 1);
    }
    impl __loot::Parts<&'static ::core::primitive::str> for DragonGems {
        #[inline]
        fn visit(
            &self,
            __visitor: &mut impl __loot::Visitor<&'static ::core::primitive::str>,
        ) {
            __loot::visit_leaf(self, __visitor, __LOOT_PLAN)
        }
    }
    impl DragonGems {
        /// The `(item, quantity)` pairs that this holds, in declaration order.
        #[inline]
        pub fn items(&self) -> __loot::Items<Self, &'static ::core::primitive::str> {
            __loot::Items::new(*self)
        }
    }
    impl __loot::Roller for Dragon {
        #[inline]
        fn rolled<__R: __loot::Rng + ?__loot::Sized>(__rng: &mut __R) -> Dragon {
            Dragon {
                gold: __loot::between(
                    __rng,
                    __loot::Ends {
                        low: 100,
                        high: 250,
                    },
                ),
                gems: __loot::repeat(
                    __loot::between(__rng, __loot::Ends { low: 1, high: 3 }),
                    __rng,
                    |__rng| __loot_roll_1(__rng),
                ),
                pet: (__loot::Ratio {
                    numerator: 1,
                    denominator: 5000,
                })
                    .happens(__rng),
            }
        }
    }
    #[inline]
    fn __loot_roll_1<__R: __loot::Rng + ?__loot::Sized>(__rng: &mut __R) -> DragonGems {
        static __ALIAS: __loot::Alias<DragonGems, 2usize> = __loot::Alias([
            (1431655765, [DragonGems::Ruby, DragonGems::Opal]),
            (2147483648, [DragonGems::Opal, DragonGems::Opal]),
        ]);
        __ALIAS.sample(__rng, &__LOOT_PLAN, 472u32)
    }
    #[inline]
    fn __loot_build_1<__R: __loot::Rng + ?__loot::Sized>(
        __rng: &mut __R,
        __picked: __loot::Picked,
    ) -> DragonGems {
        {
            static __VALUES: [DragonGems; 2usize] = [DragonGems::Ruby, DragonGems::Opal];
            __VALUES[__picked.outcome as __loot::usize]
        }
    }
};
