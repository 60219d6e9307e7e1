//! Finding the header row, and what each of its columns means.

use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Reported, nearest, quoted};

use super::unit;
use crate::cells::{MOST_TITLES, Origin, Record, Sheet};
use crate::values::Scale;

const COLUMNS: [&str; 21] = [
    "table",
    "name",
    "weight",
    "chance",
    "quantity",
    "min",
    "max",
    "rolls",
    "subtable",
    "args",
    "if",
    "params",
    "kind",
    "ident",
    "unique_group",
    "pity_from",
    "pity_step",
    "pity_by",
    "pity_steady",
    "pity_reset_by",
    "pity_counter",
];

/// Headings that plainly mean a known column, and are read as it where it is absent.
const SYNONYMS: [(&str, &[&str]); 11] = [
    ("table", &["loottable", "droptable", "tablename"]),
    ("name", &["item", "entry", "itemname"]),
    ("chance", &["probability", "prob", "odds", "rate", "droprate", "dropchance", "percent"]),
    ("quantity", &["qty", "amount", "count", "quantities"]),
    (
        "min",
        &["minimum", "minqty", "qtymin", "minquantity", "quantitymin", "mincount", "minamount"],
    ),
    (
        "max",
        &["maximum", "maxqty", "qtymax", "maxquantity", "quantitymax", "maxcount", "maxamount"],
    ),
    ("rolls", &["picks"]),
    ("if", &["condition", "guard", "when"]),
    ("args", &["arguments", "arg"]),
    ("params", &["parameters"]),
    ("pity_by", &["pity"]),
];

pub(super) struct Header {
    pub(super) delimiter: u8,
    pub(super) row: u32,
    /// The heading of each column, as `key` spells it.
    pub(super) headings: Vec<String>,
    /// The same as they were typed.
    pub(super) typed: Vec<String>,
    places: [Option<usize>; COLUMNS.len()],
    /// The places of the columns that are headed by their exact names, and not by synonyms.
    exact_places: [Option<usize>; COLUMNS.len()],
    roll_place: Option<usize>,
    /// What bare numbers would mean in each column.
    scales: Vec<Scale>,
    /// The places of the columns that are headed `chance` or another word for it.
    pub(super) chance_places: Vec<usize>,
    /// The name of the one table, where there is no column for it.
    pub(super) only_table: Option<String>,
}

/// A heading without case, spaces or punctuation.
pub(crate) fn key(heading: &str) -> String {
    heading
        .chars()
        .take(64)
        .filter(|c| c.is_alphanumeric() || matches!(c, '%' | '#'))
        .flat_map(char::to_lowercase)
        .collect()
}

fn column_of(key: &str) -> Option<usize> {
    let key = match key {
        "chance%" | "%chance" => "chance",
        "pitystep%" => "pitystep",
        other => other,
    };
    COLUMNS.iter().position(|column| column.replace('_', "") == key)
}

fn index_of(column: &str) -> Option<usize> {
    COLUMNS.iter().position(|known| *known == column)
}

fn synonym_of(key: &str) -> Option<&'static str> {
    let key = key.trim_matches('%');
    SYNONYMS.iter().find(|(_, synonyms)| synonyms.contains(&key)).map(|(column, _)| *column)
}

/// What bare numbers mean under a heading, and whether it is `chance` or another word for that.
fn scale_of(key: &str, typed: &str) -> (Scale, bool) {
    let is_chance = |key: &str| key == "chance" || synonym_of(key) == Some("chance");
    if key.contains('%') || key.contains("percent") {
        (Scale::Percent, is_chance(key.trim_matches('%')))
    } else if let Some((words, scale)) = unit::split(typed) {
        (scale, is_chance(&words) || words.is_empty() && scale != Scale::ZeroToOne)
    } else if key.starts_with("pity") {
        (Scale::Unstated, false)
    } else {
        (Scale::UnstatedInHeading, is_chance(key))
    }
}

impl Header {
    /// Sorting a sheet can leave its header on any row, so a whole one is looked for to the end.
    pub(super) fn likeliest(sheet: &Sheet<'_>) -> Option<Self> {
        let near = Self::best(sheet, MOST_TITLES, |_| true);
        let words = Vec::from_iter(
            ["table", "Table", "TABLE"].into_iter().filter(|word| sheet.may_contain(word)),
        );
        if words.is_empty() || near.as_ref().is_some_and(Self::is_whole) {
            return near;
        }
        let heads_tables = |cell: &&str| words.iter().any(|word| cell.contains(word));
        let far = Self::best(sheet, usize::MAX, |record| record.cells.iter().any(heads_tables));
        far.filter(Self::is_whole).or(near)
    }

    /// The first of so many `rows` with `table` and `name`, under the delimiter that shows the most
    /// known columns. A row with their own names goes before one with synonyms.
    fn best(sheet: &Sheet<'_>, rows: usize, may_be: impl Fn(&Record<'_>) -> bool) -> Option<Self> {
        let mut best: Option<(usize, Self)> = None;
        for &delimiter in sheet.delimiters() {
            let mut records = sheet.records(delimiter);
            for _ in 0..rows {
                let Ok(Some(record)) = records.next() else { break };
                if !may_be(&record) {
                    continue;
                }
                let header = Self::of(&record, delimiter);
                let known = header.places.iter().flatten().count();
                let is_whole = header.has_exact("table") && header.has_exact("name");
                let score = match (is_whole, header.is_whole()) {
                    (true, _) => 2 * COLUMNS.len() + header.exact_places.iter().flatten().count(),
                    (false, true) => COLUMNS.len() + known,
                    (false, false) => known,
                };
                if known > 0 && best.as_ref().is_none_or(|(best, _)| score > *best) {
                    best = Some((score, header));
                }
                if is_whole {
                    break;
                }
            }
        }
        best.map(|(_, header)| header)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.place("table").is_some() && self.place("name").is_some()
    }

    pub(super) fn has_odds(&self) -> bool {
        self.place("weight").or(self.place("chance")).or(self.roll_place).is_some()
    }

    /// How many cells it has, as far as its last heading.
    pub(super) fn width(&self) -> usize {
        self.headings.iter().rposition(|heading| !heading.is_empty()).map_or(0, |last| last + 1)
    }

    /// The place of the column `roll`, which is read only for some tables.
    pub(super) fn roll_place(&self) -> Option<usize> {
        self.roll_place
    }

    pub(super) fn has_exact(&self, column: &str) -> bool {
        index_of(column).is_some_and(|column| self.exact_places[column].is_some())
    }

    /// A list of orders has `table,item,amount`, so synonyms and slips count only beside odds.
    pub(super) fn is_ours(&self) -> bool {
        let means = |column: &str| {
            self.place(column).is_some()
                || self.headings.iter().any(|key| self.look_alike(key) == Some(column))
        };
        let means_odds = self.has_odds() || means("weight") || means("chance");
        self.has_exact("table") && (self.has_exact("name") || means_odds)
            || ["table", "subtable", "pity_by"].into_iter().any(means)
                && means("name")
                && means_odds
    }

    /// A sheet with odds and no column `table` is one table, called `stem`.
    pub(super) fn find(sheet: &Sheet<'_>, stem: Option<&str>, report: &mut Report) -> Parsed<Self> {
        let Some(mut header) = Self::likeliest(sheet) else {
            let message = match sheet.tab_name() {
                None => {
                    "this sheet has no header row: start it with one like `table,name,weight`, and give each entry a row"
                }
                Some(_) => {
                    "this tab has no header row: start it with one like `table`, `name`, `weight`, or if it holds notes, rename the tab to start with `#`"
                }
            };
            return Err(report.error(sheet.origin.row(0), message));
        };
        if header.place("table").is_none() && header.has_odds() {
            header.only_table = stem.map(Into::into);
        }
        let errors = report.error_count();
        header.check(sheet.origin, report);
        if report.error_count() == errors { Ok(header) } else { Err(Reported) }
    }

    fn of(record: &Record<'_>, delimiter: u8) -> Self {
        let headings: Vec<_> = record.cells.iter().map(|cell| key(cell)).collect();
        let mut places = [None; COLUMNS.len()];
        for (at, heading) in headings.iter().enumerate().filter(|(_, heading)| !heading.is_empty())
        {
            if let Some(column) = column_of(heading) {
                places[column].get_or_insert(at);
            }
        }
        let typed = record.cells.iter().map(|&cell| cell.into()).collect();
        let roll_place = headings.iter().position(|heading| heading == "roll");
        let (mut scales, mut chance_places) = (Vec::new(), Vec::new());
        for (at, (key, typed)) in headings.iter().zip(&record.cells).enumerate() {
            let (scale, means_chance) = scale_of(key, typed);
            scales.push(scale);
            chance_places.extend(means_chance.then_some(at));
        }
        let mut header = Self {
            delimiter,
            row: record.row,
            headings,
            typed,
            places,
            exact_places: places,
            roll_place,
            scales,
            chance_places,
            only_table: None,
        };
        for at in 0..header.headings.len() {
            if let Some(column) = header.stands_in_for(at) {
                header.places[column].get_or_insert(at);
            }
        }
        header
    }

    /// The absent column that the one at `at` is a synonym of.
    fn stands_in_for(&self, at: usize) -> Option<usize> {
        let column = self.meaning(at)?;
        // Beside `weight`, a column of rates is most often worked out from it for the reader.
        let is_spare =
            column == "chance" && self.has_exact("weight") && self.headings[at] != "chance01";
        index_of(column).filter(|_| self.is_absent(column) && !is_spare)
    }

    /// The column that the heading at `at` is another word for.
    pub(super) fn meaning(&self, at: usize) -> Option<&'static str> {
        let means_chance = self.chance_places.binary_search(&at).is_ok();
        if means_chance { Some("chance") } else { synonym_of(self.headings.get(at)?) }
    }

    fn is_absent(&self, column: &str) -> bool {
        !self.has_exact(column)
            && (column != "quantity" || !self.has_exact("min") && !self.has_exact("max"))
    }

    fn check(&self, origin: Origin, report: &mut Report) {
        let mut explained = Vec::new();
        let span = |at: usize| origin.cell(self.row, at);
        for (at, heading) in self.headings.iter().enumerate() {
            let typed = &self.typed[at];
            if let Some(column) = column_of(heading).or_else(|| self.stands_in_for(at)) {
                let Some(first) = self.places[column].filter(|&first| first != at) else {
                    continue;
                };
                let column = COLUMNS[column];
                let message = if self.has_exact(column) {
                    format!("there are two `{column}` columns: rename or remove one")
                } else {
                    format!(
                        "the columns {} and {} could both be `{column}`: head one that way, or start the other's heading with `#`",
                        quoted(&self.typed[first]),
                        quoted(typed)
                    )
                };
                report.conflict(span(at), message, span(first), "the first is here");
            } else if let Some(meant) =
                self.look_alike(heading).filter(|_| self.roll_place != Some(at))
            {
                explained.push(meant);
                let message = format!(
                    "the column {} looks like `{meant}`: spell it that way, or start its heading with `#` if it holds notes",
                    quoted(typed)
                );
                report.error(span(at), message);
            }
        }
        explained.extend(self.only_table.as_ref().map(|_| "table"));
        for needed in ["table", "name"]
            .into_iter()
            .filter(|needed| self.place(needed).is_none() && !explained.contains(needed))
        {
            let advice = if !self.has_odds() && self.width() > 1 + self.known_places().count() {
                "a sheet has one row for each entry, and no column for each item, so head it `table`, `name`, `weight`"
            } else {
                "add one"
            };
            let message =
                format!("the header has no `{needed}` column: {advice}{}", origin.or_rename());
            report.error(origin.row(self.row), message);
        }
    }

    /// The absent column that `heading` is probably meant to be.
    fn look_alike(&self, heading: &str) -> Option<&'static str> {
        let is_misspelt = |column: &&str| {
            let allowed = match column.len() {
                0..=3 => 0,
                4..=6 => 1,
                _ => 2,
            };
            let letters = heading.trim_matches(|c: char| c == '%' || c.is_ascii_digit());
            // `height` and `game` are words of their own, and typing slips seldom change the first letter.
            let starts_alike = letters.chars().take(2).any(|c| column.starts_with(c))
                || letters.len() < column.len();
            starts_alike && strsim::osa_distance(letters, &column.replace('_', "")) <= allowed
        };
        let pity = || {
            nearest(heading, COLUMNS)
                .or(Some("pity_by"))
                .filter(|_| heading.starts_with("pity") && !heading.contains("note"))
        };
        if heading.starts_with('#') {
            None
        } else {
            COLUMNS
                .into_iter()
                .filter(|column| self.is_absent(column))
                .find(is_misspelt)
                .or_else(pity)
        }
    }

    pub(super) fn place(&self, column: &str) -> Option<usize> {
        self.places[index_of(column)?]
    }

    /// The places of all the columns that are not notes.
    pub(super) fn known_places(&self) -> impl Iterator<Item = usize> {
        self.places.iter().flatten().copied()
    }

    /// What bare numbers mean in the column of chances at `at`.
    pub(super) fn scale(&self, at: usize) -> Scale {
        self.scales[at]
    }

    /// Whether a row is the header again, as above each block of a long sheet.
    pub(super) fn is_repeated_by(&self, record: &Record<'_>) -> bool {
        self.known_places()
            .all(|at| record.cells.get(at).is_some_and(|cell| key(cell) == self.headings[at]))
    }
}
