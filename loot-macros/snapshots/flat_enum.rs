// pub enum Gem { Ruby: 1, Opal: 2, Nothing: 5 }

#[derive(::core::cmp::PartialEq)]
/**A roll picks one of these entries.

| Entry | Odds | Gives |
|---|---|---|
| Ruby | 12.5% (1/8) |  |
| Opal | 25% (1/4) |  |
| Nothing | 62.5% (5/8) |  |
*/
pub enum Gem {
    ///Odds: 12.5% (1/8).
    Ruby,
    ///Odds: 25% (1/4).
    Opal,
    ///Odds: 62.5% (5/8).
    Nothing,
}
///The entries of Gem, without what they hold. They sort in source order.
#[derive(::core::cmp::PartialEq)]
pub enum GemEntry {
    ///Ruby
    Ruby,
    ///Opal
    Opal,
    ///Nothing
    Nothing,
}
const _: () = {
    use loot_table::__private as __loot;
    static __LOOT_PLAN: __loot::Plan<'static> = {
        static __BYTES: [::core::primitive::u8; 432usize] = *b"..";
        __loot::Plan {
            bytes: &__BYTES,
            names: &["Ruby", "Opal", "Nothing", "Gem"],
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
    impl __loot::Variants for Gem {
        type Home = __LootHome;
        #[inline(always)]
        fn split(&self) -> (__loot::usize, __loot::u32) {
            (*self as __loot::usize, 0)
        }
    }
    impl __loot::Slots for Gem {
        const FACTS: &'static [__loot::u8] = b"..";
        const BLANK: Self = Self::Ruby;
    }
    impl __loot::Parts<&'static __loot::str> for Gem {
        #[inline(always)]
        fn visit(&self, __visitor: &mut impl __loot::Visitor<&'static __loot::str>) {
            __loot::visit_leaf(__visitor, self, __LOOT_PLAN)
        }
    }
    impl Gem {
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
        /// A copy of the table's odds, to change during play.
        #[inline]
        pub fn weights() -> __loot::Weights<Self> {
            __loot::weights()
        }
        /// Which entry this is, without what it holds.
        #[inline]
        pub fn entry(&self) -> GemEntry {
            __loot::entry(self, &GemEntry::ALL)
        }
    }
    impl __loot::Handle<&'static __loot::str> for Gem {
        type Origin = __LootHome;
    }
    impl GemEntry {
        /// Every entry, in source order.
        pub const ALL: [Self; 3usize] = [
            GemEntry::Ruby,
            GemEntry::Opal,
            GemEntry::Nothing,
        ];
        /// The entry's name as it was written.
        #[inline]
        pub fn name(self) -> &'static __loot::str {
            __loot::entry_name::<Gem>(self as __loot::usize)
        }
    }
    _ = Gem::entry;
    __loot::standard_impls! {
        all[Gem GemEntry] structs[] enums[Gem] entries[GemEntry of Gem]
    }
    impl __loot::Tunable for Gem {
        type Entry = GemEntry;
        type Dimensions = __loot::Dimensions<3usize>;
        #[inline]
        fn entries() -> &'static [GemEntry] {
            &GemEntry::ALL
        }
        #[inline(always)]
        fn build<__R: __loot::Rng + ?__loot::Sized>(
            __rng: &mut __R,
            __picked: __loot::Picked,
        ) -> Gem {
            __loot::look_up(&[Gem::Ruby, Gem::Opal, Gem::Nothing], __picked)
        }
        #[inline(always)]
        fn picked<__R: __loot::Rng + ?__loot::Sized>(__rng: &mut __R) -> Gem {
            static __ALIAS: __loot::Alias<Gem, 4usize> = __loot::Alias([
                (536870912, [Gem::Ruby, Gem::Opal]),
                (1610612736, [Gem::Opal, Gem::Nothing]),
                (2147483648, [Gem::Nothing, Gem::Nothing]),
                (3221225472, [Gem::Nothing, Gem::Nothing]),
            ]);
            __ALIAS.sample(__rng, &__LOOT_PLAN, 284u32)
        }
    }
};
