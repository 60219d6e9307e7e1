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
#[derive(
    ::core::cmp::PartialEq,
    ::core::cmp::PartialOrd,
    ::core::cmp::Ord,
    ::core::hash::Hash
)]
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
        static __BYTES: [::core::primitive::u8; 416usize] = *b"..";
        __loot::Plan {
            bytes: &__BYTES,
            names: &["Ruby", "Opal", "Nothing", "Gem"],
        }
    };
    static __LOOT_SOURCE: __loot::Source<'static, &'static ::core::primitive::str> = __loot::Source::of_names(
        __LOOT_PLAN,
    );
    #[automatically_derived]
    impl __loot::Clone for Gem {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl __loot::Copy for Gem {}
    impl __loot::Eq for Gem {}
    impl __loot::Variants for Gem {
        #[inline]
        fn names() -> __loot::Names {
            __loot::Names {
                plan: &__LOOT_PLAN,
                table: 0,
                variants: b"..",
                idents: "RubyOpalNothing",
            }
        }
        #[inline]
        fn split(&self) -> (__loot::usize, __loot::u32) {
            (*self as __loot::usize, 0)
        }
    }
    impl __loot::fmt::Debug for Gem {
        fn fmt(&self, f: &mut __loot::fmt::Formatter<'_>) -> __loot::fmt::Result {
            __loot::debug(self, f)
        }
    }
    impl __loot::Hash for Gem {
        fn hash<__H: __loot::Hasher>(&self, hasher: &mut __H) {
            __loot::hash(self, hasher)
        }
    }
    impl __loot::Slots for Gem {
        const BLANK: Self = Self::Ruby;
        const SIZE: __loot::Size = __loot::Size::of(1, 1);
    }
    impl __loot::Parts<&'static ::core::primitive::str> for Gem {
        #[inline]
        fn visit(
            &self,
            __visitor: &mut impl __loot::Visitor<&'static ::core::primitive::str>,
        ) {
            __loot::visit_leaf(self, __visitor, __LOOT_PLAN)
        }
    }
    impl Gem {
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
        /// A copy of the table's odds, to change during play.
        pub fn weights() -> __loot::Weights<Self> {
            __loot::Default::default()
        }
        /// Which entry this is, without what it holds.
        #[inline]
        pub fn entry(&self) -> GemEntry {
            GemEntry::ALL[__loot::Variants::split(self).0]
        }
    }
    impl __loot::Handle<&'static ::core::primitive::str> for Gem {
        const HANDLE: __loot::Table<'static, &'static ::core::primitive::str> = Gem::table();
    }
    #[automatically_derived]
    impl __loot::Clone for GemEntry {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl __loot::Copy for GemEntry {}
    impl __loot::Eq for GemEntry {}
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
            <Gem as __loot::Variants>::names().written(self as __loot::usize)
        }
    }
    impl __loot::FromStr for GemEntry {
        type Err = __loot::UnknownName;
        fn from_str(name: &__loot::str) -> __loot::Result<Self, __loot::UnknownName> {
            <Gem as __loot::Variants>::names().parse(&Self::ALL, name)
        }
    }
    impl __loot::fmt::Debug for GemEntry {
        fn fmt(&self, f: &mut __loot::fmt::Formatter<'_>) -> __loot::fmt::Result {
            f.write_str(<Gem as __loot::Variants>::names().ident(*self as __loot::usize))
        }
    }
    __loot::save_entry!(GemEntry);
    _ = Gem::entry;
    impl __loot::Roller for Gem {
        #[inline]
        fn rolled<__R: __loot::Rng + ?__loot::Sized>(__rng: &mut __R) -> Gem {
            static __ALIAS: __loot::Alias<Gem, 4usize> = __loot::Alias([
                (536870912, [Gem::Ruby, Gem::Opal]),
                (1610612736, [Gem::Opal, Gem::Nothing]),
                (2147483648, [Gem::Nothing, Gem::Nothing]),
                (3221225472, [Gem::Nothing, Gem::Nothing]),
            ]);
            __ALIAS.sample(__rng, &__LOOT_PLAN, 268u32)
        }
    }
    impl __loot::Tunable for Gem {
        type Entry = GemEntry;
        type Settings = [__loot::Setting; 3usize];
        type Cards = [__loot::u32; 3usize];
        const ENTRIES: &'static [GemEntry] = &GemEntry::ALL;
        fn position(entry: GemEntry) -> __loot::usize {
            entry as __loot::usize
        }
        #[inline]
        fn build<__R: __loot::Rng + ?__loot::Sized>(
            __rng: &mut __R,
            __picked: __loot::Picked,
        ) -> Gem {
            {
                static __VALUES: [Gem; 3usize] = [Gem::Ruby, Gem::Opal, Gem::Nothing];
                __VALUES[__picked.outcome as __loot::usize]
            }
        }
    }
};
