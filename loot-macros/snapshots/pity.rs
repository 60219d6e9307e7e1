// pub pity Luck;
// pub enum Banner {
//     #[pity(from = 74, step = 6%, by = 90)]
//     FiveStar: 0.6%,
//     ThreeStar: rest,
// }

#[derive(::core::cmp::PartialEq)]
/**A roll picks one of these entries.

| Entry | Odds | Gives |
|---|---|---|
| FiveStar | 0.6% (3/500) before pity, gaining 6% a roll from roll 74, certain on roll 90 |  |
| ThreeStar | 99.4% (497/500) before the pity of other entries |  |
*/
pub enum Banner {
    ///Odds: 0.6% (3/500) before pity, gaining 6% a roll from roll 74, certain on roll 90.
    FiveStar,
    ///Odds: 99.4% (497/500) before the pity of other entries.
    ThreeStar,
}
///The entries of Banner, without what they hold. They sort in source order.
#[derive(::core::cmp::PartialEq)]
pub enum BannerEntry {
    ///FiveStar
    FiveStar,
    ///ThreeStar
    ThreeStar,
}
#[derive(
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::Eq,
    ::core::hash::Hash
)]
/**One player's pity counters. Each counts the misses since its entry's last hit.

- Banner\.FiveStar*/
pub struct Luck([::core::primitive::u32; 1usize]);
const _: () = {
    use loot_table::__private as __loot;
    static __LOOT_PLAN: __loot::Plan<'static> = {
        static __BYTES: [::core::primitive::u8; 704usize] = *b"..";
        __loot::Plan {
            bytes: &__BYTES,
            names: &["FiveStar", "ThreeStar", "Banner.FiveStar", "Banner"],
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
    impl __loot::Variants for Banner {
        type Home = __LootHome;
        #[inline(always)]
        fn split(&self) -> (__loot::usize, __loot::u32) {
            (*self as __loot::usize, 0)
        }
    }
    impl __loot::Slots for Banner {
        const FACTS: &'static [__loot::u8] = b"..";
        const BLANK: Self = Self::FiveStar;
    }
    impl __loot::Parts<&'static __loot::str> for Banner {
        #[inline(always)]
        fn visit(&self, __visitor: &mut impl __loot::Visitor<&'static __loot::str>) {
            __loot::visit_leaf(__visitor, self, __LOOT_PLAN)
        }
    }
    impl Banner {
        /// The `(item, quantity)` pairs that this holds, in declaration order.
        #[inline]
        pub fn items(&self) -> __loot::Items<Self, &'static __loot::str> {
            __loot::items(self)
        }
        /// Rolls the table, and moves the counters in `pity`. It never allocates or fails.
        #[inline]
        pub fn roll(
            rng: &mut (impl __loot::Generator + ?__loot::Sized),
            pity: &mut Luck,
        ) -> Self {
            __loot_roll_0(rng, &mut pity.0)
        }
        /// Rolls the table at its written odds.
        #[inline]
        pub fn roll_without_pity(
            rng: &mut (impl __loot::Generator + ?__loot::Sized),
        ) -> Self {
            __loot_roll_0(rng, &mut [])
        }
        /// The table as a value, to store or to roll with a filter.
        #[inline]
        pub const fn table() -> __loot::Table<'static, &'static __loot::str> {
            __loot_table(0)
        }
        /// Which entry this is, without what it holds.
        #[inline]
        pub fn entry(&self) -> BannerEntry {
            __loot::entry(self, &BannerEntry::ALL)
        }
    }
    impl __loot::Handle<&'static __loot::str> for Banner {
        type Origin = __LootHome;
    }
    impl BannerEntry {
        /// Every entry, in source order.
        pub const ALL: [Self; 2usize] = [BannerEntry::FiveStar, BannerEntry::ThreeStar];
        /// The entry's name as it was written.
        #[inline]
        pub fn name(self) -> &'static __loot::str {
            __loot::entry_name::<Banner>(self as __loot::usize)
        }
    }
    _ = Banner::entry;
    __loot::standard_impls! {
        all[Banner BannerEntry] structs[] enums[Banner] entries[BannerEntry of Banner]
    }
    #[inline(always)]
    fn __loot_roll_0<__R: __loot::Rng + ?__loot::Sized>(
        __rng: &mut __R,
        __pity: &mut [__loot::u32],
    ) -> Banner {
        let __picked = if __pity.is_empty() {
            __loot::sample(__rng, &__LOOT_PLAN, 252, 2)
        } else {
            match __loot::claim(__rng, &__LOOT_PLAN, 591u32, __pity) {
                __loot::Some(__claimed) => {
                    __loot::Picked {
                        outcome: __claimed,
                        quantity: 0,
                    }
                }
                __loot::None => {
                    return {
                        __loot::Rng::next_u32(__rng);
                        Banner::ThreeStar
                    };
                }
            }
        };
        __loot_build_0(__rng, __picked, __pity)
    }
    #[inline(always)]
    fn __loot_build_0<__R: __loot::Rng + ?__loot::Sized>(
        __rng: &mut __R,
        __picked: __loot::Picked,
        __pity: &mut [__loot::u32],
    ) -> Banner {
        __loot::look_up(&[Banner::FiveStar, Banner::ThreeStar], __picked)
    }
    impl Luck {
        /// The misses on the counter with this name, or `None` if there is no such counter.
        pub fn get(
            &self,
            counter: &::core::primitive::str,
        ) -> ::core::option::Option<::core::primitive::u32> {
            __loot::DeclaredPity::count(self, counter)
        }
        /// Sets the misses on the counter with this name.
        ///
        /// # Errors
        ///
        /// If there is no such counter.
        pub fn set(
            &mut self,
            counter: &::core::primitive::str,
            misses: ::core::primitive::u32,
        ) -> ::core::result::Result<(), __loot::UnknownName> {
            __loot::DeclaredPity::set_count(self, counter, misses)
        }
        /// Every counter's name and misses, sorted by name.
        pub fn counters(
            &self,
        ) -> impl ::core::iter::Iterator<
            Item = (&'static ::core::primitive::str, ::core::primitive::u32),
        > {
            __loot::DeclaredPity::named_counts(self)
        }
    }
    impl ::core::default::Default for Luck {
        fn default() -> Self {
            Self([0; 1usize])
        }
    }
    impl ::core::fmt::Debug for Luck {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            __loot::DeclaredPity::debug(self, f)
        }
    }
    impl __loot::DeclaredPity for Luck {
        const TYPE: &'static ::core::primitive::str = "Luck";
        const NAMES: &'static [&'static ::core::primitive::str] = &["Banner.FiveStar"];
        fn counts(&self) -> &[::core::primitive::u32] {
            &self.0
        }
        fn counts_mut(&mut self) -> &mut [::core::primitive::u32] {
            &mut self.0
        }
    }
    impl __loot::PityState for Luck {
        fn misses(
            &self,
            counter: &::core::primitive::str,
        ) -> ::core::option::Option<::core::primitive::u32> {
            Self::get(self, counter)
        }
        fn set_misses(
            &mut self,
            counter: &::core::primitive::str,
            misses: ::core::primitive::u32,
        ) {
            _ = Self::set(self, counter, misses);
        }
        fn __count_mut(
            &mut self,
            number: ::core::primitive::u32,
            counter: &'static ::core::primitive::str,
        ) -> ::core::option::Option<&mut ::core::primitive::u32> {
            __loot::DeclaredPity::numbered(self, number, counter)
        }
    }
    __loot::save_pity!(Luck);
};
