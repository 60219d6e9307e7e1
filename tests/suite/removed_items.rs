//! `patch _`, and a plain `remove` that would leave its item in an inline table.

use loot_table::{Definition, Entry, LoadError, LootRng, Tables};
use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::reference::game::{Args, Gives, Table, Target};
use crate::reference::generate::{Size, args, games_of_size};
use crate::reference::legality::{Form, faults};
use crate::split_games::{drops, fractions};
use crate::support::{rolls, scaled, stacks};

const NO_SADDLE: &str = "patch _ { remove Saddle; }";

fn patched(game: &str, patches: &[&str]) -> Result<Tables, LoadError> {
    let mut builder = Tables::builder().text("game.loot", game);
    for (at, patch) in patches.iter().enumerate() {
        let format = if patch.starts_with('{') { "json" } else { "loot" };
        builder = builder.patch_text(format!("mod{at}.{format}"), *patch);
    }
    builder.build()
}

#[track_caller]
fn assert_is(game: &str, patches: &[&str], edited: &str) -> Tables {
    let modded = patched(game, patches).unwrap_or_else(|error| panic!("{game}: {error}"));
    let edited = patched(edited, &[]).unwrap();
    let args = Args { luck: 1, deep: true, biome: "Swamp" };
    for table in &edited {
        let other = modded.get(table.name()).unwrap();
        assert_eq!(drops(other, args), drops(table, args), "{game}");
        assert_eq!(fractions(other, args), fractions(table, args), "{game}");
    }
    modded
}

/// In `game`, `«..»` marks a row that goes, and `Saddle!` one that stays and gives nothing.
#[track_caller]
fn assert_removes(game: &str) {
    let before = game.replace(['«', '»'], "").replace("Saddle!", "Saddle");
    let kept = game.split(['«', '»']).step_by(2).collect::<String>();
    for patch in [NO_SADDLE, r#"{ "patch": { "*": { "remove": ["Saddle"] } } }"#] {
        let modded = assert_is(&before, &[patch], &kept.replace("Saddle!", "Saddle(0)"));
        assert!(modded.warnings().is_empty(), "{game}: {:?}", modded.warnings());
    }
}

#[test]
fn rows_go_where_the_table_can_do_without_them() {
    for game in [
        "enum A { «Saddle: 1, Saddle(5): 2,» Gold: 2, Gem: 1 } struct B { «Saddle,» Hay: 50% }",
        "enum A { «Saddle: 10%,» Gem: 10%, Junk: rest }",
        "first enum A { «Saddle: 50%,» Gem: 50%, Junk }",
        "struct A { X => all!<Y => table!<«Saddle { Worn: 50% }: 1,» Hay: 1, Oats: 2>> }",
        "struct A { X[2 unique] => B } enum B { «Saddle: 1,» Hay: 1, Oats: 2, Rye: 3 }",
        "enum A { «#[pity(by = 3)] Saddle: 1%,» Hay: 1 }",
    ] {
        assert_removes(game);
    }
}

#[test]
fn rows_stay_and_give_nothing_where_it_cannot() {
    for game in [
        "const HALF = 50%; enum A { Saddle!: HALF, Hay: HALF }",
        "enum A { Gem: 10%, Saddle!: rest }",
        "enum A { Saddle!: 1 } struct B { Saddle! } enum C { X: 1 => table!<Saddle!: 1>, Hay: 1 }",
        "first enum A { Saddle!: 10%, Gem: 50%, Saddle! }",
        "enum A(deep: bool) { Gem: 1 if deep, Saddle!: 1 }",
        "struct A { X[3 unique] => B, «Saddle» } enum B { Saddle!: 5, Hay: 1, Oats: 2 }",
        "struct A { X[2 unique] => table!<Saddle!: 5, Hay: 1> }",
        "enum A { #[pity(by = 3, reset_by = [Saddle])] Gem: 1%, Saddle!: 9%, Hay: rest }",
        "enum A { #[pity(by = 3, or_better = [Saddle])] Gem: 9%, Saddle!: 1%, Hay: rest }",
        "enum A { #[pity(steady)] Saddle!: 20%, Hay: 80% }",
        // Lints that are errors: `weight_takes_rest` and `unique_takes_all`.
        "enum A(deep: bool) { Saddle!: 1 if deep, Gift: 1 if deep, Gem: 10%, Junk: rest }",
        "struct A { X[2 unique] => table!<Saddle!: 1, Y: 9 => B, Z: 1 => B> } enum B { Hay: 1 }",
        // Inline tables of one name are judged apart.
        "struct A { X => table!<«Saddle: 1,» Hay: 1>, X => table!<Saddle!: 50%, Hay: 50%>, X => table!<«Saddle: 1,» Rye: 1> }",
    ] {
        assert_removes(game);
    }
}

#[test]
fn properties_and_entries_with_tables_stay() {
    assert_removes(
        "struct A { Horse { Saddle, Kit => Tack }, Saddle => Bag }
         struct Tack { Saddle: 50%, More => Spare } struct Spare { Saddle }
         enum Bag { «Saddle: 1,» Hay: 1 }",
    );
}

#[test]
fn it_acts_on_the_tables_as_its_layer_finds_them() {
    let game = "enum A { Saddle: 50%, Hay: 50% } first enum B { Gem: 50%, Saddle }";
    assert_is(
        game,
        &[
            "patch B { Saddle: 10% }",
            "patch _ { remove Saddle; } patch A { Horn: 50% } patch B { Rye: 10% }
             enum C { Saddle: 1, Oats: 1 } patch C { Saddle(2): 3 }",
            "enum D { Saddle: 1 }",
        ],
        "enum A { Hay: 50%, Horn: 50% } first enum B { Gem: 50%, Saddle(0): 10%, Rye: 10%, Saddle(0) }
         enum C { Oats: 1, Saddle(2): 3 } enum D { Saddle: 1 }",
    );
}

#[test]
fn a_table_named_like_the_wildcard_is_patched_alone() {
    let game = |rows: &str| {
        format!(r#"enum A {{ Saddle: 1, Hay: 1 }} enum "_" {{ {rows} }} enum "*" {{ {rows} }}"#)
    };
    let json = r#"{ "patch": { "*": { "remove": ["Saddle"], "add": [{ "name": "Rye", "weight": 1 }] } } }"#;
    assert_is(&game("Saddle: 1"), &["patch _ { remove Saddle; Rye: 1 }", json], &game("Rye: 1"));
}

#[test]
fn definitions_remove_and_lose_items_too() {
    let pool = |rows: [Entry; 2]| Entry::inline("X", Definition::one_of(rows));
    let by_weight = || pool(["Saddle", "Hay"].map(|name| Entry::item(name).weight(1)));
    let by_chance = pool(["Saddle", "Rye"].map(|name| Entry::item(name).chance(0.5)));
    let game =
        Tables::builder().table("A", Definition::all_of([by_weight(), by_chance, by_weight()]));
    let modded =
        game.patch("on foot", Tables::builder().remove_entries("*", ["Saddle"])).build().unwrap();
    let edited = "struct A { X => table!<Hay: 1>, X => table!<Saddle(0): 50%, Rye: 50%>, X => table!<Hay: 1> }";
    let [modded, edited] = [&modded, &patched(edited, &[]).unwrap()]
        .map(|tables| drops(tables.get("A").unwrap(), Args::default()));
    assert_eq!(modded, edited);
}

#[test]
fn slips_are_reported() {
    let game = "enum A { Saddle: 50%, Hay { Dry }: 50% }";
    for (patch, says) in [
        ("patch _ { Horn: 1 }", "can only remove"),
        (
            r#"{ "patch": { "*": { "add": [{ "name": "Horn", "weight": 1 }] } } }"#,
            "can only remove",
        ),
        ("patch _ { remove Nothing; }", "is no item"),
        (r#"patch "_" { remove Saddle; }"#, "no table `_`"),
    ] {
        let error = patched(game, &[patch]).unwrap_err();
        assert!(error.to_string().contains(says), "{error}");
    }
    for (patches, says) in [
        (&["patch _ { remove Sadle; }"][..], "did you mean `Saddle`"),
        (&["patch _ { remove Dry; }"], "for a property"),
        (&[NO_SADDLE, NO_SADDLE], "an earlier patch has removed it"),
    ] {
        let tables = patched(game, patches).unwrap();
        let [warning] = tables.warnings() else { panic!("{:?}", tables.warnings()) };
        assert_eq!(warning.warning_name(), Some("nothing_to_remove"));
        assert!(warning.message().contains(says), "{warning}");
    }
}

#[test]
fn a_plain_remove_may_not_leave_its_item_in_an_inline_table() {
    let inner = "Rare: 1 => table!<Saddle: 1, Gem: 1>";
    let game = format!("enum A {{ Saddle: 1, Hay: 2, {inner} }}");
    for game in [&game, &format!("enum A {{ {inner} }}")] {
        let error = patched(game, &["patch A { remove Saddle; }"]).unwrap_err();
        let [problem] = error.problems() else { panic!("{error}") };
        assert!(problem.message().contains(r#"`patch _ { remove "Saddle"; }`"#), "{error}");
        assert_eq!(problem.patch(), Some("mod0.loot"));
    }
    // The edit that the error offers gives the table that such a patch used to.
    let without_outer = format!("enum A {{ Hay: 2, {inner} }}");
    assert_is(&game, &[&without_outer], &without_outer);

    assert_is(&game, &["patch A { remove Saddle, Rare; }"], "enum A { Hay: 2 }");
    let changed = format!("enum A {{ Hay: 2, {inner}, Saddle: 9 }}");
    assert_is(&game, &["patch A { remove Saddle; Saddle: 9 }"], &changed);
}

fn delete_rows(table: &mut Table, item: &str) {
    table.rows.retain(|row| row.item().as_deref() != Some(item));
    for row in &mut table.rows {
        if let Gives::Table(Target::Inline(inner), _) = &mut row.gives {
            delete_rows(inner, item);
        }
    }
}

#[test]
fn a_random_game_loads_and_never_drops_the_item() {
    let (mut rng, mut deleted, mut kept) = (LootRng::new(9), 0, 0);
    let sizes = [(Size::Small, 200), (Size::Deep, 50)];
    for game in
        sizes.into_iter().flat_map(|(size, count)| games_of_size(23, size).take(scaled(count)))
    {
        let game = game.with_named_items();
        let Some(item) = game.items().into_iter().choose(&mut rng) else { continue };
        let (name, text) =
            if rng.random() { ("game.json", game.json()) } else { ("game.loot", game.loot()) };
        let story = format!("{item} from\n{}", game.loot());
        let builder = Tables::builder().text(name, text);
        let modded =
            builder.patch_text("mod.loot", format!("patch _ {{ remove {item:?}; }}")).build();
        let modded = modded.unwrap_or_else(|error| panic!("{error}\n{story}"));

        let (mut edited, args) = (game.clone(), args(&mut rng));
        for index in (0..game.tables.len()).filter(|&index| !game.yields_names(index)) {
            delete_rows(&mut edited.tables[index].table, &item);
            let table = modded.get(&format!("T{index}")).unwrap();
            let roll =
                || table.arg("luck", args.luck).arg("deep", args.deep).arg("biome", args.biome);
            let all = rolls(40, |rng| stacks(roll().without_pity(), rng)).concat();
            assert!(all.iter().all(|(name, _)| *name != item), "{story}");
        }
        // Where the reference allows every row to go, none stays.
        if edited
            .tables
            .iter()
            .flat_map(|it| it.table.with_inline_tables())
            .any(|it| it.rows.is_empty())
            || !faults(&edited, Form::File).is_empty()
        {
            kept += 1;
            continue;
        }
        deleted += 1;
        for table in &Tables::from_json(edited.json()).unwrap() {
            assert_eq!(
                drops(modded.get(table.name()).unwrap(), args),
                drops(table, args),
                "{story}"
            );
        }
    }
    assert!(deleted > 40 && kept > 40, "{deleted} and {kept}");
}
