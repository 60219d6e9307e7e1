//! The column `roll`.

use loot_table::Tables;
use loot_table::odds::Odds;

/// A table whose rows are called `R0`, `R1` and so on.
fn sheet(faces: &str) -> String {
    let rows = faces.split('|').enumerate().map(|(at, faces)| format!("T,\"{faces}\",R{at}\n"));
    format!("table,Roll,name\n{}", rows.collect::<String>())
}

fn chance(tables: &Tables, name: &str) -> String {
    Odds::of(tables.get("T").unwrap()).rate(name).unwrap().chance.fraction().unwrap().to_string()
}

#[test]
fn a_row_has_as_many_shares_as_faces() {
    for (faces, chances) in [
        ("01-50|51-95|96-00", "1/2 9/20 1/20"),
        ("01–99|00", "99/100 1/100"),
        ("1-99|0", "99/100 1/100"),
        ("100|1 to 99", "1/100 99/100"),
        ("1|2 - 4", "1/4 3/4"),
        ("'1-2|3..=6", "1/3 2/3"),
        ("01-03|04-08", "3/8 5/8"),
        ("1-7|8-0", "7/10 3/10"),
        ("0|1-9", "1/10 9/10"),
        ("1~11|12", "11/12 1/12"),
        ("1-19|20", "19/20 1/20"),
        ("001-997|998-000", "997/1000 3/1000"),
        ("1-999|1,000", "999/1000 1/1000"),
    ] {
        let tables =
            Tables::from_csv(sheet(faces)).unwrap_or_else(|error| panic!("{faces}: {error}"));
        for (at, expected) in chances.split(' ').enumerate() {
            assert_eq!(chance(&tables, &format!("R{at}")), expected, "{faces}");
        }
        assert!(tables.warnings().is_empty(), "{faces}: {:?}", tables.warnings());
    }
}

#[test]
fn faces_that_are_not_one_die_get_one_error_at_their_row() {
    for (faces, row, complaint) in [
        (
            "2-6|7|8-12",
            2,
            "2d6, head the column `weight`, and write `15` for 2-6, `6` for 7, `15` for 8-12",
        ),
        (
            "3|4-17|18",
            2,
            "3d6, head the column `weight`, and write `1` for 3, `214` for 4-17, `1` for 18",
        ),
        ("2-6|8-12", 2, "a total of several dice, give weights"),
        ("01-50|56-00", 3, "no row has the faces 51 to 55"),
        ("01-50|50-00", 3, "two rows have the face 50"),
        ("1-20|5-6", 3, "two rows have the faces 5 to 6"),
        ("1-50|51-99", 3, "end at 99"),
        ("00-49|50-99", 2, "starts at 0"),
        ("0|1-5", 2, "number the faces from 1"),
        ("1-50|100-51", 3, "runs backwards"),
        ("1-4||5-6", 3, "has no `roll`"),
        ("1-18|19+", 3, "`19+` is not a die's faces"),
        ("1-1001", 2, "between 1 and 1000"),
        ("Jan-50|51-00", 2, "`Jan-50` looks like a date"),
        ("4-Jan|5-6", 2, "`4-Jan` looks like a date"),
        ("1/4/2026|5-6", 2, "looks like a date"),
        ("2026-01-04|5-6", 2, "looks like a date"),
        ("04. Jan|5-6", 2, "looks like a date"),
        ("46026|5-6", 2, "looks like a date"),
    ] {
        let error = Tables::from_csv(sheet(faces)).unwrap_err();
        let [problem] = error.problems() else { panic!("{faces}: {error}") };
        assert!(problem.message().contains(complaint), "{faces}: {error}");
        assert_eq!((problem.line(), problem.table()), (Some(row), Some("T")), "{faces}");
    }
}

#[test]
fn no_faces_are_lost_with_their_row() {
    for (last, complaint) in [(",,7-8,", "no `table`"), ("T,one_of,7-8,", "no `name`")] {
        let error =
            Tables::from_csv(format!("table,kind,roll,name\nT,,1-6,A\n{last}")).unwrap_err();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}

#[test]
fn a_die_table_lives_beside_others_and_may_repeat_a_name() {
    let sheet = "table,roll,name,weight,subtable\nT,1,Gold,-,\nT,2-5,Gems,,Gems\nT,6,Gold,,\nGems,,Ruby,1,\nGems,-,Opal,3,";
    let tables = Tables::from_csv(sheet).unwrap();
    assert_eq!([chance(&tables, "Gold"), chance(&tables, "Opal")], ["1/3", "1/2"]);
    assert!(tables.warnings().is_empty(), "{:?}", tables.warnings());
}

#[test]
fn beside_odds_the_column_is_not_read() {
    for (heading, a, b) in [("weight,#", "1,", "3,"), ("weight,drop rate", ",25%", ",75%")] {
        let sheet = format!("table,name,roll,rolls,{heading},allow\nT,A,1-3,,{a},\nT,B,4-6,,{b},");
        let found = Tables::from_csv(&sheet)
            .map_or_else(|it| it.problems().to_vec(), |it| it.warnings().to_vec());
        assert_eq!(found[0].warning_name(), Some("unread_column"));
        let sheet = sheet + "unread_column";
        let tables = Tables::from_csv(sheet).unwrap();
        assert_eq!(chance(&tables, "A"), "1/4");
    }
    for (sheet, complaint) in [
        ("table,name,weight,roll,subtable\nT,A,1,3,U\nU,B,1,,", "head it `rolls`"),
        ("table,kind,name,roll\nT,all_of,A,1-3\nT,,B,4-6", "only in a `one_of`"),
        ("table,name,weight,roll,rolls\nT,A,1,,\nT,B,,1-6,", "has no odds"),
    ] {
        let found = Tables::from_csv(sheet)
            .map_or_else(|it| it.problems().to_vec(), |it| it.warnings().to_vec());
        assert!(found.iter().any(|it| it.message().contains(complaint)), "{found:?}");
    }
}
