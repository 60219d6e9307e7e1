//! A game as `loot_table!` invocations, or as a `.loot` file.

use super::{ALLOWED, guard, odds, params, pity, quantity, rolls};
use crate::reference::game::{BIOMES, Game, Gives, Item, Kind, Named, Params, Row, Table, Target};

/// The number of the invocation being written, or `None` for a file.
type Home = Option<usize>;

impl Game {
    /// The inside of the game's `loot_table!`. If it has several, this is only fit to be read.
    pub fn inline(&self) -> String {
        self.invocations().join("\n")
    }

    /// The inside of each `loot_table!`. They expect to be in sibling modules, `part0` and so on.
    pub fn invocations(&self) -> Vec<String> {
        let mut texts = vec![self.preamble(); self.tables.last().unwrap().invocation + 1];
        for (index, named) in self.tables.iter().enumerate() {
            texts[named.invocation] += &self.declaration(index, Some(named.invocation));
        }
        texts
    }

    /// The game as one `.loot` file, which has no `type Item` and no links.
    pub fn loot(&self) -> String {
        (0..self.tables.len()).map(|index| self.table_in_loot(index)).collect()
    }

    /// One named table, as a `.loot` file declares it, and any enum type that it takes.
    pub fn table_in_loot(&self, index: usize) -> String {
        let types = match self.tables[index].params {
            Params::All => format!("type Biome = {};\n", BIOMES.join(" | ")),
            Params::None | Params::Narrow => String::new(),
        };
        types + &self.declaration(index, None)
    }

    /// One row, as a `.loot` file's table or patch lists it.
    pub fn row_in_loot(&self, row: &Row) -> String {
        self.entry(None, row)
    }

    fn declaration(&self, index: usize, home: Home) -> String {
        let named = &self.tables[index];
        let keyword = match named.table.kind {
            Kind::OneOf => "enum",
            Kind::AllOf => "struct",
            Kind::First => "first enum",
        };
        let params = match named.params {
            Params::None => String::new(),
            some => format!("({})", params(some).join(", ")),
        };
        let cap = named.table.cap.map(|cap| format!(" cap {cap}")).unwrap_or_default();
        let entries = self.entries(home, &named.table);
        let allowed = ALLOWED.map(|lint| format!("loot::{lint}")).join(", ");
        format!("#[allow({allowed})] pub {keyword} T{index}{params}{cap} {{ {entries} }}\n")
    }

    /// What an invocation declares besides its tables.
    pub fn preamble(&self) -> String {
        let item_type = if self.has_item_type { "type Item = crate::Treasure;\n" } else { "" };
        format!("pub pity Luck;\n{item_type}")
    }

    fn entries(&self, home: Home, table: &Table) -> String {
        table.rows.iter().map(|row| self.entry(home, row) + ", ").collect()
    }

    fn entry(&self, home: Home, row: &Row) -> String {
        let mut text = String::new();
        for settings in row.pity.iter().flat_map(pity) {
            let settings = settings.to_string().replace(['{', '}', '"'], "").replace(':', " = ");
            text += &format!("#[pity({})] ", settings.replace(" = true", ""));
        }
        if let (Some(_), Gives::Item(Item { special: Some(special), .. })) = (home, &row.gives) {
            text += &format!("#[item(crate::Treasure::Special({special}))] ");
        }
        text.extend(row.group.iter().map(|group| format!("#[group({group})] ")));
        text += &row.name;
        text.extend(quantity(row).map(|quantity| format!("({quantity})")));
        text.extend(rolls(row).map(|rolls| format!("[{rolls}]")));
        if let Some(properties) = row.braces() {
            text += &format!(" {{ {} }}", self.entries(home, properties));
        }
        text.extend(odds(row.odds).map(|odds| format!(": {odds}")));
        text.extend(guard(row).map(|guard| format!(" if {guard}")));
        if let Gives::Table(target, _) = &row.gives {
            text += &format!(" => {}", self.sub_table(home, target));
        }
        text
    }

    fn sub_table(&self, home: Home, target: &Target) -> String {
        match *target {
            Target::Inline(ref inner) => {
                let keyword = match inner.kind {
                    Kind::OneOf => "table",
                    Kind::AllOf => "all",
                    Kind::First => "first",
                };
                format!("{keyword}!<{}>", self.entries(home, inner))
            }
            Target::Named { index, more_luck } => {
                let Named { invocation, params, .. } = self.tables[index];
                let mut text = format!("T{index}");
                if home.is_some_and(|home| home != invocation) {
                    text = format!("super::part{invocation}::{text}");
                }
                if params != Params::None {
                    text += &format!("({})", self.args(index, more_luck).join(", "));
                }
                text
            }
        }
    }
}
