//! `.xlsx` workbooks. LibreOffice saved the files in `workbooks`, and `workbooks/make.py` shows
//! what was typed into each cell.

use std::io::{Cursor, Write};

use loot_files::{File, Format, Opener, Problem, ProblemKind};

use crate::{Folder, xlsx};

const GAME: &[u8] = include_bytes!("workbooks/game.xlsx");
const FAULTS: &[u8] = include_bytes!("workbooks/faults.xlsx");
const BAG: &str = "table,name,weight\nBag,Nail,3";

fn load(format: Format, bytes: &[u8]) -> Result<(Vec<u8>, Vec<String>), Vec<Problem>> {
    let file = File::new("loot.xlsx", format, bytes);
    match loot_files::load(&file.into()) {
        Ok((plan, warnings)) if warnings.is_empty() => Ok((plan.bytes, plan.names)),
        Ok((_, warnings)) => Err(warnings),
        Err(error) => Err(error.problems().into()),
    }
}

#[track_caller]
fn assert_reads_as(workbook: &[u8], csv: &str) {
    let plan = load(Format::Workbook, workbook).unwrap();
    assert!(plan == load(Format::Sheet, csv.as_bytes()).unwrap(), "the plans differ");
}

#[track_caller]
fn assert_faults(workbook: &[u8], starts: &[&str]) {
    let problems = load(Format::Workbook, workbook).unwrap_err();
    let lines: Vec<_> = problems.iter().map(Problem::to_string).collect();
    assert_eq!(lines.len(), starts.len(), "{lines:#?}");
    for (line, start) in lines.iter().zip(starts) {
        assert!(line.starts_with(&format!("loot.xlsx{start}")), "{line}");
    }
}

/// The parts of a workbook with the one tab `Bag`, in whose XML `from` is replaced.
fn bag(from: &str, to: &str) -> Vec<(String, String)> {
    let xml = xlsx::sheet_data(BAG);
    assert!(xml.contains(from));
    xlsx::parts(&[("Bag", xml.replace(from, to))])
}

fn with_part(mut parts: Vec<(String, String)>, path: &str, from: &str, to: &str) -> Vec<u8> {
    let (_, xml) = parts.iter_mut().find(|(own, _)| own == path).unwrap();
    assert!(xml.contains(from));
    *xml = xml.replace(from, to);
    xlsx::archive(&parts)
}

/// `BAG` with a part that unpacks to 1 MiB and states `size`.
fn padded(size: u32) -> Vec<u8> {
    let bag = Cursor::new(xlsx::from_csv(&[("Bag", BAG)]));
    let mut zip = zip::ZipWriter::new_append(bag).unwrap();
    zip.start_file("padding", zip::write::SimpleFileOptions::default().compression_level(Some(1)))
        .unwrap();
    zip.write_all(&vec![b' '; 1 << 20]).unwrap();
    let mut bytes = zip.finish().unwrap().into_inner();
    let entry = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    bytes
}

#[test]
fn formats_formulas_and_merged_or_hidden_cells_read_as_they_were_meant() {
    let csv = "table,kind,params,name,weight,chance,roll,quantity,subtable,args,if
        Goblin,all_of,,Bones
        Goblin,,,Coins,,7%,,2-12
        Goblin,,,Gem,,0.125%
        Goblin,,,Fang,,30%,,6
        Goblin,,,Pet,,1/128
        Goblin,,,Idol,,1/3
        Goblin,,,Map,,5%
        Goblin,,,Crown,,1/5000
        Goblin,,,Pockets,,50%,,,Trinket,true
        Trinket,,deep: bool,Nail,1.125,,,,,,true
        Trinket,,,Bent nail,1200.5
        Trinket,,,Pearl,2.5,,,,,,deep
        Trinket,,,007,0.1
        Hoard,,,Copper,,,01-99
        Hoard,,,Crown,,,00\n";
    assert_reads_as(GAME, csv);
}

#[test]
fn cells_that_cannot_be_read_are_named() {
    assert_faults(
        FAULTS,
        &[
            ", Goblins!D3: table `Goblin`, entry `Gem`: this cell holds the date `2026-01-08`",
            ", Goblins!C4: table `Goblin`: `#REF!` is a spreadsheet's error",
            ", Goblins!D5: table `Goblin`, entry `Fang`: `#DIV/0!` is a spreadsheet's error",
            ", Goblins!D6: table `Goblin`, entry `Idol`: this cell holds the time `1:20`",
            ", Goblins!D8: table `Goblin`, entry `Key`: this cell is merged",
            ", Goblins!D9: table `Goblin`, entry `Coins`: the chance `0.05` could mean 0.05% or 5%",
            ", Goblins!A10: `#N/A` is a spreadsheet's error",
            ", Goblins!E11: table `Goblin`, entry `Arrows`: this cell holds the date `2026-01-03`",
            ", tab 'Bob''s notes': this tab has no header row: start it with one like `table`, `name`, `weight`, or if it holds notes, rename the tab to start with `#`",
        ],
    );
    let problem = &load(Format::Workbook, FAULTS).unwrap_err()[1];
    assert_eq!(
        (problem.tab(), problem.line(), problem.column()),
        (Some("Goblins"), Some(4), Some(3))
    );
    assert_eq!(problem.kind(), ProblemKind::Invalid);
}

#[test]
fn both_ends_of_a_conflict_have_their_tabs() {
    let book = xlsx::from_csv(&[("#Notes", "x"), ("R&D", BAG), ("Later", BAG)]);
    let problem = &load(Format::Workbook, &book).unwrap_err()[0];
    assert_eq!((problem.tab(), problem.other_ends()[0].tab()), (Some("Later"), Some("R&D")));
}

#[test]
fn tabs_with_no_tables_get_advice() {
    assert_faults(&xlsx::from_csv(&[("#Notes", "x"), ("Empty", ",,")]), &[": every tab"]);
    assert_faults(
        &xlsx::from_csv(&[("Bag", BAG), ("Team", "name,desk\nAda,4")]),
        &[
            ", tab Team, row 1: the header has no `table` column: add one, or if this tab holds notes, rename",
        ],
    );
}

#[test]
fn a_formula_needs_a_stored_value() {
    let formula = |value| bag("<v>3</v>", &format!("<f>1+2</f>{value}"));
    let unsaved = [", Bag!C2: table `Bag`, entry `Nail`: this cell's formula has no stored value"];
    assert_faults(&xlsx::archive(&formula("")), &unsaved);
    assert_faults(&xlsx::archive(&formula("<v/>")), &unsaved);
    let stale = "</sheets><calcPr fullCalcOnLoad='1'/>";
    assert_faults(&with_part(formula("<v>0</v>"), "xl/workbook.xml", "</sheets>", stale), &unsaved);
    let manual = "</sheets><calcPr calcMode='manual' calcOnSave='0'/>";
    assert_faults(
        &with_part(formula("<v>0</v>"), "xl/workbook.xml", "</sheets>", manual),
        &unsaved,
    );
    assert_reads_as(&xlsx::archive(&formula("<v>3.0000000000000004</v>")), BAG);
}

#[test]
fn so_does_every_cell_that_an_array_formula_fills() {
    let book = |first: &str, further: &str| {
        let xml = xlsx::sheet_data("table,name,notes,weight\nBag,Nail,1,2\nBag,Gem,,3")
            .replace("<v>1</v>", &format!("<f t='array' ref='C2:D2'>X1:Y1</f>{first}"))
            .replace("<c><v>2</v></c>", further);
        let stale = "</sheets><calcPr fullCalcOnLoad='1'/>";
        with_part(xlsx::parts(&[("Bag", xml)]), "xl/workbook.xml", "</sheets>", stale)
    };
    let unsaved = [", Bag!D2: table `Bag`, entry `Nail`: this cell's formula has no stored value"];
    assert_faults(&book("<v>0</v>", "<c><v>0</v></c>"), &unsaved);
    assert_faults(&book("", ""), &unsaved);
    assert_reads_as(
        &book("<v>1</v>", "<c><v>2</v></c>"),
        "table,name,weight\nBag,Nail,2\nBag,Gem,3",
    );
}

/// A table whose numbers, under `heading`, all have the format `code`.
fn formatted(heading: &str, code: &str, numbers: &[f64]) -> Vec<u8> {
    let rows = String::from_iter((0..numbers.len()).map(|at| format!("\nBag,R{at},7")));
    let mut xml = xlsx::sheet_data(&format!("table,name,{heading}{rows}"));
    for number in numbers {
        xml = xml.replacen("<c><v>7</v>", &format!("<c s='1'><v>{number}</v>"), 1);
    }
    let formats = format!(
        "<numFmts><numFmt numFmtId='164' formatCode='{code}'/></numFmts><cellXfs><xf numFmtId='0'/><xf numFmtId='164'/>"
    );
    with_part(
        xlsx::parts(&[("Bag", xml)]),
        "xl/styles.xml",
        "<cellXfs><xf numFmtId='0'/>",
        &formats,
    )
}

#[test]
fn a_number_is_what_its_cell_shows_before_rounding() {
    let sixths = [1.0 / 6.0, 0.166666666666667, 2.0 / 3.0];
    for (heading, code, numbers, meant) in [
        ("chance", "0%", sixths, "1/6 1/6 2/3"),
        ("chance 0-1", "General", sixths, "1/6 1/6 2/3"),
        ("chance %", "0.0", sixths.map(|share| share * 100.0), "1/6 1/6 2/3"),
        ("chance", "0%", [0.333, 0.333, 0.334], "33.3% 33.3% 33.4%"),
        ("weight", "0\"/128\"", [1.0, 27.0, 100.0], "1/128 27/128 100/128"),
        ("weight", "# ?/?", [1.5, 2.5, 3.0], "1.5 2.5 3"),
    ] {
        let rows = meant.split(' ').enumerate().map(|(at, odds)| format!("\nBag,R{at},{odds}"));
        let csv = format!("table,name,weight{}", String::from_iter(rows));
        assert_reads_as(&formatted(heading, code, &numbers), &csv);
    }
}

#[test]
fn a_fraction_beside_mixed_numbers_could_be_a_weight() {
    for larger in [1.5, 2.0] {
        let doubt = [", Bag!C3: table `Bag`, entry `R1`: `1/2` is a chance, but other cells"];
        assert_faults(&formatted("weight", "# ?/?", &[larger, 0.5]), &doubt);
    }
    let plain = formatted("weight", "General", &[1.5, 0.5]);
    assert_reads_as(&plain, "table,name,weight\nBag,R0,1.5\nBag,R1,0.5");
}

#[test]
fn numbers_do_not_settle_the_marks_of_text() {
    let book = |weight| xlsx::from_csv(&[("Bag", &format!("{BAG}.5\nBag,Gem,{weight}"))]);
    assert_reads_as(&book("1.125"), &format!("{BAG}.5\nBag,Gem,1.125"));
    for text in ["\"1,125\"", "'1.125"] {
        let problems = load(Format::Workbook, &book(text)).unwrap_err();
        assert!(problems[0].message().contains("could mark thousands or decimals"), "{text}");
    }
}

#[test]
fn other_workbooks_must_be_saved_as_xlsx() {
    let ods = include_bytes!("workbooks/open.ods");
    let xls = include_bytes!("workbooks/old.xls");
    for (name, bytes, cause) in [
        ("loot.ods", &ods[..], "this kind of workbook"),
        ("loot.xls", xls, "this kind of workbook"),
        ("loot.xlsx", ods, "`.ods`"),
        ("loot.xlsx", xls, "`.xls`"),
        ("loot.xlsx", include_bytes!("workbooks/password.xlsx"), "password"),
        ("loot.xlsx", BAG.as_bytes(), "not a workbook"),
        ("loot.xlsx", &GAME[..GAME.len() / 2], "cut short"),
    ] {
        let mut opener = Opener::default();
        let loaded =
            opener.text(name, bytes).and_then(|()| loot_files::load(&opener.layer(name).into()));
        let error = loaded.unwrap_err();
        let message = error.to_string();
        assert!(message.contains(cause) && message.contains("as `.xlsx`"), "{message}");
        assert_eq!(error.kind(), ProblemKind::Format);
    }
}

#[test]
fn a_small_file_cannot_unpack_past_the_limit() {
    assert_reads_as(&padded(1 << 20), BAG);
    assert_faults(
        &padded(4_000_000_000),
        &[": this workbook unpacks to more than the limit of 32 MiB"],
    );
    assert_faults(&padded(100), &[": this workbook is damaged"]);

    let (mut opener, large) = (Opener::default(), padded(20 << 20));
    opener.text("a.xlsx", &large).unwrap();
    assert!(opener.text("b.xlsx", &large).unwrap_err().to_string().contains("32 MiB together"));
}

#[test]
fn a_small_file_cannot_take_much_memory() {
    let with_row = |cells: &str| bag("</sheetData>", &format!("<row>{cells}</row></sheetData>"));
    let with_cell = |place| xlsx::archive(&with_row(&format!("<c r='{place}'><v>1</v></c>")));
    assert_faults(&with_cell("XFD1048576"), &[", Bag!XFD1048576: with this cell the tab reaches"]);
    assert_faults(&with_cell("A3000000"), &[", tab Bag: this workbook is damaged"]);

    let merged = "<row><c r='Z100000'><v>1</v></c></row></sheetData>
        <mergeCells><mergeCell ref='A3:XFD1048576'/></mergeCells>";
    let problems =
        load(Format::Workbook, &xlsx::archive(&bag("</sheetData>", merged))).unwrap_err();
    assert!(problems[0].message().contains("1,000,000 filled or merged cells"));

    let font = format!("<fonts><font><name val='{}'/></font></fonts>", "x".repeat(50_000));
    let styles = format!("{font}<cellXfs>{}", "<xf fontId='0'/>".repeat(2_000));
    assert_faults(
        &with_part(with_row(""), "xl/styles.xml", "<cellXfs>", &styles),
        &[": this workbook has too many cell formats"],
    );

    let sheet = "<sheet name='Again' sheetId='1' r:id='r1'/>".repeat(50) + "</sheets>";
    let book = with_part(with_row(&"<c/>".repeat(2_000)), "xl/workbook.xml", "</sheets>", &sheet);
    assert!(load(Format::Workbook, &book).unwrap_err()[0].message().contains("its tabs overlap"));

    // A spreadsheet claims as much where whole columns have a format.
    let claim = "<dimension ref='A1:XFD1048576'/><sheetData>";
    assert_reads_as(&xlsx::archive(&bag("<sheetData>", claim)), BAG);
}

#[test]
fn a_workbook_can_have_many_tabs() {
    let table = |at| format!("T{at},Item {at},3\n");
    let tabs: Vec<_> = (0..100)
        .map(|at| (format!("T{at}"), format!("table,name,weight\n{}", table(at))))
        .collect();
    let tabs: Vec<_> = tabs.iter().map(|(name, csv)| (&name[..], &csv[..])).collect();
    let csv = format!("table,name,weight\n{}", (0..100).map(table).collect::<String>());
    assert_reads_as(&xlsx::from_csv(&tabs), &csv);
}

#[test]
fn the_tool_reads_workbooks_and_skips_those_with_no_tables() {
    let folder = Folder::with(&[]);
    let save = |name, bytes: &[u8]| std::fs::write(folder.0.path().join(name), bytes).unwrap();
    save("game.xlsx", GAME);
    save("budget.xlsx", &xlsx::from_csv(&[("Costs", "month,cost\nMay,5")]));
    let ran = folder.run("check .");
    assert_eq!(ran.status, 0, "{}", ran.err);
    assert!((ran.out + &ran.err).contains("H (`notes`) of the tab `Goblins`"));
    assert!(folder.out("odds game.xlsx --table Hoard").contains("99%"));

    save("faults.xlsx", FAULTS);
    let ran = folder.run("check faults.xlsx");
    assert!(ran.status == 1 && (ran.out + &ran.err).contains("faults.xlsx, Goblins!C4"));
}
