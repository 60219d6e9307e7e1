//! A game as one data file, which has no `type Item` and no links.

use serde_json::{Map, Value, json};

use super::{ALLOWED, guard, odds, params, pity, quantity, rolls};
use crate::reference::game::{BIOMES, Game, Gives, Kind, Odds, Row, Table, Target};

fn kind(table: &Table) -> &'static str {
    match table.kind {
        Kind::OneOf => "one_of",
        Kind::AllOf => "all_of",
        Kind::First => "first_of",
    }
}

impl Game {
    pub fn json(&self) -> String {
        self.json_of(&Vec::from_iter(0..self.tables.len()))
    }

    /// A file with only some of the tables.
    pub fn json_of(&self, indices: &[usize]) -> String {
        let mut tables = Map::new();
        for &index in indices {
            let named = &self.tables[index];
            let mut table = json!({ "params": params(named.params), "allow": ALLOWED });
            if let Some(cap) = named.table.cap {
                table["cap"] = cap.into();
            }
            table[kind(&named.table)] = self.rows_in_json(&named.table);
            tables.insert(format!("T{index}"), table);
        }
        json!({ "types": { "Biome": BIOMES }, "tables": tables }).to_string()
    }

    fn rows_in_json(&self, table: &Table) -> Value {
        let entry = |row: &Row| {
            let mut entry = json!({ "name": row.name });
            let parts = [
                ("weight", odds(row.odds)),
                ("if", guard(row)),
                ("quantity", quantity(row)),
                ("rolls", rolls(row)),
                ("group", row.group.clone()),
            ];
            for (key, text) in parts.into_iter().filter_map(|(key, text)| Some((key, text?))) {
                entry[key] = text.into();
            }
            if let Some(settings) = &row.pity {
                entry["pity"] = pity(settings).into();
            }
            if let Some(braces) = row.braces() {
                entry["with"] = self.rows_in_json(braces);
            }
            match &row.gives {
                Gives::Table(Target::Inline(inner), _) => {
                    entry[kind(inner)] = self.rows_in_json(inner)
                }
                Gives::Table(Target::Named { index, more_luck }, _) => {
                    entry["table"] = format!("T{index}").into();
                    entry["args"] = self.args(*index, *more_luck).into();
                }
                _ => {}
            }
            entry
        };
        table.rows.iter().map(entry).collect()
    }

    /// The cells `subtable` and `args`.
    fn sub_table_cells(&self, row: &Row) -> Option<[String; 2]> {
        let own = match row.gives {
            Gives::Table(Target::Named { index, more_luck }, _) => {
                Some([format!("T{index}"), self.args(index, more_luck).join(";")])
            }
            Gives::Table(Target::Inline(_), _) => return None,
            Gives::Item(_) | Gives::Nothing => None,
        };
        let [with, with_args] = match row.braces().map(|braces| &braces.rows[..]) {
            None => return Some(own.unwrap_or_default()),
            Some(
                [
                    only @ Row {
                        odds: Odds::Always,
                        guard: None,
                        pity: None,
                        gives: Gives::Table(_, None),
                        ..
                    },
                ],
            ) if !only.has_modifier() => self.sub_table_cells(only)?,
            Some(_) => return None,
        };
        Some(match own {
            None => [format!("with {with}"), with_args],
            Some([table, args]) if with_args.is_empty() => [format!("{table} with {with}"), args],
            Some([table, args]) => [format!("{table} with {with}({with_args})"), args],
        })
    }

    /// `None` if a sheet cannot spell the game: it has an inline table, braces that are more than a
    /// roll of a named table, or both `reset_by` and `or_better` on a row.
    pub fn sheet(&self) -> Option<String> {
        self.sheet_of(&Vec::from_iter(0..self.tables.len()))
    }

    /// The same for only some of the tables.
    pub fn sheet_of(&self, indices: &[usize]) -> Option<String> {
        let mut text = String::from(
            "table,kind,params,name,weight,if,quantity,rolls,unique_group,subtable,args,\
             pity_counter,pity_by,pity_steady,pity_reset_by,pity_from,pity_step,allow\n",
        );
        text += &format!("type Biome = {}\n", BIOMES.join(" | "));
        text += &format!("{}{}\n", ",".repeat(17), ALLOWED.join(";"));
        for &index in indices {
            let named = &self.tables[index];
            for row in &named.table.rows {
                let cap = named.table.cap.map(|cap| format!(" cap {cap}")).unwrap_or_default();
                let (kind, params) =
                    (kind(&named.table).to_owned() + &cap, params(named.params).join(";"));
                let mut cells = vec![format!("T{index}"), kind, params, row.name.clone()];
                cells.extend(
                    [odds(row.odds), guard(row), quantity(row), rolls(row), row.group.clone()]
                        .map(Option::unwrap_or_default),
                );
                cells.extend(self.sub_table_cells(row)?);
                if let Some(pity) = &row.pity {
                    let (froms, steps): (Vec<_>, Vec<_>) = pity
                        .ramps
                        .iter()
                        .map(|ramp| (ramp.from.to_string(), format!("{}%", ramp.step_percent)))
                        .unzip();
                    let by = pity.by.map(|by| by.to_string()).unwrap_or_default();
                    let reset_by = match (&pity.reset_by, &pity.or_better) {
                        (Some(_), Some(_)) => return None,
                        (None, Some(name)) => format!("{name} or better"),
                        (name, None) => name.clone().unwrap_or_default(),
                    };
                    cells.extend([
                        pity.counter.clone(),
                        by,
                        pity.steady.to_string(),
                        reset_by,
                        froms.join(";"),
                        steps.join(";"),
                    ]);
                }
                for cell in cells.iter_mut().filter(|cell| cell.contains(',')) {
                    *cell = format!("\"{cell}\"");
                }
                text += &(cells.join(",") + "\n");
            }
        }
        Some(text)
    }
}
