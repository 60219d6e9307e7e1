use crate::Folder;

#[test]
fn diff_shows_dilution_through_a_shared_table() {
    let old =
        "table,name,weight,subtable\nBoss,Jewel,1,Gem\nBoss,Coin,1,\nGem,Ruby,1,\nRat,Tail,1,";
    let folder = Folder::with(&[("old.csv", old), ("new.csv", &format!("{old}\nGem,Opal,3,"))]);
    let printed = folder.out("diff old.csv new.csv --markdown");
    assert!(
        printed.contains("### Boss") && printed.contains("| Ruby | 50% | 12.5% | -75% |"),
        "{printed}"
    );
    assert!(
        printed.contains("| Opal | 0% | 37.5% | new |") && !printed.contains("Coin"),
        "{printed}"
    );
    assert!(printed.ends_with("2 of 3 tables changed\n"));
    assert_eq!(folder.out("diff old.csv old.csv"), "0 of 3 tables changed\n");
}
