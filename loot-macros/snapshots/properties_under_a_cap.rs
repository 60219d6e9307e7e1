// pub first enum Gear(level: u8) {
//     Sword(1..=2) { Damage(2d4 + level), Affixes[0..=2 unique] => table!<Keen: (level), Nothing: 9> }: 10%,
//     Gold(3d6),
// }
// pub struct Countess cap 3 { Gem => gems::Gem(2, true), Items[5] => Gear(30) }

#[derive(::core::cmp::PartialEq)]
/**A roll gives the first that passes of these entries.

| Entry | Odds | Gives |
|---|---|---|
| Sword | 10% (1/10) | a stack of 1 to 2 with the properties of a roll of Gear\.Sword |
| Gold | always when no earlier entry passes, so 90% (9/10) of rolls | a stack of `3d6` |
*/
pub enum Gear {
    ///Odds: 10% (1/10). Gives a stack of 1 to 2 with the properties of a roll of Gear\.Sword.
    Sword(GearSword),
    ///Odds: always when no earlier entry passes, so 90% (9/10) of rolls. Gives a stack of `3d6`.
    Gold(::core::primitive::u32),
}
///The entries of Gear, without what they hold. They sort in source order.
#[derive(::core::cmp::PartialEq)]
pub enum GearEntry {
    ///Sword
    Sword,
    ///Gold
    Gold,
}
type __LootStacksCountess = loot_table::__private::Drops<
    loot_table::__private::Kept<
        Countess,
        &'static ::core::primitive::str,
        1,
        {
            use loot_table::__private as __loot;
            __loot::Size::all_of(
                    &[
                        <gems::Gem as __loot::Slots>::SIZE,
                        <Gear as __loot::Slots>::SIZE.times(5),
                    ],
                )
                .with_dice(15)
                .capped(3)
                .properties as __loot::usize
        },
    >,
    {
        use loot_table::__private as __loot;
        __loot::Size::all_of(
                &[
                    <gems::Gem as __loot::Slots>::SIZE,
                    <Gear as __loot::Slots>::SIZE.times(5),
                ],
            )
            .with_dice(15)
            .capped(3)
            .slots as __loot::usize
    },
>;
#[derive(::core::fmt::Debug, ::core::cmp::PartialEq, ::core::hash::Hash)]
/**A roll rolls each of these entries, and stops after 3 stacks.

| Entry | Odds | Gives |
|---|---|---|
| Gem | always | a roll of gems\:\:Gem, until the cap of 3 is reached |
| Items | always, unless the cap of 3 is reached first | 5 rolls of Gear, until the cap of 3 is reached |
*/
pub struct Countess(__LootStacksCountess);
#[derive(::core::fmt::Debug, ::core::cmp::PartialEq, ::core::hash::Hash)]
/**A roll rolls each of these entries.

| Entry | Odds | Gives |
|---|---|---|
| Damage | always | a stack of `2d4 + level` |
| Affixes | always, counting the times that it has 0 rolls | 0 to 2 unique rolls of Gear\.Sword\.Affixes, whose odds are those of the first |
*/
pub struct GearSword {
    /// The item's quantity. If it is 0, the other fields were not rolled.
    pub quantity: ::core::primitive::u32,
    ///Odds: always. Gives a stack of `2d4 + level`.
    pub damage: ::core::primitive::u32,
    ///Odds: always, counting the times that it has 0 rolls. Gives 0 to 2 unique rolls of Gear\.Sword\.Affixes, whose odds are those of the first.
    pub affixes: GearSwordAffixesDrops,
}
///The results of Gear\.Sword\.Affixes.
pub type GearSwordAffixesDrops = loot_table::__private::Drops<GearSwordAffixes, 2>;
#[derive(::core::cmp::PartialEq)]
/**A roll picks one of these entries.

| Entry | Odds | Gives |
|---|---|---|
| Keen | a weight of `level` on the first unique pick |  |
| Nothing | a weight of 9 on the first unique pick |  |
*/
pub enum GearSwordAffixes {
    ///Odds: a weight of `level` on the first unique pick.
    Keen,
    ///Odds: a weight of 9 on the first unique pick.
    Nothing,
}
const _: () = {
    use loot_table::__private as __loot;
    static __LOOT_PLAN: __loot::Plan<'static> = {
        static __BYTES: [::core::primitive::u8; 1153usize] = *b"..";
        __loot::Plan {
            bytes: &__BYTES,
            names: &[
                "Sword",
                "Gold",
                "Gear",
                "level",
                "Gem",
                "Items",
                "Countess",
                "Damage",
                "Affixes",
                "Keen",
                "Nothing",
            ],
        }
    };
    pub struct __LootHome;
    impl __loot::Origin<&'static __loot::str> for __LootHome {
        const SOURCE: __loot::Source<'static, &'static __loot::str> = __loot::Source {
            links: {
                static __LINKS: &[__loot::Table<'static, &'static __loot::str>] = &[
                    <gems::Gem>::table(),
                ];
                &__LINKS
            },
            named_links: &(&[__loot::by_names(<gems::Gem>::table())] as &[_]),
            ..__loot::Source::of_names(__LOOT_PLAN)
        };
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
    impl __loot::Variants for Gear {
        type Home = __LootHome;
        #[inline(always)]
        fn split(&self) -> (__loot::usize, __loot::u32) {
            (
                match *self {
                    Gear::Sword { .. } => 0,
                    Gear::Gold { .. } => 1,
                },
                match *self {
                    Gear::Gold(__held) => __held,
                    _ => 0,
                },
            )
        }
    }
    impl __loot::Slots for Gear {
        const FACTS: &'static [__loot::u8] = b"..";
        const BLANK: Self = Self::Sword(__loot::Slots::BLANK);
    }
    impl __loot::Parts<&'static __loot::str> for Gear {
        #[inline(always)]
        fn visit(&self, __visitor: &mut impl __loot::Visitor<&'static __loot::str>) {
            match self {
                Gear::Sword(__held) => {
                    __loot::visit_stack(
                        __visitor,
                        __held,
                        __held.quantity,
                        0,
                        __LOOT_PLAN,
                    )
                }
                _ => __loot::visit_leaf(__visitor, self, __LOOT_PLAN),
            }
        }
    }
    impl Gear {
        /// The `(item, quantity)` pairs that this holds, in declaration order.
        #[inline]
        pub fn items(&self) -> __loot::Items<Self, &'static __loot::str> {
            __loot::items(self)
        }
        /// Rolls the table. It never allocates or fails.
        #[inline]
        pub fn roll(
            rng: &mut (impl __loot::Generator + ?__loot::Sized),
            level: u8,
        ) -> Self {
            __loot_roll_0(rng, &[level as __loot::i64])
        }
        /// The table as a value, to store or to roll with a filter.
        #[inline]
        pub const fn table() -> __loot::Table<'static, &'static __loot::str> {
            __loot_table(0)
        }
        /// Which entry this is, without what it holds.
        #[inline]
        pub fn entry(&self) -> GearEntry {
            __loot::entry(self, &GearEntry::ALL)
        }
    }
    impl __loot::Handle<&'static __loot::str> for Gear {
        type Origin = __LootHome;
    }
    impl GearEntry {
        /// Every entry, in source order.
        pub const ALL: [Self; 2usize] = [GearEntry::Sword, GearEntry::Gold];
        /// The entry's name as it was written.
        #[inline]
        pub fn name(self) -> &'static __loot::str {
            __loot::entry_name::<Gear>(self as __loot::usize)
        }
    }
    _ = Gear::entry;
    impl __loot::Slots for Countess {
        const FACTS: &'static [__loot::u8] = b"..";
        const BLANK: Self = Self(__loot::Slots::BLANK);
        const SIZE: __loot::Size = __loot::Size::all_of(
                &[
                    <gems::Gem as __loot::Slots>::SIZE,
                    <Gear as __loot::Slots>::SIZE.times(5),
                ],
            )
            .with_dice(15)
            .capped(3);
    }
    impl __loot::Parts<&'static __loot::str> for Countess {
        #[inline]
        fn visit(&self, __visitor: &mut impl __loot::Visitor<&'static __loot::str>) {
            __visitor.parts(&self.0)
        }
    }
    const _: () = ::core::assert!(
        < Countess as __loot::Slots > ::SIZE.is_within(4096u32, 64u32, 64u32, 100000u32)
        && ::core::mem::size_of:: < Countess > () <= 16384usize,
        "with the tables of other invocations that it rolls, this table passes a limit: 4096 stacks, 64 levels, 64 properties, 100000 dice or 16 KiB"
    );
    impl Countess {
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
            __loot_table(1)
        }
    }
    impl __loot::Handle<&'static __loot::str> for Countess {
        type Origin = __LootHome;
    }
    impl __loot::Slots for GearSword {
        const FACTS: &'static [__loot::u8] = b"..";
        const BLANK: Self = Self {
            quantity: 0,
            damage: 0,
            affixes: __loot::Slots::BLANK,
        };
    }
    impl __loot::Parts<&'static __loot::str> for GearSword {
        #[inline(always)]
        fn visit(&self, __visitor: &mut impl __loot::Visitor<&'static __loot::str>) {
            if self.quantity == 0 {
                return;
            }
            __loot::visit_leaves(__visitor, (self.damage,), [7u32], __LOOT_PLAN);
            __loot::visit_names(__visitor, &self.affixes);
        }
    }
    impl GearSword {
        /// The `(item, quantity)` pairs that this holds, in declaration order.
        #[inline]
        pub fn items(&self) -> __loot::Items<Self, &'static __loot::str> {
            __loot::items(self)
        }
    }
    impl __loot::Variants for GearSwordAffixes {
        type Home = __LootHome;
        #[inline(always)]
        fn split(&self) -> (__loot::usize, __loot::u32) {
            (*self as __loot::usize, 0)
        }
    }
    impl __loot::Slots for GearSwordAffixes {
        const FACTS: &'static [__loot::u8] = b"..";
        const BLANK: Self = Self::Keen;
    }
    impl __loot::Parts<&'static __loot::str> for GearSwordAffixes {
        #[inline(always)]
        fn visit(&self, __visitor: &mut impl __loot::Visitor<&'static __loot::str>) {
            __loot::visit_leaf(__visitor, self, __LOOT_PLAN)
        }
    }
    impl GearSwordAffixes {
        /// The `(item, quantity)` pairs that this holds, in declaration order.
        #[inline]
        pub fn items(&self) -> __loot::Items<Self, &'static __loot::str> {
            __loot::items(self)
        }
    }
    __loot::standard_impls! {
        all[Gear Countess GearSword GearSwordAffixes GearEntry] structs[] enums[Gear
        GearSwordAffixes] entries[GearEntry of Gear]
    }
    #[inline(always)]
    fn __loot_roll_0<__R: __loot::Rng + ?__loot::Sized>(
        __rng: &mut __R,
        __args: &[__loot::i64; 1usize],
    ) -> Gear {
        let __args = &[__args[0usize] as __loot::u8 as __loot::i64];
        let __picked = {
            let __position = if __loot::happens(__rng, 1, 10) { 0 } else { 1 };
            __loot::picked(__rng, &__LOOT_PLAN, 0, __position)
        };
        __loot_build_0(__rng, __picked, __args)
    }
    #[inline(always)]
    fn __loot_build_0<__R: __loot::Rng + ?__loot::Sized>(
        __rng: &mut __R,
        __picked: __loot::Picked,
        __args: &[__loot::i64; 1usize],
    ) -> Gear {
        let __args = &[__args[0usize] as __loot::u8 as __loot::i64];
        match __picked.outcome {
            0 => {
                Gear::Sword({
                    let __quantity = __picked.quantity;
                    __loot_roll_2(__rng, __quantity, __args)
                })
            }
            _ => Gear::Gold(__loot::clamped(__loot::dice(3i64, 6i64, __rng))),
        }
    }
    impl __loot::Roller for Countess {
        #[inline]
        fn rolled<__R: __loot::Rng + ?__loot::Sized>(__rng: &mut __R) -> Countess {
            if false {
                _ = __loot::Callee::<gems::Gem, _, _>::new(&*__rng, <gems::Gem>::roll)
                    .roll(__rng, (2i64, 1i64 != 0));
            }
            Countess(__loot::capped(__rng, &[]))
        }
    }
    #[inline(always)]
    fn __loot_roll_2<__R: __loot::Rng + ?__loot::Sized>(
        __rng: &mut __R,
        __quantity: __loot::u32,
        __args: &[__loot::i64; 1usize],
    ) -> GearSword {
        let __args = &[__args[0usize] as __loot::u8 as __loot::i64];
        if __quantity == 0 {
            return __loot::Slots::BLANK;
        }
        GearSword {
            quantity: __quantity,
            damage: __loot::clamped(
                __loot::Op::Add.apply(__loot::dice(2i64, 4i64, __rng), __args[0usize]),
            ),
            affixes: __loot_unique_3(__loot::range(__rng, 0, 2), __rng, __args),
        }
    }
    #[inline(always)]
    fn __loot_build_3<__R: __loot::Rng + ?__loot::Sized>(
        __rng: &mut __R,
        __picked: __loot::Picked,
        __args: &[__loot::i64; 1usize],
    ) -> GearSwordAffixes {
        let __args = &[__args[0usize] as __loot::u8 as __loot::i64];
        __loot::look_up(&[GearSwordAffixes::Keen, GearSwordAffixes::Nothing], __picked)
    }
    #[inline(always)]
    fn __loot_unique_3<__R: __loot::Rng + ?__loot::Sized, const __N: __loot::usize>(
        __count: __loot::u32,
        __rng: &mut __R,
        __args: &[__loot::i64; 1usize],
    ) -> __loot::Drops<GearSwordAffixes, __N> {
        let __args = &[__args[0usize] as __loot::u8 as __loot::i64];
        let __rows = (
            [__loot::scaled_weight(__args[0usize], 1), 9],
            &[
                __loot::UniqueRow {
                    removes: 1,
                    quantity: __loot::Ends {
                        low: 0u32,
                        high: 0u32,
                    },
                },
                __loot::UniqueRow {
                    removes: 0,
                    quantity: __loot::Ends {
                        low: 0u32,
                        high: 0u32,
                    },
                },
            ],
        );
        __loot::unique_by_weight(
            __count,
            __rng,
            |_| __loot::None,
            __rows,
            |__rng, __picked| __loot_build_3(__rng, __picked, __args),
        )
    }
};
