//! Each kind of edit, and what is none.

use super::{edits_of, review, versions};

const GAME: &str = "type Item = Thing; pity Luck;
    enum Gem(level: u8) { Ruby: 1, Opal: 2, Jade: 1 if (level >= 20) }
    enum Herb(level: u8) { Sage: 1, Mint: 1 }
    struct Boss(luck: i32, hard: bool) {
        Gold(10..=50),
        #[item(Thing::Potion(1))] Potion: (5 + 2 * luck)% if (hard && luck > 2),
        Gems[2 unique] => Gem(luck + 1),
        Rare: 25% => table!<#[pity(from = 3, step = 5%, by = 9)] Sword: 1, Shield: 3>,
    }";

#[test]
fn every_part_is_reported_with_its_old_and_new_value() {
    for (from, to, expected) in [
        ("Opal: 2", "Opal: 2.5", "Gem/Opal: odds 2 -> 2.5"),
        ("2 * luck", "3 * luck", "Boss/Potion: odds (5 + 2 * luck)% -> (5 + 3 * luck)%"),
        ("level >= 20", "level >= 60", "Gem/Jade: guard level >= 20 -> level >= 60"),
        ("(hard && luck > 2)", "(!hard)", "Boss/Potion: guard hard && luck > 2 -> !hard"),
        ("10..=50", "30", "Boss/Gold: quantity 10..=50 -> 30"),
        ("[2 unique]", "[1..=2 unique]", "Boss/Gems: rolls 2 -> 1..=2"),
        ("[2 unique]", "[2]", "Boss/Gems: unique true -> false"),
        ("=> Gem(", "=> Herb(", "Boss/Gems: target Gem -> Herb"),
        ("luck + 1", "luck + 2", "Boss/Gems: arguments luck + 1 -> luck + 2"),
        ("Potion(1)", "Potion(2)", "Boss/Potion: item Thing::Potion(1) -> Thing::Potion(2)"),
        ("Ruby:", "#[ident(Red)] Ruby:", "Gem/Ruby: ident - -> Red"),
        ("by = 9", "by = 8", "Boss/Sword: pity by 9 -> 8"),
        ("step = 5%", "step = 6%", "Boss/Sword: pity ramp from 3 step 5% -> from 3 step 6%"),
        ("by = 9", "by = 9, reset_by = [Shield]", "Boss/Sword: pity reset_by - -> Shield"),
        ("by = 9", "by = 9, counter = C", "Boss/Sword: pity counter Boss.Rare.Sword -> C"),
        ("Gem(level: u8)", "Gem(level: u16)", "Gem/-: parameters level: u8 -> level: u16"),
        ("hard", "tough", "Boss/-: parameters luck: i32, hard: bool -> luck: i32, tough: bool"),
        ("Mint: 1", "Mint: 1, Dill(2): 3", "Herb/Dill: added - -> odds 3, quantity 2"),
        ("Gold(10..=50),", "", "Boss/Gold: removed odds always, quantity 10..=50 -> -"),
        ("Mint", "Basil", "Herb/Basil: name Mint -> Basil"),
        ("Sage: 1, Mint: 1", "Mint: 1, Sage: 1", "Herb/Mint: position row 2 -> row 1"),
        (" Gem(", " Jewel(", "Jewel/-: name Gem -> Jewel"),
        ("enum Herb", "enum Ore { Tin: 1 } enum Herb", "Ore/-: added - -> one_of with 1 row (Tin)"),
    ] {
        assert_eq!(edits_of(&review(GAME, from, to)), [expected]);
    }
    let kind = review("Bag: 1 => table!<A: 50%, B: 50%>", "table!", "all!");
    assert_eq!(edits_of(&kind), ["Loot/Bag: kind one_of -> all_of"]);
}

#[test]
fn respelling_is_no_edit() {
    for (from, to) in [
        ("25%", "2/8"),
        ("Opal: 2", "/** Docs. */ \"Opal\": 2.0"),
        ("Gold(10..=50)", "Gold((2 * 5)..=50): 100%"),
        ("Ruby:", "Ruby(1..=1):"),
        ("(5 + 2 * luck)%", "(luck + 5 + luck)/100"),
        ("level >= 20", "!(20 > level)"),
        ("hard && luck > 2", "3 <= luck && hard"),
        ("by = 9", "by = 9, counter = \"Boss.Rare.Sword\""),
    ] {
        assert_eq!(edits_of(&review(GAME, from, to)), [""; 0], "{to}");
    }
}

#[test]
fn what_only_looks_like_respelling_is_an_edit() {
    let saturating = "enum T(n: i64) { A: (n + 5 - 5), B: 1 }";
    assert_eq!(edits_of(&review(saturating, "n + 5 - 5", "n")).len(), 1);
    let merged = review("A: 1 => table!<B: 1, C: 2>, D: 1", "A:", "A[1]:");
    assert_eq!(edits_of(&merged), ["Loot/A: rolls 1 -> [1]"]);
}

#[test]
fn a_rename_says_what_becomes_of_saved_counters() {
    for (from, to) in [("Sword", "Blade"), ("Rare", "Epic"), ("Boss", "Chief")] {
        let printed = versions(GAME, &GAME.replace(from, to)).out("diff old.rs new.rs");
        assert!(printed.contains(&format!("name {from} -> {to}")), "{printed}");
        assert!(printed.contains("saved counters will reset"), "{printed}");
        assert!(printed.contains("`counter = \"Boss.Rare.Sword\"`"), "{printed}");

        let kept =
            GAME.replace(from, to).replace("by = 9", "by = 9, counter = \"Boss.Rare.Sword\"");
        assert!(!versions(GAME, &kept).out("diff old.rs new.rs").contains("saved counters"));
    }
    let rewritten = GAME.replace("Boss", "Chief").replace("25%", "30%");
    assert!(versions(GAME, &rewritten).out("diff old.rs new.rs").contains("counters will reset"));
}

#[test]
fn tables_that_share_a_name_are_paired_by_their_module() {
    let module = |name, weight| format!("mod {name} {{ loot_table! {{ A: {weight}, B: 1 }} }}");
    let new = [module("first", 7), module("bats", 1), module("rats", 3)].concat();
    let old = [module("bats", 1), module("rats", 2)].concat();
    let folder = crate::Folder::with(&[("old.rs", &old), ("new.rs", &new)]);
    assert_eq!(
        edits_of(&folder.out("diff old.rs new.rs --json").parse().unwrap()),
        ["Loot/-: added - -> one_of with 2 rows (A, B)", "Loot #3/A: odds 2 -> 3"]
    );
}
